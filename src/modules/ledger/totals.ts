import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database } from '../../platform/database/database.js';
import type { Row } from '../../platform/database/table.js';
import type { Sql, Transaction } from '../../platform/database/transaction.js';
import { Jobs } from '../../platform/jobs/jobs.js';
import { addDays, seoulDate, type Days } from '../../platform/seoul.js';
import { ACCOUNTS, type Posting } from './rules.js';
import { ledgerRecent, ledgerTotals } from './tables.js';

const FOLD_EVERY_MS = 60_000;
const FOLD_BATCH_SIZE = 2000;

export const ACCOUNT_TOTAL = ledgerTotals.pick('account', 'debit', 'credit');
export type AccountTotal = Row<typeof ACCOUNT_TOTAL>;

type DayTotal = AccountTotal & { day: string };

/**
 * Keeps the trial balance cheap however long the journal grows. Each batch of entries inserts its sums into
 * `ledger_recent`, so that no posting waits for a busy account's row, and a job folds those into days and months.
 */
@Injectable()
export class Totals implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly jobs: Jobs,
  ) {}

  onModuleInit(): void {
    this.jobs.schedule({
      name: 'fold-ledger',
      next: (now) => new Date(now.getTime() + FOLD_EVERY_MS),
      run: async () => {
        while ((await this.db.transaction(foldBatch)) === FOLD_BATCH_SIZE);
      },
    });
  }

  add(tx: Transaction, postings: (Posting & { countsAt: Date })[]): void {
    const rows = postings.map(({ account, amount, countsAt }) => ({
      day: seoulDate(countsAt),
      account,
      ...sides(amount),
    }));
    tx.insert(ledgerRecent, merged(rows));
  }

  /** One statement, and so one snapshot: a fold that commits meanwhile is seen wholly or not at all. */
  async read(sql: Sql, { from = '1970-01-01', to = '9000-12-31' }: Days): Promise<AccountTotal[]> {
    const until = addDays(to, 1);
    // Whole months lie between these two. If there is none, the days of the first range cover the period.
    const monthsFrom = earlier(monthOf(addDays(monthOf(addDays(from, -1)), 31)), until);
    const monthsUntil = later(monthOf(until), monthsFrom);
    const rows = await sql.query(
      ACCOUNT_TOTAL,
      `SELECT account, SUM(debit) AS debit, SUM(credit) AS credit FROM (
         SELECT account, debit, credit FROM ledger_totals
         WHERE (span = 'DAY' AND day >= ? AND day < ?)
            OR (span = 'MONTH' AND day >= ? AND day < ?)
            OR (span = 'DAY' AND day >= ? AND day < ?)
         UNION ALL
         SELECT account, debit, credit FROM ledger_recent WHERE day >= ? AND day < ?
       ) parts GROUP BY account`,
      [from, monthsFrom, monthsFrom, monthsUntil, monthsUntil, until, from, until],
    );
    return rows.sort((a, b) => ACCOUNTS.indexOf(a.account) - ACCOUNTS.indexOf(b.account));
  }
}

export function sides(amount: number): { debit: number; credit: number } {
  return { debit: Math.max(amount, 0), credit: Math.max(-amount, 0) };
}

/** Removes exactly the rows that it read, never all below some id: a row with a lower id can commit later. */
async function foldBatch(tx: Transaction): Promise<number> {
  const rows = await tx.lock(ledgerRecent, {}, { orderBy: ['id'], limit: FOLD_BATCH_SIZE, ifLocked: 'skip' });
  if (rows.length === 0) return 0;
  const days = merged(rows);
  const months = merged(days.map((row) => ({ ...row, day: monthOf(row.day) })));
  const totals = [
    ...days.map((row) => ({ span: 'DAY' as const, ...row })),
    ...months.map((row) => ({ span: 'MONTH' as const, ...row })),
  ];
  tx.insert(ledgerTotals, totals, { add: ['debit', 'credit'] });
  tx.delete(
    ledgerRecent,
    rows.map(({ id }) => id),
  );
  return rows.length;
}

/** One row for each day and account. */
function merged(rows: DayTotal[]): DayTotal[] {
  const totals = new Map<string, DayTotal>();
  for (const { day, account, debit, credit } of rows) {
    const soFar = totals.get(day + account) ?? { debit: 0, credit: 0 };
    totals.set(day + account, { day, account, debit: soFar.debit + debit, credit: soFar.credit + credit });
  }
  return [...totals.values()];
}

const monthOf = (date: string): string => `${date.slice(0, 7)}-01`;
const earlier = (a: string, b: string): string => (a < b ? a : b);
const later = (a: string, b: string): string => (a > b ? a : b);
