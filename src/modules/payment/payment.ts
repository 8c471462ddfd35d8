import { invariant } from '../../platform/errors.js';
import type { CallState } from '../../platform/outside-call.js';
import type { GatewayName, PaymentMethod, VirtualAccount } from './gateway/port.js';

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

const NEXT: Record<PaymentStatus, PaymentStatus[]> = {
  IN_PROGRESS: ['UNKNOWN', 'WAITING_FOR_DEPOSIT', 'DONE', 'ABORTED', 'EXPIRED'],
  UNKNOWN: ['WAITING_FOR_DEPOSIT', 'DONE', 'ABORTED', 'EXPIRED'],
  WAITING_FOR_DEPOSIT: ['DONE', 'ABORTED', 'EXPIRED'],
  // A bank can take a deposit back.
  DONE: ['PARTIAL_CANCELED', 'CANCELED', 'WAITING_FOR_DEPOSIT'],
  PARTIAL_CANCELED: ['CANCELED', 'WAITING_FOR_DEPOSIT'],
  CANCELED: [],
  // If the gateway charges it after all, that charge is recorded as a new payment.
  ABORTED: [],
  EXPIRED: [],
};

export function checkTransition(from: PaymentStatus, to: PaymentStatus): void {
  invariant(from === to || NEXT[from].includes(to), `a payment cannot go from ${from} to ${to}`);
}

/** An attempt of ours, or a charge or virtual account that the gateway told us of. Amounts are the gateway's tender. */
export interface Payment {
  id: string;
  orderNo: string;
  /** Null when points and wallet cover the order. */
  gateway: GatewayName | null;
  gatewayOrderId: string;
  paymentKey: string | null;
  /** What the browser brought back, kept so that recovery can resume the approval. */
  token: string | null;
  /** Of our approval, for as long as the payment is undecided. */
  callState: CallState | null;
  status: PaymentStatus;
  /** No order can accept it. Its charge is compensated, or its account closed. `failureCode` says why. */
  rejected: boolean;
  /** The currency of its amounts. Only a rejected payment has another than `KRW`. */
  currency: string;
  amount: number;
  taxFreeAmount: number;
  canceledAmount: number;
  canceledTaxFreeAmount: number;
  method: PaymentMethod | null;
  approvedAt: Date | null;
  transactionKey: string | null;
  virtualAccount: VirtualAccount | null;
  /** The order was canceled while the account was waiting, so the account is to be closed before its deadline. */
  closeRequested: boolean;
  /** How many times money has come in: more than once only after a reversed deposit. */
  depositNo: number;
  reversedTransactionKeys: string[];
  hasCashReceipt: boolean;
  /** Set while a fraud review is wanted or open. */
  reviewReason: string | null;
  failureCode: string | null;
  failureMessage: string | null;
  /** Rises with every change that a lookup begun earlier may not reflect. */
  version: number;
  /** Lookups that settled nothing, which sets the backoff. */
  retryCount: number;
  lastError: string | null;
  createdAt: Date;
  /** When to look it up next. */
  dueAt: Date | null;
}

/** Money came in, whatever has gone back since. */
export function isCharged({ status }: Payment): boolean {
  return status === 'DONE' || status === 'PARTIAL_CANCELED' || status === 'CANCELED';
}

/** We asked for the charge and have not heard the result. */
export function isUndecided({ status }: Payment): boolean {
  return status === 'IN_PROGRESS' || status === 'UNKNOWN';
}

/** Money may yet come in. */
export function isOpen(payment: Payment): boolean {
  return isUndecided(payment) || payment.status === 'WAITING_FOR_DEPOSIT';
}

/** It pays its order, or may yet. An order has at most one such payment. */
export function isLive(payment: Payment): boolean {
  return !payment.rejected && (isOpen(payment) || isCharged(payment));
}

/** The books are in won, so a charge in another currency is returned without ever entering them. */
export function isInWon({ currency }: Pick<Payment, 'currency'>): boolean {
  return currency === 'KRW';
}

/** What the gateway still holds. */
export function balanceOf({ amount, canceledAmount }: Payment): number {
  return amount - canceledAmount;
}
