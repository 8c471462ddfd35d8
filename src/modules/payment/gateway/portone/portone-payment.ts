import type { PaymentCancellation, Payment as SdkPayment } from '@portone/server-sdk/payment';
import { z } from 'zod';
import { DAY_MS } from '../../../../platform/seoul.js';
import { bankName } from '../../../../platform/banks.js';
import type {
  GatewayCancel,
  GatewayDispute,
  PaymentMethod,
  RefundRules,
  RefundTransfer,
  Snapshot,
  VirtualAccount,
} from '../port.js';
import { instant, meaningOf, replyWon, shownUrl } from '../wire.js';
import { detailFields, portOneDetails } from './portone-details.js';
import { providerOfPayment } from './portone-providers.js';
import { readerOf } from './portone-replies.js';
import { UNNUMBERED_RECEIPT, type PortOneStore } from './portone-store.js';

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

export const portOneCancellation = z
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
  .transform((row): GatewayCancel => ({
    transactionKey: row.id,
    state: meaningOf(CANCEL_STATES, row.status) ?? 'PENDING',
    amount: row.totalAmount,
    taxFreeAmount: row.taxFreeAmount ?? 0,
    reason: row.reason ?? '',
    at: row.cancelledAt ?? row.requestedAt,
    ...(row.trigger === 'CHARGEBACK' && { chargeback: true as const }),
  }));

/** PortOne's API reference has this member, but its SDK does not yet. */
type Reply = SdkPayment & { cashReceiptIssuanceStatus?: string };

export const portOnePayment = readerOf<Reply>()(
  z.object({
    id: z.string().min(1),
    status: z.string(),
    transactionId: z.string().nullish(),
    storeId: z.string(),
    currency: z.string(),
    amount: z.object({ total: replyWon, taxFree: replyWon.nullish() }),
    channel: z.object({ type: z.string(), key: z.string().nullish(), pgProvider: z.string().nullish() }).nullish(),
    orderName: z.string().nullish(),
    billingKey: z.string().nullish(),
    customer: z.object({ phoneNumber: z.string().nullish() }).nullish(),
    method: detailFields
      .extend({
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
    escrow: z.object({ status: z.string() }).nullish(),
    receiptUrl: shownUrl,
    cashReceipt: z.object({ status: z.string().nullish(), issueNumber: z.string().nullish() }).nullish(),
    cashReceiptIssuanceStatus: z.string().nullish(),
    failure: z
      .object({ reason: z.string().nullish(), pgCode: z.string().nullish(), pgMessage: z.string().nullish() })
      .nullish(),
  }),
);
export type Payment = z.infer<typeof portOnePayment>;

export function toSnapshot(payment: Payment, store: PortOneStore): Snapshot {
  const method = methodOf(payment);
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
    details: portOneDetails(payment.method, payment.receiptUrl),
    approvedAt: charged ? (payment.paidAt ?? null) : null,
    transactionKey: charged ? (payment.transactionId ?? null) : null,
    virtualAccount: method === 'VIRTUAL_ACCOUNT' ? virtualAccount(payment) : null,
    cancels: charged ? (payment.cancellations ?? []).toSorted((a, b) => a.at.getTime() - b.at.getTime()) : [],
    refundTransfer: meaningOf(REFUND_TRANSFERS, payment.method?.refundStatus ?? ''),
    disputes: payment.disputes?.length ? payment.disputes : undefined,
    refundRules: charged ? refundRules(payment, store) : null,
    hasCashReceipt: hasCashReceipt(payment),
    failure: state === 'FAILED' ? failure(payment) : null,
  };
}

export function methodOf({ method }: Payment): PaymentMethod | null {
  return method ? (METHODS.get(method.type) ?? 'OTHER') : null;
}

/** Some providers say that they issued a receipt, but give no number. PortOne then shows only the status. */
function hasCashReceipt({ cashReceipt, cashReceiptIssuanceStatus }: Payment): boolean {
  return (cashReceipt?.status ?? cashReceiptIssuanceStatus) === 'ISSUED';
}

function refundRules(payment: Payment, store: PortOneStore): RefundRules {
  const provider = providerOfPayment(payment.channel?.pgProvider, store.provider);
  const method = methodOf(payment);
  const unattended = provider.receipts?.outliveRefunds && method === 'VIRTUAL_ACCOUNT' && hasCashReceipt(payment);
  const receiptKey = payment.cashReceipt?.issueNumber || UNNUMBERED_RECEIPT;
  return {
    gatewayEscrow: Boolean(payment.escrow),
    partlyCancelable: !(method === 'MOBILE' && provider.refundsPhoneOnlyInFull),
    unattendedReceipt: unattended ? { receiptKey, orderName: payment.orderName ?? '' } : null,
  };
}

/** The browser names the store and the channel, so a buyer could pay a live order through a test channel. */
function wrongChannel({ storeId, channel, status, billingKey }: Payment, store: PortOneStore): string | null {
  if (storeId !== store.storeId) return `The payment went to store ${storeId}`;
  if (!channel) return meaningOf(STATES, status) === 'CHARGED' ? 'The payment names no channel' : null;
  if (channel.type !== store.channelType) return `The payment went through a ${channel.type} channel`;
  // A registered card is charged through the channel that it was registered in, which may be an earlier one.
  if (billingKey || (channel.key && channel.key === store.billingChannelKey)) return null;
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
