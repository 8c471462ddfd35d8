import { Injectable } from '@nestjs/common';
import type { Locked } from '../../../platform/database/locked.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { conflict } from '../../../platform/errors.js';
import { newId } from '../../../platform/ids.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { Escrow } from '../../escrow/index.js';
import { Orders, reassign, traitsOf, type Bearer, type Reassignment, type ReassignScope } from '../../order/index.js';
import { RefundReassigned } from '../../payment/events.js';
import { isCharged, isDisputed, Payments, Refunds, type Refund } from '../../payment/index.js';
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
  if (isFinal(refund)) {
    throw refuse('This cancel has named its units, or the platform has borne it, and that is final.');
  }
  if (isDisputed(payment)) throw orderDisputed();
  if (refundInFlight(file)) throw refundInProgress();
  return reassign(file.order, refund, scope, { completes: refund.review !== null });
}

/**
 * What it would do to take the cancel for a dispute's loss, or null if operators have given it units, points or the
 * platform as its bearer. Refuses whatever `Reassignments.bookAsLoss` would.
 */
export function planAsLoss(file: OrderFile, refund: Refund, bearer: Bearer): Reassignment | null {
  if (isFinal(refund) || refund.amount !== refund.gatewayAmount) return null;
  if (refundInFlight(file)) throw refundInProgress();
  return reassign(file.order, refund, { items: refund.items, bearer, cause: 'DISPUTE' }, { completes: false });
}

function isFinal({ bearer, items }: Refund): boolean {
  return bearer === 'PLATFORM' || items.some(({ quantity }) => quantity > 0);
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
    await this.write(tx, file, refundIn(file, refundId), planReassignment(file, refundId, scope));
  }

  /** The cancel was a chargeback. It becomes the refund that the loss would have been, had the dispute come first. */
  async bookAsLoss(tx: Transaction, file: LockedFile, refundId: string, bearer: Bearer): Promise<void> {
    const refund = refundIn(file, refundId);
    const moved = planAsLoss(file, refund, bearer);
    if (!moved) return;
    if (bearer === 'PLATFORM') {
      await this.write(tx, file, refund, moved);
      const topUp = { ...claimOf(file.order, refundId), paymentId: refund.paymentId, amount: refund.amount };
      if (traitsOf(file.order).fillsWallet) await this.storedValue.putBackTopUp(tx, topUp);
    } else if (refund.review) {
      this.reviews.end(tx, file, refund);
    }
    this.refunds.revise(tx, refund, { cause: 'DISPUTE' });
  }

  private async write(tx: Transaction, file: LockedFile, refund: Locked<Refund>, moved: Reassignment): Promise<void> {
    const { order } = file;
    const { id: refundId, paymentId } = refund;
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
