import { Injectable } from '@nestjs/common';
import { Clock } from '../../platform/clock.js';
import type { RowOf } from '../../platform/database/table.js';
import type { Sql, Transaction } from '../../platform/database/transaction.js';
import { conflict, invariant } from '../../platform/errors.js';
import { sum } from '../../platform/money.js';
import { endOfMonth, seoulDate, seoulDay } from '../../platform/seoul.js';
import { ledgerClosings, ledgerEntries, ledgerOpenFrom } from './tables.js';
import { Totals } from './totals.js';

export type Closing = RowOf<typeof ledgerClosings>;

/**
 * Closes months. Closing one closes all before it, because they make its opening balances. So the books are open
 * from one moment on, which a single row holds. Posting shares that row's lock and closing takes it alone, so a batch
 * of entries either commits before a closing or sees it.
 */
@Injectable()
export class Periods {
  constructor(
    private readonly totals: Totals,
    private readonly clock: Clock,
  ) {}

  /** The first moment on which an entry may count. It holds until `tx` ends. */
  async openFrom(tx: Transaction): Promise<Date> {
    const [row] = await tx.query(ledgerOpenFrom.columns, 'SELECT * FROM ledger_open_from WHERE id = 1 FOR SHARE');
    invariant(row, 'the migration has made the row');
    return row.at;
  }

  /** Oldest first. */
  closings(sql: Sql): Promise<Closing[]> {
    return sql.select(ledgerClosings, {}, { orderBy: ['month'] });
  }

  /** The month of the first entry, or the present one. */
  async firstMonth(sql: Sql): Promise<string> {
    const [first] = await sql.select(ledgerEntries, {}, { columns: ['countsAt'], orderBy: ['countsAt'], limit: 1 });
    return seoulDate(first?.countsAt ?? this.clock.now()).slice(0, 7);
  }

  async requireClosable(sql: Sql, month: string): Promise<void> {
    if (this.clock.now() < endOf(month)) throw conflict('PERIOD_NOT_ENDED', `${month} has not ended in Seoul.`);
    const [later] = await sql.select(ledgerClosings, { month: { gte: month } }, { limit: 1 });
    if (later) throw conflict('PERIOD_CLOSED', `${month} is closed already.`);
  }

  async close(
    tx: Transaction,
    { month, note, approvalId }: Pick<Closing, 'month' | 'note' | 'approvalId'>,
  ): Promise<void> {
    const [open] = await tx.lock(ledgerOpenFrom, { id: 1 });
    invariant(open, 'the migration has made the row');
    await this.requireClosable(tx, month);
    tx.change(ledgerOpenFrom, open, { at: endOf(month) });
    const debitTotal = await this.debitsThrough(tx, month);
    tx.insert(ledgerClosings, [{ month, note, approvalId, debitTotal, closedAt: this.clock.now() }]);
  }

  /** For the audit: the closed months whose books are not those that were closed. */
  async changedSinceClosing(sql: Sql): Promise<string[]> {
    const changed = [];
    for (const { month, debitTotal } of await this.closings(sql)) {
      if ((await this.debitsThrough(sql, month)) !== debitTotal) changed.push(month);
    }
    return changed;
  }

  private async debitsThrough(sql: Sql, month: string): Promise<number> {
    return sum(await this.totals.read(sql, { to: endOfMonth(month) }), ({ debit }) => debit);
  }
}

function endOf(month: string): Date {
  return seoulDay(endOfMonth(month)).until;
}
