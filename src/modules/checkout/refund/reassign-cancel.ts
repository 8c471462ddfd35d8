import { Injectable } from '@nestjs/common';
import type { Transaction } from '../../../platform/database/transaction.js';
import { conflict } from '../../../platform/errors.js';
import { newId } from '../../../platform/ids.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { Escrow } from '../../escrow/index.js';
import { Orders, reassign, traitsOf, type Reassignment, type ReassignScope } from '../../order/index.js';
import { RefundReassigned } from '../../payment/events.js';
import { isCharged, isDisputed, Payments, Refunds } from '../../payment/index.js';
import { StoredValue } from '../../point/index.js';
import { paymentIn, refundIn, refundInFlight, type LockedFile, type OrderFile } from '../order-file.js';
import { LineTakings } from '../takings.js';
import { claimOf, tendersOf } from '../tenders.js';
import { CancelReviews } from './cancel-reviews.js';
import { orderDisputed, refundInProgress } from './refund-order.js';

/** What moving the cancel would do. Refuses whatever `Reassignments.book` would. */
export function planReassignment(file: OrderFile, refundId: string, scope: ReassignScope): Reassignment {
  const refund = refundIn(file, refundId);
  const payment = paymentIn(file, refund.paymentId);
  const refuse = (why: string): Error => conflict('REFUND_NOT_REASSIGNABLE', why);
  if (refund.cause !== 'GATEWAY') throw refuse("Only a cancel made in the gateway's console can be moved.");
  if (refund.status !== 'DONE' || refund.amount === 0) throw refuse('This cancel refunds nothing of the order.');
  if (payment.rejected || !isCharged(payment) || !traitsOf(file.order).hasEscrow) {
    throw refuse('This cancel is not of a paid purchase, so it has no lines.');
  }
  if (refund.bearer === 'PLATFORM' || refund.items.some(({ quantity }) => quantity > 0)) {
    throw refuse('This cancel has named its units, or the platform has borne it, and that is final.');
  }
  if (isDisputed(payment)) throw orderDisputed();
  if (refundInFlight(file)) throw refundInProgress();
  return reassign(file.order, refund, scope, { completes: refund.review !== null });
}

/** Moves a cancel made in the gateway's console to the lines that it was for. The gateway is not called. */
@Injectable()
export class Reassignments {
  constructor(
    private readonly orders: Orders,
    private readonly payments: Payments,
    private readonly refunds: Refunds,
    private readonly escrow: Escrow,
    private readonly takings: LineTakings,
    private readonly storedValue: StoredValue,
    private readonly reviews: CancelReviews,
    private readonly outbox: Outbox,
  ) {}

  async book(tx: Transaction, file: LockedFile, refundId: string, scope: ReassignScope): Promise<void> {
    const { order } = file;
    const refund = refundIn(file, refundId);
    const { paymentId } = refund;
    const moved = planReassignment(file, refundId, scope);
    const { amount, pointAmount, walletAmount, items, bearer = 'SELLER' } = moved.plan;
    const [points, wallet] = [pointAmount - refund.pointAmount, walletAmount - refund.walletAmount];

    this.refunds.revise(tx, refund, { amount, pointAmount, walletAmount, items, bearer });
    this.orders.record(tx, order, moved);
    const fullyCanceled = order.status === 'CANCELED';
    const payment = paymentIn(file, paymentId);
    if (fullyCanceled && payment.status !== 'CANCELED') this.payments.change(tx, payment, { status: 'CANCELED' });
    const takings = await this.takings.of(tx, file);
    this.escrow.reduce(tx, order, file.holds, moved.holdChanges, { canceled: fullyCanceled, takings });
    this.reviews.end(tx, file, refund);
    this.reviews.endIfMoot(tx, file);

    const reassignmentId = newId();
    await this.storedValue.restore(tx, { ...claimOf(order, reassignmentId), paymentId, points, wallet });
    const more = { amount: points + wallet, pointAmount: points, walletAmount: wallet, gatewayAmount: 0 };
    this.outbox.publish(tx, RefundReassigned, order, {
      paymentId,
      refundId,
      reassignmentId,
      ...tendersOf(order, more, moved.platformDiscount),
      items,
      bearer,
      ...moved.borne,
      fullyCanceled,
    });
  }
}
