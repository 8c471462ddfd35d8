import { Injectable } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import type { Locked } from '../../../platform/database/locked.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { conflict } from '../../../platform/errors.js';
import { share } from '../../../platform/money.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { Escrow } from '../../escrow/index.js';
import { applyRefund, keptAmountOf, planGatewayCancel, remainingTenders, traitsOf } from '../../order/index.js';
import type { Bearer, Order, RefundPlan } from '../../order/index.js';
import { DisputeFeeCharged } from '../../payment/events.js';
import { isCharged, Payments, unreturnedOf, type Payment, type Refund } from '../../payment/index.js';
import { StoredValue } from '../../point/index.js';
import { livePayment, refundIn, refundInFlight, type LockedFile, type OrderFile } from '../order-file.js';
import { RefundMoney } from '../refund/move-money.js';
import { RefundFlow, refundInProgress } from '../refund/refund-order.js';
import { claimOf } from '../tenders.js';

/** The charge that a buyer can dispute. */
export function disputablePayment<P extends Payment>(file: { order: Order; payments: P[] }): P {
  const payment = livePayment(file);
  if (payment && isCharged(payment) && payment.amount > 0) return payment;
  throw conflict('ORDER_NOT_DISPUTABLE', `The order is ${file.order.status}, and no gateway has charged for it.`);
}

/** What is neither refunded, nor being refunded, nor under an open dispute. */
export function undisputedAmountOf(file: OrderFile): number {
  const payment = disputablePayment(file);
  return Math.max(unreturnedOf(payment) - payment.disputedAmount - (refundInFlight(file)?.gatewayAmount ?? 0), 0);
}

/** What disputes do to an order's money. The cases themselves belong to the dispute module. */
@Injectable()
export class DisputedMoney {
  constructor(
    private readonly payments: Payments,
    private readonly escrow: Escrow,
    private readonly storedValue: StoredValue,
    private readonly money: RefundMoney,
    private readonly flow: RefundFlow,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  /**
   * Says what the order's open disputes add up to. Any amount stops its refunds and releases, and sets the sellers'
   * share of what is already released aside. With 0 all of that ends.
   */
  async contest(tx: Transaction, file: LockedFile, disputedAmount: number): Promise<void> {
    const { order } = file;
    const payment = disputablePayment(file);
    this.payments.change(tx, payment, { disputedAmount });
    if (disputedAmount === 0) await this.bookWhatWasTaken(tx, file, payment);

    if (traitsOf(order).fillsWallet) {
      const claim = claimOf(order, payment.id);
      if (disputedAmount > 0) await this.storedValue.freezeTopUp(tx, claim);
      else if (payment.reviewReason === null) await this.storedValue.unfreezeTopUp(tx, claim);
    }
    const atRisk = planLoss(order, Math.min(disputedAmount, unreturnedOf(payment)));
    const shares = atRisk.amount > 0 ? applyRefund(order, atRisk).holdChanges : [];
    this.escrow.contest(tx, order, file.holds, disputedAmount > 0 ? shares : null);
  }

  /** Refuses whatever `lose` would. */
  checkLoss(file: OrderFile, amount: number): void {
    if (refundInFlight(file)) throw refundInProgress();
    const left = unreturnedOf(disputablePayment(file));
    if (amount <= left) return;
    throw conflict('DISPUTE_EXCEEDS_BALANCE', `The buyer has got back all but ${left} won of this charge already.`);
  }

  /** Books the loss as a refund. A cancel of the gateway's for it, whether seen before or after, adds nothing. */
  lose(tx: Transaction, file: LockedFile, loss: { amount: number; bearer: Bearer; reason: string }): Promise<Refund> {
    const { amount, bearer, reason } = loss;
    this.checkLoss(file, amount);
    const refund = { ...planLoss(file.order, amount), bearer, cause: 'DISPUTE', reason } as const;
    return this.money.recordUnshown(tx, file, disputablePayment(file), refund);
  }

  /** The money of a lost dispute has come back. */
  async reinstate(tx: Transaction, file: LockedFile, refundId: string): Promise<void> {
    if (refundInFlight(file)) throw refundInProgress();
    const refund = refundIn(file, refundId);
    const { cause, bearer, amount, gatewayAmount, items } = refund;
    const asGoodwill = cause === 'GATEWAY' && bearer === 'PLATFORM';
    if (asGoodwill || amount !== gatewayAmount || items.some(({ quantity }) => quantity > 0)) {
      throw conflict('DISPUTE_NOT_REVERSIBLE', 'The cancel that holds this loss was reassigned, and that is final.');
    }
    const keptBefore = file.order.items.map(keptAmountOf);
    await this.money.reverse(tx, file, refund);

    // Units that came back after the loss were refunded less by it. That part is the buyer's, and a job sends it.
    const since = file.refunds.filter(({ id, status }) => id > refundId && status === 'DONE');
    const returned = new Set(since.flatMap((one) => one.items.flatMap((item) => (item.quantity ? item.lineNo : []))));
    const owed = file.order.items
      .map((line, index) => ({
        lineNo: line.lineNo,
        quantity: 0,
        amount: keptAmountOf(line) - (keptBefore[index] ?? 0),
      }))
      .filter((item) => returned.has(item.lineNo) && item.amount > 0);
    if (owed.length === 0) return;
    // The buyer may see the reason on the card statement, so it is in Korean.
    const reason = '반품 잔액 환불';
    await this.flow.begin(tx, file, { cause: 'OPERATOR', reason, items: owed, tenderOrder: 'GATEWAY_FIRST' });
  }

  /** The gateway keeps its fee out of what it pays the shop. A negative amount gives a fee back. */
  chargeFee(tx: Transaction, file: LockedFile, feeId: string, amount: number): void {
    if (amount === 0) return;
    const payment = disputablePayment(file);
    this.payments.change(tx, payment, { disputeFeeAmount: payment.disputeFeeAmount + amount });
    const chargedAt = this.clock.now().toISOString();
    this.outbox.publish(tx, DisputeFeeCharged, file.order, { paymentId: payment.id, feeId, amount, chargedAt });
  }

  /**
   * For what the gateway canceled during the disputes beyond their losses. It gives back a chargeback that was won,
   * but any other cancel has refunded the buyer for good.
   */
  private async bookWhatWasTaken(tx: Transaction, file: LockedFile, payment: Locked<Payment>): Promise<void> {
    const taken = -payment.awaitedAmount;
    if (taken <= 0) return;
    const last = file.refunds.findLast(({ cancelAmount, gatewayAmount }) => (cancelAmount ?? 0) > gatewayAmount);
    if (last?.cause === 'DISPUTE') return this.payments.change(tx, payment, { awaitedAmount: 0 });
    const refund = { ...planLoss(file.order, taken), cause: 'GATEWAY', reason: last?.reason ?? '' } as const;
    await this.money.recordUnshown(tx, file, payment, refund);
  }
}

/** A dispute names no lines, so it falls on all of them, and on both tax classes in proportion. */
function planLoss(order: Order, amount: number): RefundPlan {
  const left = remainingTenders(order);
  return planGatewayCancel(order, amount, share(amount, left.taxFreeAmount, left.gatewayAmount));
}
