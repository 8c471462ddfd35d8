/** What the next period costs and when it is charged, as far as the subscription's own row can tell. */
import { share } from '../../../platform/money.js';
import { addDays } from '../../../platform/seoul.js';
import type { Subscription, Terms } from '../tables.js';
import { byDay, isSameCycle, laterOf, morningOf, periodAround, type Span } from './calendar.js';

/** The E-Commerce Act, article 13(6), counts a consent only if it was given within this many days before. */
export const CONSENT_DAYS = 30;

const PER_YEAR = { WEEK: 52, MONTH: 12, YEAR: 1 };

export function amountOf({ unitAmount, quantity }: Terms): number {
  return unitAmount * quantity;
}

/** What it adds to the monthly recurring revenue. One that is past due counts until it ends. */
export function monthlyRevenueOf({ status, onTrial, terms }: Subscription): number {
  const earns = (status === 'ACTIVE' || status === 'PAST_DUE') && !onTrial;
  return earns ? share(amountOf(terms), PER_YEAR[terms.interval], 12 * terms.intervalCount) : 0;
}

/** The first day that nothing has paid for. */
export function renewalDayOf({ periodEnd }: Subscription): string {
  return addDays(periodEnd, 1);
}

export function upcomingTerms({ terms, nextTerms }: Subscription): Terms {
  return nextTerms ?? terms;
}

/** A higher price that the shop has asked for belongs to its plan, and does not follow the buyer to another. */
export function movingTo(subscription: Subscription, { planId }: Terms): Pick<Subscription, 'askedUnitAmount'> {
  return { askedUnitAmount: planId === upcomingTerms(subscription).planId ? subscription.askedUnitAmount : null };
}

/** Periods of another length are counted anew, from where the last of the old length ends. */
export function anchorFor(subscription: Subscription, terms: Terms): string {
  return isSameCycle(terms, subscription.terms) ? subscription.anchor : renewalDayOf(subscription);
}

/** The period that a renewal today would pay for. Periods that have passed unpaid are never charged. */
export function periodToCharge(subscription: Subscription, today: string): Span {
  const terms = upcomingTerms(subscription);
  return periodAround(laterOf(today, renewalDayOf(subscription)), anchorFor(subscription, terms), terms);
}

/** The terms that may be charged only with the buyer's consent, if there are any. */
export function termsToConsentTo(subscription: Subscription): Terms | null {
  const [terms, { askedUnitAmount, onTrial }] = [upcomingTerms(subscription), subscription];
  if (askedUnitAmount !== null) return { ...terms, unitAmount: askedUnitAmount };
  return onTrial ? terms : null;
}

/** A consent covers no larger charge than it was given for, and no rise but the one that the buyer saw, or a smaller. */
export function hasConsent(subscription: Subscription, terms: Terms, firstDay: string): boolean {
  const { consent } = subscription;
  if (!consent || consent.amount < amountOf(terms) || consent.on < addDays(firstDay, -CONSENT_DAYS)) return false;
  const isRise = terms.unitAmount > upcomingTerms(subscription).unitAmount;
  return !isRise || (consent.planId === terms.planId && consent.unitAmount >= terms.unitAmount);
}

/** What a period from `firstDay` may be charged on. Without consent a price stays as it was, and a trial has no terms. */
export function agreedTerms(subscription: Subscription, firstDay: string): Terms | null {
  const asked = termsToConsentTo(subscription);
  if (asked && hasConsent(subscription, asked, firstDay)) return asked;
  const terms = upcomingTerms(subscription);
  return !subscription.onTrial || hasConsent(subscription, terms, firstDay) ? terms : null;
}

export function willRenew({ status, cancelAtPeriodEnd }: Subscription): boolean {
  return (status === 'TRIALING' || status === 'ACTIVE' || status === 'PAST_DUE') && !cancelAtPeriodEnd;
}

export function isOverdue({ status, outages }: Subscription): boolean {
  return status === 'PAST_DUE' || outages > 0;
}

/** When the schedule has its next try. */
export function scheduledTryAt(subscription: Subscription): Date {
  const morning = morningOf(subscription.dunning?.nextOn ?? renewalDayOf(subscription));
  return byDay(laterOf(morning, subscription.retryAt ?? morning));
}
