import { Injectable } from '@nestjs/common';
import { Database } from '../../../platform/database/database.js';
import { GroupCommit } from '../../../platform/database/group-commit.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { invariant } from '../../../platform/errors.js';
import { Orders, Stock, type Order } from '../../order/index.js';
import { OrderFiles, usesStoredValue, type FileWork, type OrderFile } from '../order-file.js';

type Files = Map<string, OrderFile>;

/**
 * `OrderFiles.change` for the two transactions of a payment, which under load share their commits with other payments.
 * An order that uses points or the wallet always runs alone, behind its buyer's lock.
 */
@Injectable()
export class PaymentSteps {
  private readonly intents: GroupCommit<string, Files>;
  private readonly charges: GroupCommit<string, Files>;

  constructor(
    db: Database,
    private readonly orders: Orders,
    private readonly stock: Stock,
    private readonly files: OrderFiles,
  ) {
    this.intents = new GroupCommit(db, (tx, orderNos) => this.lockAll(tx, orderNos));
    this.charges = new GroupCommit(db, (tx, orderNos) => this.lockAll(tx, orderNos));
  }

  /** The order has not been read yet. Most use no stored value, and are spared that read. */
  async commitIntent<T>(orderNo: string, buyerId: string, work: FileWork<T>): Promise<T> {
    const first = await this.intents.run(orderNo, async (tx, locked) => {
      const file = locked ? takeOut(locked, orderNo, buyerId) : await this.files.lock(tx, orderNo, buyerId);
      return usesStoredValue(file.order) ? { order: file.order } : { result: await work(tx, file) };
    });
    return first.order ? this.files.change(first.order, work) : first.result;
  }

  commitCharge<T>(order: Order, work: FileWork<T>): Promise<T> {
    if (usesStoredValue(order)) return this.files.change(order, work);
    const { orderNo, buyerId } = order;
    return this.charges.run(orderNo, async (tx, locked) =>
      work(tx, locked ? takeOut(locked, orderNo, buyerId) : await this.files.lock(tx, orderNo)),
    );
  }

  private async lockAll(tx: Transaction, orderNos: string[]): Promise<Files> {
    const orders = await this.orders.lockAtOnce(tx, orderNos);
    await this.stock.lockAtOnce(
      tx,
      orders.filter(({ status }) => status === 'PENDING_PAYMENT'),
    );
    const files = await this.files.completeAll(tx, orders);
    return new Map(files.map((file) => [file.order.orderNo, file]));
  }
}

/** A file serves one request. A second one for it, or one for no such order, breaks up the group. */
function takeOut(files: Files, orderNo: string, buyerId: string): OrderFile {
  const file = files.get(orderNo);
  invariant(file?.order.buyerId === buyerId && files.delete(orderNo), "the group holds this buyer's order");
  return file;
}
