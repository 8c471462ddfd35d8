import type { Step } from '../../../platform/history.js';
import { unsentCall } from '../../../platform/outside-call.js';
import { isCharged, isOpen, unreturnedOf, type Payment } from '../payment.js';
import type { Action, Amounts, CashReceipt, CashReceiptStatus } from './tables.js';

export { CASH_RECEIPT_STATUSES, type CashReceipt } from './tables.js';

/** Whether the tax office counts the method as cash. */
export function isCash({ method }: Pick<Payment, 'method'>): boolean {
  return method === 'TRANSFER' || method === 'VIRTUAL_ACCOUNT';
}

/** What a change adds to the history. A receipt is pending between any two calls, which is not worth a step. */
export function stepBetween(before: CashReceipt, after: CashReceipt): Omit<Step<CashReceiptStatus>, 'at'> | null {
  const { status, amount, issueNumber, lastError: error } = after;
  if (status !== before.status && (status === 'FAILED' || status === 'NOT_NEEDED' || status === 'ISSUED_BY_GATEWAY')) {
    return { status, amount: null, facts: { error } };
  }
  if (after.receiptKey === before.receiptKey || after.takenOver !== before.takenOver) return null;
  return after.receiptKey === null
    ? { status: 'CANCELED', amount: before.amount, facts: { issueNumber: before.issueNumber } }
    : { status: 'ISSUED', amount, facts: { issueNumber } };
}

/** The cash that the shop holds from a payment, which is what its receipt must say. */
export function cashHeld(payment: Payment | undefined): Amounts {
  if (!payment || !isCharged(payment) || !isCash(payment)) return { amount: 0, taxFreeAmount: 0 };
  const taxFreeAmount = payment.taxFreeAmount - payment.canceledTaxFreeAmount - payment.outsideTaxFreeAmount;
  return { amount: unreturnedOf(payment), taxFreeAmount };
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
  if (held.amount > 0)
    return payment?.hasCashReceipt && !receipt.takenOver ? 'ISSUED_BY_GATEWAY' : { kind: 'ISSUE', ...held };
  if (payment ? isOpen(payment) : now < receipt.waitUntil) return 'WAITING_FOR_PAYMENT';
  return receipt.issuedAt ? 'CANCELED' : 'NOT_NEEDED';
}

/** Gateways replay an error under the same key. A new one is safe, because they refuse a second receipt for one id. */
export function withNewKey({ callState, openCall }: CashReceipt): Pick<CashReceipt, 'callState' | 'openCall'> {
  return { callState: unsentCall(callState.keyNo + 1), openCall: openCall && { ...openCall, rekeyed: true } };
}

export const NO_RECEIPT = {
  amount: 0,
  taxFreeAmount: 0,
  receiptKey: null,
  issueNumber: null,
  url: null,
  checkAt: null,
} as const;

export function withoutNumbers(message: string): string {
  return message.replace(/\d(?:[ -]?\d){9,}/g, '[number]');
}
