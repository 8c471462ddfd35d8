import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Cipher } from '../../../platform/cipher.js';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import type { Locked } from '../../../platform/database/locked.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { conflict, invalid, notFound, type Refusal } from '../../../platform/errors.js';
import { newId } from '../../../platform/ids.js';
import { Deliveries } from '../../../platform/outbox/deliveries.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { Subscriptions } from '../../../platform/outbox/subscriptions.js';
import { Settings } from '../../../platform/settings.js';
import { webhookEndpoints, type Endpoint } from '../tables.js';
import { AddressRefused, resolvePublic } from './addresses.js';
import type { EndpointChanges, EndpointInput, EndpointView, EndpointWithSecret } from './endpoint-schemas.js';
import { GROUP, listenerOf, STORE } from './targets.js';

/** Each endpoint adds a row to every transaction that publishes an event of its types. */
const MAX_ENDPOINTS = 20;

const EVERYTHING = { types: null, paused: false };

function endpointNotFound(): Refusal {
  return notFound('WEBHOOK_ENDPOINT_NOT_FOUND', 'There is no such webhook endpoint.');
}

/** The webhook endpoints, as operators add, change and see them. */
@Injectable()
export class Endpoints {
  constructor(
    private readonly db: Database,
    private readonly subscriptions: Subscriptions,
    private readonly deliveries: Deliveries,
    private readonly outbox: Outbox,
    private readonly cipher: Cipher,
    private readonly settings: Settings,
    private readonly clock: Clock,
  ) {}

  /** The storefront's own comes first, and the others from the oldest on. */
  async list(): Promise<EndpointView[]> {
    const added = await this.db.select(webhookEndpoints, {}, { orderBy: ['id'] });
    const members = await this.subscriptions.members(this.db, GROUP);
    const backlogs = new Map((await this.deliveries.backlogs()).map((backlog) => [backlog.listener, backlog]));
    const store = {
      id: STORE,
      url: withoutSecrets(this.settings.STORE_WEBHOOK_URL),
      description: null,
      createdAt: null,
    };
    const hasStore = store.url !== null || backlogs.has(listenerOf(STORE));

    return [...(hasStore ? [store] : []), ...added].map(({ id, url, description, createdAt }) => {
      const listener = listenerOf(id);
      const backlog = backlogs.get(listener);
      return {
        id,
        url,
        description,
        ...(members.get(id) ?? EVERYTHING),
        listener,
        undelivered: backlog?.undelivered ?? 0,
        deadLetters: backlog?.deadLetters ?? 0,
        oldestUndeliveredAt: backlog?.oldestAt?.toISOString() ?? null,
        createdAt: createdAt?.toISOString() ?? null,
      };
    });
  }

  async get(id: string): Promise<EndpointView> {
    const endpoint = (await this.list()).find((one) => one.id === id);
    if (!endpoint) throw endpointNotFound();
    return endpoint;
  }

  async add({ url, types = null, description = null }: EndpointInput): Promise<EndpointWithSecret> {
    await this.checkUrl(url);
    const [id, secret] = [newId(), newSecret()];
    const sealed = { sealedSecret: this.cipher.seal(secret), sealedPrevious: null, previousUntil: null };
    await this.db.transaction(async (tx) => {
      if ((await tx.select(webhookEndpoints, {}, { columns: ['id'] })).length >= MAX_ENDPOINTS) {
        throw conflict(
          'TOO_MANY_WEBHOOK_ENDPOINTS',
          `There can be ${MAX_ENDPOINTS} webhook endpoints. Delete one first.`,
        );
      }
      tx.insert(webhookEndpoints, [{ id, url, description, ...sealed, createdAt: this.clock.now() }]);
      this.subscriptions.setMember(tx, GROUP, id, { types, paused: false });
    });
    return { ...(await this.get(id)), secret };
  }

  async change(id: string, changes: EndpointChanges): Promise<EndpointView> {
    if (changes.url !== undefined) await this.checkUrl(changes.url);
    await this.db.transaction(async (tx) => {
      const endpoint = await lockAdded(tx, id);
      const membership = (await this.subscriptions.members(tx, GROUP)).get(id) ?? EVERYTHING;
      const { url, description, types, paused } = { ...endpoint, ...membership, ...changes };
      tx.change(webhookEndpoints, endpoint, { url, description });
      this.subscriptions.setMember(tx, GROUP, id, { types, paused });
    });
    this.outbox.wake();
    return this.get(id);
  }

  /** Both secrets sign during the overlap, so that the receiver can be changed at any moment of it. */
  async rotateSecret(id: string, overlapHours: number): Promise<EndpointWithSecret> {
    const secret = newSecret();
    await this.db.transaction(async (tx) => {
      const endpoint = await lockAdded(tx, id);
      // An old secret whose key is lost cannot sign, and would make every request fail.
      const overlaps = overlapHours > 0 && this.cipher.canOpen(endpoint.sealedSecret);
      tx.change(webhookEndpoints, endpoint, {
        sealedSecret: this.cipher.seal(secret),
        sealedPrevious: overlaps ? endpoint.sealedSecret : null,
        previousUntil: overlaps ? this.clock.after(overlapHours * 3_600_000) : null,
      });
    });
    return { ...(await this.get(id)), secret };
  }

  async remove(id: string): Promise<void> {
    await this.db.transaction(async (tx) => {
      await lockAdded(tx, id);
      tx.deleteWhere(webhookEndpoints, { id });
      this.subscriptions.removeMember(tx, GROUP, id);
    });
    await this.subscriptions.dropBacklog(listenerOf(id));
  }

  /** This tells the operator early. What protects the network is the same check at each connection. */
  private async checkUrl(url: string): Promise<void> {
    if (this.settings.WEBHOOK_ALLOW_PRIVATE) return;
    const { protocol, hostname } = new URL(url);
    if (protocol !== 'https:' && this.settings.PAYMENT_MODE === 'live')
      throw invalid('url', 'must be https in live mode');
    await resolvePublic(hostname).catch((error: unknown) => {
      // A name that does not resolve is let in, since its DNS record may be still to come.
      if (error instanceof AddressRefused) throw invalid('url', error.message);
    });
  }
}

async function lockAdded(tx: Transaction, id: string): Promise<Locked<Endpoint>> {
  if (id === STORE) {
    throw conflict(
      'WEBHOOK_ENDPOINT_IN_SETTINGS',
      'This endpoint is set by STORE_WEBHOOK_URL and STORE_WEBHOOK_SECRET.',
    );
  }
  const [endpoint] = await tx.lock(webhookEndpoints, { id });
  if (!endpoint) throw endpointNotFound();
  return endpoint;
}

function newSecret(): string {
  return `whsec_${randomBytes(32).toString('base64')}`;
}

/** A setting is not written for operators to read, and its query may hold a token. */
function withoutSecrets(url: string | undefined): string | null {
  if (!url) return null;
  const { origin, pathname } = new URL(url);
  return origin + pathname;
}
