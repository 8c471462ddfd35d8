import { clip } from '../../platform/errors.js';
import type { GatewayCancel, GatewayName } from './gateway/port.js';

export const REFUND_STATUSES = ['PENDING', 'DONE', 'FAILED'] as const;
export type RefundStatus = (typeof REFUND_STATUSES)[number];

/** `GATEWAY` is a cancel made outside Tongbo. `COMPENSATION` returns a charge that no order accepted. */
export const REFUND_CAUSES = ['CUSTOMER', 'OPERATOR', 'FRAUD', 'GATEWAY', 'COMPENSATION'] as const;
export type RefundCause = (typeof REFUND_CAUSES)[number];

/** Money on its way back. The row holds all of the cancel request, so that a resend is the same request. */
export interface Refund {
  id: string;
  orderNo: string;
  paymentId: string;
  gateway: GatewayName | null;
  gatewayOrderId: string;
  cause: RefundCause;
  status: RefundStatus;
  amount: number;
  pointAmount: number;
  walletAmount: number;
  gatewayAmount: number;
  taxFreeAmount: number;
  items: { lineNo: number; quantity: number; amount: number }[];
  reason: string;
  sealedRefundAccount: string | null;
  /** The balance that the gateway must hold for the cancel to go through. */
  expectedBalance: number;
  /** Numbers the idempotency keys that this refund has used. */
  keyNo: number;
  /** How often in a row the gateway has answered the present key with an error of its own. */
  keyErrors: number;
  /** The gateway's refusal of the present key, or why the refund failed. */
  failureCode: string | null;
  lastError: string | null;
  retryCount: number;
  transactionKey: string | null;
  createdAt: Date;
  completedAt: Date | null;
  /** When to try it next. */
  dueAt: Date | null;
}

export function cancelKeyOf({ id, keyNo }: Refund): string {
  return `${id}-${keyNo}`;
}

/** The reason is the only text that both gateways give back with a cancel, so it carries the key. */
export function cancelReasonOf(refund: Refund): string {
  return clip(`[${cancelKeyOf(refund)}] ${refund.reason}`, 200);
}

/** Whether this refund made the cancel, under any of its keys. */
export function madeCancel(refund: Refund, cancel: GatewayCancel): boolean {
  return cancel.reason.includes(`[${refund.id}-`);
}

export function madeUnderPresentKey(refund: Refund, cancel: GatewayCancel): boolean {
  return cancel.reason.includes(`[${cancelKeyOf(refund)}]`);
}
