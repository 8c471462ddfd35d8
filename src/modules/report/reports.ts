import { Injectable } from '@nestjs/common';
import { Replica } from '../../platform/database/replica.js';
import type { Sql } from '../../platform/database/transaction.js';
import { groupBy } from '../../platform/group-by.js';
import { sum } from '../../platform/money.js';
import { toPage, type Page } from '../../platform/schemas.js';
import { addDays, seoulDate, type Days } from '../../platform/seoul.js';
import { TAX_TENDERS } from '../escrow/events.js';
import { ACCOUNTS, addUp, Ledger, taxLines, taxTotals, type Figures, type TaxKind } from '../ledger/index.js';
import { BusinessNumbers } from './business-numbers.js';
import {
  REPORTS,
  taxLineView,
  type Report,
  type ReportName,
  type TaxLinesQuery,
  type TaxLineView,
} from './report-views.js';

const LONG_READ = { timeoutMs: 60_000 };

type Rows<Name extends ReportName> = Promise<Report<Name>['rows']>;

@Injectable()
export class Reports {
  private readonly readers: { [Name in ReportName]: (sql: Sql, days: Days) => Rows<Name> } = {
    balances: (sql, days) => this.balances(sql, days),
    vat,
    commission: (sql, days) => this.commission(sql, days),
    'seller-sales': (sql, days) => this.sellerSales(sql, days),
    withholding,
  };

  constructor(
    private readonly replica: Replica,
    private readonly ledger: Ledger,
    private readonly businessNumbers: BusinessNumbers,
  ) {}

  /** A row whose figures are all zero is left out, so that a new account or seller changes no earlier report. */
  async read<Name extends ReportName>(name: Name, days: Days): Promise<Report<Name>> {
    const all: object[] = await this.replica.snapshot<object[]>((sql) => this.readers[name](sql, days), LONG_READ);
    const figures = Object.keys(REPORTS[name].shape.totals.shape);
    const rows = (all as Record<string, number>[]).filter((row) => figures.some((figure) => row[figure] !== 0));
    const totals = Object.fromEntries(figures.map((figure) => [figure, sum(rows, (row) => row[figure] ?? 0)]));
    return { rows, totals } as unknown as Report<Name>;
  }

  /** The rows behind the figures of every report but `balances`, whose rows are the journal's. */
  async lines(query: TaxLinesQuery): Promise<Page<TaxLineView>> {
    return toPage(
      await taxLines(this.replica.reader(LONG_READ), query),
      query.limit,
      ({ id }) => id,
      (row) =>
        taxLineView.parse({
          ...row,
          sellerId: row.sellerId || null,
          occurredAt: row.occurredAt.toISOString(),
          countsOn: seoulDate(row.countsAt),
        }),
    );
  }

  private async balances(sql: Sql, days: Days): Rows<'balances'> {
    const before = days.from ? await this.ledger.totals(sql, { to: addDays(days.from, -1) }) : [];
    const during = await this.ledger.totals(sql, days);
    return ACCOUNTS.map((account) => {
      const opening = sum(before, (total) => (total.account === account ? total.debit - total.credit : 0));
      const { debit = 0, credit = 0 } = during.find((total) => total.account === account) ?? {};
      return { account, opening, debit, credit, closing: opening + debit - credit };
    });
  }

  private async commission(sql: Sql, days: Days): Rows<'commission'> {
    const numbers = await this.businessNumbers.asOf(sql, days.to);
    return (await bySeller(sql, 'SELLER_SALE', days)).map(([sellerId, { feeAmount, feeVatAmount }]) => ({
      sellerId: sellerId || null,
      businessNumber: numbers.get(sellerId) ?? null,
      feeAmount,
      feeVatAmount,
    }));
  }

  private async sellerSales(sql: Sql, days: Days): Rows<'seller-sales'> {
    const numbers = await this.businessNumbers.asOf(sql, days.to);
    return (await taxTotals(sql, 'SELLER_SALE', days)).map(({ sellerId, month, tender, count, amount }) => ({
      sellerId,
      businessNumber: numbers.get(sellerId) ?? null,
      month,
      tender,
      count,
      amount,
    }));
  }
}

async function vat(sql: Sql, days: Days): Rows<'vat'> {
  const totals = await taxTotals(sql, 'OWN_SALE', days);
  return TAX_TENDERS.map((tender) => {
    const { amount, supplyAmount, vatAmount, taxFreeAmount } = addUp(totals.filter((total) => total.tender === tender));
    const discountAmount = amount - supplyAmount - vatAmount - taxFreeAmount;
    return { tender, supplyAmount, vatAmount, taxFreeAmount, discountAmount };
  });
}

async function withholding(sql: Sql, days: Days): Rows<'withholding'> {
  return (await bySeller(sql, 'WITHHOLDING', days)).map(([sellerId, { amount: paidAmount, incomeTax, localTax }]) => ({
    sellerId,
    paidAmount,
    incomeTax,
    localTax,
  }));
}

async function bySeller(sql: Sql, kind: TaxKind, days: Days): Promise<[string, Figures][]> {
  const grouped = groupBy(await taxTotals(sql, kind, days), ({ sellerId }) => sellerId);
  return [...grouped].sort(([a], [b]) => (a < b ? -1 : 1)).map(([sellerId, totals]) => [sellerId, addUp(totals)]);
}
