import type { Sql } from '../../../platform/database/transaction.js';
import { groupBy } from '../../../platform/group-by.js';
import { balancesBy, type Account, type Entry, type Subject } from '../../ledger/index.js';
import type { Violation } from './report.js';

/** One order, buyer or seller, as its own module has it. */
export interface Position {
  key: string;
  /** What the ledger should hold for it, debits positive. */
  balances: Partial<Record<Account, number>>;
  /** What is wrong with it whatever the ledger says. */
  faults: Pick<Violation, 'check' | 'message'>[];
}

export interface Subledger {
  subject: Subject;
  accounts: Account[];
  /** The next few after that key, in order of key. */
  page(after: string): Promise<Position[]>;
}

const NOUNS: Record<Subject, string> = { orderNo: 'Order', buyerId: 'Buyer', sellerId: 'Seller' };

/**
 * Sets each position against the journal, and against `unposted`: the entries that undelivered events will make.
 * The journal is read by ranges of keys, so entries for a subject that no longer exists are found too.
 */
export async function* checkSubledger(sql: Sql, subledger: Subledger, unposted: Entry[]): AsyncGenerator<Violation> {
  const { subject, accounts } = subledger;
  const unpostedOf = groupBy(unposted, (entry) => entry[subject]);
  for (let after: string | null = ''; after !== null;) {
    const positions = await subledger.page(after);
    const upTo = positions.at(-1)?.key ?? null;
    const posted = groupBy(await balancesBy(sql, subject, accounts, { after, upTo }), (row) => row.key);
    const known = new Set(positions.map(({ key }) => key));
    const strangers = [...posted.keys()].filter((key) => !known.has(key));

    for (const { key, balances, faults } of [
      ...positions,
      ...strangers.map((key): Position => ({ key, balances: {}, faults: [] })),
    ]) {
      const found = [...faults];
      const lines = [
        ...(posted.get(key) ?? []).map(({ account, balance }) => ({ account, amount: balance })),
        ...(unpostedOf.get(key) ?? []).flatMap((entry) => entry.postings),
      ];
      for (const account of accounts) {
        const booked = lines.reduce((total, line) => total + (line.account === account ? line.amount : 0), 0);
        const expected = balances[account] ?? 0;
        if (booked === expected) continue;
        found.push({
          check: account,
          message: `${account} is ${side(booked)} in the ledger, and should be ${side(expected)}`,
        });
      }
      for (const { check, message } of found)
        yield { check, message: `${NOUNS[subject]} ${key}: ${message}.`, [subject]: key };
    }
    after = upTo;
  }
}

function side(balance: number): string {
  return balance === 0 ? '0' : `${Math.abs(balance)} ${balance > 0 ? 'debit' : 'credit'}`;
}
