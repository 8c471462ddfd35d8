/** The rules for a payment that is decided and still watched, which mostly is a virtual account. */
import { sum } from '../../../platform/money.js';
import type { Outcome } from '../../../platform/outside-call.js';
import { isCharged, isOpen, type Payment, type Snapshot } from '../../payment/index.js';
import { describes, endAccount, isOverdue, type Looked, type PaymentDecision } from './decide-payment.js';

/**
 * What to do after a lookup, already booked. `before` is the payment as it was when it came due. `transferring` says
 * that a refund of it is still on its way through the banks.
 */
export function decideWatch(
  before: Payment,
  payment: Payment,
  looked: Looked,
  now: Date,
  transferring = false,
): PaymentDecision {
  const { id: paymentId, virtualAccount } = payment;
  if (payment.dueAt === null) return { do: 'nothing' };
  if (looked.kind === 'unknown') return { do: 'wait', paymentId, trouble: looked };
  if (looked.value && hasUnbookedCancel(payment, looked.value)) return { do: 'wait', paymentId, trouble: null };
  if (transferring) return { do: 'wait', paymentId, trouble: null };
  if (payment.status !== 'WAITING_FOR_DEPOSIT' || !virtualAccount) {
    // A deposit that this very lookup has found gets one more, in case the bank takes it back.
    return isOpen(before) ? { do: 'nothing' } : { do: 'stop-watching', paymentId };
  }

  // No gateway announces an account's expiry, and some go on taking deposits, so we close it before letting go.
  if (payment.rejected || payment.closeRequested || isOverdue(payment, now)) {
    // Closing twice does no harm, while a replayed error would stop it for good. So each try has its own key.
    return {
      do: 'close-account',
      paymentId,
      idempotencyKey: `${paymentId}-close-${payment.version}-${payment.retryCount}`,
    };
  }
  return { do: 'wait', paymentId, trouble: null, deadline: new Date(virtualAccount.dueAt) };
}

/**
 * A cancel that may be an open refund's is not booked as somebody else's. If the refund then ends with another cancel,
 * no webhook would come to tell of this one again, so the payment is watched until it is in the books.
 */
export function decideUnbooked(payment: Payment, snapshot: Snapshot): PaymentDecision {
  return hasUnbookedCancel(payment, snapshot) ? { do: 'start-watching', paymentId: payment.id } : { do: 'nothing' };
}

function hasUnbookedCancel(payment: Payment, snapshot: Snapshot): boolean {
  const canceled = sum(snapshot.cancels, ({ state, amount }) => (state === 'DONE' ? amount : 0));
  return describes(snapshot, payment) && isCharged(payment) && canceled > payment.canceledAmount;
}

/** What follows from asking the gateway to close an account. `looked` is the lookup that followed a refusal. */
export function decideClosing(
  payment: Payment,
  closed: Outcome<void>,
  looked: Looked | null,
  now: Date,
): PaymentDecision {
  const paymentId = payment.id;
  if (payment.status !== 'WAITING_FOR_DEPOSIT') return { do: 'nothing' };
  if (closed.kind === 'done') return endAccount(payment, now);
  if (looked?.kind === 'unknown') return { do: 'wait', paymentId, trouble: looked };
  // An overdue account may be past closing. Should money still reach it, that is compensated.
  if (looked && isOverdue(payment, now)) return endAccount(payment, now);
  const trouble =
    closed.kind === 'unknown' ? closed : ({ ...closed, kind: 'unknown', cause: 'gateway_error' } as const);
  return { do: 'wait', paymentId, trouble };
}
