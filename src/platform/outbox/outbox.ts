import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../clock.js';
import { Database } from '../database/database.js';
import type { Sql, Transaction } from '../database/transaction.js';
import { newId } from '../ids.js';
import { Jobs } from '../jobs/jobs.js';
import type { Loop } from '../jobs/loop.js';
import { DAY_MS } from '../seoul.js';
import { Settings } from '../settings.js';
import type { Envelope, EventType, Subject } from './event.js';
import type { Listener } from './listener.js';
import { Relay } from './relay.js';

/** How long the relay lets new events gather. One batch costs about as much as one event. */
const GATHER_MS = 100;
/** A batch of this size suggests a backlog, which is drained without a pause. */
const BACKLOG_SIZE = 100;
const CATCH_UP_TRIES = 10;
const PURGE_BATCH_SIZE = 2000;

/** The event bus. An event is a row written in the business transaction, with a delivery row for each listener. */
@Injectable()
export class Outbox implements OnModuleInit {
  private readonly subscribers: { listener: Listener; loop: Loop }[] = [];

  constructor(
    private readonly db: Database,
    private readonly relay: Relay,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  onModuleInit(): void {
    this.jobs.schedule({
      name: 'purge-events',
      next: (now) => new Date(now.getTime() + 3_600_000),
      run: () => this.purge(),
    });
  }

  /** Call from `onModuleInit`. Each listener has a loop of its own, so a slow one delays no other. */
  listen<E extends EventType>(typed: Listener<E>): void {
    const listener = typed as unknown as Listener;
    const loop = this.jobs.loop({
      name: `relay:${listener.name}`,
      step: () => this.relay.step(listener),
      gather: {
        belowCount: 'send' in listener ? Math.min(listener.batchSize, BACKLOG_SIZE) : BACKLOG_SIZE,
        forMs: GATHER_MS,
      },
    });
    this.subscribers.push({ listener, loop });
  }

  publish<Data>(tx: Transaction, { type }: EventType<string, Data>, subject: Subject, data: Data): void {
    const occurredAt = this.clock.now();
    const stream = 'stream' in subject ? subject.stream : subject.orderNo;
    const reference = 'reference' in subject ? subject.reference : null;
    const subscribers = this.subscribers.filter(
      ({ listener }) =>
        listener.events.some((event) => event.type === type) && (listener.wants?.({ type, data }) ?? true),
    );
    const statements = ['INSERT INTO outbox_events (id, type, orderNo, reference, data, occurredAt) VALUES (?)'];
    if (subscribers.length > 0) {
      const rows = subscribers.map(() => '(?, ?, LAST_INSERT_ID(), ?)');
      statements.push(`INSERT INTO outbox_deliveries (listener, stream, sequence, dueAt) VALUES ${rows.join(', ')}`);
    }
    // Queued as one, so that no other insert can come between the event and LAST_INSERT_ID.
    tx.queue(statements.join(';\n'), [
      [newId(), type, subject.orderNo ?? null, reference, JSON.stringify(data), occurredAt],
      ...subscribers.flatMap(({ listener }) => [listener.name, stream, occurredAt]),
    ]);
    tx.afterCommit(() => subscribers.forEach(({ loop }) => loop.wake(GATHER_MS)));
  }

  /** Has this instance's listeners look for due events now. */
  wake(): void {
    for (const { loop } of this.subscribers) loop.wake();
  }

  listeners(): string[] {
    return this.subscribers.map(({ listener }) => listener.name);
  }

  /** The listeners that write to our own tables, as opposed to those that send events out. */
  localListeners(): string[] {
    return this.subscribers.filter(({ listener }) => !('send' in listener)).map(({ listener }) => listener.name);
  }

  /** The events that a listener has yet to handle, dead letters included, oldest first. */
  undelivered<E extends Envelope>(sql: Sql, listener: string): Promise<E[]> {
    return sql.all(
      `SELECT e.* FROM outbox_deliveries d JOIN outbox_events e USING (sequence) WHERE d.listener = ? ORDER BY e.sequence`,
      [listener],
    );
  }

  /** How many events the in-process listeners have yet to handle, dead letters included. */
  async countUndelivered(sql: Sql): Promise<number> {
    const count = 'SELECT COUNT(DISTINCT sequence) AS count FROM outbox_deliveries WHERE listener IN (?)';
    return (await sql.one<{ count: number }>(count, [this.localListeners()]))?.count ?? 0;
  }

  /** Runs the named local listeners until they have nothing due, for a caller that needs their tables up to date. */
  async catchUp(...listeners: string[]): Promise<void> {
    const begunAt = this.clock.now();
    // Another relay may be holding a batch. Events behind a dead letter stay due too, so the wait has an end.
    for (let tries = 1; tries <= CATCH_UP_TRIES; tries++) {
      await this.jobs.runDue(...listeners.map((name) => `relay:${name}`));
      const due = 'SELECT id FROM outbox_deliveries WHERE listener IN (?) AND dueAt <= ? LIMIT 1';
      if (!(await this.db.one(due, [listeners, begunAt]))) return;
      await sleep(10 * tries);
    }
  }

  private async purge(): Promise<void> {
    const cutOff = this.clock.after(-this.settings.EVENT_RETENTION_DAYS * DAY_MS);
    // Events are numbered in order of time, so the old ones are at the front, and no index on time is needed.
    for (let after = 0; ;) {
      const page = await this.db.all<{ sequence: number; occurredAt: Date }>(
        'SELECT sequence, occurredAt FROM outbox_events WHERE sequence > ? ORDER BY sequence LIMIT ?',
        [after, PURGE_BATCH_SIZE],
      );
      const last = page.findLast((event) => event.occurredAt < cutOff);
      if (!last) return;
      await this.db.run(
        `DELETE FROM outbox_events WHERE sequence > ? AND sequence <= ? AND occurredAt < ?
           AND sequence NOT IN (SELECT sequence FROM outbox_deliveries)`,
        [after, last.sequence, cutOff],
      );
      after = last.sequence;
    }
  }
}
