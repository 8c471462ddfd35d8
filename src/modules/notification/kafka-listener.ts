import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { Outbox } from '../../platform/outbox/outbox.js';
import { Settings } from '../../platform/settings.js';
import type { KafkaTopics } from './kafka-topics.js';
import { MessageWriter } from './message-writer.js';
import { PUBLIC_EVENTS } from './message.js';

const CONCURRENCY = 500;
const SEND_TIMEOUT_MS = 15_000;
/** Also how soon the backlog starts to drain once the broker is back. */
const RETRY_EVERY_MS = 10_000;

/** Publishes each event to the topic named after its type, keyed by its order's number or its subject's id. */
@Injectable()
export class KafkaListener implements OnModuleInit, OnModuleDestroy {
  private topics?: KafkaTopics;

  constructor(
    private readonly outbox: Outbox,
    private readonly messages: MessageWriter,
    private readonly settings: Settings,
  ) {}

  /** Connects to nothing: the server must start while the broker is down. */
  async onModuleInit(): Promise<void> {
    const audience = { name: 'kafka', events: PUBLIC_EVENTS };
    if (!this.settings.KAFKA_ENABLED) return this.outbox.offer(audience);
    const { KafkaTopics } = await import('./kafka-topics.js');
    const topics = (this.topics = new KafkaTopics(this.settings, SEND_TIMEOUT_MS));
    this.outbox.listen({
      ...audience,
      concurrency: CONCURRENCY,
      // A message may wait for one request to its topic before its own begins.
      leaseMs: 2 * SEND_TIMEOUT_MS + 5000,
      retryForeverEveryMs: RETRY_EVERY_MS,
      send: async (event) =>
        topics.send(event.type, { key: event.subjectId, value: JSON.stringify(await this.messages.compose(event)) }),
    });
  }

  async onModuleDestroy(): Promise<void> {
    await this.topics?.close();
  }
}
