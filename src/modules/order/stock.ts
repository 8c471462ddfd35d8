import { Injectable } from '@nestjs/common';
import type { Sql, Transaction } from '../../platform/database/transaction.js';
import { sum } from '../../platform/money.js';
import type { Order } from './order.js';

interface Units {
  lineNo: number;
  quantity: number;
}

/** Stock is counted only for skus that have a row. Rows are always locked in order of sku, which rules out deadlocks. */
@Injectable()
export class Stock {
  /** Locks the order's counted skus, and names those of which too few are left. */
  async lock(tx: Transaction, order: Order): Promise<{ counted: string[]; short: string[] }> {
    const rows = await tx.all<{ sku: string; available: number }>(
      'SELECT sku, available FROM stock WHERE sku IN (?) ORDER BY sku FOR UPDATE',
      [order.items.map((line) => line.sku)],
    );
    const short = rows.filter(({ sku, available }) => available < unitsOf(order, sku, unrefunded(order)));
    return { counted: rows.map((row) => row.sku), short: short.map((row) => row.sku) };
  }

  /** For the audit. There should be none. */
  oversold(sql: Sql, limit: number): Promise<{ sku: string; available: number }[]> {
    return sql.all('SELECT sku, available FROM stock WHERE available < 0 LIMIT ?', [limit]);
  }

  take(tx: Transaction, order: Order): void {
    this.add(tx, order, unrefunded(order), -1);
  }

  giveBack(tx: Transaction, order: Order, units: Units[]): void {
    this.add(tx, order, units, 1);
  }

  giveBackAll(tx: Transaction, order: Order): void {
    this.giveBack(tx, order, unrefunded(order));
  }

  private add(tx: Transaction, order: Order, units: Units[], sign: 1 | -1): void {
    for (const sku of order.stockedSkus) {
      const count = unitsOf(order, sku, units);
      if (count > 0) tx.queue('UPDATE stock SET available = available + ? WHERE sku = ?', [sign * count, sku]);
    }
  }
}

function unrefunded(order: Order): Units[] {
  return order.items.map(({ lineNo, quantity, refundedQuantity }) => ({
    lineNo,
    quantity: quantity - refundedQuantity,
  }));
}

function unitsOf(order: Order, sku: string, units: Units[]): number {
  return sum(units, ({ lineNo, quantity }) => (order.items[lineNo - 1]?.sku === sku ? quantity : 0));
}
