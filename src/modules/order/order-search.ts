/**
 * Finds orders for operators, by any mix of filters, with few indexes: each one is a write in every checkout.
 *
 * A filter that many orders pass fills its page from the latest few. Otherwise some filter is rare, and the search
 * takes the orders that the index of the rarest one names, and checks the other filters on those.
 */
import { column } from '../../platform/database/table.js';
import type { Sql } from '../../platform/database/transaction.js';
import { invalid } from '../../platform/errors.js';
import { NEWEST, type PageQuery } from '../../platform/schemas.js';
import type { Order } from './order.js';
import {
  allOf,
  conditionsOf,
  sourcesOf,
  type Fragment,
  type OrderFilter,
  type Source,
  type Stretch,
} from './order-filter.js';
import { orders, orderSellers } from './tables.js';

/** A first look takes this many orders for each one on the page. */
const LOOKED_AT_PER_ROW = 40;

/** Newest first, with more rows than the limit if there are more. */
export async function searchOrders(sql: Sql, filter: OrderFilter, { cursor, limit }: PageQuery): Promise<Order[]> {
  // Order numbers rise with time, and the indexes of these filters hold their orders by number.
  const { term, buyerId, sellerId, from, to } = filter;
  const byNumber = Boolean(term ?? (!from && !to && (buyerId ?? sellerId)));
  const paged: Fragment = byNumber ? ['orderNo < ?', cursor ?? NEWEST] : await createdBefore(sql, cursor);
  const read = (stretch: Stretch, lookedAt?: number): Promise<Order[]> => {
    const [statement, ...params] = pageFrom(stretch, { filter, byNumber, paged, limit, lookedAt });
    return sql.query(orders.columns, statement, params);
  };

  const { latest, narrower } = sourcesOf(filter, byNumber);
  const recent = await read(latest, limit * LOOKED_AT_PER_ROW);
  if (recent.length > limit) return recent;

  const found = new Map<string, Order>();
  const source = (await narrowest(sql, narrower)) ?? [latest];
  for (const stretch of source) for (const order of await read(stretch)) found.set(order.orderNo, order);
  // Only a term has several stretches, and it goes by number.
  return byNumber ? [...found.values()].sort((a, b) => (a.orderNo < b.orderNo ? 1 : -1)) : [...found.values()];
}

async function createdBefore(sql: Sql, cursor: string | undefined): Promise<Fragment> {
  if (!cursor) return ['TRUE'];
  const [last] = await sql.select(orders, { orderNo: cursor }, { columns: ['createdAt'] });
  if (!last) throw invalid('cursor', 'is not the nextCursor of this list');
  return ['(createdAt < ? OR (createdAt = ? AND orderNo < ?))', last.createdAt, last.createdAt, cursor];
}

/** By MySQL's estimates, which look at the two ends of a stretch. To count one would cost as much as to read it. */
async function narrowest(sql: Sql, sources: Source[]): Promise<Source | undefined> {
  if (sources.length < 2) return sources[0];
  const sizes: number[] = [];
  for (const source of sources) {
    let size = 0;
    for (const {
      table,
      index,
      range: [range, ...params],
      cost = 1,
    } of source) {
      // Under FORCE INDEX, MySQL would not look.
      const statement = `EXPLAIN FORMAT=TRADITIONAL SELECT 1 FROM ${table} USE INDEX (${index}) WHERE ${range}`;
      const [plan] = await sql.query({ rows: column.bigint().orNull() }, statement, params);
      size += cost * (plan?.rows ?? 0);
    }
    sizes.push(size);
  }
  return sources[sizes.indexOf(Math.min(...sizes))];
}

interface Reading {
  filter: OrderFilter;
  byNumber: boolean;
  paged: Fragment;
  limit: number;
  /** How many of the stretch's newest orders are checked. Without it, all are. */
  lookedAt: number | undefined;
}

/** The candidates are sorted before their rows are read, so that reading ends when the page is full. */
function pageFrom(stretch: Stretch, { filter, byNumber, paged, limit, lookedAt }: Reading): Fragment {
  const { table, index, range, also = ['TRUE'] } = stretch;
  const keys = byNumber ? ['orderNo'] : ['createdAt', 'orderNo'];
  const newest = (alias = ''): string => `ORDER BY ${keys.map((key) => `${alias}${key} DESC`).join()}`;
  const [within, ...params] = allOf([range, also, paged]);
  const cut = lookedAt ? `${newest()} LIMIT ${lookedAt}` : '';
  const candidates = `SELECT ${keys.join()} FROM ${table} FORCE INDEX (${index}) WHERE ${within} ${cut}`;
  const [seller, ...sellerId]: Fragment = filter.sellerId
    ? ['STRAIGHT_JOIN order_sellers s ON s.sellerId = ? AND s.orderNo = c.orderNo', filter.sellerId]
    : [''];
  const [where, ...values] = conditionsOf(filter);
  return [
    `SELECT /*+ SET_VAR(sort_buffer_size = 16M) */ o.* FROM (${candidates}) c ${seller}
     STRAIGHT_JOIN orders o FORCE INDEX (PRIMARY) ON o.orderNo = c.orderNo WHERE ${where} ${newest('c.')} LIMIT ?`,
    ...params,
    ...sellerId,
    ...values,
    limit + 1,
  ];
}

/** The orders that have a line of this seller, newest first. */
export async function ordersOfSeller(sql: Sql, sellerId: string, before: string, limit: number): Promise<string[]> {
  const shape = { orderBy: ['orderNo'], descending: true, limit } as const;
  const rows = await sql.select(orderSellers, { sellerId, orderNo: { lt: before } }, shape);
  return rows.map(({ orderNo }) => orderNo);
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
