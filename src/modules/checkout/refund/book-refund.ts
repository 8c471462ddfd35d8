import { Injectable } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import type { Locked } from '../../../platform/database/locked.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { clip, unreachable } from '../../../platform/errors.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { backOff, type Failure } from '../../../platform/outside-call.js';
import { Settings } from '../../../platform/settings.js';
import { applyRefund, traitsOf } from '../../order/index.js';
import { ChargeDisputed } from '../../payment/events.js';
import { RefundFailed, RefundOverpaid } from '../../payment/events.js';
import { isInWon, Refunds } from '../../payment/index.js';
import type { Payment, Refund } from '../../payment/index.js';
import { StoredValue } from '../../point/index.js';
import { Contradictions } from '../contradictions.js';
import { DecisionLog } from '../decision-log.js';
import { openRefundOf, paymentIn, refundIn, refundsOf, type LockedFile } from '../order-file.js';
import { claimOf } from '../tenders.js';
import { BALANCE_CHANGED, makesWay, type RefundDecision } from './decide-refund.js';
import { RefundMoney } from './move-money.js';
import { isSameClaim } from './same-claim.js';
import { objectionToCancel } from './share-cancel.js';

/** What a refund no longer needs once it has ended. */
const ENDED = { sealedRefundAccount: null, doubt: null, dueAt: null };

const DEPOSIT_REVERSED = 'DEPOSIT_REVERSED';

/** Writes what `decide-refund.ts` has decided to the refund, with its events. `RefundMoney` moves what it returns. */
@Injectable()
export class RefundBook {
  constructor(
    private readonly refunds: Refunds,
    private readonly storedValue: StoredValue,
    private readonly contradictions: Contradictions,
    private readonly money: RefundMoney,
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
    if (decision.do === 'adopt-cancel') return this.adopt(tx, file, decision);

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
    const failure = { code: DEPOSIT_REVERSED, message: 'The bank took the deposit back.' };
    if (!payment.rejected) return this.fail(tx, file, refund, failure);

    this.money.announceReturn(tx, file, payment, refund);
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
      cancelAmount: cancel || refund.gatewayAmount === 0 ? null : 0,
      completedAt: cancel?.at ?? this.clock.now(),
      lastError: null,
      ...ENDED,
    });
    await this.money.move(tx, file, refund, { reserved: !plan });
  }

  private async adopt(
    tx: Transaction,
    file: LockedFile,
    { paymentId, cancel: made, plan, shares }: Extract<RefundDecision, { do: 'adopt-cancel' }>,
  ): Promise<void> {
    const { order } = file;
    const payment = paymentIn(file, paymentId);

    // A compensation's own cancel may have come out short. It is then booked here, and a key can stand only once.
    const open = openRefundOf(file, payment);
    if (open?.transactionKey === made.transactionKey) this.refunds.change(tx, open, { transactionKey: null });

    const because = objectionToCancel(payment, refundsOf(file, payment), made, shares);
    const { transactionKey, amount } = made;
    const reason = clip(made.reason, 500);
    const refund = this.refunds.open(tx, payment, {
      ...plan,
      cause: made.chargeback && plan.amount === 0 ? 'DISPUTE' : 'GATEWAY',
      reason,
      cancelAmount: plan.gatewayAmount === amount ? null : amount,
      overpaidAmount: shares.overpaid,
      dueAt: null,
      made,
    });
    file.refunds.push(refund);
    if (plan.amount > 0)
      await this.money.move(tx, file, refund, { reserved: false, canceledTaxFree: made.taxFreeAmount });
    else this.money.lowerBalance(tx, payment, refund, made.taxFreeAmount);

    if (shares.overpaid > 0 && isInWon(payment)) {
      const overpaid = { paymentId, refundId: refund.id, amount: shares.overpaid, canceledAt: made.at.toISOString() };
      this.outbox.publish(tx, RefundOverpaid, order, overpaid);
    }
    if (shares.disputed > 0 && made.chargeback) {
      const report = { reportKey: transactionKey, reference: null, reason, resolved: false };
      this.outbox.publish(tx, ChargeDisputed, order, { ...report, takenAmount: shares.disputed });
    }
    if (because)
      this.contradictions.report(tx, order, payment, { because, transactionKey, ours: null, theirs: -amount });
  }

  private async fail(
    tx: Transaction,
    { order, refunds }: LockedFile,
    refund: Locked<Refund>,
    { code, message }: Failure,
  ): Promise<void> {
    // A storefront that tries again and again still owes the money only once.
    const retried = refunds.find((one) => one.queue === 'REFUSED' && isSameClaim(one, refund));
    if (retried) this.refunds.note(tx, retried, { queue: null });
    const why = { failureCode: clip(code, 100), lastError: clip(message, 500) };
    // In these two cases the money has left the gateway in another way, so it is not simply owed still.
    const queue = code === BALANCE_CHANGED || code === DEPOSIT_REVERSED ? null : 'REFUSED';
    this.refunds.change(tx, refund, { status: 'FAILED', ...why, queue, transactionKey: null, ...ENDED });
    if (traitsOf(order).fillsWallet) await this.storedValue.release(tx, claimOf(order, refund.id));

    const { id: refundId, paymentId, amount, pointAmount, walletAmount, gatewayAmount } = refund;
    const amounts = { amount, pointAmount, walletAmount, gatewayAmount };
    this.outbox.publish(tx, RefundFailed, order, { paymentId, refundId, ...amounts, code, message });
  }
}
