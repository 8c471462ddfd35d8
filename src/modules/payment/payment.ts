import { invariant } from '../../platform/errors.js';
import type { Payment, PaymentStatus } from './tables.js';

export { PAYMENT_STATUSES, type Payment, type PaymentStatus } from './tables.js';

const NEXT: Record<PaymentStatus, PaymentStatus[]> = {
  IN_PROGRESS: ['UNKNOWN', 'WAITING_FOR_DEPOSIT', 'DONE', 'ABORTED', 'EXPIRED'],
  UNKNOWN: ['WAITING_FOR_DEPOSIT', 'DONE', 'ABORTED', 'EXPIRED'],
  WAITING_FOR_DEPOSIT: ['DONE', 'ABORTED', 'EXPIRED'],
  // A bank can take a deposit back.
  DONE: ['PARTIAL_CANCELED', 'CANCELED', 'WAITING_FOR_DEPOSIT'],
  // A dispute that was lost can still be won.
  PARTIAL_CANCELED: ['CANCELED', 'WAITING_FOR_DEPOSIT', 'DONE'],
  CANCELED: ['PARTIAL_CANCELED', 'DONE'],
  // If the gateway charges it after all, that charge is recorded as a new payment.
  ABORTED: [],
  EXPIRED: [],
};

export function checkTransition(from: PaymentStatus, to: PaymentStatus): void {
  invariant(from === to || NEXT[from].includes(to), `a payment cannot go from ${from} to ${to}`);
}

/** Money came in, whatever has gone back since. */
export function isCharged({ status }: Pick<Payment, 'status'>): boolean {
  return status === 'DONE' || status === 'PARTIAL_CANCELED' || status === 'CANCELED';
}

/** We asked for the charge and have not heard the result. */
export function isUndecided({ status }: Pick<Payment, 'status'>): boolean {
  return status === 'IN_PROGRESS' || status === 'UNKNOWN';
}

/** Money may yet come in. */
export function isOpen(payment: Pick<Payment, 'status'>): boolean {
  return isUndecided(payment) || payment.status === 'WAITING_FOR_DEPOSIT';
}

/** It pays its order, or may yet. An order has at most one such payment. */
export function isLive(payment: Pick<Payment, 'status' | 'rejected'>): boolean {
  return !payment.rejected && (isOpen(payment) || isCharged(payment));
}

/** The registered card that these payments of one order charge, if they do. A charge that is found late is that card's. */
export function cardOf(payments: Payment[]): string | null {
  return payments.find(({ billingMethodId }) => billingMethodId !== null)?.billingMethodId ?? null;
}

/** The books are in won, so a charge in another currency is returned without ever entering them. */
export function isInWon({ currency }: Pick<Payment, 'currency'>): boolean {
  return currency === 'KRW';
}

/** What the gateway still holds. */
export function balanceOf({ amount, canceledAmount }: Pick<Payment, 'amount' | 'canceledAmount'>): number {
  return amount - canceledAmount;
}

/** What the books have yet to give back to the buyer, by any way. */
export function unreturnedOf(payment: Pick<Payment, 'amount' | 'canceledAmount' | 'outsideAmount'>): number {
  return balanceOf(payment) - payment.outsideAmount;
}

/** A chargeback that the gateway has taken counts at once, before its dispute is opened. */
export function isDisputed({ disputedAmount, awaitedAmount }: Payment): boolean {
  return disputedAmount > 0 || awaitedAmount < 0;
}
