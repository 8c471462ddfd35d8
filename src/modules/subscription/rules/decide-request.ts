/** What the buyer, the shop and operators can ask of a subscription. Null says that it is already as they want it. */
import { conflict, Refusal } from '../../../platform/errors.js';
import { addDays, seoulDate } from '../../../platform/seoul.js';
import type { Subscription } from '../tables.js';
import { daysIn } from './calendar.js';
import { cancellation, NOTHING_OWED, openChargeOf, paidChargesOf, type Standing, type Step } from './step.js';
import { amountOf, CONSENT_DAYS, hasConsent, isOverdue, periodToCharge, termsToConsentTo, willRenew } from './terms.js';

export function notActive({ status }: Subscription): Refusal {
  return conflict('SUBSCRIPTION_NOT_ACTIVE', `The subscription is ${status}.`);
}

/** Its period and terms depend on that charge's outcome. */
export function refuseDuringCharge(standing: Standing): void {
  if (!openChargeOf(standing)) return;
  throw new Refusal('busy', 'PAYMENT_IN_PROGRESS', 'A charge of this subscription is not decided yet.');
}

function isRenewing(standing: Standing): boolean {
  return openChargeOf(standing)?.kind === 'PERIOD';
}

/** The whole days that are paid for and not begun. */
export function unusedDaysOf({ pausedOn, periodEnd }: Subscription, today: string): number {
  return daysIn({ periodStart: addDays(pausedOn ?? today, 1), periodEnd });
}

/** Never refused. A charge that is under way is found, and given back in full. */
export function decideCancel(
  standing: Standing,
  { when, reason = null }: { when: 'NOW' | 'PERIOD_END'; reason?: string | null | undefined },
  now: Date,
): Step | null {
  const { subscription } = standing;
  const { status, periodEnd, cancelAtPeriodEnd } = subscription;
  if (status === 'CANCELED') return null;
  const today = seoulDate(now);
  const cancelReason = reason ?? subscription.cancelReason;
  const isRunning = (status === 'ACTIVE' || status === 'TRIALING') && today <= periodEnd;
  // An instance whose clock is ahead may have begun the next period's charge.
  if (when === 'PERIOD_END' && isRunning && !isRenewing(standing)) {
    const set = { cancelAtPeriodEnd: true, cancelReason };
    return cancelAtPeriodEnd ? null : { name: 'CANCEL_SCHEDULED', set, facts: { date: periodEnd } };
  }
  const step = cancellation(standing, 'REQUESTED', now, unusedDaysOf(subscription, today));
  return { ...step, set: { ...step.set, cancelAtPeriodEnd: false, cancelReason } };
}

/** Nobody is served on money that has gone back as fraud or in a dispute. An earlier period's charge ends nothing. */
export function decideReversal(standing: Standing, orderNo: string, now: Date): Step | null {
  if (!paidChargesOf(standing).some((charge) => charge.orderNo === orderNo)) return null;
  return cancellation(standing, 'CHARGE_REVERSED', now, unusedDaysOf(standing.subscription, seoulDate(now)));
}

export function decidePause(standing: Standing, now: Date): Step | null {
  const { subscription } = standing;
  if (subscription.status === 'PAUSED') return null;
  refuseDuringCharge(standing);
  if (subscription.status !== 'ACTIVE') throw notActive(subscription);
  if (subscription.cancelAtPeriodEnd) throw conflict('SUBSCRIPTION_NOT_ACTIVE', 'The subscription is set to end.');
  return { name: 'PAUSED', set: { status: 'PAUSED', pausedOn: seoulDate(now), ...NOTHING_OWED } };
}

/** Ends a pause, or takes back a cancel at the period's end. The days that a pause left unused run from today. */
export function decideResume({ subscription }: Standing, now: Date): Step | null {
  const { status, pausedOn, cancelAtPeriodEnd } = subscription;
  if (status === 'CANCELED') throw notActive(subscription);
  if (cancelAtPeriodEnd) return { name: 'CANCEL_WITHDRAWN', set: { cancelAtPeriodEnd: false, cancelReason: null } };
  if (pausedOn === null) return null;

  const today = seoulDate(now);
  const periodEnd = today > pausedOn ? addDays(today, unusedDaysOf(subscription, today) - 1) : subscription.periodEnd;
  const anchor = periodEnd === subscription.periodEnd ? subscription.anchor : addDays(periodEnd, 1);
  const set = { status: 'ACTIVE', pausedOn: null, periodEnd, anchor, tryAsked: periodEnd < today } as const;
  return { name: 'RESUMED', set, facts: { date: addDays(periodEnd, 1) } };
}

/** `shown` is the amount that the buyer saw, if the caller knows it. */
export function decideConsent({ subscription }: Standing, shown: number | undefined, now: Date): Step | null {
  if (!willRenew(subscription)) throw notActive(subscription);
  const terms = termsToConsentTo(subscription);
  if (!terms) throw conflict('CONSENT_NOT_NEEDED', 'No trial is ending, and no higher price is asked for.');

  const [today, amount] = [seoulDate(now), amountOf(terms)];
  const date = periodToCharge(subscription, today).periodStart;
  const opensOn = addDays(date, -CONSENT_DAYS);
  if (today < opensOn) {
    const message = `A consent counts only within ${CONSENT_DAYS} days before the charge, so from ${opensOn}.`;
    throw new Refusal('conflict', 'CONSENT_TOO_EARLY', message, { opensOn });
  }
  if (shown !== undefined && shown !== amount) {
    throw conflict('AMOUNT_MISMATCH', `The charge to agree to is ${amount} won, not ${shown}.`);
  }
  if (hasConsent(subscription, terms, date)) return null;
  const { planId, unitAmount } = terms;
  const consent = { on: today, amount, planId, unitAmount };
  return { name: 'CONSENTED', set: { consent }, facts: { date, amount, planId } };
}

/** A renewal that is overdue is tried on the card at once, outside the schedule. It may be the card that it has. */
export function decideCard(standing: Standing, card: { id: string; gateway: string }): Step | null {
  const { subscription } = standing;
  const { status, dunning, billingMethodId } = subscription;
  if (status === 'CANCELED') throw notActive(subscription);
  const isNew = card.id !== billingMethodId;
  if (!isNew && !isOverdue(subscription)) return null;
  // A renewal that is under way on the old card may yet be declined.
  const mayBeOwed = isOverdue(subscription) || isRenewing(standing);
  const again = { tryAsked: true, retryAt: null, dunning: dunning && { ...dunning, needsCard: false } };
  return {
    name: isNew ? 'CARD_CHANGED' : 'TRY_ASKED',
    set: { billingMethodId: card.id, gateway: card.gateway, ...(mayBeOwed && again) },
  };
}
