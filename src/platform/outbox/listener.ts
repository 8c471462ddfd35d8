import type { Transaction } from '../database/transaction.js';
import type { Envelope, EventType } from './event.js';

/** Who gets which events. */
export interface Audience<E extends EventType = EventType> {
  /** Stored with each delivery, so it must never change. */
  name: string;
  events: E[];
}

/** Writes to MySQL only. Its writes commit with the batch's completion, so each event takes effect once. */
export interface LocalListener<E extends EventType = EventType> extends Audience<E> {
  /** Asked when an event is published, to spare deliveries that would do nothing. It must not depend on a setting. */
  wants?(event: Pick<Envelope<E>, 'type' | 'data'>): boolean;
  /** A batch is in order of sequence, and may hold many events of one stream. If it throws, each is tried by itself. */
  handle(tx: Transaction, events: Envelope<E>[]): Promise<void>;
}

/** Sends events out of the process, with no transaction open. An event may be sent more than once. */
export interface RemoteListener<E extends EventType = EventType> extends Audience<E> {
  /** How many events one instance has under way, each of another stream. */
  concurrency: number;
  /** Longer than `send` can take. */
  leaseMs: number;
  /** Set for a receiver whose outage is no fault of any event: retries never end, and never wait longer than this. */
  retryForeverEveryMs?: number;
  /** Resolves when the receiver has acknowledged the event. */
  send(event: Envelope<E>, record: Recorder): Promise<unknown>;
}

/** Takes writes that commit together with the outcome of a send, whether it succeeds or fails. */
export type Recorder = (write: (tx: Transaction) => void) => void;

/** Remote listeners of one kind that come and go while the server runs. `Subscriptions` keeps the members. */
export interface ListenerGroup extends Omit<RemoteListener, 'send'> {
  /** May be called for a member that has just been removed, and must then resolve. */
  sendTo(memberId: string, event: Envelope, record: Recorder): Promise<unknown>;
}

/** A member's name as a listener, under which its deliveries, dead letters and metrics are kept. */
export function memberName(group: string, memberId: string): string {
  return `${group}:${memberId}`;
}

export type Listener<E extends EventType = EventType> = LocalListener<E> | RemoteListener<E>;
