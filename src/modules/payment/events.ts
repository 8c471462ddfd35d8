import { z } from 'zod';
import { defineEvent } from '../../platform/outbox/event.js';
import { GATEWAY_NAMES } from './gateway/list.js';
import { PAYMENT_METHODS } from './gateway/port.js';

const tenders = {
  kind: z.enum(['PURCHASE', 'TOP_UP', 'SUBSCRIPTION']),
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

const paidFrom = z
  .enum(['GATEWAY', 'BANK'])
  .default('GATEWAY')
  .describe("`BANK` if the shop sent the gateway's share from its own bank.");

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

const refund = z.object({
  paymentId: z.string(),
  refundId: z.string(),
  ...tenders,
  taxFreeAmount: z.int().describe('The tax-free part of `gatewayAmount`.'),
  bearer: z.enum(['SELLER', 'PLATFORM']).default('SELLER'),
  ...borne,
  fullyCanceled: z.boolean(),
  cause: z.enum(['CUSTOMER', 'OPERATOR', 'FRAUD', 'GATEWAY', 'DISPUTE']),
  paidFrom,
  reason: z.string(),
});

/** A refund is done. */
export const PaymentCanceled = defineEvent('payment.canceled', refund.extend({ canceledAt: z.iso.datetime() }));

/** A lost dispute was won after all. The amounts are those that no longer count as refunded. */
export const RefundReversed = defineEvent('refund.reversed', refund.omit({ fullyCanceled: true }));

const transfer = z.object({
  paymentId: z.string(),
  refundId: z.string(),
  amount: z.int(),
  transferNo: z.int().describe('1, and one more each time that the gateway sends it again.'),
});

/** The bank bounced a virtual account's refund. The gateway has the money again, and the buyer is still owed it. */
export const RefundTransferFailed = defineEvent('refund.transfer_failed', transfer);

/** The money of that failed transfer has gone out again. */
export const RefundTransferResent = defineEvent('refund.transfer_resent', transfer.extend({ paidFrom }));

/** A cancel at the gateway gave the buyer more back than they paid. */
export const RefundOverpaid = defineEvent(
  'refund.overpaid',
  z.object({ paymentId: z.string(), refundId: z.string(), amount: z.int(), canceledAt: z.iso.datetime() }),
);

/** A lookup has shown a dispute or a chargeback. Each later lookup announces a dispute again, under the same key. */
export const ChargeDisputed = defineEvent(
  'charge.disputed',
  z.object({
    reportKey: z.string(),
    reference: z.string().nullable(),
    reason: z.string(),
    resolved: z.boolean(),
    takenAmount: z.int().nullable().describe('Set for a chargeback, which has taken the money already.'),
  }),
);

/** The amount is negative for a fee that is given back. */
export const DisputeFeeCharged = defineEvent(
  'charge.dispute_fee',
  z.object({ paymentId: z.string(), feeId: z.string(), amount: z.int(), chargedAt: z.iso.datetime() }),
);

/** The gateway shows something that goes against what operators have recorded. Amounts are negative for a cancel. */
export const PaymentContradicted = defineEvent(
  'payment.contradicted',
  z.object({
    gateway: z.enum(GATEWAY_NAMES),
    gatewayOrderId: z.string(),
    transactionKey: z.string().nullable(),
    because: z.string(),
    ours: z.int().nullable(),
    theirs: z.int().nullable(),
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
  z.object({ paymentId: z.string(), returnId: z.string(), amount: z.int(), paidFrom, returnedAt: z.iso.datetime() }),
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

const billingMethod = z.object({ billingMethodId: z.string(), buyerId: z.string() });

export const BillingMethodAdded = defineEvent(
  'billing_method.added',
  billingMethod.extend({
    subscriptionId: z.string().nullable().describe("Set if the card was registered on that subscription's page."),
  }),
);

/** The issuer has declined the card for good, or the gateway has deleted its key. */
export const BillingMethodFlagged = defineEvent('billing_method.flagged', billingMethod);

export const BillingMethodRemoved = defineEvent('billing_method.removed', billingMethod);
