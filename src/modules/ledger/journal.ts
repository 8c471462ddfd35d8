import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../../platform/clock.js';
import type { Transaction } from '../../platform/database/transaction.js';
import { newId } from '../../platform/ids.js';
import { Outbox } from '../../platform/outbox/outbox.js';
import { BOOKED_EVENTS, entryFor, type Entry } from './rules.js';
import { ledgerEntries, ledgerPostings } from './tables.js';
import { Totals } from './totals.js';

export const LEDGER_LISTENER = 'ledger';

type Fact = Pick<Entry, 'type' | 'factId'>;

/** The only writer of the journal. A batch of any size costs one read and three inserts, and locks no account. */
@Injectable()
export class Journal implements OnModuleInit {
  constructor(
    private readonly outbox: Outbox,
    private readonly totals: Totals,
    private readonly clock: Clock,
  ) {}

  onModuleInit(): void {
    this.outbox.listen({
      name: LEDGER_LISTENER,
      events: BOOKED_EVENTS,
      handle: (tx, events) => this.post(tx, events.map(entryFor)),
    });
  }

  private async post(tx: Transaction, entries: Entry[]): Promise<void> {
    const postedAt = this.clock.now();
    const moving = entries.filter(({ postings }) => postings.length > 0);
    const fresh = (await unposted(tx, moving)).map(({ postings, ...fields }) => ({
      row: { id: newId(), ...fields, postedAt },
      postings,
    }));
    const postings = fresh.flatMap(({ row: { id, occurredAt }, postings }) =>
      postings.map((posting) => ({ entryId: id, ...posting, occurredAt })),
    );
    tx.insert(
      ledgerEntries,
      fresh.map(({ row }) => row),
    );
    tx.insert(ledgerPostings, postings);
    this.totals.add(tx, postings);
  }
}

/**
 * Leaves out facts that were announced before. If two instances post one fact at once, the unique key fails the later
 * batch, and the relay's next try finds the fact here.
 */
async function unposted(tx: Transaction, entries: Entry[]): Promise<Entry[]> {
  if (entries.length === 0) return [];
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
