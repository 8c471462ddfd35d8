import type { Transaction } from '../database/transaction.js';
import type { Envelope, EventType } from './event.js';

interface Subscription<E extends EventType> {
  /** Stored with each delivery, so it must never change. */
  name: string;
  events: E[];
  /** Asked when an event is published, to spare deliveries that would do nothing. */
  wants?(event: Pick<Envelope<E>, 'type' | 'data'>): boolean;
}

/** Writes to MySQL only. Its writes commit with the batch's completion, so each event takes effect once. */
export interface LocalListener<E extends EventType = EventType> extends Subscription<E> {
  /** A batch holds at most one event of any stream. If it throws, each event is tried again by itself. */
  handle(tx: Transaction, events: Envelope<E>[]): Promise<void>;
}

/** Sends events out of the process, with no transaction open. An event may be sent more than once. */
export interface RemoteListener<E extends EventType = EventType> extends Subscription<E> {
  batchSize: number;
  /** Longer than `send` can take. */
  leaseMs: number;
  /** Set for a receiver whose outage is no fault of any event: retries never end, and never wait longer than this. */
  retryForeverEveryMs?: number;
  /** One promise for each event, in order, that resolves when the receiver has acknowledged it. */
  send(events: Envelope<E>[]): Promise<unknown>[];
}

export type Listener<E extends EventType = EventType> = LocalListener<E> | RemoteListener<E>;
