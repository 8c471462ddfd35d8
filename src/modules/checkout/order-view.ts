import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Database } from '../../platform/database/database.js';
import { PublicUrl } from '../../platform/http/public-url.js';
import { HOSTED_METHODS, Settings } from '../../platform/settings.js';
import { HOLD_STATUSES, releaseTimeOf, type Hold } from '../escrow/index.js';
import {
  Customers,
  DISCOUNT_BEARERS,
  BEARERS,
  gatewayOrderIdOf,
  keptAmountOf,
  ORDER_KINDS,
  ORDER_STATUSES,
  orderNameOf,
  Orders,
  payTokenOf,
  platformShareOf,
  type Order,
} from '../order/index.js';
import {
  descriptorOf,
  CANCEL_REVIEWS,
  GATEWAY_NAMES,
  NO_DETAILS,
  PAYMENT_METHODS,
  PAYMENT_STATUSES,
  REFUND_CAUSES,
  REFUND_STATUSES,
  TRANSFER_STATUSES,
  type Payment,
  type Refund,
} from '../payment/index.js';
import { livePayment, OrderFiles, type OrderFile } from './order-file.js';

const time = z.iso.datetime();
const kept = z.int().describe('What the seller keeps of the price of returned units, as for return shipping.');
const failure = z.object({ code: z.string(), message: z.string() }).nullable();

export const refundView = z
  .object({
    id: z.string(),
    orderNo: z.string(),
    status: z.enum(REFUND_STATUSES).describe('`REVERSED` was a lost dispute, until that was won after all.'),
    cause: z
      .enum(REFUND_CAUSES)
      .describe("`GATEWAY` is a cancel made in the gateway's own console, and `DISPUTE` a lost dispute."),
    amount: z.int(),
    pointAmount: z.int(),
    walletAmount: z.int(),
    gatewayAmount: z.int(),
    taxFreeAmount: z.int().describe('The tax-free part of `gatewayAmount`.'),
    items: z.array(
      z.object({
        lineNo: z.int(),
        quantity: z.int(),
        amount: z.int(),
        keptAmount: kept.optional(),
        restock: z.literal(false).optional().describe('Set for units that do not go back into stock.'),
      }),
    ),
    bearer: z.enum(BEARERS),
    review: z
      .enum(CANCEL_REVIEWS)
      .nullable()
      .describe("Why this cancel in the gateway's console waits for an operator."),
    reason: z.string(),
    transferReference: z.string().nullable().describe("Set if the shop sent the gateway's share from its own bank."),
    transferStatus: z
      .enum(TRANSFER_STATUSES)
      .nullable()
      .describe("How a virtual account's refund is going at the bank. While it is `BOUNCED`, the buyer is still owed."),
    failure,
    createdAt: time,
    completedAt: time.nullable(),
  })
  .meta({ id: 'Refund' });
export type RefundView = z.output<typeof refundView>;

const paymentView = z.object({
  id: z.string(),
  status: z.enum(PAYMENT_STATUSES),
  paymentKey: z.string().nullable(),
  method: z.enum(PAYMENT_METHODS).nullable().describe("Null until it is known, and without a gateway's share."),
  approvedAt: time.nullable(),
  card: z
    .object({
      issuer: z.string().nullable(),
      number: z.string().nullable().describe('As the gateway masked it.'),
      installmentMonths: z.int().describe('0 for a single payment.'),
      approvalNo: z.string().nullable(),
    })
    .nullable()
    .describe('Also set for easy pay that drew on a card.'),
  easyPay: z.object({ provider: z.string() }).nullable(),
  receiptUrl: z.string().nullable().describe("The gateway's receipt. Always an http(s) address."),
  virtualAccount: z.object({ bank: z.string(), number: z.string(), dueAt: time }).optional(),
  gatewayEscrow: z
    .boolean()
    .describe("The buyer chose the gateway's own escrow, where the shop must register the shipment."),
  partlyCancelable: z.boolean().describe('False while the gateway, when last asked, returns the payment only in full.'),
  failure,
});

const holdView = z.object({
  lineNo: z.int(),
  sellerId: z.string().nullable(),
  status: z.enum(HOLD_STATUSES),
  amount: z.int().describe('What refunds have left of it.'),
  frozen: z
    .boolean()
    .describe("True while the payment is disputed, or it or a cancel in the gateway's console is under review."),
  autoReleaseAt: time.nullable().describe('When it is released by itself. Null if no such time is in force.'),
});

export const orderView = z
  .object({
    orderNo: z.string(),
    kind: z.enum(ORDER_KINDS),
    reference: z.string().nullable(),
    buyerId: z.string(),
    customer: z.object({ name: z.string(), email: z.string(), phone: z.string() }).partial().nullable(),
    metadata: z.record(z.string(), z.string()),
    status: z.enum(ORDER_STATUSES),
    currency: z.literal('KRW'),
    gateway: z.enum(GATEWAY_NAMES).nullable(),
    items: z.array(
      z.object({
        lineNo: z.int(),
        sku: z.string(),
        name: z.string(),
        unitPrice: z.int(),
        quantity: z.int(),
        sellerId: z.string().nullable(),
        taxFree: z.boolean(),
        sellerDiscount: z.int(),
        platformDiscount: z.int(),
        feeBps: z.int(),
        refundedQuantity: z.int(),
        refundedAmount: z.int(),
        keptAmount: kept,
        platformBorneAmount: z.int().describe('The part of `refundedAmount` that the platform pays the seller.'),
      }),
    ),
    discounts: z
      .array(
        z.object({
          name: z.string(),
          amount: z.int(),
          bearer: z.enum(DISCOUNT_BEARERS),
          lineNos: z.array(z.int()).optional(),
        }),
      )
      .describe("The coupons as they were sent. The lines' discounts include them."),
    totalAmount: z.int().describe('What the buyer pays: points, wallet and gateway together.'),
    pointAmount: z.int(),
    walletAmount: z.int(),
    gatewayAmount: z.int(),
    refundedAmount: z.int(),
    checkout: z
      .object({
        gatewayOrderId: z.string().describe('Outlives a decline, and changes only when the gateway will not take it.'),
        orderName: z.string(),
        amount: z.int(),
        taxFreeAmount: z.int(),
        url: z.string().describe('The hosted page. Whoever has this link can see and pay the order.'),
      })
      .describe('What the browser hands the gateway.'),
    payment: paymentView.nullable().describe('The payment that paid the order, or else the latest attempt.'),
    refunds: z.array(refundView),
    escrow: z.array(holdView),
    methods: z.array(z.enum(HOSTED_METHODS)).nullable(),
    maxInstallmentMonths: z.int().nullable(),
    returnUrl: z.string().nullable(),
    cancelUrl: z.string().nullable(),
    appScheme: z.string().nullable(),
    subscriptionId: z.string().nullable(),
    periodStart: z.iso.date().nullable(),
    periodEnd: z.iso.date().nullable().describe("The last day that a subscription's order pays for."),
    createdAt: time,
    expiresAt: time,
  })
  .meta({ id: 'Order' });
export type OrderView = z.output<typeof orderView>;

export function toRefundView(refund: Refund): RefundView {
  const { id, orderNo, status, cause, amount, pointAmount, walletAmount, gatewayAmount, taxFreeAmount } = refund;
  return {
    id,
    orderNo,
    status,
    cause,
    amount,
    pointAmount,
    walletAmount,
    gatewayAmount,
    taxFreeAmount,
    items: refund.items,
    bearer: refund.bearer,
    review: refund.review,
    reason: refund.reason,
    transferReference: refund.transferReference ?? refund.transfer?.reference ?? null,
    transferStatus: refund.transfer?.status ?? null,
    failure: status === 'FAILED' ? { code: refund.failureCode ?? 'FAILED', message: refund.lastError ?? '' } : null,
    createdAt: refund.createdAt.toISOString(),
    completedAt: refund.completedAt?.toISOString() ?? null,
  };
}

function toLineView(line: Order['items'][number]): OrderView['items'][number] {
  const { platformShare: _, ...shown } = line;
  return { ...shown, keptAmount: keptAmountOf(line), platformBorneAmount: platformShareOf(line).amount };
}

function toPaymentView(payment: Payment): z.output<typeof paymentView> {
  const { id, status, paymentKey, method, virtualAccount, failureCode: code, failureMessage } = payment;
  return {
    id,
    status,
    paymentKey,
    method,
    approvedAt: payment.approvedAt?.toISOString() ?? null,
    ...(payment.details ?? NO_DETAILS),
    ...(virtualAccount && { virtualAccount }),
    gatewayEscrow: payment.refundRules?.gatewayEscrow ?? false,
    partlyCancelable: payment.refundRules?.partlyCancelable ?? true,
    failure: code === null ? null : { code, message: failureMessage ?? '' },
  };
}

/** Records a cancel of the gateway's that refunds nothing anew, as when its loss is booked apart from it. */
function isBareCancel({ amount, cancelAmount }: Refund): boolean {
  return amount === 0 && cancelAmount !== null;
}

function toHoldView(hold: Hold, settings: Settings): z.output<typeof holdView> {
  const { lineNo, sellerId, status, amount } = hold;
  const autoReleaseAt = releaseTimeOf(hold, settings);
  const frozen = hold.frozen || (hold.disputed && status === 'HELD');
  return { lineNo, sellerId, status, amount, frozen, autoReleaseAt: autoReleaseAt?.toISOString() ?? null };
}

@Injectable()
export class OrderViews {
  constructor(
    private readonly db: Database,
    private readonly orders: Orders,
    private readonly customers: Customers,
    private readonly files: OrderFiles,
    private readonly publicUrl: PublicUrl,
    private readonly settings: Settings,
  ) {}

  /**
   * This view may be stored as an idempotent answer, so its `customer` is empty and only marks that there is one. Pass
   * it through `withCustomer` on its way out.
   */
  of(file: OrderFile): OrderView {
    const { order } = file;
    const { orderNo, kind, reference, buyerId, status, gateway, items, returnUrl } = order;
    const { totalAmount, pointAmount, walletAmount, gatewayAmount, refundedAmount } = order;
    const payment = livePayment(file) ?? file.payments.at(-1);
    // A rejected charge never paid for anything, so its return is no refund of the order.
    const rejected = new Set(file.payments.filter((one) => one.rejected).map((one) => one.id));
    return {
      orderNo,
      kind,
      reference,
      buyerId,
      customer: order.hasCustomer ? {} : null,
      metadata: order.metadata ?? {},
      status,
      currency: 'KRW',
      gateway,
      discounts: order.discounts ?? [],
      items: items.map(toLineView),
      totalAmount,
      pointAmount,
      walletAmount,
      gatewayAmount,
      refundedAmount,
      checkout: {
        gatewayOrderId: gatewayOrderIdOf(order),
        orderName: gateway ? descriptorOf(gateway).orderName(orderNameOf(order), this.settings) : orderNameOf(order),
        amount: gatewayAmount,
        taxFreeAmount: order.taxFreeAmount,
        url: this.publicUrl.of(`/pay/${payTokenOf(order)}`),
      },
      payment: payment ? toPaymentView(payment) : null,
      refunds: file.refunds
        .filter((refund) => !rejected.has(refund.paymentId) && !isBareCancel(refund))
        .map(toRefundView),
      escrow: file.holds.map((hold) => toHoldView(hold, this.settings)),
      methods: order.methods,
      maxInstallmentMonths: order.maxInstallmentMonths,
      returnUrl,
      cancelUrl: order.cancelUrl,
      appScheme: order.appScheme,
      subscriptionId: order.subscriptionId,
      periodStart: order.periodStart,
      periodEnd: order.periodEnd,
      createdAt: order.createdAt.toISOString(),
      expiresAt: order.expiresAt.toISOString(),
    };
  }

  async withCustomer(view: OrderView): Promise<OrderView> {
    return (await this.withCustomers([view]))[0] ?? view;
  }

  /** Asks MySQL nothing unless one of the orders has a customer. */
  async withCustomers(views: OrderView[]): Promise<OrderView[]> {
    const customers = await this.customers.ofOrders(views.filter((view) => view.customer).map((view) => view.orderNo));
    return views.map((view) => (view.customer ? { ...view, customer: customers.get(view.orderNo) ?? null } : view));
  }

  /** The hosted page's link lets its holder act as the buyer, so operators do not get it. */
  async forOperator(file: OrderFile): Promise<OrderView> {
    const view = await this.withCustomer(this.of(file));
    return { ...view, checkout: { ...view.checkout, url: '' } };
  }

  async byPayToken(token: string): Promise<OrderView | null> {
    const order = await this.orders.findByPayToken(this.db, token);
    return order && this.of(await this.files.read(order.orderNo));
  }
}
