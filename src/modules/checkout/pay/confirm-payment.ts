import type { OnModuleInit } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Database } from '../../../platform/database/database.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { conflict, invalid, Refusal } from '../../../platform/errors.js';
import { Answer, Idempotency, type KeyClaim, type RequestKey } from '../../../platform/idempotency.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import {
  makeCall,
  markSent,
  unsentCall,
  type Failure,
  type Outcome,
  type OutsideCall,
} from '../../../platform/outside-call.js';
import { Settings } from '../../../platform/settings.js';
import { gatewayOrderIdOf, isClosed, orderNameOf, Orders, traitsOf, type Order } from '../../order/index.js';
import {
  BillingMethods,
  CARD_UNUSABLE,
  Gateways,
  isUndecided,
  Payments,
  type BillingCharge,
  type BillingCredentials,
  type Gateway,
  type Payment,
  type Snapshot,
} from '../../payment/index.js';
import { gatewayLeaseMs } from '../lease.js';
import { livePayment, OrderFiles, paymentIn } from '../order-file.js';
import type { FileWork, LockedFile, OrderFile } from '../order-file.js';
import { OrderViews, type OrderView } from '../order-view.js';
import { PaymentBook } from './book-payment.js';
import { decideConfirm, decideRecovery, decideReply } from './decide-payment.js';
import { Hints } from './hints.js';
import { PaymentSync } from './sync-payment.js';

export interface Confirmation {
  buyerId: string;
  orderNo: string;
  amount: number;
  /** What the browser brought back from the gateway's window for us to approve, if anything. */
  token?: string | undefined;
}

export class ConfirmPayment extends Command<Answer<OrderView>> {
  constructor(
    readonly key: RequestKey,
    readonly confirmation: Confirmation,
  ) {
    super();
  }
}

type Result = Answer<OrderView> | Refusal;

/** Our own reasons not to take a payment. Any other is a decline. */
const CONFLICTS = new Set([
  'AMOUNT_MISMATCH',
  'OUT_OF_STOCK',
  'INSUFFICIENT_POINTS',
  'INSUFFICIENT_WALLET',
  'WALLET_CAP_EXCEEDED',
  'ORDER_NOT_PAYABLE',
]);

/** Pays an order, once, with or without an idempotency key. A job finishes each payment whose reply was lost. */
@CommandHandler(ConfirmPayment)
export class PaymentFlow implements ICommandHandler<ConfirmPayment>, OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly idempotency: Idempotency,
    private readonly orders: Orders,
    private readonly payments: Payments,
    private readonly gateways: Gateways,
    private readonly cards: BillingMethods,
    private readonly files: OrderFiles,
    private readonly views: OrderViews,
    private readonly book: PaymentBook,
    private readonly sync: PaymentSync,
    private readonly hints: Hints,
    private readonly jobs: Jobs,
    private readonly settings: Settings,
  ) {}

  execute({ key, confirmation }: ConfirmPayment): Promise<Answer<OrderView>> {
    return this.idempotency.run(key, {
      start: (claim) => this.confirm(confirmation, claim),
      resume: async (paymentId) => orThrow(this.resultOf(await this.files.read(confirmation.orderNo), paymentId)),
    });
  }

  async confirm(confirmation: Confirmation, claim?: KeyClaim): Promise<Answer<OrderView>> {
    // Commit the intent first, so that a crash from here on leaves something to recover.
    let seen: Order | undefined;
    const begun = await this.files
      .changeInGroup('intent', confirmation, (tx, file) => {
        seen = file.order;
        return this.begin(tx, file, confirmation, claim);
      })
      .catch((error: unknown) => this.mindUnaskedCharge(confirmation, seen, error));
    if (begun instanceof Answer) return begun;

    const { order, attempt } = begun;
    let result: Result | undefined;
    const approval = this.approval(order, attempt, (tx, file) => {
      const decided = this.resultOf(file, attempt.id);
      claim?.answer(tx, decided);
      tx.afterCommit(() => (result = decided));
    });
    await makeCall(approval, attempt);
    return orThrow(result ?? this.resultOf(await this.files.read(order.orderNo), attempt.id));
  }

  /** For an attempt that the caller has committed as sent. */
  send(order: Order, attempt: Payment): Promise<void> {
    return makeCall(this.approval(order, attempt), attempt);
  }

  /** `onReply` runs in the transaction that books the reply, unless somebody else was first or a lookup follows. */
  private approval(order: Order, attempt: Payment, onReply?: FileWork<void>): OutsideCall<Payment, Snapshot> {
    const gateway = this.gateways.of(attempt);
    const { id, gatewayOrderId, amount, taxFreeAmount, token, billingMethodId } = attempt;
    return {
      // Ask the gateway. No transaction is open, and a timeout comes back as the outcome `unknown`.
      send: async () => {
        const request = { idempotencyKey: id, gatewayOrderId, amount, taxFreeAmount };
        const outcome = await (billingMethodId === null
          ? gateway.approve({ ...request, token })
          : this.chargeCard(billingMethodId, { ...request, orderName: orderNameOf(order) }));
        if (outcome.kind !== 'refused' || !outcome.orderIdSpent) return outcome;
        // The id may be spent because it was paid. A new one would then let the buyer pay twice.
        return (await this.sync.syncOrder(order, gateway, gatewayOrderId)) ?? outcome;
      },

      // Commit what follows from its reply.
      record: (_, outcome) => {
        const work: FileWork<boolean> = async (tx, file) => {
          const [payment, timing] = [paymentIn(file, id), this.sync.timing()];
          const decision = await this.book.follow(tx, file, () => decideReply(file, payment, outcome, timing));
          if ('snapshot' in decision && decision.snapshot) await this.sync.bookCancels(tx, file, decision.snapshot);
          if (decision.do !== 'look-up' && decision.do !== 'nothing') await onReply?.(tx, file);
          return decision.do === 'look-up';
        };
        if (outcome.kind === 'refused') return this.files.changeInGroup('decline', order, work);
        const charged = outcome.kind === 'done' && outcome.value.state === 'CHARGED';
        return charged ? this.files.changeInGroup('charge', order, work) : this.files.change(order, work);
      },

      // If the reply was lost, or settles nothing, ask the gateway what it holds.
      lookUp: async () => {
        const { decision } = await this.sync.sync(order, gateway, attempt, (file, looked, timing) =>
          decideRecovery(file.order, paymentIn(file, id), looked, timing),
        );
        return decision.do === 'resend' ? attempt : null;
      },
    };
  }

  private async chargeCard(
    id: string,
    request: Omit<BillingCharge, keyof BillingCredentials>,
  ): Promise<Outcome<Snapshot>> {
    const card = await this.cards.find(this.db, id);
    const credentials = card && this.cards.credentialsOf(card);
    if (!credentials) return { kind: 'refused', code: CARD_UNUSABLE, message: 'The card was removed.' };
    return this.gateways.billingOf(card.gateway).charge({ ...request, ...credentials });
  }

  onModuleInit(): void {
    this.jobs.queue({
      name: 'recover-payments',
      ...this.payments.dueUndecided,
      concurrency: 20,
      leaseMs: gatewayLeaseMs(this.settings),
      handle: (payment) => this.recover(payment),
    });
  }

  /** For an attempt whose reply is overdue. `seen` may be an old copy. */
  async recover(seen: Payment): Promise<void> {
    await makeCall(this.approval(await this.orders.get(this.db, seen.orderNo), seen));
  }

  /** Returns the attempt to send to the gateway, or the answer if there is nothing to send. */
  private async begin(
    tx: Transaction,
    file: LockedFile,
    confirmation: Confirmation,
    claim?: KeyClaim,
  ): Promise<{ order: Order; attempt: Payment } | Answer<OrderView>> {
    const { order } = file;
    const { gateway, token } = this.check(order, confirmation);
    const gatewayOrderId = gatewayOrderIdOf(order);
    const paymentKey = gateway?.paymentKeyFor(gatewayOrderId, token) ?? null;
    const answer = (paymentId: string): Answer<OrderView> => {
      const result = orThrow(this.resultOf(file, paymentId));
      if (result.status === 202) claim?.bind(tx, paymentId);
      return claim?.answer(tx, result) ?? result;
    };

    const { now } = this.sync.timing();
    const decision = decideConfirm(file, { paymentKey, token }, now);
    if (decision.do === 'refuse') throw refusalFor(decision.failure);
    if (decision.do === 'answer') return answer(decision.paymentId);

    const callState = gateway && markSent(unsentCall(), now);
    const details = { gateway: gateway?.name ?? null, gatewayOrderId, paymentKey, token, callState };
    const attempt = await this.book.reserve(tx, file, details);
    if (!('id' in attempt)) throw refusalFor(attempt);
    if (gateway) {
      claim?.bind(tx, attempt.id);
      return { order, attempt };
    }
    await this.book.follow(tx, file, () => ({ do: 'accept', paymentId: attempt.id, snapshot: null }));
    return answer(attempt.id);
  }

  private check(order: Order, { amount, token }: Confirmation): { gateway: Gateway | null; token: string | null } {
    if (traitsOf(order).isUnattended)
      throw conflict('ORDER_NOT_PAYABLE', "A subscription's order is paid from its card.");
    if (amount !== order.gatewayAmount) {
      throw conflict('AMOUNT_MISMATCH', `The order's gatewayAmount is ${order.gatewayAmount}, not ${amount}.`);
    }
    if (amount === 0) return { gateway: null, token: null };
    const gateway = this.gateways.get(order.gateway);
    // Such a gateway files a payment under our own order id. A storefront that sends that back has no token to give.
    if (gateway.chargesUnasked) return { gateway, token: token && !token.startsWith(order.orderNo) ? token : null };
    if (!token) throw invalid('paymentKey', `is required for ${gateway.name}`);
    return { gateway, token };
  }

  /**
   * Some gateways charge before we are asked. If we then refuse, that money must still be accepted or returned.
   * `seen` is the order as the refused transaction left it, so only what never changes is read from it.
   */
  private async mindUnaskedCharge(
    { orderNo, amount }: Confirmation,
    seen: Order | undefined,
    error: unknown,
  ): Promise<Answer<OrderView>> {
    if (!(error instanceof Refusal) || !error.final || !seen) throw error;
    const gateway = this.gateways.find(seen.gateway);
    if (!gateway?.chargesUnasked || amount === 0 || amount !== seen.gatewayAmount) throw error;

    const ref = { gatewayOrderId: gatewayOrderIdOf(await this.orders.get(this.db, orderNo)), paymentKey: null };
    const followed = (await this.hints.receive(gateway, ref, 'CONFIRM')) === 'handled';
    const file = await this.files.read(orderNo);
    const { status } = file.order;
    if (status === 'PAID' || status === 'WAITING_FOR_DEPOSIT') return new Answer(200, this.views.of(file));
    if (followed || isClosed(status)) throw error;
    // A later lookup may find the charge, and the stock back, so the refusal must not be stored as the answer.
    throw new Refusal('busy', 'PAYMENT_IN_PROGRESS', 'The gateway has yet to say whether it has charged the buyer.');
  }

  private resultOf(file: OrderFile, attemptId: string): Result {
    const attempt = paymentIn(file, attemptId);
    if (isUndecided(attempt)) return new Answer(202, this.views.of(file));
    // An attempt that we gave up on, and that was charged after all, lives on as a later payment under its key.
    const payment = file.payments.findLast(({ paymentKey }) => paymentKey === attempt.paymentKey) ?? attempt;
    if (payment === livePayment(file) && !isUndecided(payment)) return new Answer(200, this.views.of(file));
    const failed = payment.rejected ? payment : attempt;
    return refusalFor({ code: failed.failureCode ?? 'UNKNOWN', message: failed.failureMessage ?? '' });
  }
}

function refusalFor({ code, message }: Failure): Refusal {
  if (code === 'PAYMENT_IN_PROGRESS') return new Refusal('busy', code, message);
  if (CONFLICTS.has(code)) return conflict(code, message);
  return new Refusal('declined', 'PAYMENT_DECLINED', message, { declineCode: code });
}

function orThrow(result: Result): Answer<OrderView> {
  if (result instanceof Refusal) throw result;
  return result;
}
