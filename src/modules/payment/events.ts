import { z } from 'zod';
import { defineEvent } from '../../platform/outbox/event.js';
import { GATEWAY_NAMES } from './gateway/list.js';
import { PAYMENT_METHODS } from './gateway/port.js';

const tenders = {
  kind: z.enum(['PURCHASE', 'TOP_UP']),
  buyerId: z.string(),
  amount: z.int().describe('All tenders together: points, wallet and gateway.'),
  pointAmount: z.int(),
  walletAmount: z.int(),
  gatewayAmount: z.int(),
  platformDiscount: z.int().describe('What the platform adds for the sellers. It is no part of `amount`.'),
};

/** A refund announces the change in these. A deposit has them only if the bank reversed one after such a refund. */
const borne = {
  goodwillAmount: z
    .int()
    .default(0)
    .describe("What the platform pays the sellers in the buyer's place. Negative when a return gives it back."),
  disputeLossAmount: z.int().default(0).describe('The same, for a lost dispute.'),
};

const acceptedPayment = z.object({
  paymentId: z.string(),
  depositNo: z.int().describe('1, and one more for each deposit that follows a reversed one.'),
  ...tenders,
  ...borne,
  gateway: z.enum(GATEWAY_NAMES).nullable(),
  paymentKey: z.string().nullable(),
  method: z.enum(PAYMENT_METHODS).nullable(),
});

export const PaymentConfirmed = defineEvent(
  'payment.confirmed',
  acceptedPayment.extend({ approvedAt: z.iso.datetime() }),
);

/** The bank took a deposit back. The amounts are what had not been refunded by then. */
export const PaymentReversed = defineEvent('payment.reversed', acceptedPayment);

/** A refund is done. */
export const PaymentCanceled = defineEvent(
  'payment.canceled',
  z.object({
    paymentId: z.string(),
    refundId: z.string(),
    ...tenders,
    taxFreeAmount: z.int().describe('The tax-free part of `gatewayAmount`.'),
    bearer: z.enum(['SELLER', 'PLATFORM']).default('SELLER'),
    ...borne,
    fullyCanceled: z.boolean(),
    cause: z.enum(['CUSTOMER', 'OPERATOR', 'FRAUD', 'GATEWAY']),
    reason: z.string(),
    canceledAt: z.iso.datetime(),
  }),
);

/** A cancel made in the gateway's console was moved to `items`. The amounts are only what that adds to it. */
export const RefundReassigned = defineEvent(
  'refund.reassigned',
  z.object({
    paymentId: z.string(),
    refundId: z.string(),
    reassignmentId: z.string(),
    ...tenders,
    items: z.array(
      z.object({ lineNo: z.int(), quantity: z.int(), amount: z.int(), restock: z.literal(false).optional() }),
    ),
    bearer: z.enum(['SELLER', 'PLATFORM']),
    ...borne,
    fullyCanceled: z.boolean(),
  }),
);

export const PaymentFailed = defineEvent(
  'payment.failed',
  z.object({ paymentId: z.string(), ...tenders, code: z.string(), message: z.string() }),
);

export const PaymentWaitingForDeposit = defineEvent(
  'payment.waiting_for_deposit',
  z.object({
    paymentId: z.string(),
    ...tenders,
    virtualAccount: z.object({ bank: z.string(), number: z.string(), dueAt: z.string() }),
  }),
);

export const RefundFailed = defineEvent(
  'refund.failed',
  z.object({
    paymentId: z.string(),
    refundId: z.string(),
    amount: z.int(),
    pointAmount: z.int(),
    walletAmount: z.int(),
    gatewayAmount: z.int(),
    code: z.string(),
    message: z.string(),
  }),
);

/** Money was taken that no order can accept, and is now owed to the buyer. */
export const ChargeRejected = defineEvent(
  'charge.rejected',
  z.object({ paymentId: z.string(), depositNo: z.int(), amount: z.int(), chargedAt: z.iso.datetime() }),
);

/** Some or all of a rejected charge went back to the buyer. `returnId` is unique to this fact. */
export const ChargeReturned = defineEvent(
  'charge.returned',
  z.object({ paymentId: z.string(), returnId: z.string(), amount: z.int(), returnedAt: z.iso.datetime() }),
);

/** The gateway paid the shop for one transaction. All three amounts are negative for a cancel. */
export const GatewayPaidOut = defineEvent(
  'gateway.paid_out',
  z.object({
    gateway: z.enum(GATEWAY_NAMES),
    transactionKey: z.string(),
    amount: z.int(),
    feeAmount: z.int(),
    payoutAmount: z.int(),
    paidOutDate: z.iso.date(),
  }),
);
