import { Injectable } from '@nestjs/common';
import type { Sql, Transaction } from '../../platform/database/transaction.js';
import { Periods } from '../ledger/index.js';
import { Sellers } from '../settlement/index.js';
import { closedBusinessNumbers } from './tables.js';

const PAGE_SIZE = 2000;

@Injectable()
export class BusinessNumbers {
  constructor(
    private readonly sellers: Sellers,
    private readonly periods: Periods,
  ) {}

  /** By seller, for a report that ends on that day: as they were when the day was closed, or else as they are. */
  async asOf(sql: Sql, lastDay: string | undefined): Promise<Map<string, string>> {
    const closing = lastDay && (await this.periods.closings(sql)).find(({ month }) => month >= lastDay.slice(0, 7));
    const rows = closing ? await sql.select(closedBusinessNumbers, { month: closing.month }) : await this.present(sql);
    return new Map(rows.map(({ sellerId, businessNumber }) => [sellerId, businessNumber]));
  }

  async keep(tx: Transaction, month: string): Promise<void> {
    tx.insert(
      closedBusinessNumbers,
      (await this.present(tx)).map((row) => ({ month, ...row })),
    );
  }

  private async present(sql: Sql): Promise<{ sellerId: string; businessNumber: string }[]> {
    const rows = [];
    for (let after: string | undefined = ''; after !== undefined;) {
      const page = await this.sellers.after(sql, after, PAGE_SIZE);
      for (const { id: sellerId, businessNumber } of page) if (businessNumber) rows.push({ sellerId, businessNumber });
      after = page[PAGE_SIZE - 1]?.id;
    }
    return rows;
  }
}
