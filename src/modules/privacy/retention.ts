import type { OrderFile } from '../checkout/index.js';
import { isDisputed, isOpen, type Refund } from '../payment/index.js';

/** How long the E-Commerce Act's decree has a shop keep the records of contracts, withdrawals and payments. */
export const RETAINED_YEARS = 5;

/** No law asks for an unpaid order's customer. This leaves time for support to find the order by a phone number. */
export const UNPAID_KEPT_DAYS = 90;

export function yearsFrom(instant: Date, years: number): Date {
  const later = new Date(instant);
  later.setUTCFullYear(later.getUTCFullYear() + years);
  return later;
}

/** Until when the law has the shop keep who bought. Null for an order that took no money. */
export function retainedUntil({ payments, refunds }: Pick<OrderFile, 'payments' | 'refunds'>): Date | null {
  const movements = [
    ...payments.filter(({ depositNo }) => depositNo > 0).map(({ approvedAt, createdAt }) => approvedAt ?? createdAt),
    ...refunds.map(({ completedAt, createdAt }) => completedAt ?? createdAt),
  ];
  if (movements.length === 0) return null;
  return yearsFrom(
    movements.reduce((latest, at) => (at > latest ? at : latest)),
    RETAINED_YEARS,
  );
}

export type OpenBusiness = 'PAYMENT' | 'REFUND' | 'DISPUTE' | 'SUBSCRIPTION' | 'CARD_REGISTRATION';

/** What somebody may still have to reach the buyer about. */
export function openBusinessIn({ payments, refunds }: Pick<OrderFile, 'payments' | 'refunds'>): OpenBusiness | null {
  if (payments.some(isOpen)) return 'PAYMENT';
  if (refunds.some(isOwed)) return 'REFUND';
  return payments.some(isDisputed) ? 'DISPUTE' : null;
}

/** A compensation that has failed waits for an operator. Any other refund does so only while it is in a queue. */
function isOwed({ status, cause, queue, transfer }: Refund): boolean {
  if (status === 'PENDING' || queue !== null || transfer?.status === 'PENDING') return true;
  return status === 'FAILED' && cause === 'COMPENSATION';
}
