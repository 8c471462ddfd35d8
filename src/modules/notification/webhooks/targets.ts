import { Injectable } from '@nestjs/common';
import DataLoader from 'dataloader';
import { Cipher } from '../../../platform/cipher.js';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { memberName } from '../../../platform/outbox/listener.js';
import { Settings } from '../../../platform/settings.js';
import { webhookEndpoints, type Endpoint } from '../tables.js';

/** The id of the endpoint that `STORE_WEBHOOK_URL` gives. */
export const STORE = 'store';
/** The group of listeners whose members are the endpoints that operators add. */
export const GROUP = 'webhook';

/** The name under which the outbox keeps an endpoint's backlog. Stored deliveries carry it, so it never changes. */
export function listenerOf(endpointId: string): string {
  return endpointId === STORE ? 'store-webhook' : memberName(GROUP, endpointId);
}

/** All that it takes to post to an endpoint. */
export interface Target {
  id: string;
  url: string;
  /** Each signs every request. */
  secrets: readonly string[];
  mayBePrivate: boolean;
}

/** Reads an endpoint each time that it is posted to, so that a change holds on every instance at once. */
@Injectable()
export class Targets {
  /** The events that are taken together share one query. */
  private readonly endpoints: DataLoader<string, Endpoint | undefined>;

  constructor(
    db: Database,
    private readonly cipher: Cipher,
    private readonly settings: Settings,
    private readonly clock: Clock,
  ) {
    const read = async (ids: readonly string[]): Promise<(Endpoint | undefined)[]> => {
      const found = await db.select(webhookEndpoints, { id: { in: [...new Set(ids)] } });
      return ids.map((id) => found.find((endpoint) => endpoint.id === id));
    };
    this.endpoints = new DataLoader(read, { cache: false });
  }

  async find(id: string): Promise<Target | null> {
    const { STORE_WEBHOOK_URL: url, STORE_WEBHOOK_SECRET: secrets } = this.settings;
    // Whoever writes the settings runs the server, and may point it anywhere.
    if (id === STORE) return url ? { id, url, secrets, mayBePrivate: true } : null;

    const endpoint = await this.endpoints.load(id);
    if (!endpoint) return null;
    const { sealedSecret, sealedPrevious, previousUntil } = endpoint;
    const previous = sealedPrevious && previousUntil && previousUntil > this.clock.now() ? [sealedPrevious] : [];
    return {
      id,
      url: endpoint.url,
      secrets: [sealedSecret, ...previous].map((sealed) => this.cipher.open(sealed)),
      mayBePrivate: this.settings.WEBHOOK_ALLOW_PRIVATE,
    };
  }
}
