/** Payments and refunds across all orders, for the operators' lists. */
import { column, type Row } from '../../platform/database/table.js';
import type { Param, Sql } from '../../platform/database/transaction.js';
import { periodOf, type Days } from '../../platform/seoul.js';
import type { GatewayName, PaymentMethod } from './gateway/port.js';
import { payments, refunds, type PaymentStatus, type RefundStatus } from './tables.js';

export interface ListFilter<Status> extends Days {
  gateway?: GatewayName | undefined;
  method?: PaymentMethod | undefined;
  status?: Status | undefined;
}

/** The next rows before a given one, newest first, or else all rows of some orders. */
export type ListScope = { before: { at: Date; id: string } | null; limit: number } | { orderNos: string[] };

const LISTED_PAYMENT = { ...payments.columns, at: column.datetime() };
const LISTED_REFUND = { ...refunds.columns, ...payments.pick('method'), at: column.datetime() };
export type ListedPayment = Row<typeof LISTED_PAYMENT>;
export type ListedRefund = Row<typeof LISTED_REFUND>;

const CHARGED: (PaymentStatus | undefined)[] = [undefined, 'DONE', 'PARTIAL_CANCELED', 'CANCELED'];

/** A charge is dated by its approval, and any other attempt by its start. Without a status, all charges are listed. */
export function listPayments(sql: Sql, filter: ListFilter<PaymentStatus>, scope: ListScope): Promise<ListedPayment[]> {
  const [time, index] = CHARGED.includes(filter.status) ? ['approvedAt', 'by_approval'] : ['createdAt', 'by_creation'];
  const [where, params] = clauses('p', time, filter, scope);
  const hint = 'orderNos' in scope ? 'one_live_per_order' : index;
  return sql.query(
    LISTED_PAYMENT,
    `SELECT p.*, p.${time} AS at FROM payments p FORCE INDEX (${hint}) ${where}`,
    params,
  );
}

/** A refund that is done is dated by its completion, and any other by its start. Those that are done are the default. */
export function listRefunds(sql: Sql, filter: ListFilter<RefundStatus>, scope: ListScope): Promise<ListedRefund[]> {
  const { status = 'DONE' } = filter;
  const [time, index] = status === 'DONE' ? ['completedAt', 'by_completion'] : ['createdAt', 'by_status'];
  const [where, params] = clauses('r', time, { ...filter, status }, scope);
  return sql.query(
    LISTED_REFUND,
    `SELECT r.*, p.method, r.${time} AS at FROM refunds r FORCE INDEX (${'orderNos' in scope ? 'by_order' : index})
     STRAIGHT_JOIN payments p ON p.id = r.paymentId ${where}`,
    params,
  );
}

/** `row` is the alias of the table that is listed, and `p` always that of the payment. */
function clauses(row: string, time: string, filter: ListFilter<string>, scope: ListScope): [string, Param[]] {
  const at = `${row}.${time}`;
  const { from, until } = periodOf(filter);
  const conditions: [string, ...Param[]][] = [[`${at} >= ? AND ${at} < ?`, from, until]];
  // Such a row only records a cancel of the gateway's whose money another refund has booked.
  if (row === 'r') conditions.push(['(r.amount > 0 OR r.cancelAmount IS NULL)']);
  if (filter.gateway) conditions.push(['p.gateway = ?', filter.gateway]);
  if (filter.method) conditions.push(['p.method = ?', filter.method]);
  if (filter.status) conditions.push([`${row}.status = ?`, filter.status]);
  if ('orderNos' in scope) conditions.push([`${row}.orderNo IN (?)`, scope.orderNos]);
  else if (scope.before) {
    conditions.push([
      `(${at} < ? OR (${at} = ? AND ${row}.id < ?))`,
      scope.before.at,
      scope.before.at,
      scope.before.id,
    ]);
  }
  const where = `WHERE ${conditions.map(([condition]) => condition).join(' AND ')}`;
  const params = conditions.flatMap(([, ...values]) => values);
  return 'orderNos' in scope
    ? [`${where} ORDER BY ${row}.orderNo DESC, ${row}.id DESC`, params]
    : [`${where} ORDER BY ${at} DESC, ${row}.id DESC LIMIT ?`, [...params, scope.limit]];
}
