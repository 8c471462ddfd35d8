import { Injectable } from '@nestjs/common';
import { Plus } from '../../platform/database/statements.js';
import type { Keys } from '../../platform/database/key-ranges.js';
import type { Sql, Transaction } from '../../platform/database/transaction.js';
import { sum } from '../../platform/money.js';
import type { LockedOrder, Order } from './order.js';
import { stock, stockReservations, type Reservation } from './tables.js';

interface Units {
  lineNo: number;
  quantity: number;
}

type Levels = Map<string, number | null>;

/** What an order holds back from other buyers without having paid for it yet. */
export function reservationsOf(order: Pick<Order, 'orderNo' | 'status' | 'stockedSkus' | 'items'>): Reservation[] {
  const { orderNo, status, stockedSkus } = order;
  if (status !== 'PAYMENT_IN_PROGRESS' && status !== 'WAITING_FOR_DEPOSIT') return [];
  const units = unrefunded(order);
  const all = stockedSkus.map((sku) => ({ sku, orderNo, quantity: unitsOf(order, sku, units) }));
  return all.filter(({ quantity }) => quantity > 0);
}

/** Stock is counted only for skus that have a row. Rows are always locked in order of sku, so two orders cannot deadlock on them. */
@Injectable()
export class Stock {
  /** What is left of the skus that a transaction has locked ahead. Null for one that is not counted. */
  private readonly lockedAhead = new WeakMap<Transaction, Levels>();

  /** Locks the order's counted skus, and names those of which too few are left. */
  async lock(tx: Transaction, order: LockedOrder): Promise<{ counted: string[]; short: string[] }> {
    const skus = skusOf([order]);
    const ahead = this.lockedAhead.get(tx);
    const levels = ahead && skus.every((sku) => ahead.has(sku)) ? ahead : await lockLevels(tx, skus);
    const counted = skus.filter((sku) => levels.get(sku) !== null);
    const short = counted.filter((sku) => (levels.get(sku) ?? 0) < unitsOf(order, sku, unrefunded(order)));
    return { counted, short };
  }

  /** The skus that `lock` would name at this moment. */
  async shortFor(sql: Sql, order: Order): Promise<string[]> {
    const rows = await sql.select(stock, { sku: { in: skusOf([order]) } }, { orderBy: ['sku'] });
    const short = rows.filter((row) => row.available - row.shortfall < unitsOf(order, row.sku, unrefunded(order)));
    return short.map(({ sku }) => sku);
  }

  /**
   * Spares `lock` a read for each of these orders. It waits for no sku but `awaited`, and returns those that another
   * transaction holds.
   */
  async lockAhead(tx: Transaction, orders: LockedOrder[], awaited?: string): Promise<Set<string>> {
    if (orders.length === 0) return new Set();
    if (awaited !== undefined) await lockLevels(tx, [awaited]);
    const levels = await lockLevels(tx, skusOf(orders), 'skip');
    // A row that was skipped looks like one that does not exist, until it is read without a lock.
    const missing = [...levels.keys()].filter((sku) => levels.get(sku) === null);
    const busy = missing.length > 0 ? await tx.select(stock, { sku: { in: missing } }, { columns: ['sku'] }) : [];
    for (const { sku } of busy) levels.delete(sku);
    this.lockedAhead.set(tx, levels);
    return new Set(busy.map(({ sku }) => sku));
  }

  /** For the audit. There should be none. */
  oversold(sql: Sql, limit: number): Promise<{ sku: string; available: number }[]> {
    return sql.select(stock, { available: { lt: 0 } }, { limit });
  }

  /** For the audit, which compares them with `reservationsOf`. */
  reservedFor(sql: Sql, orderNos: Keys): Promise<Reservation[]> {
    return sql.select(stockReservations, { orderNo: orderNos });
  }

  /** For an order whose status has changed, and which had reserved `before`. */
  followStatus(tx: Transaction, order: LockedOrder, before: Reservation[]): void {
    const after = reservationsOf(order);
    if (before.length === 0) tx.insert(stockReservations, after);
    else if (after.length === 0)
      for (const { sku, orderNo } of before) tx.deleteWhere(stockReservations, { sku, orderNo });
  }

  take(tx: Transaction, order: LockedOrder): void {
    this.add(tx, order, unrefunded(order), -1);
  }

  giveBack(tx: Transaction, order: LockedOrder, units: Units[]): void {
    this.add(tx, order, units, 1);
  }

  giveBackAll(tx: Transaction, order: LockedOrder): void {
    this.giveBack(tx, order, unrefunded(order));
  }

  private add(tx: Transaction, order: LockedOrder, units: Units[], sign: 1 | -1): void {
    for (const sku of order.stockedSkus) {
      const count = unitsOf(order, sku, units);
      if (count === 0) continue;
      tx.update(stock, { available: new Plus(sign * count) }, { sku });
      const ahead = this.lockedAhead.get(tx);
      const left = ahead?.get(sku);
      // Units that come back are not counted ahead. The next taker reads the row, which sends their return first.
      if (typeof left === 'number' && sign < 0) ahead?.set(sku, left - count);
      else ahead?.delete(sku);
      tx.onUndo(() => ahead?.delete(sku));
    }
  }
}

/** In MySQL's order for the column, which is by code point. */
function skusOf(orders: Order[]): string[] {
  const skus = new Set(orders.flatMap((order) => order.items.map((line) => line.sku)));
  return [...skus].sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
}

async function lockLevels(tx: Transaction, skus: string[], ifLocked: 'wait' | 'skip' = 'wait'): Promise<Levels> {
  const rows = await tx.lock(stock, { sku: { in: skus } }, { index: 'PRIMARY', orderBy: ['sku'], ifLocked });
  const levels: Levels = new Map(skus.map((sku) => [sku, null]));
  for (const { sku, available, shortfall } of rows) levels.set(sku, available - shortfall);
  return levels;
}

function unrefunded(order: Pick<Order, 'items'>): Units[] {
  return order.items.map(({ lineNo, quantity, refundedQuantity }) => ({
    lineNo,
    quantity: quantity - refundedQuantity,
  }));
}

function unitsOf(order: Pick<Order, 'items'>, sku: string, units: Units[]): number {
  return sum(units, ({ lineNo, quantity }) => (order.items[lineNo - 1]?.sku === sku ? quantity : 0));
}
