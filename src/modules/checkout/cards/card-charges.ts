import { Injectable } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import type { Locked } from '../../../platform/database/locked.js';
import type { Sql, Transaction } from '../../../platform/database/transaction.js';
import { conflict, invalid, notFound, Refusal } from '../../../platform/errors.js';
import { markSent, unsentCall, type Failure } from '../../../platform/outside-call.js';
import { Settings } from '../../../platform/settings.js';
import { gatewayOrderIdOf, Orders, priceCart, type NewLine, type Order } from '../../order/index.js';
import { BillingMethods, cardOf, descriptorOf, Gateways, isDisputed, Payments } from '../../payment/index.js';
import type { BillingMethod, ChargeFault } from '../../payment/index.js';
import { Sellers } from '../../settlement/index.js';
import { livePayment, OrderFiles, refundInFlight, type LockedFile, type OrderFile } from '../order-file.js';
import { PaymentBook } from '../pay/book-payment.js';
import { PaymentFlow } from '../pay/confirm-payment.js';
import { FRAUD_BLOCKED } from '../pay/obstacles.js';
import { BALANCE_CHANGED } from '../refund/decide-refund.js';
import { RefundFlow } from '../refund/refund-order.js';

/** Calls the gateway and books its answer. Run it once, after the commit. If it is never run, recovery takes over. */
export type Sending = () => Promise<unknown>;

export interface Decline {
  code: string;
  fault: ChargeFault;
}

export type CardChargeState =
  | { outcome: 'UNDECIDED' }
  | ({ outcome: 'FAILED' } & Decline & Failure)
  | {
      outcome: 'PAID';
      /** What has not gone back to the buyer. */
      netAmount: number;
      /** A refund or a dispute is open, so no other refund can begin. */
      busy: boolean;
      /** The refunds that are done, or that the gateway has refused and operators now have to see to. */
      endedRefundIds: string[];
      receiptUrl: string | null;
    };

type Period = Pick<Order, 'buyerId' | 'metadata' | 'subscriptionId' | 'periodStart' | 'periodEnd'>;
type Service = Omit<NewLine, 'sellerDiscount' | 'platformDiscount' | 'feeBps'>;

/**
 * Orders that are paid from a registered card while their buyer is away. Each has one attempt, and fails with it,
 * because no gateway says whether it takes an order id again after a decline.
 */
@Injectable()
export class CardCharges {
  constructor(
    private readonly orders: Orders,
    private readonly payments: Payments,
    private readonly cards: BillingMethods,
    private readonly gateways: Gateways,
    private readonly sellers: Sellers,
    private readonly files: OrderFiles,
    private readonly book: PaymentBook,
    private readonly paymentFlow: PaymentFlow,
    private readonly refundFlow: RefundFlow,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  async lockUsableCard(tx: Transaction, id: string, buyerId: string): Promise<Locked<BillingMethod>> {
    const card = await this.cards.lock(tx, id);
    if (card?.buyerId !== buyerId) throw notFound('BILLING_METHOD_NOT_FOUND', 'There is no such card.');
    if (card.status !== 'ACTIVE')
      throw conflict('BILLING_METHOD_UNUSABLE', 'The card can no longer be charged. Register another.');
    return card;
  }

  minimumFor({ gateway }: BillingMethod): number {
    return descriptorOf(gateway).methods(this.settings).CARD?.minimumAmount ?? 1;
  }

  checkMinimum(card: BillingMethod, amount: number): void {
    const minimumAmount = this.minimumFor(card);
    if (amount >= minimumAmount) return;
    const message = `The gateway's share is ${amount} won, but ${card.gateway} takes no less than ${minimumAmount}.`;
    throw new Refusal('invalid', 'AMOUNT_BELOW_MINIMUM', message, { minimumAmount });
  }

  /** The shop charges itself no fee. */
  async feeRateOf(sql: Sql, sellerId: string | null): Promise<number> {
    const rate = sellerId === null ? 0 : (await this.sellers.feeRates(sql, [sellerId])).get(sellerId);
    if (rate === undefined) throw invalid('sellerId', 'is unknown: put the seller first');
    return rate;
  }

  /** Makes the order and the intent to charge it, in the caller's transaction. */
  async begin(
    tx: Transaction,
    { id: billingMethodId, gateway }: Locked<BillingMethod>,
    period: Period,
    service: Service,
    { scheduled }: { scheduled: boolean },
  ): Promise<{ orderNo: string; state: CardChargeState; send: Sending | null }> {
    const adapter = this.gateways.billingOf(gateway).gateway;
    const feeBps = await this.feeRateOf(tx, service.sellerId);
    const cart = priceCart([{ ...service, sellerDiscount: 0, platformDiscount: 0, feeBps }], 0, 0);
    const order = this.orders.create(tx, { kind: 'SUBSCRIPTION', gateway, ...period }, cart);
    const file: LockedFile = { order, payments: [], refunds: [], holds: [] };

    const gatewayOrderId = gatewayOrderIdOf(order);
    const paymentKey = adapter.paymentKeyFor(gatewayOrderId, null);
    const callState = markSent(unsentCall(), this.clock.now());
    const details = { gateway, gatewayOrderId, paymentKey, billingMethodId, callState };
    const attempt = await this.book.reserve(tx, file, details, { scheduled });
    if (!('id' in attempt)) this.orders.close(tx, order, 'FAILED');
    const send = 'id' in attempt ? () => this.paymentFlow.send(order, attempt) : null;
    return { orderNo: order.orderNo, state: this.stateOf(file), send };
  }

  /** Begins a refund of a part of what the order still holds. Null if it holds nothing, or is busy. */
  async giveBack(
    tx: Transaction,
    orderNo: string,
    reason: string,
    partOf: (netAmount: number) => number,
  ): Promise<{ id: string; amount: number; send: Sending } | null> {
    const file = await this.files.lock(tx, orderNo);
    const state = this.stateOf(file);
    if (state.outcome !== 'PAID' || state.busy || state.netAmount === 0) return null;
    const refund = await this.refundFlow.begin(tx, file, {
      cause: 'CUSTOMER',
      reason,
      amount: partOf(state.netAmount),
    });
    return { id: refund.id, amount: refund.amount, send: () => this.refundFlow.finish(refund) };
  }

  /** The card that paid the order is charged no more. */
  async flagCardOf(tx: Transaction, orderNo: string): Promise<void> {
    const cardId = cardOf(await this.payments.ofOrders(tx, [orderNo]));
    if (cardId !== null) await this.cards.flag(tx, cardId);
  }

  /** By order number. */
  async statesOf(sql: Sql, orderNos: string[]): Promise<Map<string, CardChargeState>> {
    const orders = orderNos.length > 0 ? await this.orders.findAll(sql, orderNos) : [];
    const files = await this.files.completeAll(sql, orders);
    return new Map(files.map((file) => [file.order.orderNo, this.stateOf(file)]));
  }

  private stateOf(file: OrderFile): CardChargeState {
    const { order, payments, refunds } = file;
    if (order.status === 'PAYMENT_IN_PROGRESS') return { outcome: 'UNDECIDED' };
    const payment = livePayment(file);
    if (payment) {
      const ended = refunds.filter(
        ({ status, failureCode }) => status !== 'PENDING' && failureCode !== BALANCE_CHANGED,
      );
      return {
        outcome: 'PAID',
        netAmount: order.totalAmount - order.refundedAmount,
        busy: refundInFlight(file) !== undefined || isDisputed(payment),
        endedRefundIds: ended.map(({ id }) => id),
        receiptUrl: payment.details?.receiptUrl ?? null,
      };
    }
    // Only a fraud rule keeps such an order from having an attempt.
    const [attempt] = payments;
    const code = attempt?.failureCode ?? FRAUD_BLOCKED.code;
    const billing = this.gateways.find(order.gateway)?.billing;
    // A charge that we had to give back is not the buyer's fault, but their card must not see it again every hour.
    const fault = attempt?.rejected ? 'SOFT' : (billing?.faultOf(code) ?? 'NOT_THE_BUYERS');
    return { outcome: 'FAILED', code, message: attempt?.failureMessage ?? FRAUD_BLOCKED.message, fault };
  }
}
