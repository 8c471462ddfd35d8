import { unsentCall, type CallState } from '../../../platform/outside-call.js';
import type { CashReceiptRequest, GatewayName } from '../gateway/port.js';
import { balanceOf, isCharged, isOpen, type Payment } from '../payment.js';

export const CASH_RECEIPT_STATUSES = [
  'WAITING_FOR_PAYMENT',
  'PENDING',
  'ISSUED',
  'ISSUED_BY_GATEWAY',
  'CANCELED',
  'NOT_NEEDED',
  'FAILED',
] as const;
export type CashReceiptStatus = (typeof CASH_RECEIPT_STATUSES)[number];

interface Amounts {
  amount: number;
  taxFreeAmount: number;
}

export type Action = ({ kind: 'ISSUE' } & Amounts) | { kind: 'CANCEL' };

/** A request to the gateway. It is stored before it is sent, and nothing else is sent until its outcome is known. */
export type Call = Action & {
  /** It has gone out under more than one idempotency key. */
  rekeyed?: true;
};

/** A buyer's request for one order, and the receipt that stands for it. The amounts are zero while none does. */
export interface CashReceipt extends Amounts {
  orderNo: string;
  gateway: GatewayName;
  orderName: string;
  type: CashReceiptRequest['type'];
  /** Erased once no further receipt can be needed. */
  sealedIdentityNumber: string | null;
  identityLast4: string;
  status: CashReceiptStatus;
  /** The id that the gateway files it under: the payment's, unless the gateway takes that only once. */
  filedAs: string | null;
  receiptKey: string | null;
  issueNumber: string | null;
  url: string | null;
  /** Of the latest receipt, whether or not it still stands. */
  issuedAt: Date | null;
  issueCount: number;
  openCall: Call | null;
  /** Of `openCall`. Its key number goes on rising from one call to the next. */
  callState: CallState;
  retryCount: number;
  lastError: string | null;
  /** When the request lapses, unless a payment is under way. */
  waitUntil: Date;
  createdAt: Date;
  dueAt: Date | null;
}

/** Whether the tax office counts the method as cash. */
export function isCash({ method }: Pick<Payment, 'method'>): boolean {
  return method === 'TRANSFER' || method === 'VIRTUAL_ACCOUNT';
}

/** The cash that the shop holds from a payment, which is what its receipt must say. */
export function cashHeld(payment: Payment | undefined): Amounts {
  if (!payment || !isCharged(payment) || !isCash(payment)) return { amount: 0, taxFreeAmount: 0 };
  return { amount: balanceOf(payment), taxFreeAmount: payment.taxFreeAmount - payment.canceledTaxFreeAmount };
}

/**
 * What brings the receipt into line with the payment, or the status to rest in if it is. It compares the two as they
 * stand, so it does not matter how many refunds and reversals came between two looks.
 */
export function nextStep(receipt: CashReceipt, payment: Payment | undefined, now: Date): Action | CashReceiptStatus {
  const held = cashHeld(payment);
  if (receipt.receiptKey !== null) {
    const isRight = receipt.amount === held.amount && receipt.taxFreeAmount === held.taxFreeAmount;
    // PortOne cannot cancel part of a receipt, so a partial refund cancels it all and issues another.
    return isRight ? 'ISSUED' : { kind: 'CANCEL' };
  }
  if (held.amount > 0) return payment?.hasCashReceipt ? 'ISSUED_BY_GATEWAY' : { kind: 'ISSUE', ...held };
  if (payment ? isOpen(payment) : now < receipt.waitUntil) return 'WAITING_FOR_PAYMENT';
  return receipt.issuedAt ? 'CANCELED' : 'NOT_NEEDED';
}

/** Gateways replay an error under the same key. A new one is safe, because they refuse a second receipt for one id. */
export function withNewKey({ callState, openCall }: CashReceipt): Pick<CashReceipt, 'callState' | 'openCall'> {
  return { callState: unsentCall(callState.keyNo + 1), openCall: openCall && { ...openCall, rekeyed: true } };
}
