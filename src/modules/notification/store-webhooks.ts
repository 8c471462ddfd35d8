import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { Webhook } from 'standardwebhooks';
import { Agent, request } from 'undici';
import { Log } from '../../platform/log.js';
import type { Envelope } from '../../platform/outbox/event.js';
import { Outbox } from '../../platform/outbox/outbox.js';
import { Settings } from '../../platform/settings.js';
import { MessageWriter } from './message-writer.js';
import { PUBLIC_EVENTS } from './message.js';

/** How many requests one instance has open at the storefront, each about another order. */
const CONCURRENCY = 20;
const LEASE_MARGIN_MS = 10_000;

/** Posts events to the storefront, signed as the Standard Webhooks specification says. */
@Injectable()
export class StoreWebhooks implements OnModuleInit, OnModuleDestroy {
  private readonly agent = new Agent();
  private readonly signers: Webhook[];

  constructor(
    private readonly outbox: Outbox,
    private readonly messages: MessageWriter,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {
    this.signers = settings.STORE_WEBHOOK_SECRET.map((secret) => new Webhook(secret));
  }

  onModuleInit(): void {
    const url = this.settings.STORE_WEBHOOK_URL;
    const audience = { name: 'store-webhook', events: PUBLIC_EVENTS };
    if (!url) return this.outbox.offer(audience);
    this.outbox.listen({
      ...audience,
      concurrency: CONCURRENCY,
      leaseMs: this.settings.STORE_WEBHOOK_TIMEOUT_MS + LEASE_MARGIN_MS,
      send: (event) => this.post(url, event),
    });
  }

  async onModuleDestroy(): Promise<void> {
    await this.agent.destroy();
  }

  private async post(url: string, event: Envelope): Promise<void> {
    const body = await this.messages.write(event);
    // Not the injected clock: the receiver compares this with its own wall clock.
    const sentAt = new Date();
    const reply = await request(url, {
      method: 'POST',
      dispatcher: this.agent,
      signal: AbortSignal.timeout(this.settings.STORE_WEBHOOK_TIMEOUT_MS),
      headers: {
        'content-type': 'application/json',
        'user-agent': 'Tongbo',
        'webhook-id': event.id,
        'webhook-timestamp': String(Math.floor(sentAt.getTime() / 1000)),
        'webhook-signature': this.signers.map((signer) => signer.sign(event.id, sentAt, body)).join(' '),
      },
      body,
    });
    // The body is never kept: it would end up in logs and dead letters, and could hold anything.
    await reply.body.dump();
    if (reply.statusCode >= 300) throw new Error(`The storefront answered ${reply.statusCode}`);
    this.log.info('storefront webhook delivered', { eventId: event.id, type: event.type, orderNo: event.orderNo });
  }
}
