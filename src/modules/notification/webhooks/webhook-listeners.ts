import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Log } from '../../../platform/log.js';
import type { Envelope } from '../../../platform/outbox/event.js';
import type { Recorder } from '../../../platform/outbox/listener.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { Settings } from '../../../platform/settings.js';
import { PUBLIC_EVENTS } from '../message.js';
import { webhookDeliveries } from '../tables.js';
import { Courier } from './courier.js';
import { GROUP, listenerOf, STORE, Targets } from './targets.js';

/** How many requests one instance has open at one endpoint, each about another order. */
const CONCURRENCY = 20;
const LEASE_MARGIN_MS = 10_000;

/** Makes each endpoint a listener of the outbox, which gives it its own backlog, order, retries and dead letters. */
@Injectable()
export class WebhookListeners implements OnModuleInit {
  constructor(
    private readonly outbox: Outbox,
    private readonly targets: Targets,
    private readonly courier: Courier,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  onModuleInit(): void {
    const leaseMs = this.settings.STORE_WEBHOOK_TIMEOUT_MS + LEASE_MARGIN_MS;
    const alike = { events: PUBLIC_EVENTS, concurrency: CONCURRENCY, leaseMs };
    this.outbox.listenForGroup({ ...alike, name: GROUP, sendTo: (id, event, record) => this.send(id, event, record) });

    const store = { ...alike, name: listenerOf(STORE) };
    if (!this.settings.STORE_WEBHOOK_URL) return this.outbox.offer(store);
    this.outbox.listen({ ...store, send: (event, record) => this.send(STORE, event, record) });
  }

  private async send(endpointId: string, event: Envelope, record: Recorder): Promise<void> {
    const target = await this.targets.find(endpointId);
    // The endpoint has been deleted, so the event is dropped like the rest of its backlog.
    if (!target) return;
    const delivery = await this.courier.post(target, event);
    record((tx) => tx.insert(webhookDeliveries, [delivery]));
    if (delivery.status === 'FAILED') {
      // The answer's body could hold anything, so it stays out of this message, which goes to logs and dead letters.
      const who = endpointId === STORE ? 'The storefront' : 'The endpoint';
      throw new Error(delivery.error ?? `${who} answered ${delivery.responseStatus}`);
    }
    const { id: eventId, type, orderNo } = event;
    this.log.info('storefront webhook delivered', { endpointId, eventId, type, orderNo });
  }
}
