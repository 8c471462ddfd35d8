import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Replica } from '../../platform/database/replica.js';
import type { Sql } from '../../platform/database/transaction.js';
import { invalid } from '../../platform/errors.js';
import { daysQuery, NEWEST, pageQuery, text, toPage, type Page, type PageQuery } from '../../platform/schemas.js';
import { ordersOfSeller } from '../order/index.js';
import { GATEWAY_NAMES, listPayments, listRefunds, PAYMENT_METHODS, PAYMENT_STATUSES } from '../payment/index.js';
import { REFUND_CAUSES, REFUND_STATUSES, type ListScope } from '../payment/index.js';

const ORDERS_AT_ONCE = 500;
/** A rare method or status is found by reading all that lies between. */
const LONG_READ = { timeoutMs: 30_000 };

const listQuery = daysQuery.extend({
  ...pageQuery.shape,
  gateway: z.enum(GATEWAY_NAMES).optional(),
  method: z.enum(PAYMENT_METHODS).optional(),
  sellerId: text(128).optional().describe('Orders with a line of this seller. Their amounts are shown whole.'),
});

export const paymentsQuery = listQuery.extend({
  status: z
    .enum(PAYMENT_STATUSES)
    .optional()
    .describe('Without it: every charge, whether or not it was refunded later.'),
});
export type PaymentsQuery = z.output<typeof paymentsQuery>;

export const refundsQuery = listQuery.extend({ status: z.enum(REFUND_STATUSES).default('DONE') });
export type RefundsQuery = z.output<typeof refundsQuery>;

const common = {
  id: z.string(),
  orderNo: z.string(),
  gateway: z.enum(GATEWAY_NAMES).nullable(),
  method: z.enum(PAYMENT_METHODS).nullable(),
  transactionKey: z.string().nullable(),
  currency: z.string(),
};

export const paymentSummary = z
  .object({
    ...common,
    status: z.enum(PAYMENT_STATUSES),
    amount: z.int().describe("The gateway's share of the order, without points and wallet."),
    taxFreeAmount: z.int(),
    canceledAmount: z.int(),
    rejected: z.boolean().describe('No order could accept it, so it is given back.'),
    approvedAt: z.iso.datetime().nullable().describe('A charge is dated by this, and any other by `createdAt`.'),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: 'PaymentSummary' });
export type PaymentSummary = z.output<typeof paymentSummary>;

export const refundSummary = z
  .object({
    ...common,
    status: z.enum(REFUND_STATUSES),
    cause: z.enum(REFUND_CAUSES),
    amount: z.int().describe('All tenders together.'),
    gatewayAmount: z.int(),
    pointAmount: z.int(),
    walletAmount: z.int(),
    taxFreeAmount: z.int(),
    reason: z.string(),
    completedAt: z.iso
      .datetime()
      .nullable()
      .describe('One that is done is dated by this, and any other by `createdAt`.'),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: 'RefundSummary' });
export type RefundSummary = z.output<typeof refundSummary>;

interface Listed {
  id: string;
  orderNo: string;
  at: Date;
}
type Find<Row> = (sql: Sql, scope: ListScope) => Promise<Row[]>;

/** Newest first. A payment does not know its sellers, so a seller's lists go by order instead. */
@Injectable()
export class PaymentLists {
  constructor(private readonly replica: Replica) {}

  payments(query: PaymentsQuery): Promise<Page<PaymentSummary>> {
    return this.page(
      query,
      (sql, scope) => listPayments(sql, query, scope),
      (row) => paymentSummary.parse({ ...row, approvedAt: iso(row.approvedAt), createdAt: iso(row.createdAt) }),
    );
  }

  refunds(query: RefundsQuery): Promise<Page<RefundSummary>> {
    return this.page(
      query,
      (sql, scope) => listRefunds(sql, query, scope),
      (row) => refundSummary.parse({ ...row, completedAt: iso(row.completedAt), createdAt: iso(row.createdAt) }),
    );
  }

  private async page<Row extends Listed, View>(
    { sellerId, cursor, limit }: PageQuery & { sellerId?: string | undefined },
    find: Find<Row>,
    view: (row: Row) => View,
  ): Promise<Page<View>> {
    const sql = this.replica.reader(LONG_READ);
    const last = cursor === undefined ? null : readCursor(cursor);
    const rows =
      sellerId === undefined
        ? await find(sql, { before: last, limit: limit + 1 })
        : await this.ofSeller(sql, sellerId, find, last, limit);
    return toPage(rows, limit, ({ at, orderNo, id }) => `${at.getTime()}.${orderNo}.${id}`, view);
  }

  private async ofSeller<Row extends Listed>(
    sql: Sql,
    sellerId: string,
    find: Find<Row>,
    last: Listed | null,
    limit: number,
  ): Promise<Row[]> {
    const rows: Row[] = [];
    const position = ({ orderNo, id }: Listed): string => orderNo + id;
    // The order of the last row may have more rows, so the walk starts just above it.
    for (let before: string | undefined = (last?.orderNo ?? '') + NEWEST; before && rows.length <= limit;) {
      const orderNos = await ordersOfSeller(sql, sellerId, before, ORDERS_AT_ONCE);
      const found = orderNos.length > 0 ? await find(sql, { orderNos }) : [];
      rows.push(...found.filter((row) => !last || position(row) < position(last)));
      before = orderNos[ORDERS_AT_ONCE - 1];
    }
    return rows;
  }
}

function readCursor(cursor: string): Listed {
  const [, time, orderNo, id] = /^(\d{1,14})\.(\w+)\.(\w+)$/.exec(cursor) ?? [];
  if (!orderNo || !id) throw invalid('cursor', 'is not the nextCursor of this list');
  return { at: new Date(Number(time)), orderNo, id };
}

const iso = (instant: Date | null): string | null => instant?.toISOString() ?? null;
