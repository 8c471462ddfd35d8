import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import type { Envelope } from '../../platform/outbox/event.js';
import { Outbox } from '../../platform/outbox/outbox.js';
import { Settings } from '../../platform/settings.js';
import type { KafkaTopics } from './kafka-topics.js';
import { PUBLIC_EVENTS, toMessage } from './message.js';

const BATCH_SIZE = 500;
const SEND_TIMEOUT_MS = 15_000;
/** Also how soon the backlog starts to drain once the broker is back. */
const RETRY_EVERY_MS = 10_000;

/** Publishes each event to the topic named after its type, keyed by order number. */
@Injectable()
export class KafkaListener implements OnModuleInit, OnModuleDestroy {
  private topics?: KafkaTopics;

  constructor(
    private readonly outbox: Outbox,
    private readonly settings: Settings,
  ) {}

  /** Connects to nothing: the server must start while the broker is down. */
  async onModuleInit(): Promise<void> {
    if (!this.settings.KAFKA_ENABLED) return;
    const { KafkaTopics } = await import('./kafka-topics.js');
    const topics = (this.topics = new KafkaTopics(this.settings, SEND_TIMEOUT_MS));
    this.outbox.listen({
      name: 'kafka',
      events: PUBLIC_EVENTS,
      batchSize: BATCH_SIZE,
      leaseMs: SEND_TIMEOUT_MS + 5000,
      retryForeverEveryMs: RETRY_EVERY_MS,
      send: (events) => publish(topics, events),
    });
  }

  async onModuleDestroy(): Promise<void> {
    await this.topics?.close();
  }
}

/** One request for each topic. They may overlap, because a batch holds at most one event of any order. */
function publish(topics: KafkaTopics, events: Envelope[]): Promise<void>[] {
  const acknowledgements = new Map<string, Promise<void>>();
  return events.map(({ type }) => {
    const acknowledged = acknowledgements.get(type) ?? topics.send(type, messagesOf(type));
    acknowledgements.set(type, acknowledged);
    return acknowledged;
  });

  function messagesOf(type: string): { key: string | null; value: string }[] {
    return events
      .filter((event) => event.type === type)
      .map((event) => ({ key: event.orderNo, value: toMessage(event) }));
  }
}
