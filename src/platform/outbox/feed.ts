import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import type { Locked } from '../database/locked.js';
import type { RowOf } from '../database/table.js';
import type { Transaction } from '../database/transaction.js';
import { invalid, invariant, Refusal } from '../errors.js';
import { outboxEvents, outboxFeed } from '../tables.js';
import { readEvent, UnreadableEvent, type Envelope, type EventType, type StoredEvent } from './event.js';

/** One read numbers, and looks through, no more events than this. */
const STRETCH = 2000;

type Extent = RowOf<typeof outboxFeed>;

export interface FeedPage {
  events: Envelope[];
  /** Every event up to this position has been given or passed over. */
  position: number;
  hasMore: boolean;
}

/**
 * The events as one list that only grows at its end, for a reader that keeps a cursor.
 *
 * `sequence` cannot be that cursor: it is taken at the insert, so a lower one can commit after a reader has passed it.
 * An event therefore gets a `position` once it has committed, under the lock on the feed's one row. Readers do that
 * numbering, so publishers take no part in it, and a feed that nobody reads is never numbered.
 */
@Injectable()
export class Feed {
  constructor(private readonly db: Database) {}

  /** The events of these types after a position, or from the oldest that is kept. */
  async read(types: EventType[], after: number | undefined, limit: number): Promise<FeedPage> {
    let extent = await this.extent();
    const from = after ?? extent.purgedThrough;
    if (from > extent.lastPosition) throw invalid('cursor', 'is not one that this database has given out');
    if (extent.lastPosition - from < STRETCH && (await this.hasUnnumbered())) extent = await this.number();

    const to = Math.min(extent.lastPosition, from + STRETCH);
    const rows = await this.db.select(
      outboxEvents,
      { position: { gt: from, lte: to }, type: { in: types.map(({ type }) => type) } },
      { index: 'by_position', orderBy: ['position'], limit },
    );
    // This comes after the read, so that it also notices a purge that ran during it.
    if ((await this.extent()).purgedThrough > from) {
      if (after === undefined) return this.read(types, after, limit);
      throw new Refusal(
        'gone',
        'CURSOR_EXPIRED',
        'Events after this cursor are no longer kept. Read your open orders again, and start over without a cursor.',
      );
    }
    const position = rows[limit - 1]?.position ?? to;
    return {
      events: rows.map((row) => readLeniently(types, { ...row, stream: row.stream ?? '' })),
      position,
      hasMore: position < extent.lastPosition || (await this.hasUnnumbered()),
    };
  }

  /** Deletes events, and notes which cursors would from now on skip one. */
  async purge(sequences: number[]): Promise<void> {
    if (sequences.length === 0) return;
    await this.db.transaction(async (tx) => {
      const extent = await lockExtent(tx);
      const doomed = await tx.query(outboxEvents.pick('position'), `SELECT e.position FROM ${BY_SEQUENCE}`, [
        JSON.stringify(sequences),
      ]);
      // An event without a position lies after every cursor that has been given out.
      const positions = doomed.map(({ position }) => position ?? extent.lastPosition + 1);
      const purgedThrough = Math.max(extent.purgedThrough, ...positions);
      tx.change(outboxFeed, extent, { purgedThrough, lastPosition: Math.max(extent.lastPosition, purgedThrough) });
      tx.queue(`DELETE e FROM ${BY_SEQUENCE}`, [JSON.stringify(sequences)]);
    });
  }

  private async extent(): Promise<Extent> {
    const [extent] = await this.db.select(outboxFeed, {});
    invariant(extent, 'the feed has its row');
    return extent;
  }

  private async hasUnnumbered(): Promise<boolean> {
    const options = { columns: ['sequence'], index: 'by_position', limit: 1 } as const;
    return (await this.db.select(outboxEvents, { position: null }, options)).length > 0;
  }

  /** A subject's events commit in order of sequence, so numbering in that order keeps theirs. */
  private number(): Promise<Extent> {
    return this.db.transaction(async (tx) => {
      const extent = await lockExtent(tx);
      // This read takes no lock. It does not see an event that has yet to commit, which a later reader will number.
      const committed = await tx.select(
        outboxEvents,
        { position: null },
        { columns: ['sequence'], index: 'by_position', orderBy: ['sequence'], limit: STRETCH },
      );
      const sequences = JSON.stringify(committed.map(({ sequence }) => sequence));
      tx.queue(`UPDATE ${BY_SEQUENCE} SET e.position = ? + given.place`, [sequences, extent.lastPosition]);
      tx.change(outboxFeed, extent, { lastPosition: extent.lastPosition + committed.length });
      return extent;
    });
  }
}

/** Events by sequence, as `e`. MySQL may answer `IN (…)` by a scan, which waits for the rows of open transactions. */
const BY_SEQUENCE = `JSON_TABLE(?, '$[*]' COLUMNS (place FOR ORDINALITY, sequence BIGINT PATH '$')) given
  STRAIGHT_JOIN outbox_events e FORCE INDEX (PRIMARY) ON e.sequence = given.sequence`;

async function lockExtent(tx: Transaction): Promise<Locked<Extent>> {
  const [extent] = await tx.lock(outboxFeed, {});
  invariant(extent, 'the feed has its row');
  return extent;
}

/** An event that does not fit its schema is given as it is stored: to leave it out or to refuse would lose events. */
function readLeniently(types: EventType[], stored: StoredEvent): Envelope {
  try {
    return readEvent(types, stored);
  } catch (error) {
    if (error instanceof UnreadableEvent) return { ...stored, subjectId: stored.orderNo ?? stored.stream };
    throw error;
  }
}
