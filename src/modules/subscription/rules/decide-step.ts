/** What a subscription does by itself as time passes: notices, renewals, dunning, its end, and refunds that it owes. */
import { addDays, seoulDate, seoulDay } from '../../../platform/seoul.js';
import type { Subscription } from '../tables.js';
import { byDay, laterOf, morningOf } from './calendar.js';
import { afterDecline, decideOutcome } from './decide-outcome.js';
import { cancellation, openChargeOf, type Policy, type Standing, type Step } from './step.js';
import { agreedTerms, amountOf, CONSENT_DAYS, hasConsent, periodToCharge, renewalDayOf } from './terms.js';
import { scheduledTryAt, termsToConsentTo, willRenew } from './terms.js';

/** The notice that the card rules ask for before a trial turns into a charge. Every renewal gets it. */
const NOTICE_DAYS = 7;

/** The events of an order wake its subscription. This is only for one that is held up. */
const LOOK_AGAIN_MS = 3_600_000;

/** A step to take now, or when to look again. Null says that this rule has nothing ahead. */
type Next = Step | Date | null;

/** The first step that is due. If none is, the earliest time at which one may be. */
export function decideStep(standing: Standing, policy: Policy): Next {
  let earliest: Date | null = null;
  for (const rule of [decideOutcome, decideReturn, decideEnd, decideRenewal, askForConsent, announceCharge]) {
    const next = rule(standing, policy);
    if (next && !(next instanceof Date)) return next;
    if (next && (!earliest || next < earliest)) earliest = next;
  }
  return earliest;
}

function decideReturn({ charges, orders }: Standing, { now }: Policy): Next {
  const owed = charges.filter(({ status }) => status === 'RETURNING');
  for (const charge of owed) {
    const { orderNo, refundId } = charge;
    const order = orders.get(orderNo);
    if (order?.outcome !== 'PAID') continue;
    // A refund that the gateway has refused waits in the operators' queue, like any other.
    const ended = order.netAmount === 0 || (refundId !== null && order.endedRefundIds.includes(refundId));
    if (ended) return { name: 'REFUND_ENDED', charges: { [orderNo]: { status: 'CLOSED' } }, facts: { orderNo } };
    if (!order.busy) return { name: 'REFUND_BEGUN', refund: charge };
  }
  return owed.length > 0 ? new Date(now.getTime() + LOOK_AGAIN_MS) : null;
}

function decideEnd(standing: Standing, { now }: Policy): Next {
  const { status, cancelAtPeriodEnd, periodEnd } = standing.subscription;
  if (!cancelAtPeriodEnd || status === 'CANCELED') return null;
  const midnight = seoulDay(periodEnd).until;
  return now < midnight ? midnight : cancellation(standing, 'REQUESTED', now);
}

function decideRenewal(standing: Standing, policy: Policy): Next {
  const [{ subscription, card }, { now }] = [standing, policy];
  if (openChargeOf(standing)) return new Date(now.getTime() + LOOK_AGAIN_MS);
  if (!willRenew(subscription)) return null;

  const scheduled = !subscription.tryAsked;
  // A try that is asked for is made at any hour. If an outage has put it off, whoever asked is no longer there.
  const notBefore = scheduled ? scheduledTryAt(subscription) : subscription.retryAt;
  const at = notBefore ? byDay(laterOf(notBefore, now)) : now;
  if (at > now) return at;

  const period = periodToCharge(subscription, seoulDate(now));
  const terms = agreedTerms(subscription, period.periodStart);
  if (!terms) return cancellation(standing, 'NO_CONSENT', now);
  if (card.status !== 'ACTIVE' || (scheduled && subscription.dunning?.needsCard)) {
    const answered = { ...standing, subscription: { ...subscription, tryAsked: false } };
    const decline = { code: subscription.dunning?.code ?? 'BILLING_METHOD_UNUSABLE', fault: 'HARD' } as const;
    const step = afterDecline(answered, decline, scheduled, policy);
    return { ...step, set: { ...step.set, tryAsked: false } };
  }
  const begin = { kind: 'PERIOD', scheduled, terms, amount: amountOf(terms), ...period } as const;
  return { name: 'CHARGE_BEGUN', set: { tryAsked: false }, begin };
}

function askForConsent({ subscription }: Standing, { now }: Policy): Next {
  const terms = termsToConsentTo(subscription);
  if (!terms || hasConsent(subscription, terms, renewalDayOf(subscription))) return null;
  return notice(subscription, 'consent', CONSENT_DAYS, amountOf(terms), now);
}

function announceCharge({ subscription }: Standing, { now }: Policy): Next {
  const terms = agreedTerms(subscription, renewalDayOf(subscription)) ?? termsToConsentTo(subscription);
  return terms && notice(subscription, 'upcoming', NOTICE_DAYS, amountOf(terms), now);
}

/** Given once for a day and an amount, so a buyer hears again when either changes. */
function notice(
  subscription: Subscription,
  kind: 'consent' | 'upcoming',
  days: number,
  amount: number,
  now: Date,
): Next {
  const date = renewalDayOf(subscription);
  const about = `${date} ${amount}`;
  if (!willRenew(subscription) || subscription.notices[kind] === about || seoulDate(now) >= date) return null;
  const at = morningOf(addDays(date, -days));
  if (at > now) return at;
  const name = kind === 'consent' ? 'CONSENT_REQUIRED' : 'CHARGE_UPCOMING';
  return { name, set: { notices: { ...subscription.notices, [kind]: about } }, facts: { date, amount } };
}
