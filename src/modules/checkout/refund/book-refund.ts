import { Injectable } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import type { Locked } from '../../../platform/database/locked.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { clip, invariant, unreachable } from '../../../platform/errors.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { backOff, type Failure } from '../../../platform/outside-call.js';
import { Settings } from '../../../platform/settings.js';
import { Escrow } from '../../escrow/index.js';
import { applyRefund, Orders, traitsOf, type RefundPlan } from '../../order/index.js';
import { ChargeReturned, PaymentCanceled, RefundFailed } from '../../payment/events.js';
import { isInWon, Payments, Refunds, type GatewayCancel, type Payment, type Refund } from '../../payment/index.js';
import { StoredValue } from '../../point/index.js';
import { DecisionLog } from '../decision-log.js';
import { openRefundOf, paymentIn, refundIn, type LockedFile } from '../order-file.js';
import { LineTakings } from '../takings.js';
import { claimOf, tendersOf } from '../tenders.js';
import { CancelReviews } from './cancel-reviews.js';
import { makesWay, type RefundDecision } from './decide-refund.js';

/** What a refund no longer needs once it has ended. */
const ENDED = { sealedRefundAccount: null, doubt: null, dueAt: null };

/** Writes what `decide-refund.ts` has decided: to the refund, the order, its holds, the buyer's balances and events. */
@Injectable()
export class RefundBook {
  constructor(
    private readonly orders: Orders,
    private readonly payments: Payments,
    private readonly refunds: Refunds,
    private readonly storedValue: StoredValue,
    private readonly escrow: Escrow,
    private readonly takings: LineTakings,
    private readonly reviews: CancelReviews,
    private readonly outbox: Outbox,
    private readonly decisions: DecisionLog,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  /** Books what `decide` says, again and again while that makes way, and returns the last decision. */
  async follow(tx: Transaction, file: LockedFile, decide: () => RefundDecision): Promise<RefundDecision> {
    const decision = decide();
    await this.write(tx, file, decision);
    return makesWay(decision) ? this.follow(tx, file, decide) : decision;
  }

  async write(tx: Transaction, file: LockedFile, decision: RefundDecision): Promise<void> {
    if (decision.do === 'nothing') return;
    this.decisions.note(tx, 'refund', file.order.orderNo, decision);
    if (decision.do === 'adopt-cancel') return this.adopt(tx, file, decision.paymentId, decision.cancel, decision.plan);

    const refund = refundIn(file, decision.refundId);
    const change = (changes: Partial<Refund>): void => this.refunds.change(tx, refund, changes);
    const timing = { now: this.clock.now(), baseMs: this.settings.RETRY_BASE_MS };
    switch (decision.do) {
      case 'complete':
        return this.complete(tx, file, refund, decision);
      case 'fail':
        return this.fail(tx, file, refund, decision.failure);
      case 'lower-compensation':
        return change({ amount: decision.amount, gatewayAmount: decision.amount, ...decision.request });
      case 'send':
        return change({ ...decision.request, doubt: null });
      case 'start-over':
        return change({ ...decision.request, doubt: null, retryCount: 0, dueAt: timing.now });
      case 'look-up':
        return change(decision.request);
      case 'wait':
        return change({
          ...decision.request,
          ...backOff(refund.retryCount, decision.trouble, { ...timing, deadline: decision.deadline }),
        });
      case 'wait-for-bank':
        return change({
          ...decision.request,
          retryCount: 0,
          lastError: clip(decision.because, 500),
          dueAt: decision.until,
        });
      case 'ask-operator':
        // The lookups go on, because the gateway may yet show something that ends the doubt.
        return change({ doubt: decision.doubt, ...backOff(refund.retryCount, null, timing) });
      case 'give-up': {
        const { request, because, tries } = decision;
        return change({ ...request, status: 'FAILED', retryCount: tries, lastError: clip(because, 500), dueAt: null });
      }
      default:
        return unreachable(decision);
    }
  }

  /** The bank took the payment's deposit back, which leaves nothing to refund or to compensate. */
  async withdraw(tx: Transaction, file: LockedFile, payment: Locked<Payment>): Promise<void> {
    const refund = openRefundOf(file, payment);
    if (!refund) return;
    const failure = { code: 'DEPOSIT_REVERSED', message: 'The bank took the deposit back.' };
    if (!payment.rejected) return this.fail(tx, file, refund, failure);

    this.announceReturn(tx, file, payment, refund);
    const nothing = { amount: 0, gatewayAmount: 0, taxFreeAmount: 0, lastError: failure.message };
    this.refunds.change(tx, refund, { status: 'DONE', ...nothing, completedAt: this.clock.now(), ...ENDED });
  }

  private async complete(
    tx: Transaction,
    file: LockedFile,
    refund: Locked<Refund>,
    { cancel, plan }: Extract<RefundDecision, { do: 'complete' }>,
  ): Promise<void> {
    // The wallet has reserved what was asked for, and must give up what went back instead.
    if (plan && traitsOf(file.order).fillsWallet) await this.storedValue.release(tx, claimOf(file.order, refund.id));
    this.refunds.change(tx, refund, {
      ...plan,
      status: 'DONE',
      items: refund.cause === 'COMPENSATION' ? [] : applyRefund(file.order, plan ?? refund).items,
      transactionKey: cancel?.transactionKey ?? null,
      completedAt: cancel?.at ?? this.clock.now(),
      lastError: null,
      ...ENDED,
    });
    await this.moveMoney(tx, file, refund, { reserved: !plan });
  }

  private async adopt(
    tx: Transaction,
    file: LockedFile,
    paymentId: string,
    made: GatewayCancel,
    plan: RefundPlan,
  ): Promise<void> {
    const payment = paymentIn(file, paymentId);

    // A compensation's own cancel may have come out short. It is then booked here, and a key can stand only once.
    const open = openRefundOf(file, payment);
    if (open?.transactionKey === made.transactionKey) this.refunds.change(tx, open, { transactionKey: null });

    const reason = clip(made.reason, 500);
    const refund = this.refunds.open(tx, payment, { ...plan, cause: 'GATEWAY', reason, dueAt: null, made });
    file.refunds.push(refund);
    await this.moveMoney(tx, file, refund, { reserved: false });
  }

  private async fail(
    tx: Transaction,
    { order }: LockedFile,
    refund: Locked<Refund>,
    { code, message }: Failure,
  ): Promise<void> {
    const why = { failureCode: clip(code, 100), lastError: clip(message, 500) };
    this.refunds.change(tx, refund, { status: 'FAILED', ...why, transactionKey: null, ...ENDED });
    if (traitsOf(order).fillsWallet) await this.storedValue.release(tx, claimOf(order, refund.id));

    const { id: refundId, paymentId, amount, pointAmount, walletAmount, gatewayAmount } = refund;
    const amounts = { amount, pointAmount, walletAmount, gatewayAmount };
    this.outbox.publish(tx, RefundFailed, order, { paymentId, refundId, ...amounts, code, message });
  }

  /** For a refund that has just become `DONE`. `reserved` says whether a top-up's wallet has set its amount aside. */
  private async moveMoney(
    tx: Transaction,
    file: LockedFile,
    refund: Locked<Refund>,
    { reserved }: { reserved: boolean },
  ): Promise<void> {
    const { order } = file;
    const { id: refundId, paymentId, cause, bearer, reason, gatewayAmount, taxFreeAmount } = refund;
    const payment = paymentIn(file, paymentId);
    const canceledAmount = payment.canceledAmount + gatewayAmount;
    invariant(canceledAmount <= payment.amount, 'no more is canceled than was charged');
    const lower = (whole: boolean): void =>
      this.payments.change(tx, payment, {
        status: whole ? 'CANCELED' : 'PARTIAL_CANCELED',
        canceledAmount,
        canceledTaxFreeAmount: payment.canceledTaxFreeAmount + taxFreeAmount,
      });
    if (payment.rejected || cause === 'COMPENSATION') {
      lower(canceledAmount === payment.amount);
      return this.announceReturn(tx, file, payment, refund);
    }

    const { holdChanges, platformDiscount, borne } = this.orders.refund(tx, order, refund);
    const fullyCanceled = order.status === 'CANCELED';
    lower(fullyCanceled);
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
      reason,
      canceledAt: (refund.completedAt ?? this.clock.now()).toISOString(),
    });
  }

  private announceReturn(tx: Transaction, { order }: LockedFile, payment: Locked<Payment>, refund: Refund): void {
    if (!isInWon(payment)) return;
    const { id: returnId, paymentId, gatewayAmount: amount } = refund;
    const returnedAt = (refund.completedAt ?? this.clock.now()).toISOString();
    this.outbox.publish(tx, ChargeReturned, order, { paymentId, returnId, amount, returnedAt });
  }
}
