import { Injectable } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { conflict, invalid, Refusal } from '../../../platform/errors.js';
import { Answer, type KeyClaim } from '../../../platform/idempotency.js';
import { gatewayOrderIdOf, isClosed, Orders, type Order } from '../../order/index.js';
import { Gateways, isUndecided, type Gateway, type Payment } from '../../payment/index.js';
import { livePayment, OrderFiles, paymentIn, type OrderFile } from '../order-file.js';
import { OrderViews, type OrderView } from '../order-view.js';
import { Hints } from '../webhooks/hints.js';
import { Approver } from './approver.js';
import { Attempts, type Failure } from './attempts.js';
import { Charges } from './charges.js';
import { PaymentSteps } from './payment-steps.js';

export interface Confirmation {
  buyerId: string;
  orderNo: string;
  amount: number;
  /** What the browser brought back: Toss's `paymentKey`, or PortOne's `paymentToken` under manual confirm. */
  token?: string | undefined;
}

type Result = Answer<OrderView> | Refusal;

/** Our own reasons. Any other failure is a decline. */
const CONFLICTS = new Set([
  'AMOUNT_MISMATCH',
  'OUT_OF_STOCK',
  'INSUFFICIENT_POINTS',
  'INSUFFICIENT_WALLET',
  'WALLET_CAP_EXCEEDED',
  'ORDER_NOT_PAYABLE',
]);

/** The buyer's confirm. With or without an idempotency key, it charges an order once. */
@Injectable()
export class Confirmer {
  constructor(
    private readonly db: Database,
    private readonly orders: Orders,
    private readonly gateways: Gateways,
    private readonly files: OrderFiles,
    private readonly steps: PaymentSteps,
    private readonly views: OrderViews,
    private readonly attempts: Attempts,
    private readonly charges: Charges,
    private readonly approver: Approver,
    private readonly hints: Hints,
    private readonly clock: Clock,
  ) {}

  async confirm(confirmation: Confirmation, claim?: KeyClaim): Promise<Answer<OrderView>> {
    // First step: commit the intent, so that a crash from here on leaves something to recover.
    const begun = await this.steps
      .commitIntent(confirmation.orderNo, confirmation.buyerId, (tx, file) => this.begin(tx, file, confirmation, claim))
      .catch((error: unknown) => this.mindUnaskedCharge(confirmation, error));
    if (begun instanceof Answer) return begun;
    const { order, attempt } = begun;

    return orThrow(
      await this.approver.approve(order, attempt, (tx, file) => {
        const result = this.resultOf(file, paymentIn(file, attempt.id));
        return claim?.answer(tx, result) ?? result;
      }),
    );
  }

  /** The present outcome of an attempt that an earlier request began. */
  async resume(orderNo: string, paymentId: string): Promise<Answer<OrderView>> {
    const file = await this.files.read(orderNo);
    return orThrow(this.resultOf(file, paymentIn(file, paymentId)));
  }

  /** Returns the attempt to send to the gateway, or the answer if there is nothing to send. */
  private async begin(
    tx: Transaction,
    file: OrderFile,
    confirmation: Confirmation,
    claim?: KeyClaim,
  ): Promise<{ order: Order; attempt: Payment } | Answer<OrderView>> {
    const { order } = file;
    const { gateway, token } = this.check(order, confirmation);
    const gatewayOrderId = gatewayOrderIdOf(order);
    const paymentKey = gateway?.paymentKeyFor(gatewayOrderId, token) ?? null;
    const isThisOne = (payment: Payment): boolean =>
      payment.paymentKey === paymentKey && (payment.token === null || token === null || payment.token === token);
    const answer = (payment: Payment): Answer<OrderView> => {
      const result = orThrow(this.resultOf(file, payment));
      if (result.status === 202) claim?.bind(tx, payment.id);
      return claim?.answer(tx, result) ?? result;
    };

    const live = livePayment(file);
    if (live && isUndecided(live) && (live.status === 'IN_PROGRESS' || !isThisOne(live))) {
      throw new Refusal('busy', 'PAYMENT_IN_PROGRESS', 'Another payment of this order is not decided yet.');
    }
    const earlier = file.payments.findLast((payment) => (payment === live || payment.rejected) && isThisOne(payment));
    if (earlier && order.status !== 'CANCELED') return answer(earlier);
    if (order.status !== 'PENDING_PAYMENT') throw conflict('ORDER_NOT_PAYABLE', `The order is ${order.status}.`);
    if (order.expiresAt <= this.clock.now()) throw conflict('ORDER_NOT_PAYABLE', 'The order has expired.');

    const details = { gateway: gateway?.name ?? null, gatewayOrderId, paymentKey, token };
    const payment = await this.attempts.begin(tx, file, details);
    if (!('id' in payment)) throw refusalFor(payment);
    if (gateway) {
      claim?.bind(tx, payment.id);
      return { order, attempt: payment };
    }
    await this.charges.accept(tx, file, payment, null);
    return answer(payment);
  }

  private check(order: Order, { amount, token }: Confirmation): { gateway: Gateway | null; token: string | null } {
    if (amount !== order.gatewayAmount) {
      throw conflict('AMOUNT_MISMATCH', `The order's gatewayAmount is ${order.gatewayAmount}, not ${amount}.`);
    }
    if (amount === 0) return { gateway: null, token: null };
    const gateway = this.gateways.get(order.gateway);
    // PortOne's payment id is our own order id. A storefront that sends it back has no token to give.
    if (gateway.chargesUnasked) return { gateway, token: token && !token.startsWith(order.orderNo) ? token : null };
    if (!token) throw invalid('paymentKey', `is required for ${gateway.name}`);
    return { gateway, token };
  }

  /** Some gateways charge before we are asked. If we then refuse, that money must still be accepted or returned. */
  private async mindUnaskedCharge(
    { orderNo, buyerId, amount }: Confirmation,
    error: unknown,
  ): Promise<Answer<OrderView>> {
    if (!(error instanceof Refusal) || !error.final) throw error;
    const order = await this.orders.get(this.db, orderNo, buyerId);
    const gateway = this.gateways.find(order.gateway);
    if (!gateway?.chargesUnasked || amount === 0 || amount !== order.gatewayAmount) throw error;
    const ref = { gatewayOrderId: gatewayOrderIdOf(order), paymentKey: null };
    const followed = (await this.hints.receive(gateway, ref, 'CONFIRM')) === 'handled';
    const file = await this.files.read(order.orderNo);
    const { status } = file.order;
    if (status === 'PAID' || status === 'WAITING_FOR_DEPOSIT') return new Answer(200, this.views.of(file));
    if (followed || isClosed(status)) throw error;
    // A later lookup may find the charge, and the stock back, so the refusal must not be stored as the answer.
    throw new Refusal('busy', 'PAYMENT_IN_PROGRESS', 'The gateway has yet to say whether it has charged the buyer.');
  }

  private resultOf(file: OrderFile, attempt: Payment): Result {
    if (isUndecided(attempt)) return new Answer(202, this.views.of(file));
    // An attempt that we gave up on, and that was charged after all, lives on as a later payment under its key.
    const payment = file.payments.findLast(({ paymentKey }) => paymentKey === attempt.paymentKey) ?? attempt;
    const succeeded = payment === livePayment(file) && !isUndecided(payment);
    if (succeeded) return new Answer(200, this.views.of(file));
    const failed = payment.rejected ? payment : attempt;
    return refusalFor({ code: failed.failureCode ?? 'UNKNOWN', message: failed.failureMessage ?? '' });
  }
}

function refusalFor({ code, message }: Failure): Refusal {
  if (CONFLICTS.has(code)) return conflict(code, message);
  return new Refusal('declined', 'PAYMENT_DECLINED', message, { declineCode: code });
}

function orThrow(result: Result): Answer<OrderView> {
  if (result instanceof Refusal) throw result;
  return result;
}
