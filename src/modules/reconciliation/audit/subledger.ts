import { groupBy } from '../../../platform/group-by.js';
import { sum } from '../../../platform/money.js';
import type { Account, Entry, Subject, SubjectBalance } from '../../ledger/index.js';
import type { Finding } from './check.js';
import type { Violation } from './report.js';

/** One order, buyer or seller, as its own module has it. */
export interface Position {
  key: string;
  /** What the ledger should hold for it, debits positive. */
  balances: Partial<Record<Account, number>>;
  /** What is wrong with it whatever the ledger says. */
  faults: Pick<Violation, 'check' | 'message'>[];
}

const NOUNS: Record<Subject, string> = { orderNo: 'Order', buyerId: 'Buyer', sellerId: 'Seller' };

/** Some accounts of the ledger, which must hold for each order, buyer or seller what its own records say. */
export class Subledger {
  private readonly unposted: Map<string | null, Entry[]>;

  /** `unposted` are the entries that undelivered events will make. */
  constructor(
    private readonly subject: Subject,
    private readonly accounts: readonly Account[],
    unposted: Entry[],
  ) {
    this.unposted = groupBy(unposted, (entry) => entry[subject]);
  }

  /** A balance for which no position is given belongs to a subject that no longer exists, and should be zero. */
  *compare(positions: Position[], posted: SubjectBalance[]): Generator<Finding> {
    const postedOf = groupBy(posted, ({ key }) => key);
    const known = new Set(positions.map(({ key }) => key));
    const strangers = [...postedOf.keys()].flatMap((key) => (known.has(key) ? [] : { key, balances: {}, faults: [] }));

    for (const position of [...positions, ...strangers]) {
      const { key } = position;
      for (const { check, message } of this.faultsOf(position, postedOf.get(key) ?? [])) {
        yield { key, check, message: `${NOUNS[this.subject]} ${key}: ${message}.`, [this.subject]: key };
      }
    }
  }

  private faultsOf({ key, balances, faults }: Position, posted: SubjectBalance[]): Position['faults'] {
    const awaited = this.unposted.get(key)?.flatMap((entry) => entry.postings) ?? [];
    const found = [...faults];
    for (const account of this.accounts) {
      const booked =
        sum(posted, (row) => (row.account === account ? row.balance : 0)) +
        sum(awaited, (line) => (line.account === account ? line.amount : 0));
      const expected = balances[account] ?? 0;
      if (booked === expected) continue;
      const message = `${account} is ${side(booked)} in the ledger, and should be ${side(expected)}`;
      found.push({ check: account, message });
    }
    return found;
  }
}

function side(balance: number): string {
  return balance === 0 ? '0' : `${Math.abs(balance)} ${balance > 0 ? 'debit' : 'credit'}`;
}
