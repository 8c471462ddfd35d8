import { Injectable } from '@nestjs/common';
import type { Sql } from '../../platform/database/transaction.js';
import type { Takings, TaxTender } from '../escrow/events.js';
import { moneyByLine } from '../order/index.js';
import { CashReceipts, isCash } from '../payment/index.js';
import type { OrderFile } from './order-file.js';

/** Says how each line of an order is paid for, in the terms of a tax return. */
@Injectable()
export class LineTakings {
  constructor(private readonly receipts: CashReceipts) {}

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

  private async tenderOf(sql: Sql, { order, payments }: OrderFile): Promise<TaxTender> {
    const payment = payments.find(({ rejected, approvedAt }) => !rejected && approvedAt !== null);
    if (payment?.method === 'CARD' || payment?.method === 'EASY_PAY') return 'CARD';
    if (!payment || !isCash(payment)) return 'OTHER';
    // A receipt that is asked for is owed, so one that has failed counts too: it waits in an operator's queue.
    const receipted = payment.hasCashReceipt || (await this.receipts.ofOrders(sql, [order.orderNo])).length > 0;
    return receipted ? 'CASH_RECEIPT' : 'OTHER';
  }
}
