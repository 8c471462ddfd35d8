import { isDeepStrictEqual } from 'node:util';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import { phoneDigits } from '../../../platform/customer.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { conflict, invalid, Refusal } from '../../../platform/errors.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { makeCall, type Failure, type OutsideCall } from '../../../platform/outside-call.js';
import { Settings } from '../../../platform/settings.js';
import {
  applyRefund,
  Customers,
  hasRestToCancel,
  planRefund,
  traitsOf,
  type RefundPlan,
  type RefundScope,
} from '../../order/index.js';
import { Gateways, isDisputed, Payments, Refunds } from '../../payment/index.js';
import type { CancelRequest, GatewayCancel, Payment, Refund, RefundAccount } from '../../payment/index.js';
import { StoredValue } from '../../point/index.js';
import { gatewayLeaseMs } from '../lease.js';
import { livePayment, OrderFiles, paymentIn, refundIn, refundInFlight } from '../order-file.js';
import type { LockedFile, OrderFile } from '../order-file.js';
import { claimOf } from '../tenders.js';
import { RefundBook } from './book-refund.js';
import {
  decideCancelReply,
  decideDoubt,
  decideEnding,
  decideRefund,
  newRequest,
  type RefundDecision,
} from './decide-refund.js';
import { goesBackByTransfer, isForbiddenPart, isOnPhoneBill, ON_PHONE_BILL, onlyInFull } from './method-rules.js';
import { previewOf, type RefundPreview } from './preview.js';

export interface RefundOrder extends RefundScope {
  cause: 'CUSTOMER' | 'OPERATOR' | 'FRAUD';
  reason: string;
  refundAccount?: RefundAccount | null | undefined;
}

/**
 * The operators' word on a pending refund. With an `outcome` it ends as they say. Without one it must be in doubt:
 * `transactionKey` then names its cancel, or with null, has it sent anew.
 */
export interface WordOnRefund {
  refundId: string;
  transactionKey: string | null;
  outcome?: 'MADE' | 'NOT_MADE' | undefined;
}

export function refundInProgress(): Refusal {
  return new Refusal('busy', 'REFUND_IN_PROGRESS', 'The gateway has yet to answer a refund of this order.');
}

export function orderDisputed(): Refusal {
  return conflict('ORDER_DISPUTED', 'The payment is disputed. Close the dispute first.');
}

function topUpSpent(unspent: number): Refusal {
  return conflict('REFUND_EXCEEDS_BALANCE', `Only ${unspent} won of this top-up is unspent and can be refunded.`);
}

export function refundRefused({ id, failureCode, lastError }: Refund): Refusal {
  const message = `The gateway refused the refund, and nothing was returned. ${lastError}`;
  return new Refusal('conflict', 'REFUND_REFUSED', message, { refundId: id, declineCode: failureCode });
}

function wordOnDoubt(file: OrderFile, { refundId, transactionKey, outcome }: WordOnRefund): RefundDecision {
  const refund = refundIn(file, refundId);
  const decision = outcome ? decideEnding(file, refund, outcome) : decideDoubt(file, refund, transactionKey);
  if (!decision) throw conflict('REFUND_NOT_IN_DOUBT', 'The refund is not in doubt, or the gateway shows otherwise.');
  return decision;
}

/**
 * Refunds an order with at most one cancel at the gateway: `begin` in the caller's transaction, then `finish` after its
 * commit. A job finishes each refund whose reply was lost, and sends the compensations.
 */
@Injectable()
export class RefundFlow implements OnModuleInit {
  constructor(
    private readonly payments: Payments,
    private readonly refunds: Refunds,
    private readonly gateways: Gateways,
    private readonly customers: Customers,
    private readonly storedValue: StoredValue,
    private readonly files: OrderFiles,
    private readonly book: RefundBook,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  /** Writes the intent. A refund in which the gateway has no share is done at once. */
  async begin(tx: Transaction, file: LockedFile, request: RefundOrder): Promise<Refund> {
    const { payment, plan } = this.plan(file, request);
    const refundAccount = this.accountFor(payment, plan, request.refundAccount);
    const viaGateway = plan.gatewayAmount > 0;
    if (viaGateway) this.gateways.get(payment.gateway);
    // One that the gateway is bound to refuse is not sent. `finish` looks the payment up, and then fails it for a queue.
    const tooLate = !refundAccount && isOnPhoneBill(payment, this.clock.now());
    const sent = viaGateway && !tooLate && !isForbiddenPart(payment, payment.refundRules, plan.gatewayAmount);
    // If this process dies, the job takes over once the gateway's answer is overdue.
    const dueAt = this.clock.after(this.settings.GATEWAY_TIMEOUT_MS);
    const { cause, reason } = request;
    const refund = this.refunds.open(tx, paymentIn(file, payment.id), {
      ...plan,
      cause,
      reason,
      refundAccount,
      sent,
      dueAt,
    });
    file.refunds.push(refund);

    if (traitsOf(file.order).fillsWallet) await this.reserveTopUp(tx, file, refund);
    if (!viaGateway) await this.book.write(tx, file, { do: 'complete', refundId: refund.id, cancel: null });
    return refund;
  }

  /** Sends what `begin` has committed, and returns the refund as it then stands. Call it once for each `begin`. */
  async finish(refund: Refund): Promise<Refund> {
    if (refund.status !== 'PENDING') return refund;
    await makeCall(
      this.cancel(await this.files.read(refund.orderNo), refund),
      refund.callState.sends > 0 ? refund : undefined,
    );
    return refundIn(await this.files.read(refund.orderNo), refund.id);
  }

  private cancel(seen: OrderFile, { id, paymentId }: Refund): OutsideCall<Refund, GatewayCancel> {
    const [order, payment] = [seen.order, paymentIn(seen, paymentId)];
    const gateway = this.gateways.of(payment);
    return {
      // Ask the gateway. No transaction is open, and a timeout comes back as the outcome `unknown`.
      send: async (sent) =>
        gateway.cancel(await this.withPhone(order.orderNo, this.refunds.cancelRequest(payment, sent))),

      // Commit what follows from its reply.
      record: (sent, outcome) =>
        this.files.change(order, async (tx, file) => {
          const decide = () => decideCancelReply(file, refundIn(file, id), sent.callState.keyNo, outcome);
          return (await this.book.follow(tx, file, decide)).do === 'look-up';
        }),

      // If the reply was lost, or settles nothing, ask the gateway which cancels it has made.
      lookUp: async () => {
        const before = refundIn(await this.files.read(order.orderNo), id);
        if (before.status !== 'PENDING') return null;
        const timing = { now: this.clock.now(), windowMs: this.settings.GATEWAY_TIMEOUT_MS + gateway.approvalWindowMs };
        const ask = () => gateway.lookUp(payment);
        const done = await this.files.changeAfter(order, ask, async (tx, file, looked) => {
          const refund = refundIn(file, id);
          // Somebody else has sent it meanwhile, and will see it through. This lookup may be older than that send.
          if (!isDeepStrictEqual(refund.callState, before.callState)) return null;
          // The bank may have taken a deposit back, which is for the payment's own watch to book.
          if (looked.kind === 'done' && looked.value?.state !== 'CHARGED') {
            this.payments.schedule(tx, paymentIn(file, paymentId), { dueAt: timing.now });
          }
          const decision = await this.book.follow(tx, file, () => decideRefund(file, refund, looked, timing));
          return decision.do === 'send' ? refund : null;
        });
        return done?.result ?? null;
      },
    };
  }

  /** The holder of a refund account is nearly always the buyer, so the order's phone serves where none was given. */
  private async withPhone(orderNo: string, request: CancelRequest): Promise<CancelRequest> {
    if (!request.refundAccount || request.refundAccount.phone) return request;
    const phone = (await this.customers.ofOrders([orderNo])).get(orderNo)?.phone;
    return { ...request, refundAccount: { ...request.refundAccount, phone: phone && phoneDigits(phone) } };
  }

  onModuleInit(): void {
    this.jobs.queue({
      name: 'send-cancels',
      ...this.refunds.due,
      concurrency: 10,
      leaseMs: gatewayLeaseMs(this.settings),
      handle: (refund) => this.recover(refund),
    });
  }

  /** For a refund or a compensation that may have been sent before. */
  async recover(refund: Refund): Promise<void> {
    await makeCall(this.cancel(await this.files.read(refund.orderNo), refund));
  }

  /** Gives a compensation its tries back, and makes the first now. */
  async retryCompensation(seen: Refund, account: RefundAccount | null): Promise<void> {
    await this.files.change((await this.files.read(seen.orderNo)).order, (tx, file) =>
      this.renewCompensation(tx, file, seen.id, account, this.clock.after(this.settings.GATEWAY_TIMEOUT_MS)),
    );
    await this.recover(seen);
  }

  /** Gives a compensation its tries back. The job makes the first at `dueAt`, unless the caller has by then. */
  renewCompensation(tx: Transaction, file: LockedFile, id: string, account: RefundAccount | null, dueAt: Date): void {
    const refund = refundIn(file, id);
    if (refund.status === 'DONE') return;
    // A compensation takes the whole balance, so no second request can return anything twice.
    const request = (account || refund.callState.refusal) && newRequest(paymentIn(file, refund.paymentId), refund);
    const sealed = account && { sealedRefundAccount: this.refunds.seal(account) };
    this.refunds.change(tx, refund, { ...request, ...sealed, status: 'PENDING', retryCount: 0, dueAt });
  }

  async settleDoubt(tx: Transaction, file: LockedFile, word: WordOnRefund): Promise<void> {
    const decision = wordOnDoubt(file, word);
    const { paymentId, doubt } = refundIn(file, word.refundId);
    await this.book.write(tx, file, decision);
    // A refund that has ended makes no more lookups. The payment's watch books the other lookalikes, which were
    // somebody else's, and checks the operators' word as soon as the gateway answers.
    if (word.outcome || (decision.do === 'complete' && doubt && doubt.cancels.length > 1)) {
      this.payments.change(tx, paymentIn(file, paymentId), { dueAt: this.clock.now() });
    }
  }

  /** What the gateway has returned, or is to return, by that word. Refuses whatever `settleDoubt` would. */
  amountInDoubt(file: OrderFile, word: WordOnRefund): number {
    const decision = wordOnDoubt(file, word);
    return (
      ('plan' in decision ? decision.plan : undefined)?.gatewayAmount ?? refundIn(file, word.refundId).gatewayAmount
    );
  }

  /** What the refund would return. Refuses whatever `begin` would refuse for the state of the order. */
  plan(file: OrderFile, request: RefundScope & Pick<RefundOrder, 'cause'>): { payment: Payment; plan: RefundPlan } {
    const { order } = file;
    const payment = livePayment(file);
    // Units can still come back to an order whose money is all back.
    const cancels = request.cause === 'CUSTOMER' && !request.items && request.amount === undefined;
    const returns = cancels || (request.items?.every(({ quantity }) => quantity > 0) ?? false);
    const refundable = order.status === 'PAID' || (returns && hasRestToCancel(order));
    if (!refundable || !payment) throw conflict('ORDER_NOT_REFUNDABLE', `The order is ${order.status}.`);
    // The card's issuer may take the money as well, and the buyer would then have it twice.
    if (isDisputed(payment)) throw orderDisputed();
    if (request.bearer === 'PLATFORM' && traitsOf(order).fillsWallet) {
      throw invalid('bearer', 'cannot be PLATFORM for a top-up, which has no seller');
    }
    // No seller may keep any of a fraudulent payment, and a top-up has no seller.
    const plan = planRefund(order, {
      ...request,
      includeKept: request.cause === 'FRAUD' || traitsOf(order).fillsWallet,
    });
    if (refundInFlight(file)) throw refundInProgress();
    return { payment, plan };
  }

  /** The account that the gateway's share goes to, if it goes back by bank transfer. A deposit must have one. */
  accountFor(payment: Payment, plan: RefundPlan, given: RefundOrder['refundAccount']): RefundAccount | undefined {
    if (plan.gatewayAmount === 0 || !goesBackByTransfer(payment, this.clock.now())) return undefined;
    if (!given && payment.method === 'VIRTUAL_ACCOUNT') {
      throw invalid('refundAccount', "is required: a virtual account's deposit goes back by bank transfer");
    }
    return given ?? undefined;
  }

  /** The split that the refund would have at this moment. Given a buyer, another buyer's order is not found. */
  async preview(orderNo: string, request: Omit<RefundOrder, 'reason'>, buyerId?: string): Promise<RefundPreview> {
    const file = await this.files.read(orderNo, buyerId);
    const { payment, plan } = this.plan(file, request);
    const failure = plan.gatewayAmount > 0 && (await this.foreseeFailure(payment, plan, request));
    if (failure) {
      const message = `The gateway would refuse this refund. ${failure.message}`;
      throw new Refusal('conflict', 'REFUND_REFUSED', message, { declineCode: failure.code });
    }
    if (traitsOf(file.order).fillsWallet) {
      const unspent = await this.files.change(file.order, (tx) => this.unspent(tx, file));
      if (plan.amount > unspent) throw topUpSpent(unspent);
    }
    return previewOf(plan, applyRefund(file.order, plan));
  }

  private async foreseeFailure(
    payment: Payment,
    { gatewayAmount }: RefundPlan,
    { cause, refundAccount }: Omit<RefundOrder, 'reason'>,
  ): Promise<Failure | null> {
    if (isForbiddenPart(payment, payment.refundRules, gatewayAmount)) {
      // No webhook tells when a payment becomes partly cancelable, so what is stored may be out of date.
      const looked = await this.gateways.of(payment).lookUp(payment);
      const rules = looked.kind === 'done' ? looked.value?.refundRules : payment.refundRules;
      if (isForbiddenPart(payment, rules, gatewayAmount)) return onlyInFull(rules);
    }
    // Operators give the account only with the request itself, so their preview cannot tell.
    return cause === 'CUSTOMER' && !refundAccount && isOnPhoneBill(payment, this.clock.now()) ? ON_PHONE_BILL : null;
  }

  /** What a top-up could still be refunded. */
  unspent(tx: Transaction, file: OrderFile): Promise<number> {
    const paymentId = livePayment(file)?.id ?? '';
    return this.storedValue.unspentTopUp(tx, { buyerId: file.order.buyerId, paymentId });
  }

  /** Without this, the buyer could spend the top-up while the gateway is returning it. */
  async reserveTopUp(tx: Transaction, file: OrderFile, { id, paymentId, amount }: Refund): Promise<void> {
    if (await this.storedValue.reserveTopUpRefund(tx, { ...claimOf(file.order, id), paymentId, amount })) return;
    throw topUpSpent(await this.unspent(tx, file));
  }
}
