import { setTimeout as sleep } from 'node:timers/promises';
import type { Clock } from '../clock.js';
import type { Database } from '../database/database.js';
import type { Transaction } from '../database/transaction.js';
import { describeError } from '../errors.js';
import type { Log } from '../log.js';
import { readEvent } from './event.js';
import { ids, type Delivery, type Line } from './line.js';
import { inListenerSpan } from './listener-span.js';
import type { RemoteListener } from './listener.js';
import type { Retries } from './retries.js';

/** How long a result waits for those of the other sends that are under way, and how often it looks. */
const GATHER_MS = 15;
const LOOK_MS = 3;

interface Result {
  delivery: Delivery;
  failure?: { error: unknown };
  writes: ((tx: Transaction) => void)[];
}

export interface Services {
  db: Database;
  line: Line;
  retries: Retries;
  clock: Clock;
  log: Log;
}

/**
 * Sends one remote listener's events, one of each stream at a time. Each is sent and recorded by itself, and its slot
 * is refilled at once, so a slow delivery holds up only its own stream.
 */
export class Sender {
  private readonly sending = new Set<Promise<void>>();
  private unanswered = 0;
  private unrecorded: Result[] = [];
  private recording = Promise.resolve();
  /** Slots are taken before the rows are claimed, so that steps which overlap cannot take the same ones. */
  private free: number;
  /** The last claim took every free slot, so more may be due. */
  private saturated = false;

  /** `wake` asks for another step soon. */
  constructor(
    private readonly listener: RemoteListener,
    private readonly services: Services,
    private readonly wake: () => void,
  ) {
    this.free = listener.concurrency;
  }

  /** Starts what is due and does not wait for it. Returns how many deliveries it sorted or started. */
  async step(): Promise<number> {
    const { line } = this.services;
    if (this.free === 0 || !(await line.hasWork(this.listener.name))) return 0;
    const sorted = await line.sort(this.listener.name);
    const claimed = await this.claim();
    for (const delivery of claimed) {
      const sending = this.send(delivery).finally(() => {
        this.sending.delete(sending);
        this.free++;
        if (this.saturated) this.wake();
      });
      this.sending.add(sending);
    }
    return Math.max(sorted, claimed.length);
  }

  /** Resolves when what has been started is sent and recorded. */
  async settle(): Promise<void> {
    await Promise.all(this.sending);
  }

  private async claim(): Promise<Delivery[]> {
    const { db, line, clock } = this.services;
    const slots = this.free;
    let claimed: Delivery[] = [];
    this.free = 0;
    try {
      claimed = await db.transaction(async (tx) => {
        const due = await line.lockDue(tx, this.listener.name, slots);
        const deliveries = await line.lock(tx, due);
        line.lease(tx, due, clock.after(this.listener.leaseMs));
        return deliveries;
      });
      this.saturated = claimed.length === slots;
      return claimed;
    } finally {
      this.free += slots - claimed.length;
    }
  }

  private async send(delivery: Delivery): Promise<void> {
    const { listener } = this;
    const result: Result = { delivery, writes: [] };
    this.unanswered++;
    try {
      await inListenerSpan(listener.name, [delivery], async () =>
        listener.send(readEvent(listener.events, delivery.event), (write) => result.writes.push(write)),
      );
    } catch (error) {
      result.failure = { error };
    }
    this.unanswered--;
    // Results that arrive while others are being recorded share the next transaction.
    if (this.unrecorded.push(result) === 1) this.recording = this.recording.then(() => this.record());
    await this.recording;
  }

  /** Answers come one by one. Recorded that way, each would cost a commit, and so would the claim that refills its slot. */
  private async gather(): Promise<void> {
    for (let waited = 0; this.unanswered > 0 && waited < GATHER_MS; waited += LOOK_MS) await sleep(LOOK_MS);
  }

  private async record(): Promise<void> {
    const { db, line, retries, log } = this.services;
    await this.gather();
    const results = this.unrecorded;
    this.unrecorded = [];
    const acknowledged = results.filter(({ failure }) => !failure).map(({ delivery }) => delivery);
    try {
      await db.transaction(async (tx) => {
        const turn = await line.take(tx, this.listener.name, ids(acknowledged));
        line.finish(tx, turn);
        for (const { delivery, failure } of results) {
          if (failure) retries.record(tx, this.listener, delivery, failure.error);
        }
        for (const write of results.flatMap(({ writes }) => writes)) {
          // As parts, the like inserts of many sends become one statement.
          tx.beginPart();
          write(tx);
        }
        if (turn.next.length > 0) tx.afterCommit(this.wake);
      });
    } catch (error) {
      const fields = { listener: this.listener.name, count: results.length, reason: describeError(error) };
      log.warn('deliveries were not recorded, and are sent again when their lease ends', fields);
    }
  }
}
