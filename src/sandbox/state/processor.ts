import type { Clock } from '../../platform/clock.js';
import { DEFAULT_SWITCHES, type GatewayName, type Switches } from '../control/inputs.js';
import type { Book } from './book.js';
import type { Credentials } from './identity.js';
import { receiptBalance, wentThrough } from './records.js';
import type { Cancel, Card, CashReceipt, Payment, Transaction } from './records.js';
import { isCash } from './terms.js';

export const USUAL_DECLINE: string = 'REJECT_CARD_PAYMENT';
export const NO_CANCELS: readonly Cancel[] = [];

const HOUR_MS = 3_600_000;
const TOSS_CONFIRM_WINDOW_MS = 10 * 60_000;
/** The tax office's number for a buyer who gives none. */
const ANONYMOUS_BUYER = '0100001234';

export interface Change {
  kind:
    | 'opened'
    | 'issued'
    | 'charged'
    | 'failed'
    | 'expired'
    | 'closed'
    | 'reversed'
    | 'cancel'
    | 'disputed'
    | 'disputeResolved';
  payment: Payment;
  cancel?: Cancel;
}

type NewPayment = Pick<Payment, 'gateway' | 'orderId' | 'amount' | 'terms'>;
type NewCancel = Omit<Cancel, 'transactionId' | 'requestedAt'>;

/** What happens to money, alike for both gateways. Whether a step is allowed is each protocol's own business. */
export class Processor {
  switches: Switches = DEFAULT_SWITCHES;

  constructor(
    readonly book: Book,
    readonly credentials: Credentials,
    private readonly clock: Clock,
    private readonly onChange: (change: Change) => void,
    private readonly onCardDeleted?: (card: Card) => void,
  ) {}

  now(): number {
    return this.clock.now().getTime();
  }

  find(gateway: GatewayName, key: string): Payment | undefined {
    const payment = this.book.payments.find(key);
    return payment?.gateway === gateway ? this.expireIfDue(payment) : undefined;
  }

  attempts(gateway: GatewayName, orderId: string): Payment[] {
    return this.book.attempts(gateway, orderId).map((payment) => this.expireIfDue(payment));
  }

  /** The attempt that speaks for the order: one that went through, or else the latest. */
  current(gateway: GatewayName, orderId: string): Payment | undefined {
    const attempts = this.attempts(gateway, orderId);
    return attempts.findLast(wentThrough) ?? attempts.at(-1);
  }

  open({ gateway, orderId, amount, terms }: NewPayment): Payment {
    const now = this.now();
    const payment: Payment = {
      id: this.book.payments.nextId,
      gateway,
      orderId,
      amount,
      terms,
      previousId: this.book.latestAttemptId(gateway, orderId),
      state: 'AUTHENTICATED',
      requestedAt: now,
      changedAt: now,
      chargeId: null,
      lastTransactionId: null,
      cancels: NO_CANCELS,
    };
    return this.commit({ kind: 'opened', payment });
  }

  /** Takes the money, or issues the virtual account that will. */
  approve(payment: Payment): Payment {
    if (payment.terms.method !== 'VIRTUAL_ACCOUNT') return this.charge(payment);
    const issuedAt = this.now();
    const dueAt = issuedAt + Math.round(payment.terms.validHours * HOUR_MS);
    const account = { number: `X${9_000_000_000_000 + payment.id}`, issuedAt, dueAt };
    return this.commit(
      { kind: 'issued', payment: { ...payment, state: 'WAITING_FOR_DEPOSIT', account } },
      this.transaction(payment, 'ISSUE'),
    );
  }

  charge(payment: Payment): Payment {
    const { gateway, orderId, amount, terms } = payment;
    if (terms.cashReceipt && isCash(terms.method)) {
      const { orderName, taxFreeAmount } = terms;
      const buyer = { type: 'PERSONAL', identityNumber: ANONYMOUS_BUYER } as const;
      this.issueReceipt({ gateway, orderId, orderName, amount, taxFreeAmount, ...buyer, byGateway: true });
    }
    const charge = this.transaction(payment, 'CHARGE');
    return this.commit({ kind: 'charged', payment: { ...payment, state: 'PAID', chargeId: charge.id } }, charge);
  }

  fail(payment: Payment, failureCode: string): Payment {
    return this.commit({ kind: 'failed', payment: { ...payment, state: 'FAILED', failureCode } });
  }

  reverseDeposit(payment: Payment): Payment {
    this.reduceOwnReceipt(payment, payment.amount);
    return this.commit(
      { kind: 'reversed', payment: { ...payment, state: 'WAITING_FOR_DEPOSIT', chargeId: null } },
      this.transaction(payment, 'REVERSAL'),
    );
  }

  closeAccount(payment: Payment, reason: string): Payment {
    const close = this.transaction(payment, 'CLOSE');
    const withdrawal: Cancel = {
      transactionId: close.id,
      state: 'DONE',
      amount: payment.amount,
      taxFreeAmount: payment.terms.taxFreeAmount,
      reason,
      refundAccount: null,
      trigger: 'API',
      requestedAt: this.now(),
    };
    return this.commit({ kind: 'closed', payment: { ...payment, state: 'CLOSED', cancels: [withdrawal] } }, close);
  }

  cancel(payment: Payment, request: NewCancel): Payment {
    const reason = this.switches.echoCancelReasons ? request.reason : '';
    // A cancel that is made to come out short may be less than the tax-free amount that was asked for.
    const taxFreeAmount = Math.min(request.taxFreeAmount, request.amount);
    const cancel = {
      ...request,
      reason,
      taxFreeAmount,
      transactionId: this.book.transactions.nextId,
      requestedAt: this.now(),
    };
    return this.recordCancel({ ...payment, cancels: [...payment.cancels, cancel] }, cancel);
  }

  finishCancel(payment: Payment, pending: Cancel, state: 'DONE' | 'FAILED'): Payment {
    const cancel = { ...pending, state };
    const cancels = payment.cancels.map((each) => (each === pending ? cancel : each));
    return this.recordCancel({ ...payment, cancels }, cancel);
  }

  openDispute(payment: Payment, reason: string): Payment {
    const disputes = [...(payment.disputes ?? []), { reason, openedAt: this.now() }];
    return this.commit({ kind: 'disputed', payment: { ...payment, disputes } });
  }

  resolveDisputes(payment: Payment): Payment {
    const disputes = (payment.disputes ?? []).map((dispute) => ({ resolvedAt: this.now(), ...dispute }));
    return this.commit({ kind: 'disputeResolved', payment: { ...payment, disputes } });
  }

  /** No webhook tells of this. */
  setTransfer(before: Payment, transfer: NonNullable<Payment['transfer']>): Payment {
    const payment = { ...before, transfer };
    this.book.write({ payment });
    return payment;
  }

  deleteCard(issued: Card): void {
    const card: Card = { ...issued, state: 'DELETED', deletedAt: this.now() };
    this.book.write({ card });
    this.onCardDeleted?.(card);
  }

  mayIssueReceipt(gateway: GatewayName, orderId: string): boolean {
    const earlier = this.book.receiptsOf(gateway, orderId);
    return earlier.every(
      (receipt) => this.switches.reissueCashReceipts && (receipt.rejected || receiptBalance(receipt) === 0),
    );
  }

  issueReceipt(request: Omit<CashReceipt, 'id' | 'issuedAt' | 'cancels'>): CashReceipt {
    const receipt = { ...request, id: this.book.receipts.nextId, issuedAt: this.now(), cancels: [] };
    this.book.write({ receipt });
    return receipt;
  }

  cancelReceipt(standing: CashReceipt, amount: number): CashReceipt {
    const receipt = { ...standing, cancels: [...standing.cancels, { amount, at: this.now() }] };
    this.book.write({ receipt });
    return receipt;
  }

  /** The receipt that the gateway issued with the payment. */
  ownReceipt({ gateway, orderId }: Payment): CashReceipt | undefined {
    return this.book.receiptsOf(gateway, orderId).findLast(({ byGateway }) => byGateway);
  }

  private reduceOwnReceipt(payment: Payment, amount: number): void {
    const receipt = this.ownReceipt(payment);
    if (receipt && receiptBalance(receipt) > 0) this.cancelReceipt(receipt, Math.min(amount, receiptBalance(receipt)));
  }

  private recordCancel(payment: Payment, cancel: Cancel): Payment {
    const { transactionId: id, amount, state } = cancel;
    // KSNET leaves the receipt of a virtual account for the shop to cancel.
    const leavesReceipt = payment.terms.provider === 'ksnet' && payment.account !== undefined;
    if (state === 'DONE' && !leavesReceipt) this.reduceOwnReceipt(payment, amount);
    const at = state === 'DONE' ? this.now() : null;
    return this.commit({ kind: 'cancel', payment, cancel }, { id, paymentId: payment.id, kind: 'CANCEL', amount, at });
  }

  /** An injected clock fires no timers, so a payment expires when it is next looked at. */
  private expireIfDue(payment: Payment): Payment {
    if (payment.state !== 'AUTHENTICATED') return payment;
    const windowMs = payment.gateway === 'toss' ? TOSS_CONFIRM_WINDOW_MS : this.switches.portoneConfirmWindowMs;
    if (this.now() <= payment.requestedAt + windowMs) return payment;
    return this.commit({ kind: 'expired', payment: { ...payment, state: 'EXPIRED' } });
  }

  private transaction({ id: paymentId, amount }: Payment, kind: Transaction['kind']): Transaction {
    return { id: this.book.transactions.nextId, paymentId, kind, amount, at: this.now() };
  }

  private commit(change: Change, transaction?: Transaction): Payment {
    const lastTransactionId = transaction?.id ?? change.payment.lastTransactionId;
    const payment = { ...change.payment, changedAt: this.now(), lastTransactionId };
    this.book.write({ payment, transaction });
    this.onChange({ ...change, payment });
    return payment;
  }
}
