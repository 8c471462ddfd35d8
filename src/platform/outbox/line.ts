import { Injectable } from '@nestjs/common';
import { Clock } from '../clock.js';
import { Database } from '../database/database.js';
import { column, type RowOf } from '../database/table.js';
import type { Transaction } from '../database/transaction.js';
import { bind } from '../database/writes.js';
import { groupBy } from '../group-by.js';
import { outboxDeliveries, outboxEvents } from '../tables.js';
import type { Traceparent } from '../tracing/spans.js';
import { storedEventColumns, type StoredEvent } from './event.js';

const SORT_PAGE_SIZE = 500;

/** Deliveries by id, as `d`. MySQL may answer `id IN (…)` by a scan, which waits for other transactions' rows. */
const BY_ID = `JSON_TABLE(?, '$[*]' COLUMNS (id BIGINT PATH '$')) given
  STRAIGHT_JOIN outbox_deliveries d FORCE INDEX (PRIMARY) ON d.id = given.id`;

type Place = RowOf<typeof outboxDeliveries>['place'];

export interface Delivery {
  id: number;
  stream: string;
  attempts: number;
  event: StoredEvent;
  /** The trace in which the event was published. */
  traceparent: Traceparent;
}

/** What one transaction has taken from the front of some streams. */
export interface Turn {
  /** In order of sequence. */
  deliveries: Delivery[];
  /** The ids of the deliveries that come first once these are done. */
  next: number[];
}

/**
 * Keeps each listener's deliveries in line, stream by stream, so that finding work never reads what has to wait.
 *
 * A publisher inserts a delivery as `NEW`. It reads and locks no other delivery, so it never waits for a relay.
 * A relay then sorts it, once: it becomes `FIRST` if its stream has no such row, and `BEHIND` otherwise. Only `FIRST`
 * rows come due, and finishing one moves up the next.
 *
 * A relay changes a stream only while it holds the lock on the stream's first row. No row can therefore be put behind
 * one that is being finished, and a row that commits too late for the finisher to see is still `NEW`.
 */
@Injectable()
export class Line {
  /** For each listener, the stream at which its last full page ended. */
  private readonly sortedUpTo = new Map<string, string>();

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  /** Whether anything is to be sorted or is due, among the events up to that sequence. It locks nothing. */
  async hasWork(listener: string, upTo: number = Number.MAX_SAFE_INTEGER): Promise<boolean> {
    const found = await this.db.query(
      {},
      `SELECT 1 WHERE EXISTS (SELECT 1 FROM outbox_deliveries FORCE INDEX (in_line)
                      WHERE listener = ? AND place = 'NEW' AND sequence <= ?)
           OR EXISTS (SELECT 1 FROM outbox_deliveries FORCE INDEX (ready)
                      WHERE listener = ? AND place = 'FIRST' AND dueAt <= ? AND sequence <= ?)`,
      [listener, upTo, listener, this.clock.now(), upTo],
    );
    return found.length > 0;
  }

  /** Gives new deliveries their places, and returns how many. Streams take turns, so a long one gets a page a round. */
  async sort(listener: string): Promise<number> {
    const after = this.sortedUpTo.get(listener) ?? '';
    const page = await this.db.query(
      { ...outboxDeliveries.pick('id', 'stream'), firstId: column.bigint().orNull() },
      `SELECT d.id, d.stream,
         (SELECT f.id FROM outbox_deliveries f FORCE INDEX (in_line)
          WHERE f.listener = d.listener AND f.place = 'FIRST' AND f.stream = d.stream LIMIT 1) AS firstId
       FROM outbox_deliveries d FORCE INDEX (in_line)
       WHERE d.listener = ? AND d.place = 'NEW' AND d.stream > ? ORDER BY d.stream, d.sequence LIMIT ?`,
      [listener, after, SORT_PAGE_SIZE],
    );
    const last = page[SORT_PAGE_SIZE - 1];
    this.sortedUpTo.set(listener, last?.stream ?? '');
    const streams = [...groupBy(page, ({ stream }) => stream).values()];
    const sorted = await this.placeBehind(new Map(streams.map((rows) => [rows[0]!.firstId ?? rows[0]!.id, ids(rows)])));
    return after !== '' && !last ? sorted + (await this.sort(listener)) : sorted;
  }

  /** Locks due deliveries that are first in their streams, longest due first. */
  async lockDue(tx: Transaction, listener: string, limit: number): Promise<number[]> {
    const due = await tx.lock(
      outboxDeliveries,
      { listener, place: 'FIRST', dueAt: { lte: this.clock.now() } },
      { columns: ['id'], index: 'ready', orderBy: ['dueAt'], limit, ifLocked: 'skip' },
    );
    return ids(due);
  }

  /** As `lockDue`, for one delivery. */
  async lockIfDue(tx: Transaction, id: number): Promise<number[]> {
    const due = await tx.lock(
      outboxDeliveries,
      { id, place: 'FIRST', dueAt: { lte: this.clock.now() } },
      { columns: ['id'], ifLocked: 'skip' },
    );
    return ids(due);
  }

  /** Locks and reads those of the deliveries that still exist, in order of sequence. */
  async lock(tx: Transaction, deliveryIds: number[]): Promise<Delivery[]> {
    if (deliveryIds.length === 0) return [];
    const rows = await tx.query(
      {
        ...storedEventColumns,
        ...outboxEvents.pick('traceparent'),
        ...outboxDeliveries.pick('attempts'),
        deliveryId: column.bigint(),
      },
      `SELECT d.id AS deliveryId, d.attempts, d.stream, e.id, e.type, e.occurredAt, e.orderNo, e.reference, e.sequence, e.data,
         e.traceparent
       FROM ${BY_ID} STRAIGHT_JOIN outbox_events e ON e.sequence = d.sequence FOR UPDATE OF d`,
      [JSON.stringify(deliveryIds)],
    );
    return rows
      .map(({ deliveryId: id, attempts, traceparent, ...event }) => ({
        id,
        stream: event.stream,
        attempts,
        event,
        traceparent,
      }))
      .sort(bySequence);
  }

  /** Takes these first deliveries, and shares what they leave of `size` among the streams that have more waiting. */
  async take(tx: Transaction, listener: string, firstIds: number[], size = 0): Promise<Turn> {
    const firsts = await this.lock(tx, firstIds);
    if (firsts.length === 0) return { deliveries: [], next: [] };
    // This must be a later statement than the lock, or it could miss rows that were sorted just before the lock.
    const followed = await tx.query(
      outboxDeliveries.pick('stream'),
      `SELECT d.stream FROM ${BY_ID}
       WHERE (SELECT 1 FROM outbox_deliveries b FORCE INDEX (in_line)
              WHERE b.listener = d.listener AND b.place = 'BEHIND' AND b.stream = d.stream LIMIT 1)`,
      [JSON.stringify(ids(firsts))],
    );
    if (followed.length === 0) return { deliveries: firsts, next: [] };

    const share = Math.floor(Math.max(size - firsts.length, 0) / followed.length);
    const behind = await tx.query(
      outboxDeliveries.pick('id', 'stream'),
      unionOf(
        `SELECT id, stream, sequence FROM outbox_deliveries FORCE INDEX (in_line)
         WHERE listener = ? AND place = 'BEHIND' AND stream = ? ORDER BY sequence LIMIT ?`,
        followed.map(({ stream }) => [listener, stream, share + 1]),
      ) + ' ORDER BY sequence',
    );
    const streams = [...groupBy(behind, ({ stream }) => stream).values()].map(ids);
    const followers = await this.lock(
      tx,
      streams.flatMap((stream) => stream.slice(0, share)),
    );
    return {
      deliveries: [...firsts, ...followers].sort(bySequence),
      next: streams.flatMap((stream) => stream.slice(share)),
    };
  }

  /** Removes what was taken. A stream that has more goes to the back of those that are due. */
  finish(tx: Transaction, { deliveries, next }: Turn): void {
    if (deliveries.length > 0) tx.delete(outboxDeliveries, ids(deliveries));
    if (next.length === 0) return;
    tx.queue(`UPDATE ${BY_ID} SET d.place = 'FIRST', d.dueAt = ?`, [JSON.stringify(next), this.clock.now()]);
  }

  /** Hides locked deliveries from other relays while they are being sent. */
  lease(tx: Transaction, deliveryIds: number[], until: Date): void {
    if (deliveryIds.length > 0) tx.queue(`UPDATE ${BY_ID} SET d.dueAt = ?`, [JSON.stringify(deliveryIds), until]);
  }

  /** Restarts streams whose first row was deleted by something other than a relay, such as an operator's SQL. */
  async mend(): Promise<void> {
    const headless = await this.db.within({ timeoutMs: 60_000 }).query(
      outboxDeliveries.pick('listener', 'stream'),
      `SELECT listener, stream FROM outbox_deliveries GROUP BY listener, stream
       HAVING SUM(place = 'BEHIND') > 0 AND SUM(place = 'FIRST') = 0`,
    );
    for (const { listener, stream } of headless) {
      await this.db.run(
        `UPDATE outbox_deliveries FORCE INDEX (in_line) SET place = 'FIRST'
         WHERE listener = ? AND place = 'BEHIND' AND stream = ? ORDER BY sequence LIMIT 1`,
        [listener, stream],
      );
    }
  }

  /** Takes each stream's new ids by the id of its first row, which may be one of them. A busy stream is left for later. */
  private async placeBehind(arrivals: Map<number, number[]>): Promise<number> {
    if (arrivals.size === 0) return 0;
    return this.db.transaction(async (tx) => {
      const locked = await tx.query(
        outboxDeliveries.pick('id'),
        `SELECT d.id FROM ${BY_ID} WHERE d.place <> 'BEHIND' FOR UPDATE OF d SKIP LOCKED`,
        [JSON.stringify([...arrivals.keys()])],
      );
      const behind = locked.flatMap(({ id }) => arrivals.get(id)?.filter((other) => other !== id) ?? []);
      place(tx, ids(locked), 'FIRST');
      place(tx, behind, 'BEHIND');
      return locked.reduce((count, { id }) => count + (arrivals.get(id)?.length ?? 0), 0);
    });
  }
}

function place(tx: Transaction, deliveryIds: number[], to: Place): void {
  if (deliveryIds.length === 0) return;
  tx.queue(`UPDATE ${BY_ID} SET d.place = ? WHERE d.place = 'NEW'`, [JSON.stringify(deliveryIds), to]);
}

/**
 * One query for each set of parameters, as a single statement. Only with constants does MySQL stop an ordered read at
 * its LIMIT: as a correlated subquery, the same read sorts every row that matches.
 */
export function unionOf(query: string, params: unknown[][]): string {
  return params.map((one) => `(${bind(query, one)})`).join(' UNION ALL ');
}

export function ids(rows: { id: number }[]): number[] {
  return rows.map(({ id }) => id);
}

function bySequence(a: Delivery, b: Delivery): number {
  return a.event.sequence - b.event.sequence;
}
