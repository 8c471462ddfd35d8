import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../../platform/clock.js';
import type { Transaction } from '../../platform/database/transaction.js';
import { newId } from '../../platform/ids.js';
import { Outbox } from '../../platform/outbox/outbox.js';
import { Periods } from './periods.js';
import { BOOKED_EVENTS, entryFor, type Entry } from './rules.js';
import { ledgerEntries, ledgerPostings } from './tables.js';
import { register } from './tax-register.js';
import { Totals } from './totals.js';

export const LEDGER_LISTENER = 'ledger';

type Fact = Pick<Entry, 'type' | 'factId'>;

/** The only writer of the journal. A batch of any size costs two reads and a few inserts, and locks no account. */
@Injectable()
export class Journal implements OnModuleInit {
  constructor(
    private readonly outbox: Outbox,
    private readonly totals: Totals,
    private readonly periods: Periods,
    private readonly clock: Clock,
  ) {}

  onModuleInit(): void {
    this.outbox.listen({
      name: LEDGER_LISTENER,
      events: BOOKED_EVENTS,
      handle: (tx, events) => this.post(tx, events.map(entryFor)),
    });
  }

  /** A fact of a closed month counts on the first day that is open. */
  async post(tx: Transaction, entries: Entry[]): Promise<void> {
    const moving = entries.filter(({ postings, taxLines }) => postings.length + taxLines.length > 0);
    if (moving.length === 0) return;
    const openFrom = await this.periods.openFrom(tx);
    const postedAt = this.clock.now();
    const fresh = (await unposted(tx, moving)).map(({ postings, taxLines, ...fields }) => {
      const countsAt = fields.occurredAt < openFrom ? openFrom : fields.occurredAt;
      return { row: { id: newId(), ...fields, countsAt, postedAt }, postings, taxLines };
    });
    const postings = fresh.flatMap(({ row: { id, countsAt }, postings }) =>
      postings.map((posting) => ({ entryId: id, ...posting, countsAt })),
    );
    // A sale that only changes its tender, as when a cash receipt is issued later, has tax lines and no entry.
    tx.insert(
      ledgerEntries,
      fresh.flatMap(({ row, postings }) => (postings.length > 0 ? [row] : [])),
    );
    tx.insert(ledgerPostings, postings);
    this.totals.add(tx, postings);
    register(
      tx,
      fresh.flatMap(({ row: { type, orderNo, sellerId, occurredAt, countsAt }, taxLines }) =>
        taxLines.map((line) => ({
          id: newId(),
          type,
          orderNo,
          sellerId: sellerId ?? '',
          occurredAt,
          countsAt,
          ...line,
        })),
      ),
    );
  }
}

/**
 * Leaves out facts that were announced before. If two instances post one fact at once, the unique key fails the later
 * batch, and the relay's next try finds the fact here.
 */
async function unposted(tx: Transaction, entries: Entry[]): Promise<Entry[]> {
  const keyOf = ({ type, factId }: Fact): string => `${type} ${factId}`;
  const byFact = new Map(entries.map((entry) => [keyOf(entry), entry]));
  const posted = await tx.query(
    ledgerEntries.pick('type', 'factId'),
    'SELECT type, factId FROM ledger_entries FORCE INDEX (one_per_fact) WHERE (type, factId) IN (?)',
    [entries.map(({ type, factId }) => [type, factId])],
  );
  for (const fact of posted) byFact.delete(keyOf(fact));
  return [...byFact.values()];
}
