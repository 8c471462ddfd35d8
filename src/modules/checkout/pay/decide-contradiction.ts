import { isCharged, type Payment, type PaymentRef, type Snapshot } from '../../payment/index.js';
import type { Contradiction } from '../contradictions.js';
import { refundsOf, type OrderFile } from '../order-file.js';
import { missingCancels } from '../refund/share-cancel.js';

/**
 * How a lookup, already booked, goes against the word that operators gave on this payment or on its refunds. Null if
 * it does not. A `snapshot` of null is the gateway's word that it has no such payment.
 */
export function contradictionOf(
  file: OrderFile,
  payment: Payment,
  { paymentKey }: PaymentRef,
  snapshot: Snapshot | null,
): Contradiction | null {
  if (payment.paymentKey !== (snapshot?.paymentKey ?? paymentKey)) return null;
  const theirs = snapshot?.state === 'CHARGED' ? snapshot.amount : null;
  const ours = isCharged(payment) ? payment.amount : null;
  if (payment.endedByOperators && ours !== theirs) {
    const because =
      ours === null
        ? 'Operators ended this payment as not charged, but the gateway has charged it. The charge is booked.'
        : 'Operators ended this payment as charged, but the gateway shows no such charge. The order stays paid.';
    return { because, transactionKey: snapshot?.transactionKey ?? null, ours, theirs };
  }

  const missing = theirs === null ? 0 : missingCancels(payment, refundsOf(file, payment));
  if (missing === 0 || snapshot?.cancels.some(({ state }) => state === 'PENDING')) return null;
  const because =
    'Operators ended a refund as made, but the gateway shows no such cancel. The buyer may lack the money.';
  return { because, transactionKey: null, ours: -missing, theirs: null };
}
