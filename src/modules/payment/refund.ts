import { clip } from '../../platform/errors.js';
import type { CallState } from '../../platform/outside-call.js';
import type { GatewayCancel, GatewayName } from './gateway/port.js';

export const REFUND_STATUSES = ['PENDING', 'DONE', 'FAILED'] as const;
export type RefundStatus = (typeof REFUND_STATUSES)[number];

/** `GATEWAY` is a cancel made outside Tongbo. `COMPENSATION` returns a charge that no order accepted. */
export const REFUND_CAUSES = ['CUSTOMER', 'OPERATOR', 'FRAUD', 'GATEWAY', 'COMPENSATION'] as const;
export type RefundCause = (typeof REFUND_CAUSES)[number];

/** `LOOKALIKE`: the gateway shows cancels that may be the refund's. `NO_ANSWER`: it shows none, and one may still come. */
export interface Doubt {
  kind: 'LOOKALIKE' | 'NO_ANSWER';
  cancels: (Omit<GatewayCancel, 'state' | 'at'> & { at: string })[];
}

/** Money on its way back. The row holds all of the cancel request, so that a resend is the same request. */
export interface Refund {
  id: string;
  orderNo: string;
  paymentId: string;
  gateway: GatewayName | null;
  gatewayOrderId: string;
  cause: RefundCause;
  status: RefundStatus;
  /** That of its payment. */
  currency: string;
  amount: number;
  pointAmount: number;
  walletAmount: number;
  gatewayAmount: number;
  taxFreeAmount: number;
  items: { lineNo: number; quantity: number; amount: number; keptAmount?: number }[];
  reason: string;
  sealedRefundAccount: string | null;
  /** The balance that the gateway must hold for the cancel to go through. */
  expectedBalance: number;
  callState: CallState;
  /** Set while only a person can tell whether the gateway has made the cancel. */
  doubt: Doubt | null;
  /** Why the refund failed. */
  failureCode: string | null;
  lastError: string | null;
  retryCount: number;
  /** The gateway's key for its cancel, from the moment that the gateway has named one. */
  transactionKey: string | null;
  createdAt: Date;
  completedAt: Date | null;
  /** When to try it next. */
  dueAt: Date | null;
}

export function cancelKeyOf({ id, callState }: Refund): string {
  return `${id}-${callState.keyNo}`;
}

/** The reason is the only text that both gateways give back with a cancel, so it carries the key. */
export function cancelReasonOf(refund: Refund): string {
  return clip(`[${cancelKeyOf(refund)}] ${refund.reason}`, 200);
}

/** The refund and the key that a cancel's reason names, if it names any. */
export function markOf({ reason }: GatewayCancel): { refundId: string; keyNo: number } | null {
  const [, refundId, keyNo] = /\[([0-9A-Z]{26})-(\d+)\]/.exec(reason) ?? [];
  return refundId ? { refundId, keyNo: Number(keyNo) } : null;
}
