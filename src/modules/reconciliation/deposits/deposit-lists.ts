import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Database } from '../../../platform/database/database.js';
import { column } from '../../../platform/database/table.js';
import {
  calendarDate,
  daysQuery,
  NEWEST,
  pageQuery,
  toPage,
  type Page,
  type PageQuery,
} from '../../../platform/schemas.js';
import { periodOf } from '../../../platform/seoul.js';
import { GATEWAY_NAMES } from '../../payment/index.js';
import { BULK } from '../bulk.js';
import { gatewayDeposits, gatewayPayouts, overduePayouts } from '../tables.js';

const gateway = z.enum(GATEWAY_NAMES);

export const depositsQuery = daysQuery.extend({ ...pageQuery.shape, gateway: gateway.optional() });
export type DepositsQuery = z.output<typeof depositsQuery>;

export const depositParams = z.strictObject({ gateway, date: calendarDate });
export type DepositParams = z.output<typeof depositParams>;

const amounts = z.object({
  grossAmount: z.int().describe('Charges less cancels.'),
  feeAmount: z.int().describe('Without its VAT.'),
  feeVatAmount: z.int(),
  amount: z.int().describe('Net: what the ledger has in `cash` for it.'),
});

export const depositView = z
  .object({
    id: z.string(),
    gateway,
    date: z.iso.date(),
    count: z.int(),
    ...amounts.shape,
    foreignAmount: z.int().describe('Net, for orders that are not ours. The bank shows this and `amount` together.'),
  })
  .meta({ id: 'Deposit' });
export type DepositView = z.output<typeof depositView>;

export const depositLineView = z
  .object({ id: z.string(), date: z.iso.date(), orderNo: z.string(), ...amounts.shape })
  .meta({ id: 'DepositTransaction' });
export type DepositLineView = z.output<typeof depositLineView>;

export const overdueView = z
  .object({
    gateway,
    orderNo: z.string(),
    amount: z.int().describe('Gross. Negative where the gateway has yet to deduct a cancel.'),
    since: z.iso.datetime().describe('The oldest charge or cancel that is in no deposit.'),
  })
  .meta({ id: 'OverdueDeposit' });
export type OverdueView = z.output<typeof overdueView>;

export const overdueTotalsView = z
  .object({ gateways: z.array(z.object({ gateway, count: z.int(), amount: z.int() })) })
  .meta({ id: 'OverdueTotals' });
export type OverdueTotalsView = z.output<typeof overdueTotalsView>;

/** What is stored as the fee is all that the gateway kept, VAT included. */
function split(
  grossAmount: number,
  { feeAmount, feeVatAmount }: { feeAmount: number; feeVatAmount: number },
): z.output<typeof amounts> {
  return { grossAmount, feeAmount: feeAmount - feeVatAmount, feeVatAmount, amount: grossAmount - feeAmount };
}

@Injectable()
export class DepositLists {
  constructor(private readonly db: Database) {}

  /** Newest first. */
  async deposits({
    from = '1970-01-01',
    to = '9000-12-31',
    gateway,
    cursor = NEWEST,
    limit,
  }: DepositsQuery): Promise<Page<DepositView>> {
    const rows = await this.db.query(
      { ...gatewayDeposits.columns, id: column.text() },
      `SELECT *, CONCAT(date, ':', gateway) AS id FROM gateway_deposits
       WHERE date BETWEEN ? AND ? AND gateway IN (?) AND (count > 0 OR foreignAmount <> 0)
       HAVING id < ? ORDER BY date DESC, gateway DESC LIMIT ?`,
      [from, to, gateway ? [gateway] : GATEWAY_NAMES, cursor, limit + 1],
    );
    return toPage(
      rows,
      limit,
      ({ id }) => id,
      (row) => depositView.parse({ ...row, ...split(row.grossAmount, row) }),
    );
  }

  async transactions(
    { gateway, date }: DepositParams,
    { cursor = '', limit }: PageQuery,
  ): Promise<Page<DepositLineView>> {
    const rows = await this.db.select(
      gatewayPayouts,
      { paidOutDate: date, gateway, transactionKey: { gt: cursor } },
      { index: 'by_deposit', orderBy: ['transactionKey'], limit: limit + 1 },
    );
    return toPage(
      rows,
      limit,
      ({ transactionKey }) => transactionKey,
      (row) => ({ id: row.transactionKey, date, orderNo: row.orderNo, ...split(row.amount, row) }),
    );
  }

  /** Oldest order first. */
  async overdue({ gateway, cursor = '', limit, ...days }: DepositsQuery): Promise<Page<OverdueView>> {
    const { from, until } = periodOf(days);
    const rows = await this.db
      .within(BULK)
      .select(
        overduePayouts,
        { orderNo: { gt: cursor }, since: { gte: from, lt: until }, ...(gateway && { gateway }) },
        { orderBy: ['orderNo'], limit: limit + 1 },
      );
    return toPage(
      rows,
      limit,
      ({ orderNo }) => orderNo,
      (row) => ({ ...row, since: row.since.toISOString() }),
    );
  }

  async overdueTotals(): Promise<OverdueTotalsView> {
    const gateways = await this.db
      .within(BULK)
      .query(
        { ...overduePayouts.pick('gateway', 'amount'), count: column.bigint() },
        'SELECT gateway, COUNT(*) AS count, SUM(amount) AS amount FROM overdue_payouts GROUP BY gateway ORDER BY gateway',
      );
    return { gateways };
  }
}
