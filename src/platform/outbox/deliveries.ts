import { Injectable } from '@nestjs/common';
import { Clock } from '../clock.js';
import { Database } from '../database/database.js';
import { column, type Columns, type Row } from '../database/table.js';
import { outboxDeliveries, outboxEvents } from '../tables.js';
import { ids, unionOf } from './line.js';
import { Outbox } from './outbox.js';

const REPLAY_BATCH_SIZE = 1000;
/** Counts stop at these limits, so that looking at a backlog costs the same however large it grows. */
const BACKLOG_COUNT_LIMIT = 10_000;
const HELD_UP_COUNT_LIMIT = 1000;

const DEAD = `outbox_deliveries FORCE INDEX (ready) WHERE listener = ? AND place = 'FIRST' AND dueAt IS NULL`;

const letterColumns = {
  ...outboxDeliveries.pick('id', 'listener', 'stream', 'attempts', 'lastError'),
  ...outboxEvents.pick('type', 'orderNo', 'occurredAt'),
  eventId: outboxEvents.columns.id,
};

export interface DeadLetter extends Row<typeof letterColumns> {
  /** The later events of its stream, which this listener does not get until it has handled this one. */
  heldUp: { count: number; types: string[] };
}

const backlogColumns = {
  ...outboxDeliveries.pick('listener'),
  /** Dead letters included. */
  undelivered: column.bigint(),
  deadLetters: column.bigint(),
  oldestAt: column.datetime().orNull(),
};
export type Backlog = Row<typeof backlogColumns>;

/** The unfinished deliveries, as operators see and replay them. */
@Injectable()
export class Deliveries {
  constructor(
    private readonly db: Database,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  /** Oldest first. */
  async deadLetters(listener: string | undefined, afterId: number, limit: number): Promise<DeadLetter[]> {
    const dead = await this.deadIds(listener, afterId, limit);
    if (dead.length === 0) return [];
    const letters = await this.db.query(
      letterColumns,
      `SELECT d.id, d.listener, d.stream, d.attempts, d.lastError, e.id AS eventId, e.type, e.orderNo, e.occurredAt
       FROM outbox_deliveries d JOIN outbox_events e USING (sequence) WHERE d.id IN (?) ORDER BY d.id`,
      [dead],
    );
    if (letters.length === 0) return [];
    const later = unionOf(
      `SELECT ? AS id, sequence FROM outbox_deliveries FORCE INDEX (in_line)
       WHERE listener = ? AND place IN ('BEHIND', 'NEW') AND stream = ? LIMIT ?`,
      letters.map(({ id, listener, stream }) => [id, listener, stream, HELD_UP_COUNT_LIMIT]),
    );
    const waiting = await this.db.query(
      { ...outboxDeliveries.pick('id'), ...outboxEvents.pick('type'), count: column.bigint() },
      `SELECT later.id, e.type, COUNT(*) AS count FROM (${later}) later
       STRAIGHT_JOIN outbox_events e ON e.sequence = later.sequence GROUP BY later.id, e.type ORDER BY MIN(e.sequence)`,
    );
    return letters.map((letter) => {
      const own = waiting.filter(({ id }) => id === letter.id);
      const count = own.reduce((total, group) => total + group.count, 0);
      return { ...letter, heldUp: { count, types: own.map(({ type }) => type) } };
    });
  }

  async countDeadLetters(): Promise<number> {
    const counts = await this.ofEachListener(
      { count: column.bigint() },
      `SELECT COUNT(*) AS count FROM (SELECT 1 FROM ${DEAD} LIMIT ?) dead`,
      (listener) => [listener, BACKLOG_COUNT_LIMIT],
    );
    return counts.reduce((total, { count }) => total + count, 0);
  }

  /** Gives dead letters their tries back and makes them due now. Returns how many of the ids were dead letters. */
  async replay(deadIds: number[]): Promise<number> {
    const replayed = await this.db.run(
      'UPDATE outbox_deliveries SET attempts = 0, dueAt = ? WHERE id IN (?) AND dueAt IS NULL',
      [this.clock.now(), deadIds],
    );
    this.outbox.wake();
    return replayed;
  }

  /** Goes through them once, so that one which dies again meanwhile is not replayed for ever. */
  async replayAll(listener: string | undefined): Promise<number> {
    let replayed = 0;
    for (let afterId: number | undefined = 0; afterId !== undefined;) {
      const dead = await this.deadIds(listener, afterId, REPLAY_BATCH_SIZE);
      if (dead.length > 0) replayed += await this.replay(dead);
      afterId = dead.at(-1);
    }
    return replayed;
  }

  /**
   * Has a remote listener sent an event once more. If it is still waiting there, it gets its tries back and is due now.
   * Otherwise it goes in a stream of its own, so that a repeat holds up none of its subject's new events. Returns false
   * if the event is no longer kept.
   */
  async resend(listener: string, sequence: number): Promise<boolean> {
    const now = this.clock.now();
    const revive = 'UPDATE outbox_deliveries SET attempts = 0, dueAt = ? WHERE listener = ? AND sequence = ?';
    const found =
      (await this.db.run(revive, [now, listener, sequence])) ||
      // An event past its retention is refused even if it is still there, as a purge may be about to delete it.
      (await this.db.run(
        `INSERT INTO outbox_deliveries (listener, stream, sequence, dueAt)
         SELECT ?, CONCAT('resend:', sequence), sequence, ? FROM outbox_events WHERE sequence = ? AND occurredAt >= ?
         ON DUPLICATE KEY UPDATE attempts = 0`,
        [listener, now, sequence, this.outbox.keptSince()],
      ));
    this.outbox.wake();
    return found > 0;
  }

  /** One row for each listener, also for one with nothing to do. */
  async backlogs(): Promise<Backlog[]> {
    const own = 'outbox_deliveries FORCE INDEX (by_age) WHERE listener = ?';
    return this.ofEachListener(
      backlogColumns,
      `SELECT ? AS listener,
           (SELECT COUNT(*) FROM (SELECT 1 FROM ${own} LIMIT ${BACKLOG_COUNT_LIMIT}) waiting) AS undelivered,
           (SELECT COUNT(*) FROM (SELECT 1 FROM ${DEAD} LIMIT ${BACKLOG_COUNT_LIMIT}) dead) AS deadLetters,
           (SELECT occurredAt FROM outbox_events WHERE sequence = (SELECT MIN(sequence) FROM ${own})) AS oldestAt`,
      (listener) => [listener, listener, listener, listener],
    );
  }

  private async deadIds(listener: string | undefined, afterId: number, limit: number): Promise<number[]> {
    const found = await this.ofEachListener(
      outboxDeliveries.pick('id'),
      `SELECT id FROM ${DEAD} AND id > ? ORDER BY dueAt, id LIMIT ?`,
      (name) => [name, afterId, limit],
      listener,
    );
    return ids(found)
      .sort((a, b) => a - b)
      .slice(0, limit);
  }

  /** A command that starts no module, such as `tongbo doctor`, may know of no listener at all. */
  private async ofEachListener<C extends Columns>(
    columns: C,
    query: string,
    paramsOf: (listener: string) => unknown[],
    only?: string,
  ): Promise<Row<C>[]> {
    const listeners = only === undefined ? await this.outbox.everyListener() : [only];
    return listeners.length === 0 ? [] : this.db.query(columns, unionOf(query, listeners.map(paramsOf)));
  }
}
