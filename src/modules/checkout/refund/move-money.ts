import { Injectable } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import type { Locked } from '../../../platform/database/locked.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { invariant } from '../../../platform/errors.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { Escrow } from '../../escrow/index.js';
import { Orders, traitsOf } from '../../order/index.js';
import { ChargeReturned, PaymentCanceled } from '../../payment/events.js';
import { RefundReversed } from '../../payment/events.js';
import { canceledBy, isInWon, Payments, Refunds, unreturnedOf } from '../../payment/index.js';
import type { NewRefund, Payment, Refund } from '../../payment/index.js';
import { StoredValue } from '../../point/index.js';
import { paymentIn, refundsOf, type LockedFile } from '../order-file.js';
import { LineTakings } from '../takings.js';
import { claimOf, tendersOf } from '../tenders.js';
import { TransferBook } from './book-transfer.js';
import { CancelReviews } from './cancel-reviews.js';
import { isSameClaim } from './same-claim.js';

/** Moves the money of a refund that is done: out of the payment, the order and its holds, and into the buyer's balances. */
@Injectable()
export class RefundMoney {
  constructor(
    private readonly orders: Orders,
    private readonly payments: Payments,
    private readonly refunds: Refunds,
    private readonly storedValue: StoredValue,
    private readonly escrow: Escrow,
    private readonly takings: LineTakings,
    private readonly reviews: CancelReviews,
    private readonly transfers: TransferBook,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  /** Books money that has gone back through the gateway, where no cancel of its own goes with it. */
  async recordUnshown(
    tx: Transaction,
    file: LockedFile,
    payment: Locked<Payment>,
    details: Omit<NewRefund, 'dueAt'>,
  ): Promise<Refund> {
    const made = { transactionKey: null, at: this.clock.now() };
    const refund = this.refunds.open(tx, payment, { ...details, cancelAmount: 0, dueAt: null, made });
    file.refunds.push(refund);
    await this.move(tx, file, refund, { reserved: false });
    return refund;
  }

  /** Undoes a lost dispute's refund. A cancel that the gateway showed for it stays on record, as it does there. */
  async reverse(tx: Transaction, file: LockedFile, refund: Locked<Refund>): Promise<void> {
    const { order } = file;
    const { id: refundId, paymentId, cause, bearer, reason, amount, gatewayAmount, taxFreeAmount } = refund;
    invariant(cause !== 'COMPENSATION' && amount === gatewayAmount, "a dispute's refund is of the gateway's tender");
    const payment = paymentIn(file, paymentId);
    this.refunds.reverse(tx, refund);
    if (refund.review) this.reviews.end(tx, file, refund);
    const { holdChanges, platformDiscount, borne } = await this.orders.undoRefund(tx, order, refund);
    const unshown = gatewayAmount - canceledBy(refund);
    this.payments.change(tx, payment, {
      status: order.refundedAmount > 0 ? 'PARTIAL_CANCELED' : 'DONE',
      outsideAmount: payment.outsideAmount - gatewayAmount,
      outsideTaxFreeAmount: payment.outsideTaxFreeAmount - taxFreeAmount,
      awaitedAmount: payment.awaitedAmount - Math.max(Math.min(unshown, payment.awaitedAmount), 0),
    });
    this.escrow.reduce(tx, order, file.holds, holdChanges, {
      canceled: false,
      takings: await this.takings.of(tx, file),
    });
    if (traitsOf(order).fillsWallet && bearer === 'SELLER') {
      await this.storedValue.putBackTopUp(tx, { ...claimOf(order, refundId), paymentId, amount });
    }
    this.outbox.publish(tx, RefundReversed, order, {
      paymentId,
      refundId,
      ...tendersOf(order, refund, -platformDiscount),
      taxFreeAmount,
      bearer,
      goodwillAmount: -borne.goodwillAmount,
      disputeLossAmount: -borne.disputeLossAmount,
      cause,
      paidFrom: 'GATEWAY',
      reason,
    });
  }

  /** For a refund that has just become `DONE`. `reserved` says whether a top-up's wallet has set its amount aside. */
  async move(
    tx: Transaction,
    file: LockedFile,
    refund: Locked<Refund>,
    { reserved, canceledTaxFree }: { reserved: boolean; canceledTaxFree?: number },
  ): Promise<void> {
    const { order } = file;
    const { id: refundId, paymentId, cause, bearer, reason, taxFreeAmount } = refund;
    const payment = paymentIn(file, paymentId);
    this.lowerBalance(tx, payment, refund, canceledTaxFree ?? (canceledBy(refund) > 0 ? taxFreeAmount : 0));
    if (payment.method === 'VIRTUAL_ACCOUNT' && canceledBy(refund) > 0) this.transfers.follow(tx, file, refund);
    if (payment.rejected || cause === 'COMPENSATION') {
      this.payments.change(tx, payment, { status: unreturnedOf(payment) === 0 ? 'CANCELED' : 'PARTIAL_CANCELED' });
      return this.announceReturn(tx, file, payment, refund);
    }

    const { holdChanges, platformDiscount, borne } = this.orders.refund(tx, order, refund);
    const fullyCanceled = order.status === 'CANCELED';
    this.payments.change(tx, payment, { status: fullyCanceled ? 'CANCELED' : 'PARTIAL_CANCELED' });
    this.clearRefusals(tx, file, refund);
    const takings = await this.takings.of(tx, file);
    this.escrow.reduce(tx, order, file.holds, holdChanges, { canceled: fullyCanceled, takings });
    this.reviews.follow(tx, file, refund);
    const claim = { ...claimOf(order, refundId), paymentId };
    const { amount, pointAmount: points, walletAmount: wallet } = refund;
    if (!traitsOf(order).fillsWallet) await this.storedValue.restore(tx, { ...claim, points, wallet });
    else if (reserved) await this.storedValue.settle(tx, claim);
    else if (bearer === 'SELLER') await this.storedValue.takeBackTopUp(tx, { ...claim, amount });
    this.outbox.publish(tx, PaymentCanceled, order, {
      paymentId,
      refundId,
      ...tendersOf(order, refund, platformDiscount),
      taxFreeAmount,
      bearer,
      ...borne,
      fullyCanceled,
      cause,
      paidFrom: payerOf(refund),
      reason,
      canceledAt: (refund.completedAt ?? this.clock.now()).toISOString(),
    });
  }

  /** Notes on the payment how the refund's money has left the gateway, or has gone around it. */
  lowerBalance(tx: Transaction, payment: Locked<Payment>, refund: Refund, canceledTaxFree: number): void {
    const canceled = canceledBy(refund);
    invariant(payment.canceledAmount + canceled <= payment.amount, 'no more is canceled than was charged');
    const outside = refund.gatewayAmount - canceled;
    this.payments.change(tx, payment, {
      canceledAmount: payment.canceledAmount + canceled,
      canceledTaxFreeAmount: payment.canceledTaxFreeAmount + canceledTaxFree,
      outsideAmount: payment.outsideAmount + outside,
      outsideTaxFreeAmount: payment.outsideTaxFreeAmount + refund.taxFreeAmount - canceledTaxFree,
      awaitedAmount: payment.awaitedAmount + (payerOf(refund) === 'BANK' ? 0 : outside + refund.overpaidAmount),
    });
  }

  /** A refused refund waits for nobody once another has gone back in its place, or nothing is left that could. */
  private clearRefusals(tx: Transaction, file: LockedFile, done: Refund): void {
    const payment = paymentIn(file, done.paymentId);
    for (const refund of refundsOf(file, payment)) {
      const settled = isSameClaim(refund, done) || unreturnedOf(payment) === 0;
      if (refund.queue === 'REFUSED' && settled) this.refunds.note(tx, refund, { queue: null });
    }
  }

  announceReturn(tx: Transaction, { order }: LockedFile, payment: Locked<Payment>, refund: Refund): void {
    if (!isInWon(payment)) return;
    const { id: returnId, paymentId, gatewayAmount: amount } = refund;
    const returnedAt = (refund.completedAt ?? this.clock.now()).toISOString();
    this.outbox.publish(tx, ChargeReturned, order, {
      paymentId,
      returnId,
      amount,
      paidFrom: payerOf(refund),
      returnedAt,
    });
  }
}

function payerOf({ transferReference }: Refund): 'GATEWAY' | 'BANK' {
  return transferReference === null ? 'GATEWAY' : 'BANK';
}
