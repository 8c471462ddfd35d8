import { Injectable } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import type { Locked } from '../../../platform/database/locked.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { clip, unreachable } from '../../../platform/errors.js';
import { newId } from '../../../platform/ids.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { backOff, type Failure } from '../../../platform/outside-call.js';
import { Settings } from '../../../platform/settings.js';
import { Escrow } from '../../escrow/index.js';
import { Fraud } from '../../fraud/index.js';
import { borneFor, Orders, remainingTenders, Stock, traitsOf, worthOf } from '../../order/index.js';
import {
  ChargeRejected,
  PaymentConfirmed,
  PaymentFailed,
  PaymentReversed,
  PaymentWaitingForDeposit,
} from '../../payment/events.js';
import {
  BillingMethods,
  cardOf,
  Gateways,
  isInWon,
  mergeDetails,
  Payments,
  Refunds,
  type NewPayment,
  type Payment,
  type Snapshot,
  type VirtualAccount,
} from '../../payment/index.js';
import { StoredValue } from '../../point/index.js';
import { DecisionLog } from '../decision-log.js';
import { isUnderReview, paymentIn, usesStoredValue, type LockedFile } from '../order-file.js';
import { RefundBook } from '../refund/book-refund.js';
import { claimOf, tendersOf } from '../tenders.js';
import { makesWay, type OrderFate, type PaymentDecision } from './decide-payment.js';
import { FRAUD_BLOCKED, outOfStock, shortOf } from './obstacles.js';

/** Banks take a deposit back within minutes, and the webhook that says so may be lost. */
const REVERSAL_CHECK_MS = 5 * 60_000;

/** What a payment no longer needs once it is decided. */
const DECIDED = { token: null, callState: null };

export type Attempt = Pick<
  NewPayment,
  'gateway' | 'billingMethodId' | 'gatewayOrderId' | 'paymentKey' | 'token' | 'callState'
>;

/** Writes what `decide-payment.ts` has decided, with its events. */
@Injectable()
export class PaymentBook {
  constructor(
    private readonly orders: Orders,
    private readonly stock: Stock,
    private readonly payments: Payments,
    private readonly cards: BillingMethods,
    private readonly gateways: Gateways,
    private readonly refunds: Refunds,
    private readonly refundBook: RefundBook,
    private readonly storedValue: StoredValue,
    private readonly escrow: Escrow,
    private readonly fraud: Fraud,
    private readonly outbox: Outbox,
    private readonly decisions: DecisionLog,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  /** Books what `decide` says, again and again while that only makes way, and returns the last decision. */
  async follow(tx: Transaction, file: LockedFile, decide: () => PaymentDecision): Promise<PaymentDecision> {
    const decision = decide();
    await this.write(tx, file, decision);
    this.decisions.note(tx, 'payment', file.order.orderNo, decision);
    return makesWay(decision) ? this.follow(tx, file, decide) : decision;
  }

  /** Records an attempt, and reserves the order's stock and points for it. On a failure nothing is written. */
  async reserve(
    tx: Transaction,
    file: LockedFile,
    attempt: Attempt,
    { scheduled } = { scheduled: false },
  ): Promise<Payment | Failure> {
    const { order } = file;
    const { buyerId, orderNo } = order;
    const { verdict, reason } = await this.fraud.screen(
      tx,
      { buyerId, orderNo, amount: order.totalAmount },
      { scheduled },
    );
    if (verdict === 'BLOCK') return FRAUD_BLOCKED;

    const { counted, short } = traitsOf(order).takesStock
      ? await this.stock.lock(tx, order)
      : { counted: [], short: [] };
    if (short.length > 0) return outOfStock(short);

    const id = newId();
    const shortfall = await this.storedValue.reserve(tx, {
      ...claimOf(order, id),
      points: order.pointAmount,
      wallet: order.walletAmount,
      topUp: traitsOf(order).fillsWallet ? order.totalAmount : 0,
    });
    if (shortfall) return shortOf(shortfall);

    this.orders.beginPayment(tx, order, counted);
    const reviewReason = verdict === 'REVIEW' ? clip(reason ?? verdict, 500) : null;
    const { gatewayAmount: amount, taxFreeAmount } = order;
    const payment = this.payments.open(tx, { id, orderNo, ...attempt, amount, taxFreeAmount, reviewReason });
    file.payments.push(payment);
    return payment;
  }

  private async write(tx: Transaction, file: LockedFile, decision: PaymentDecision): Promise<void> {
    if (decision.do === 'nothing' || decision.do === 'report-contradiction' || decision.do === 'close-account') return;
    if (decision.do === 'admit') return this.admit(tx, file, decision.snapshot);
    if (decision.do === 'turn-away') return this.turnAway(tx, file, decision.snapshot, decision.failure);

    const payment = paymentIn(file, decision.paymentId);
    const change = (changes: Partial<Payment>): void => this.payments.change(tx, payment, changes);
    switch (decision.do) {
      case 'accept':
        return this.accept(tx, file, payment, decision.snapshot);
      case 'compensate':
        return this.compensate(tx, file, payment, decision.snapshot);
      case 'await-deposit':
        return this.awaitDeposit(tx, file, payment, decision.account);
      case 'reverse-deposit':
        return this.reverseDeposit(tx, file, payment);
      case 'reject':
        change({ rejected: true, ...failureFields(decision.failure), dueAt: this.clock.now() });
        return this.letGo(tx, file, payment, decision.failure, decision.fate);
      case 'displace':
        change({ status: 'ABORTED', ...failureFields(decision.failure), ...DECIDED, dueAt: decision.lookAgainAt });
        return this.letGo(tx, file, payment, decision.failure, 'REOPEN');
      case 'decline': {
        const { failure, fate } = decision;
        change({
          status: fate === 'EXPIRED' ? fate : 'ABORTED',
          ...(fate && failureFields(failure)),
          ...DECIDED,
          dueAt: null,
        });
        await this.flagIfHard(tx, payment, failure);
        return fate ? this.letGo(tx, file, payment, failure, fate) : undefined;
      }
      case 'refresh':
        return change({
          paymentKey: decision.paymentKey,
          ...withTransactionKey(payment, decision.transactionKey),
          hasCashReceipt: decision.hasCashReceipt,
          details: decision.details,
          refundRules: decision.refundRules,
        });
      case 'look-up':
      case 'resend':
        return decision.call ? change({ status: 'UNKNOWN', callState: decision.call }) : undefined;
      case 'wait': {
        const { call, trouble, deadline } = decision;
        if (call || payment.status === 'IN_PROGRESS')
          change({ status: 'UNKNOWN', callState: call ?? payment.callState });
        const timing = { now: this.clock.now(), baseMs: this.settings.RETRY_BASE_MS, deadline };
        return this.payments.schedule(tx, payment, backOff(payment.retryCount, trouble, timing));
      }
      case 'start-watching':
        // This raises the version, so that a lookup which began earlier cannot end the watch.
        return change({ dueAt: payment.dueAt ?? this.clock.after(this.settings.RETRY_BASE_MS) });
      case 'stop-watching':
        return this.payments.schedule(tx, payment, { dueAt: null });
      default:
        return unreachable(decision);
    }
  }

  private async admit(tx: Transaction, file: LockedFile, snapshot: Snapshot): Promise<void> {
    const { gateway, gatewayOrderId, paymentKey } = snapshot;
    const reserved = await this.reserve(tx, file, {
      gateway,
      gatewayOrderId,
      paymentKey,
      billingMethodId: cardOf(file.payments),
    });
    if (!('id' in reserved)) await this.turnAway(tx, file, snapshot, reserved);
  }

  private async turnAway(tx: Transaction, file: LockedFile, snapshot: Snapshot, failure: Failure): Promise<void> {
    const { order } = file;
    const { gateway, gatewayOrderId, paymentKey, amount, taxFreeAmount } = snapshot;
    const details = { orderNo: order.orderNo, gateway, gatewayOrderId, paymentKey, amount, taxFreeAmount };
    const payment = this.payments.open(tx, { ...details, billingMethodId: cardOf(file.payments), rejected: true });
    this.payments.change(tx, payment, failureFields(failure));
    this.orders.noteAttempt(tx, order);
    file.payments.push(payment);
    if (order.status === 'PENDING_PAYMENT') await this.letGo(tx, file, payment, failure, 'FAILED');
  }

  /** The only place where an order becomes `PAID`. Without a snapshot, the gateway has no share in it. */
  private async accept(
    tx: Transaction,
    file: LockedFile,
    payment: Locked<Payment>,
    snapshot: Snapshot | null,
  ): Promise<void> {
    const { order } = file;
    const approvedAt = this.recordCharge(tx, payment, snapshot);
    const frozen = payment.reviewReason !== null;
    if (usesStoredValue(order)) await this.storedValue.settle(tx, claimOf(order, payment.id), { frozen });
    this.orders.markPaid(tx, order, payment.method);

    if (traitsOf(order).hasEscrow) {
      const lines = order.items.map((line) => {
        const { lineNo, sellerId, feeBps } = line;
        return { lineNo, sellerId, feeBps, amount: worthOf(line) };
      });
      const scheduled = traitsOf(order).isUnattended;
      file.holds = this.escrow.hold(tx, order.orderNo, lines, { approvedAt, frozen: isUnderReview(file), scheduled });
    }
    if (frozen) {
      const { orderNo, buyerId, totalAmount: amount } = order;
      this.fraud.openReview(tx, { orderNo, buyerId, amount, reason: payment.reviewReason });
    }
    this.outbox.publish(tx, PaymentConfirmed, order, {
      ...describe(file, payment),
      approvedAt: approvedAt.toISOString(),
    });
  }

  /** Books a rejected payment's charge as owed, with the compensation that a job will send. */
  private compensate(tx: Transaction, file: LockedFile, payment: Locked<Payment>, snapshot: Snapshot): void {
    const chargedAt = this.recordCharge(tx, payment, snapshot).toISOString();
    const { id: paymentId, depositNo, amount, taxFreeAmount } = payment;
    this.orders.noteRejectedCharge(tx, file.order, payment.method);
    if (isInWon(payment))
      this.outbox.publish(tx, ChargeRejected, file.order, { paymentId, depositNo, amount, chargedAt });
    const amounts = { amount, pointAmount: 0, walletAmount: 0, gatewayAmount: amount, taxFreeAmount, items: [] };
    // The buyer may see the reason on the card statement, so it is in Korean.
    const reason = `주문에 반영할 수 없는 결제 (${payment.failureCode})`;
    file.refunds.push(
      this.refunds.open(tx, payment, { ...amounts, cause: 'COMPENSATION', reason, dueAt: this.clock.now() }),
    );
  }

  private awaitDeposit(
    tx: Transaction,
    { order }: LockedFile,
    payment: Locked<Payment>,
    virtualAccount: VirtualAccount,
  ): void {
    // A rejected account is closed at once. Any other is polled, in case the deposit's webhook never comes.
    const now = this.clock.now();
    const timing = { now, baseMs: this.settings.RETRY_BASE_MS, deadline: new Date(virtualAccount.dueAt) };
    const next = payment.rejected ? { retryCount: 0, dueAt: now } : backOff(0, null, timing);
    const waiting = { status: 'WAITING_FOR_DEPOSIT', method: 'VIRTUAL_ACCOUNT', virtualAccount } as const;
    this.payments.change(tx, payment, { ...waiting, ...DECIDED, ...next });
    if (payment.rejected) return;

    if (order.status !== 'WAITING_FOR_DEPOSIT') this.orders.awaitDeposit(tx, order);
    const tenders = tendersOf(order, remainingTenders(order));
    this.outbox.publish(tx, PaymentWaitingForDeposit, order, { paymentId: payment.id, ...tenders, virtualAccount });
  }

  /** The bank took the deposit back, and the account waits again. */
  private async reverseDeposit(tx: Transaction, file: LockedFile, payment: Locked<Payment>): Promise<void> {
    const { order } = file;
    await this.refundBook.withdraw(tx, file, payment);
    if (!payment.rejected) {
      // This comes first, so that what was released is back in escrow when the payment leaves the books.
      this.escrow.undo(tx, order, file.holds);
      file.holds = [];
      this.outbox.publish(tx, PaymentReversed, order, describe(file, payment));
      if (usesStoredValue(order)) await this.storedValue.unsettle(tx, claimOf(order, payment.id));
      this.orders.awaitDeposit(tx, order);
    }
    const waiting = {
      status: 'WAITING_FOR_DEPOSIT',
      approvedAt: null,
      retryCount: 0,
      dueAt: this.clock.now(),
    } as const;
    this.payments.change(tx, payment, { ...waiting, ...withTransactionKey(payment, null) });
  }

  /** Gives back what the attempt reserved, and tells the storefront. */
  private async letGo(
    tx: Transaction,
    { order }: LockedFile,
    { id }: Payment,
    failure: Failure,
    fate: OrderFate,
  ): Promise<void> {
    if (fate !== 'REOPEN' && fate !== 'REOPEN_UNDER_NEW_ID') this.orders.close(tx, order, fate);
    else if (traitsOf(order).isUnattended) this.orders.close(tx, order, 'FAILED');
    else this.orders.reopen(tx, order, { newGatewayOrderId: fate === 'REOPEN_UNDER_NEW_ID' });
    if (usesStoredValue(order)) await this.storedValue.release(tx, claimOf(order, id));
    this.outbox.publish(tx, PaymentFailed, order, {
      paymentId: id,
      ...tendersOf(order, remainingTenders(order)),
      ...failure,
    });
  }

  /** Issuers penalise a shop that goes on charging a card which they have declined for good. */
  private async flagIfHard(tx: Transaction, { gateway, billingMethodId }: Payment, { code }: Failure): Promise<void> {
    if (billingMethodId === null) return;
    if (this.gateways.find(gateway)?.billing?.faultOf(code) === 'HARD') await this.cards.flag(tx, billingMethodId);
  }

  private recordCharge(tx: Transaction, payment: Locked<Payment>, snapshot: Snapshot | null): Date {
    const approvedAt = snapshot?.approvedAt ?? this.clock.now();
    this.payments.change(tx, payment, {
      status: 'DONE',
      approvedAt,
      depositNo: payment.depositNo + 1,
      closeRequested: false,
      ...DECIDED,
      lastError: null,
      retryCount: 0,
      dueAt: snapshot?.method === 'VIRTUAL_ACCOUNT' ? this.clock.after(REVERSAL_CHECK_MS) : null,
      ...(snapshot && {
        paymentKey: payment.paymentKey ?? (snapshot.paymentKey || null),
        currency: clip(snapshot.currency, 10),
        amount: snapshot.amount,
        taxFreeAmount: snapshot.taxFreeAmount,
        method: snapshot.method,
        details: mergeDetails(payment.details, snapshot.details),
        transactionKey: snapshot.transactionKey,
        virtualAccount: snapshot.virtualAccount ?? payment.virtualAccount,
        hasCashReceipt: snapshot.hasCashReceipt,
        refundRules: snapshot.refundRules,
      }),
    });
    return approvedAt;
  }
}

function describe({ order }: LockedFile, { id, depositNo, gateway, paymentKey, method }: Payment) {
  const amounts = { ...tendersOf(order, remainingTenders(order)), ...borneFor(order) };
  return { paymentId: id, depositNo, ...amounts, gateway, paymentKey, method };
}

/** A key that is replaced is kept, because the gateway's list still shows that deposit. */
function withTransactionKey(payment: Locked<Payment>, transactionKey: string | null): Partial<Payment> {
  const former =
    payment.transactionKey === null || payment.transactionKey === transactionKey ? [] : [payment.transactionKey];
  return { transactionKey, reversedTransactionKeys: [...payment.reversedTransactionKeys, ...former] };
}

function failureFields({ code, message }: Failure): Pick<Payment, 'failureCode' | 'failureMessage'> {
  return { failureCode: clip(code, 100), failureMessage: clip(message, 500) };
}
