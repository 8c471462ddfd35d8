import { Injectable } from '@nestjs/common';
import { Cipher } from '../../platform/cipher.js';
import type { Row } from '../../platform/database/table.js';
import type { Sql, Transaction } from '../../platform/database/transaction.js';
import type { Customer } from '../../platform/customer.js';
import type { LockedOrder } from './order.js';
import { orderCustomers, orders, retainedCustomers } from './tables.js';

const ageColumns = orders.pick('orderNo', 'createdAt', 'status', 'hasCustomer');
export type AgedOrder = Row<typeof ageColumns>;

/** Takes personal data out of orders. The privacy module decides which, and when. */
@Injectable()
export class OrderErasure {
  constructor(private readonly cipher: Cipher) {}

  /** The next ones by number. */
  lockOfBuyer(tx: Transaction, buyerId: string, after: string, limit: number): Promise<LockedOrder[]> {
    return tx.lock(orders, { buyerId, orderNo: { gt: after } }, { index: 'by_buyer', orderBy: ['orderNo'], limit });
  }

  lock(tx: Transaction, orderNos: string[]): Promise<LockedOrder[]> {
    return tx.lock(orders, { orderNo: { in: orderNos } }, { index: 'PRIMARY' });
  }

  /** The next ones by age, oldest first. */
  madeBetween(
    sql: Sql,
    after: Pick<AgedOrder, 'createdAt' | 'orderNo'>,
    before: Date,
    limit: number,
  ): Promise<AgedOrder[]> {
    return sql.query(
      ageColumns,
      `SELECT orderNo, createdAt, status, hasCustomer FROM orders FORCE INDEX (by_creation)
       WHERE createdAt < ? AND (createdAt > ? OR (createdAt = ? AND orderNo > ?)) ORDER BY createdAt, orderNo LIMIT ?`,
      [before, after.createdAt, after.createdAt, after.orderNo, limit],
    );
  }

  /** Clears what the storefront may have written about the buyer. An order that can still be paid keeps its way back. */
  clearNotes(tx: Transaction, order: LockedOrder): void {
    const links = order.status === 'PENDING_PAYMENT' ? {} : { returnUrl: null, cancelUrl: null };
    if (order.metadata || order.returnUrl || order.cancelUrl) tx.change(orders, order, { metadata: null, ...links });
  }

  /** Moves the customers to where no answer, search or gateway's window gets them. */
  async setCustomersApart(tx: Transaction, held: LockedOrder[]): Promise<void> {
    const columns = ['orderNo', 'sealedDetails'] as const;
    tx.insert(retainedCustomers, await tx.lock(orderCustomers, { orderNo: numbersOf(held) }, { columns }));
    this.dropFromUse(tx, held);
  }

  deleteCustomers(tx: Transaction, held: LockedOrder[]): void {
    tx.deleteWhere(retainedCustomers, { orderNo: numbersOf(held) });
    this.dropFromUse(tx, held);
  }

  async hasSetApart(sql: Sql, orderNo: string): Promise<boolean> {
    return (await sql.select(retainedCustomers, { orderNo }, { columns: ['orderNo'] })).length > 0;
  }

  async customerSetApart(sql: Sql, orderNo: string): Promise<Customer | null> {
    const [row] = await sql.select(retainedCustomers, { orderNo });
    return row ? (JSON.parse(this.cipher.open(row.sealedDetails)) as Customer) : null;
  }

  private dropFromUse(tx: Transaction, held: LockedOrder[]): void {
    for (const order of held.filter(({ hasCustomer }) => hasCustomer)) {
      tx.deleteWhere(orderCustomers, { orderNo: order.orderNo });
      tx.change(orders, order, { hasCustomer: false });
    }
  }
}

function numbersOf(held: LockedOrder[]): { in: string[] } {
  return { in: held.map(({ orderNo }) => orderNo) };
}
