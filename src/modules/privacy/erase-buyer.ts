import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { Transaction } from '../../platform/database/transaction.js';
import { Refusal } from '../../platform/errors.js';
import { clearNotesInAnswers } from '../../platform/idempotency.js';
import { OrderFiles } from '../checkout/index.js';
import { forgetAnswers } from '../notification/index.js';
import { isClosed, OrderErasure, type LockedOrder } from '../order/index.js';
import { PaymentErasure } from '../payment/index.js';
import { clearSubscriptionNotes, SubscriptionRecords } from '../subscription/index.js';
import { openBusinessIn, retainedUntil, type OpenBusiness } from './retention.js';

const BATCH_SIZE = 500;

export const erasureView = z
  .object({
    orders: z.int().describe('How many orders the buyer has. None of them shows a `customer` or `metadata` any more.'),
    retainedOrders: z.int().describe('Those that took money, whose customer the law has the shop keep apart.'),
    retainedUntil: z.iso.datetime().nullable().describe('When the last of those is purged.'),
    removedCards: z.int().describe('A job then deletes their billing keys at the gateway.'),
  })
  .meta({ id: 'Erasure' });
export type ErasureView = z.output<typeof erasureView>;

/** Carries out a buyer's request to be forgotten. Doing it again is harmless, and covers what has come since. */
@Injectable()
export class BuyerErasure {
  constructor(
    private readonly files: OrderFiles,
    private readonly orders: OrderErasure,
    private readonly payments: PaymentErasure,
    private readonly subscriptions: SubscriptionRecords,
  ) {}

  async erase(tx: Transaction, buyerId: string): Promise<ErasureView> {
    if (!(await this.payments.closeSetups(tx, buyerId))) throw openBusiness('CARD_REGISTRATION');
    // The cards are locked first. A subscription that begins meanwhile is then either seen here, or finds no card.
    const removedCards = await this.payments.removeCards(tx, buyerId);
    if (await this.subscriptions.hasOpen(tx, buyerId)) throw openBusiness('SUBSCRIPTION');
    forgetAnswers(tx, await clearSubscriptionNotes(tx, buyerId));
    const orders = await this.eraseOrders(tx, buyerId);
    clearNotesInAnswers(tx, buyerId);
    return { ...orders, removedCards };
  }

  private async eraseOrders(tx: Transaction, buyerId: string): Promise<Omit<ErasureView, 'removedCards'>> {
    const retained: string[] = [];
    let orders = 0;
    // Each order stays locked until the end, so no payment or refund begins between its check and the commit.
    for (let after = '', batch; (batch = await this.orders.lockOfBuyer(tx, buyerId, after, BATCH_SIZE)).length > 0;) {
      const paid: LockedOrder[] = [];
      const unpaid: LockedOrder[] = [];
      for (const file of await this.files.completeAll(tx, batch)) {
        const open = openBusinessIn(file);
        if (open) throw openBusiness(open, { orderNo: file.order.orderNo });
        this.orders.clearNotes(tx, file.order);
        const until = retainedUntil(file);
        if (until) retained.push(until.toISOString());
        (until ? paid : unpaid).push(file.order);
      }
      await this.orders.setCustomersApart(tx, paid);
      this.orders.deleteCustomers(tx, unpaid);
      // An order that can still be paid keeps the number that its cash receipt is to be issued to.
      const ended = unpaid.filter(({ status }) => isClosed(status)).map(({ orderNo }) => orderNo);
      await this.payments.forgetPayers(tx, ended);
      forgetAnswers(
        tx,
        batch.map(({ orderNo }) => orderNo),
      );

      orders += batch.length;
      after = batch.at(-1)!.orderNo;
    }
    return { orders, retainedOrders: retained.length, retainedUntil: retained.sort().at(-1) ?? null };
  }
}

function openBusiness(open: OpenBusiness, where: object = {}): Refusal {
  const detail =
    'The buyer has a payment, refund, dispute or subscription that is still open. Erase once it has ended.';
  return new Refusal('conflict', 'BUYER_HAS_OPEN_BUSINESS', detail, { open, ...where });
}
