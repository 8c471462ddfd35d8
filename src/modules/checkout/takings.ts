import { Injectable } from '@nestjs/common';
import type { Sql, Transaction } from '../../platform/database/transaction.js';
import type { Takings, TaxTender } from '../escrow/events.js';
import { Escrow } from '../escrow/index.js';
import { moneyByLine } from '../order/index.js';
import { CashReceipts, isCash } from '../payment/index.js';
import type { LockedFile, OrderFile } from './order-file.js';

/** Says how each line of an order is paid for, in the terms of a tax return. */
@Injectable()
export class LineTakings {
  constructor(
    private readonly receipts: CashReceipts,
    private readonly escrow: Escrow,
  ) {}

  /** In the order of the lines, as the order stands in `file`. */
  async of(sql: Sql, file: OrderFile): Promise<Takings[]> {
    const tender = await this.tenderOf(sql, file);
    const { items } = file.order;
    return moneyByLine(file.order).map((money, index) => ({
      taxFree: items[index]?.taxFree ?? false,
      tender,
      ...money,
    }));
  }

  /** For the lines that are released already, when a cash receipt has changed their tender. */
  async restate(tx: Transaction, file: LockedFile): Promise<void> {
    this.escrow.restate(tx, file.order, file.holds, await this.of(tx, file));
  }

  private async tenderOf(sql: Sql, { order, payments }: OrderFile): Promise<TaxTender> {
    const payment = payments.find(({ rejected, approvedAt }) => !rejected && approvedAt !== null);
    if (payment?.method === 'CARD' || payment?.method === 'EASY_PAY') return 'CARD';
    if (!payment || !isCash(payment)) return 'OTHER';
    // A receipt that is asked for is owed, so one that has failed counts too: it waits in an operator's queue.
    const receipted = payment.hasCashReceipt || (await this.receipts.ofOrders(sql, [order.orderNo])).length > 0;
    return receipted ? 'CASH_RECEIPT' : 'OTHER';
  }
}
