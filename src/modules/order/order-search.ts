import type { Sql } from '../../platform/database/transaction.js';
import { invalid } from '../../platform/errors.js';
import { NEWEST, type PageQuery } from '../../platform/schemas.js';
import { periodOf, type Days } from '../../platform/seoul.js';
import { parseGatewayOrderId, type Order } from './order.js';
import { orders } from './tables.js';

/** Newest first, with one row more than the limit. */
export async function latestOrders(sql: Sql, { cursor, limit, ...days }: PageQuery & Days): Promise<Order[]> {
  const { from, until } = periodOf(days);
  const [last] = cursor ? await sql.select(orders, { orderNo: cursor }) : [{ createdAt: until, orderNo: '' }];
  if (!last) throw invalid('cursor', 'is not the nextCursor of this list');
  return sql.query(
    orders.columns,
    `SELECT * FROM orders FORCE INDEX (by_creation)
     WHERE createdAt >= ? AND (createdAt < ? OR (createdAt = ? AND orderNo < ?))
     ORDER BY createdAt DESC, orderNo DESC LIMIT ?`,
    [from, last.createdAt, last.createdAt, last.orderNo, limit + 1],
  );
}

/**
 * The orders whose number, gateway order id, reference or buyer is exactly `term`, together with those in `also`.
 * Newest first, with one row more than the limit.
 */
export function searchOrders(sql: Sql, term: string, also: string[], page: PageQuery): Promise<Order[]> {
  const orderNos = [parseGatewayOrderId(term.toUpperCase())?.orderNo ?? '', ...also];
  const paged = [page.cursor ?? NEWEST, page.limit + 1];
  // Each branch walks an index of its own and stops at the limit. An OR would sort all of a busy buyer's orders.
  const branch = (index: string, match: string): string =>
    `(SELECT orderNo FROM orders FORCE INDEX (${index}) WHERE ${match} AND orderNo < ? ORDER BY orderNo DESC LIMIT ?)`;
  return sql.query(
    orders.columns,
    `SELECT o.* FROM (
       ${branch('PRIMARY', 'orderNo IN (?)')} UNION
       ${branch('one_live_reference', 'reference = ?')} UNION
       ${branch('by_buyer', 'buyerId = ?')}
     ) found STRAIGHT_JOIN orders o ON o.orderNo = found.orderNo ORDER BY found.orderNo DESC LIMIT ?`,
    [orderNos, ...paged, term, ...paged, term, ...paged, page.limit + 1],
  );
}

/** Oldest first. */
export function ordersAfter(sql: Sql, orderNo: string, limit: number): Promise<Order[]> {
  return sql.select(orders, { orderNo: { gt: orderNo } }, { orderBy: ['orderNo'], limit });
}

export async function existingOrderNos(sql: Sql, orderNos: string[]): Promise<Set<string>> {
  if (orderNos.length === 0) return new Set();
  const rows = await sql.select(orders, { orderNo: { in: orderNos } }, { columns: ['orderNo'] });
  return new Set(rows.map(({ orderNo }) => orderNo));
}

export async function hasOrdered(sql: Sql, buyerId: string): Promise<boolean> {
  return (await sql.select(orders, { buyerId }, { columns: ['orderNo'], limit: 1 })).length > 0;
}
