import { column, Table, type RowOf } from '../../platform/database/table.js';
import type { Step } from '../../platform/history.js';
import type { CallState } from '../../platform/outside-call.js';
import type {
  GatewayCancel,
  GatewayName,
  PaymentDetails,
  PaymentMethod,
  RefundRules,
  VirtualAccount,
} from './gateway/port.js';

export const PAYMENT_STATUSES = [
  'IN_PROGRESS',
  'UNKNOWN',
  'WAITING_FOR_DEPOSIT',
  'DONE',
  'PARTIAL_CANCELED',
  'CANCELED',
  'ABORTED',
  'EXPIRED',
] as const;
export type PaymentStatus = (typeof PAYMENT_STATUSES)[number];

/** An attempt of ours, or a charge or virtual account that the gateway told us of. Amounts are the gateway's tender. */
export const payments = new Table('payments', ['id'], {
  id: column.char(26),
  orderNo: column.char(26),
  /** Null when points and wallet cover the order. */
  gateway: column.varchar<GatewayName>(10).orNull(),
  gatewayOrderId: column.varchar(32),
  paymentKey: column.varchar(200).orNull(),
  /** What the browser brought back, kept so that recovery can resume the approval. */
  token: column.varchar(2000).orNull(),
  /** The registered card that it charges. Null for a payment made in the gateway's window. */
  billingMethodId: column.char(26).orNull(),
  /** Of our approval, for as long as the payment is undecided. */
  callState: column.json<CallState>().orNull(),
  status: column.varchar<PaymentStatus>(20),
  /** No order can accept it. Its charge is compensated, or its account closed. `failureCode` says why. */
  rejected: column.boolean(),
  /** The currency of its amounts. Only a rejected payment has another than `KRW`. */
  currency: column.varchar(10),
  amount: column.bigint(),
  taxFreeAmount: column.bigint(),
  canceledAmount: column.bigint(),
  canceledTaxFreeAmount: column.bigint(),
  /**
   * What the order counts as refunded beyond the gateway's cancels, as after a transfer from the shop's own bank.
   * Negative where the gateway has canceled more than that. The second is its tax-free part.
   */
  outsideAmount: column.bigint(),
  outsideTaxFreeAmount: column.bigint(),
  /**
   * What operators have booked as gone back through the gateway, for which it may yet show a cancel. Negative while it
   * has taken money for a dispute that is still open.
   */
  awaitedAmount: column.bigint(),
  /** The sum of its open disputes. */
  disputedAmount: column.bigint(),
  disputeFeeAmount: column.bigint(),
  /** No lookup decided it, so two operators did. */
  endedByOperators: column.boolean(),
  method: column.varchar<PaymentMethod>(20).orNull(),
  /** Null until it is charged. */
  details: column.json<PaymentDetails>().orNull(),
  approvedAt: column.datetime().orNull(),
  transactionKey: column.varchar(200).orNull(),
  virtualAccount: column.json<VirtualAccount>().orNull(),
  /** The order was canceled while the account was waiting, so the account is to be closed before its deadline. */
  closeRequested: column.boolean(),
  /** How many times money has come in: more than once only after a reversed deposit. */
  depositNo: column.int(),
  reversedTransactionKeys: column.json<string[]>(),
  hasCashReceipt: column.boolean(),
  /** As the gateway last showed them. Null until it has shown the charge. */
  refundRules: column.json<RefundRules>().orNull(),
  /** Set while a fraud review is wanted or open. */
  reviewReason: column.varchar(500).orNull(),
  failureCode: column.varchar(100).orNull(),
  failureMessage: column.varchar(500).orNull(),
  /** Rises with every change that a lookup begun earlier may not reflect. */
  version: column.int(),
  /** Lookups that settled nothing, which sets the backoff. */
  retryCount: column.int(),
  lastError: column.varchar(500).orNull(),
  createdAt: column.datetime(),
  /** When it was declined or expired. Version 0.1.0 did not keep that. */
  endedAt: column.datetime().orNull(),
  /** When to look it up next. */
  dueAt: column.datetime().orNull(),
});
export type Payment = RowOf<typeof payments>;

/** `REVERSED` was a lost dispute, until that was won after all. */
export const REFUND_STATUSES = ['PENDING', 'DONE', 'FAILED', 'REVERSED'] as const;
export type RefundStatus = (typeof REFUND_STATUSES)[number];

/** `GATEWAY` is a cancel made outside Tongbo. `COMPENSATION` returns a charge that no order accepted. */
export const REFUND_CAUSES = ['CUSTOMER', 'OPERATOR', 'FRAUD', 'GATEWAY', 'DISPUTE', 'COMPENSATION'] as const;
export type RefundCause = (typeof REFUND_CAUSES)[number];

/**
 * Why a cancel made at the gateway waits for an operator. `GATEWAY_SHARE_GONE`: it took the last of the gateway's
 * share, and points or wallet remain. `LOST_REFUND`: its reason names a refund of ours that the database lacks.
 */
export const CANCEL_REVIEWS = ['GATEWAY_SHARE_GONE', 'LOST_REFUND'] as const;
export type CancelReview = (typeof CANCEL_REVIEWS)[number];

/** `LOOKALIKE`: the gateway shows cancels that may be the refund's. `NO_ANSWER`: it shows none, and one may still come. */
export interface Doubt {
  kind: 'LOOKALIKE' | 'NO_ANSWER';
  cancels: (Omit<GatewayCancel, 'state' | 'at'> & { at: string })[];
}

export const TRANSFER_STATUSES = ['PENDING', 'ARRIVED', 'BOUNCED', 'SENT_BY_SHOP', 'UNCONFIRMED'] as const;

/** The bank transfer that takes a virtual account's refund to the buyer. Its times are RFC 3339. */
export interface Transfer {
  status: (typeof TRANSFER_STATUSES)[number];
  /** When the gateway's latest try began. */
  since: string;
  tries: number;
  bouncedAt?: string;
  /** Of the shop's own transfer, after a bounce. */
  reference?: string;
  history?: Step[];
}

/** Money on its way back. The row holds all of the cancel request, so that a resend is the same request. */
export const refunds = new Table('refunds', ['id'], {
  id: column.char(26),
  orderNo: column.char(26),
  paymentId: column.char(26),
  gateway: column.varchar<GatewayName>(10).orNull(),
  gatewayOrderId: column.varchar(32),
  cause: column.varchar<RefundCause>(12),
  status: column.varchar<RefundStatus>(8),
  /** That of its payment. */
  currency: column.varchar(10),
  amount: column.bigint(),
  pointAmount: column.bigint(),
  walletAmount: column.bigint(),
  gatewayAmount: column.bigint(),
  taxFreeAmount: column.bigint(),
  items: column.json<{ lineNo: number; quantity: number; amount: number; keptAmount?: number; restock?: false }[]>(),
  /** `PLATFORM` leaves the sellers' money whole. */
  bearer: column.varchar<'SELLER' | 'PLATFORM'>(8),
  /** Set while a cancel made at the gateway waits for an operator to say what it was for. */
  review: column.varchar<CancelReview>(20).orNull(),
  reason: column.varchar(500),
  sealedRefundAccount: column.varchar(1000).orNull(),
  /** The balance that the gateway must hold for the cancel to go through. */
  expectedBalance: column.bigint(),
  callState: column.json<CallState>(),
  /** Set while only a person can tell whether the gateway has made the cancel. */
  doubt: column.json<Doubt>().orNull(),
  /** What the gateway has canceled with it, where that is not `gatewayAmount`. Read it through `canceledBy`. */
  cancelAmount: column.bigint().orNull(),
  /** The part of that cancel which gave the buyer more back than they paid. */
  overpaidAmount: column.bigint(),
  /** Set if the shop has sent `gatewayAmount` from its own bank. */
  transferReference: column.varchar(100).orNull(),
  transfer: column.json<Transfer>().orNull(),
  /** Set while the buyer lacks the money and only an operator can help. */
  queue: column.varchar<'REFUSED' | 'BOUNCED'>(7).orNull(),
  /** Why the refund failed. */
  failureCode: column.varchar(100).orNull(),
  lastError: column.varchar(500).orNull(),
  retryCount: column.int(),
  /** The gateway's key for its cancel, from the moment that the gateway has named one. */
  transactionKey: column.varchar(200).orNull(),
  /** `REASSIGNED` is the step that moves a cancel made at the gateway to other lines. */
  history: column.json<Step<RefundStatus | 'REASSIGNED'>[]>().orNull(),
  createdAt: column.datetime(),
  completedAt: column.datetime().orNull(),
  /** When to try it next. */
  dueAt: column.datetime().orNull(),
});
export type Refund = RowOf<typeof refunds>;

/** The volume of a finished day in Seoul. */
export const paymentDays = new Table('payment_days', ['date'], {
  date: column.date(),
  paidCount: column.bigint(),
  paidAmount: column.bigint(),
  refundedCount: column.bigint(),
  refundedAmount: column.bigint(),
});
export type DayVolume = RowOf<typeof paymentDays>;
