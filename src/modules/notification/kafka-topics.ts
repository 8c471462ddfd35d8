import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { ConnectionOptions } from 'node:tls';
import kafkajs, { type Kafka, type Message, type Producer, type SASLOptions } from 'kafkajs';
import { describeError, StartupError } from '../../platform/errors.js';
import type { Settings } from '../../platform/settings.js';

const ALL_REPLICAS = -1;
const REQUEST_TIMEOUT_MS = 10_000;
/** By default a broker refuses a batch above 1 MiB, which a few events with much metadata can reach. */
const MAX_REQUEST_BYTES = 512 * 1024;
/** Brief, because the outbox retries for as long as it takes. */
const RETRY = { retries: 2, initialRetryTime: 200, maxRetryTime: 1000 };

interface Connection {
  producer: Producer;
  ready: Promise<void>;
}

interface Batch {
  /** Null once the request has begun. */
  messages: Message[] | null;
  acknowledged: Promise<void>;
}

/**
 * The only file that loads kafkajs. Each topic has a producer of its own, so that a topic which is missing or
 * forbidden fails alone. A topic has one request under way at a time, as an idempotent producer needs.
 */
export class KafkaTopics {
  private readonly kafka: Kafka;
  private readonly connections = new Map<string, Connection>();
  private readonly lastBatches = new Map<string, Batch>();

  constructor(
    settings: Settings,
    private readonly timeoutMs: number,
  ) {
    this.kafka = new kafkajs.Kafka({
      clientId: 'tongbo',
      brokers: [...settings.KAFKA_BROKERS],
      ssl: tlsOptions(settings),
      sasl: saslOptions(settings),
      connectionTimeout: 3000,
      requestTimeout: REQUEST_TIMEOUT_MS,
      retry: RETRY,
      // Every failure reaches the relay, which logs it.
      logLevel: kafkajs.logLevel.NOTHING,
    });
  }

  /** Resolves once every in-sync replica has the message. Messages that wait for their topic share a request. */
  send(topic: string, message: Message): Promise<void> {
    const last = this.lastBatches.get(topic);
    if (last?.messages) {
      last.messages.push(message);
      return last.acknowledged;
    }
    const messages = [message];
    const acknowledged = Promise.allSettled([last?.acknowledged]).then(() => {
      batch.messages = null;
      return this.request(topic, messages);
    });
    const batch: Batch = { messages, acknowledged };
    this.lastBatches.set(topic, batch);
    return acknowledged;
  }

  private async request(topic: string, messages: Message[]): Promise<void> {
    const { producer, ready } = this.connections.get(topic) ?? this.connect(topic);
    const sending = ready.then(async () => {
      for (const part of splitBySize(messages)) {
        // After a timeout the outbox sends all of them again, through a new producer.
        if (this.connections.get(topic)?.producer !== producer) throw new Error('the connection was given up');
        await producer.send({ topic, messages: part, acks: ALL_REPLICAS, timeout: REQUEST_TIMEOUT_MS });
      }
    });
    try {
      await within(this.timeoutMs, sending);
    } catch (error) {
      // After a failure kafkajs reuses the batch's sequence numbers. Had the broker stored the batch after all, it would
      // acknowledge the next one as a duplicate and drop it. A new producer has a new id, and starts afresh.
      this.connections.delete(topic);
      void Promise.allSettled([sending]).then(() => disconnect(producer));
      throw new Error(`Kafka did not take ${topic}: ${describeError(error)}`, { cause: error });
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.connections.values()].map(({ producer }) => disconnect(producer)));
    this.connections.clear();
  }

  private connect(topic: string): Connection {
    const producer = this.kafka.producer({
      idempotent: true,
      maxInFlightRequests: 1,
      retry: RETRY,
      // The Java client's, so that other producers put an order's key in the same partition.
      createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
    });
    const connection = { producer, ready: producer.connect() };
    this.connections.set(topic, connection);
    return connection;
  }
}

function* splitBySize(messages: Message[]): Generator<Message[]> {
  let [part, bytes]: [Message[], number] = [[], 0];
  for (const message of messages) {
    const size = Buffer.byteLength(message.value ?? '');
    if (part.length > 0 && bytes + size > MAX_REQUEST_BYTES) {
      yield part;
      [part, bytes] = [[], 0];
    }
    part.push(message);
    bytes += size;
  }
  yield part;
}

/** Nothing is lost when a connection that we are done with fails to close. */
function disconnect(producer: Producer): Promise<void> {
  return producer.disconnect().catch(() => undefined);
}

/** The timeouts of kafkajs multiply through its nested retries, and a send must end before its lease does. */
function within<T>(ms: number, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`no acknowledgement within ${ms} ms`)), ms);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

function tlsOptions(settings: Settings): ConnectionOptions | false {
  const read = (name: 'KAFKA_TLS_CA_FILE' | 'KAFKA_TLS_CERT_FILE' | 'KAFKA_TLS_KEY_FILE'): Buffer | undefined => {
    const file = settings[name];
    try {
      return file === undefined ? undefined : readFileSync(file);
    } catch (error) {
      throw new StartupError(`Cannot read ${name}: ${describeError(error)}`);
    }
  };
  if (!settings.KAFKA_TLS) return false;
  return { ca: read('KAFKA_TLS_CA_FILE'), cert: read('KAFKA_TLS_CERT_FILE'), key: read('KAFKA_TLS_KEY_FILE') };
}

function saslOptions(settings: Settings): SASLOptions | undefined {
  const { KAFKA_SASL_MECHANISM: mechanism, KAFKA_SASL_USERNAME: username, KAFKA_SASL_PASSWORD: password } = settings;
  return mechanism && username && password ? { mechanism, username, password } : undefined;
}

interface RequestQueue {
  pending: unknown[];
  throttledUntil: number;
  scheduleCheckPendingRequests: (this: RequestQueue) => void;
}

// kafkajs 2.2.4 re-arms a timer with a negative delay for as long as a connection is open, which keeps an idle process
// busy and makes Node warn. The timer is needed only while requests wait. https://github.com/tulios/kafkajs/issues/1751
const { prototype: requestQueue } = createRequire(import.meta.url)('kafkajs/src/network/requestQueue') as {
  prototype: RequestQueue;
};
const scheduleCheck = requestQueue.scheduleCheckPendingRequests;
requestQueue.scheduleCheckPendingRequests = function () {
  if (this.pending.length > 0 || this.throttledUntil > Date.now()) scheduleCheck.call(this);
};
