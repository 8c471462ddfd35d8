import type { PaymentCancellation, Payment as SdkPayment } from '@portone/server-sdk/payment';
import { z } from 'zod';
import { DAY_MS } from '../../../../platform/seoul.js';
import { bankName } from '../../../../platform/banks.js';
import type {
  GatewayCancel,
  GatewayDispute,
  PaymentMethod,
  RefundTransfer,
  Snapshot,
  VirtualAccount,
} from '../port.js';
import { instant, meaningOf, replyWon } from '../wire.js';
import type { PortOneStore } from './portone-store.js';

/** PortOne may leave an account's deadline out. An order must not wait for ever, so we then close it after a week. */
const DEFAULT_DEPOSIT_MS = 7 * DAY_MS;

const METHODS = new Map<string, PaymentMethod>([
  ['PaymentMethodCard', 'CARD'],
  ['PaymentMethodEasyPay', 'EASY_PAY'],
  ['PaymentMethodTransfer', 'TRANSFER'],
  ['PaymentMethodVirtualAccount', 'VIRTUAL_ACCOUNT'],
  ['PaymentMethodMobile', 'MOBILE'],
  ['PaymentMethodGiftCertificate', 'GIFT_CERTIFICATE'],
]);

// The statuses come from PortOne's SDK, so an upgrade that adds one does not compile until it is handled here.
const STATES: Record<Extract<SdkPayment['status'], string>, Snapshot['state']> = {
  READY: 'OPEN',
  PAY_PENDING: 'PROCESSING',
  VIRTUAL_ACCOUNT_ISSUED: 'WAITING_FOR_DEPOSIT',
  PAID: 'CHARGED',
  PARTIAL_CANCELLED: 'CHARGED',
  CANCELLED: 'CHARGED',
  FAILED: 'FAILED',
};

const CANCEL_STATES: Record<Extract<PaymentCancellation['status'], string>, GatewayCancel['state']> = {
  SUCCEEDED: 'DONE',
  FAILED: 'FAILED',
  REQUESTED: 'PENDING',
};

const REFUND_TRANSFERS: Record<string, RefundTransfer> = {
  PENDING: 'PENDING',
  COMPLETED: 'COMPLETED',
  FAILED: 'FAILED',
  PARTIAL_REFUND_FAILED: 'FAILED',
};

const dispute = z
  .object({ status: z.string(), pgDisputeId: z.string().nullish(), reason: z.string().nullish(), createdAt: instant })
  .transform((row): GatewayDispute => ({
    reference: row.pgDisputeId ?? null,
    reason: row.reason ?? '',
    openedAt: row.createdAt,
    resolved: row.status === 'RESOLVED',
  }));

export const portOneCancellation: z.ZodType<GatewayCancel> = z
  .object({
    id: z.string().min(1),
    status: z.string(),
    totalAmount: replyWon,
    taxFreeAmount: replyWon.nullish(),
    reason: z.string().nullish(),
    requestedAt: instant,
    cancelledAt: instant.nullish(),
    trigger: z.string().nullish(),
  })
  .transform((row) => ({
    transactionKey: row.id,
    state: meaningOf(CANCEL_STATES, row.status) ?? 'PENDING',
    amount: row.totalAmount,
    taxFreeAmount: row.taxFreeAmount ?? 0,
    reason: row.reason ?? '',
    at: row.cancelledAt ?? row.requestedAt,
    ...(row.trigger === 'CHARGEBACK' && { chargeback: true as const }),
  }));

export const portOnePayment = z.object({
  id: z.string().min(1),
  status: z.string(),
  transactionId: z.string().nullish(),
  storeId: z.string(),
  currency: z.string(),
  amount: z.object({ total: replyWon, taxFree: replyWon.nullish() }),
  channel: z.object({ type: z.string(), key: z.string().nullish() }).nullish(),
  method: z
    .object({
      type: z.string(),
      bank: z.string().nullish(),
      accountNumber: z.string().nullish(),
      expiredAt: instant.nullish(),
      refundStatus: z.string().nullish(),
    })
    .nullish(),
  requestedAt: instant,
  paidAt: instant.nullish(),
  cancellations: z.array(portOneCancellation).nullish(),
  disputes: z.array(dispute).nullish(),
  cashReceipt: z.object({ status: z.string().nullish() }).nullish(),
  failure: z
    .object({ reason: z.string().nullish(), pgCode: z.string().nullish(), pgMessage: z.string().nullish() })
    .nullish(),
});
type Payment = z.infer<typeof portOnePayment>;

export function toSnapshot(payment: Payment, store: PortOneStore): Snapshot {
  const method = payment.method ? (METHODS.get(payment.method.type) ?? 'OTHER') : null;
  const withdrawn = payment.status === 'CANCELLED' && method === 'VIRTUAL_ACCOUNT' && !payment.paidAt;
  const state = withdrawn ? 'CLOSED' : (meaningOf(STATES, payment.status) ?? 'PROCESSING');
  const charged = state === 'CHARGED';
  return {
    gateway: 'portone',
    gatewayOrderId: payment.id,
    paymentKey: payment.id,
    state,
    amount: payment.amount.total,
    taxFreeAmount: payment.amount.taxFree ?? 0,
    currency: payment.currency,
    wrongChannel: wrongChannel(payment, store),
    method,
    details: { card: null, easyPay: null, receiptUrl: null },
    approvedAt: charged ? (payment.paidAt ?? null) : null,
    transactionKey: charged ? (payment.transactionId ?? null) : null,
    virtualAccount: method === 'VIRTUAL_ACCOUNT' ? virtualAccount(payment) : null,
    cancels: charged ? (payment.cancellations ?? []).toSorted((a, b) => a.at.getTime() - b.at.getTime()) : [],
    refundTransfer: meaningOf(REFUND_TRANSFERS, payment.method?.refundStatus ?? ''),
    disputes: payment.disputes?.length ? payment.disputes : undefined,
    hasCashReceipt: payment.cashReceipt?.status === 'ISSUED',
    failure: state === 'FAILED' ? failure(payment) : null,
  };
}

/** The browser names the store and the channel, so a buyer could pay a live order through a test channel. */
function wrongChannel({ storeId, channel, status }: Payment, store: PortOneStore): string | null {
  if (storeId !== store.storeId) return `The payment went to store ${storeId}`;
  if (!channel) return meaningOf(STATES, status) === 'CHARGED' ? 'The payment names no channel' : null;
  if (channel.type !== store.channelType) return `The payment went through a ${channel.type} channel`;
  const otherKey = store.channelKey && channel.key && channel.key !== store.channelKey;
  return otherKey ? `The payment went through channel ${channel.key}` : null;
}

function virtualAccount({ method, requestedAt }: Payment): VirtualAccount | null {
  if (!method?.accountNumber) return null;
  const dueAt = method.expiredAt ?? new Date(requestedAt.getTime() + DEFAULT_DEPOSIT_MS);
  return { bank: bankName(method.bank ?? ''), number: method.accountNumber, dueAt: dueAt.toISOString() };
}

function failure(payment: Payment): Snapshot['failure'] {
  const { pgCode, pgMessage, reason } = payment.failure ?? {};
  return { code: pgCode ?? 'PAYMENT_FAILED', message: pgMessage ?? reason ?? 'The payment failed' };
}
