import { z } from 'zod';
import { sum } from '../../../../platform/money.js';
import { bankName } from '../../../../platform/banks.js';
import type { GatewayCancel, PaymentMethod, RefundTransfer, Snapshot } from '../port.js';
import { instant, meaningOf, replyWon } from '../wire.js';
import { detailFields, tossDetails } from './toss-details.js';
import { tossError } from './toss-errors.js';

/** The reason on the cancel that withdraws an unpaid virtual account. */
export const CLOSE_REASON: string = '입금 전 가상계좌 말소';

// Toss answers in Korean or in English, by a setting that is not ours to rely on.
const METHODS = new Map<string, PaymentMethod>([
  ['카드', 'CARD'],
  ['CARD', 'CARD'],
  ['간편결제', 'EASY_PAY'],
  ['EASY_PAY', 'EASY_PAY'],
  ['계좌이체', 'TRANSFER'],
  ['TRANSFER', 'TRANSFER'],
  ['가상계좌', 'VIRTUAL_ACCOUNT'],
  ['VIRTUAL_ACCOUNT', 'VIRTUAL_ACCOUNT'],
  ['휴대폰', 'MOBILE'],
  ['MOBILE_PHONE', 'MOBILE'],
]);

export type TossStatus =
  'READY' | 'IN_PROGRESS' | 'WAITING_FOR_DEPOSIT' | 'DONE' | 'PARTIAL_CANCELED' | 'CANCELED' | 'ABORTED' | 'EXPIRED';

const STATES: Record<TossStatus, Snapshot['state']> = {
  READY: 'OPEN',
  IN_PROGRESS: 'OPEN',
  WAITING_FOR_DEPOSIT: 'WAITING_FOR_DEPOSIT',
  DONE: 'CHARGED',
  PARTIAL_CANCELED: 'CHARGED',
  CANCELED: 'CHARGED',
  ABORTED: 'FAILED',
  EXPIRED: 'EXPIRED',
};

const REFUND_TRANSFERS: Record<string, RefundTransfer> = {
  PENDING: 'PENDING',
  COMPLETED: 'COMPLETED',
  FAILED: 'FAILED',
  PARTIAL_FAILED: 'FAILED',
};

const cancel = z
  .object({
    transactionKey: z.string().min(1),
    cancelStatus: z.string().nullish(),
    cancelAmount: replyWon,
    taxFreeAmount: replyWon.nullish(),
    cancelReason: z.string().nullish(),
    canceledAt: instant,
  })
  .transform((row): GatewayCancel => ({
    transactionKey: row.transactionKey,
    state: cancelState(row.cancelStatus),
    amount: row.cancelAmount,
    taxFreeAmount: row.taxFreeAmount ?? 0,
    reason: row.cancelReason ?? '',
    at: row.canceledAt,
  }));

const virtualAccount = z.object({
  bankCode: z.string().nullish(),
  /** The bank's name, in API versions before 2022-11-16. */
  bank: z.string().nullish(),
  accountNumber: z.string(),
  dueDate: instant,
  refundStatus: z.string().nullish(),
});

const payment = detailFields.extend({
  paymentKey: z.string().min(1),
  orderId: z.string().min(1),
  status: z.string(),
  currency: z.string().nullish(),
  method: z.string().nullish(),
  totalAmount: replyWon,
  taxFreeAmount: replyWon.nullish(),
  approvedAt: instant.nullish(),
  lastTransactionKey: z.string().nullish(),
  virtualAccount: virtualAccount.nullish(),
  useEscrow: z.boolean().nullish(),
  isPartialCancelable: z.boolean().nullish(),
  cancels: z.array(cancel).nullish(),
  cashReceipt: z.object({}).nullish(),
  failure: tossError.nullish(),
});

export const tossPayment: z.ZodType<Snapshot> = payment.transform(toSnapshot);

export function tossMethod(method: string | null | undefined): PaymentMethod | null {
  if (!method) return null;
  return METHODS.get(method) ?? (/(상품권|GIFT_CERTIFICATE)$/.test(method) ? 'GIFT_CERTIFICATE' : 'OTHER');
}

function cancelState(status: string | null | undefined): GatewayCancel['state'] {
  // API versions without the field have only cancels that finish at once.
  if (!status || status === 'DONE') return 'DONE';
  return status === 'ABORTED' ? 'FAILED' : 'PENDING';
}

function stateOf({ status, method, approvedAt, cancels }: z.infer<typeof payment>): Snapshot['state'] {
  // Withdrawing an unpaid account looks like a full refund. After a reversed deposit `approvedAt` may still be set.
  const withdrawn =
    status === 'CANCELED' &&
    tossMethod(method) === 'VIRTUAL_ACCOUNT' &&
    (!approvedAt || cancels?.some(({ reason }) => reason === CLOSE_REASON));
  return withdrawn ? 'CLOSED' : (meaningOf(STATES, status) ?? 'PROCESSING');
}

function toSnapshot(reply: z.infer<typeof payment>): Snapshot {
  const state = stateOf(reply);
  const charged = state === 'CHARGED';
  const cancels = (reply.cancels ?? []).toSorted((a, b) => a.at.getTime() - b.at.getTime());
  const account = reply.virtualAccount;
  const refundRules = {
    gatewayEscrow: reply.useEscrow ?? false,
    partlyCancelable: reply.isPartialCancelable ?? true,
    unattendedReceipt: null,
  };
  return {
    gateway: 'toss',
    gatewayOrderId: reply.orderId,
    paymentKey: reply.paymentKey,
    state,
    amount: reply.totalAmount,
    // Unlike the total, Toss's tax-free amount shrinks with each cancel.
    taxFreeAmount: (reply.taxFreeAmount ?? 0) + sum(cancels, (one) => (one.state === 'FAILED' ? 0 : one.taxFreeAmount)),
    currency: reply.currency ?? 'KRW',
    // The secret key reaches one shop in one mode.
    wrongChannel: null,
    method: tossMethod(reply.method),
    details: tossDetails(reply),
    approvedAt: charged ? (reply.approvedAt ?? null) : null,
    transactionKey: charged && cancels.length === 0 ? (reply.lastTransactionKey ?? null) : null,
    virtualAccount: account
      ? {
          bank: bankName(account.bankCode ?? account.bank ?? ''),
          number: account.accountNumber,
          dueAt: account.dueDate.toISOString(),
        }
      : null,
    cancels: charged ? cancels : [],
    refundTransfer: meaningOf(REFUND_TRANSFERS, account?.refundStatus ?? ''),
    refundRules: charged ? refundRules : null,
    hasCashReceipt: Boolean(reply.cashReceipt),
    failure: reply.failure ?? null,
  };
}
