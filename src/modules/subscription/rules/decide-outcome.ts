/** What follows once a charge's order is paid or has failed, however that was learned. */
import { addDays, seoulDate } from '../../../platform/seoul.js';
import type { Decline } from '../../checkout/index.js';
import type { Charge } from '../tables.js';
import { daysIn, laterOf } from './calendar.js';
import { cancellation, ending, isSameSale, NOTHING_OWED, openChargeOf, paidChargesOf } from './step.js';
import type { Policy, Standing, Step } from './step.js';
import { anchorFor, movingTo } from './terms.js';

/** Null while no charge is open, or its outcome is unknown. */
export function decideOutcome(standing: Standing, policy: Policy): Step | null {
  const charge = openChargeOf(standing);
  const order = charge && standing.orders.get(charge.orderNo);
  if (!charge || !order || order.outcome === 'UNDECIDED') return null;

  const { orderNo, amount } = charge;
  const step =
    order.outcome === 'PAID' ? afterPayment(standing, charge) : afterFailure(standing, charge, order, policy);
  const status = order.outcome;
  return { ...step, charges: { [orderNo]: { status }, ...step.charges }, facts: { orderNo, amount, ...step.facts } };
}

function afterPayment(standing: Standing, charge: Charge): Step {
  const { subscription } = standing;
  const { terms, periodStart, periodEnd } = charge;
  if (subscription.status === 'CANCELED')
    return { name: 'PAID_AFTER_CANCEL', charges: ending([charge], daysIn(charge)) };

  const facts = { planId: terms.planId, quantity: terms.quantity };
  const earlier = paidChargesOf(standing);
  if (charge.kind === 'UPGRADE') {
    const replaced = earlier.filter((one) => !isSameSale(one, charge));
    const set = { ...movingTo(subscription, terms), terms, nextTerms: null };
    return { name: 'UPGRADED', set, charges: ending(replaced, daysIn(charge)), facts };
  }
  const risen = terms.unitAmount === subscription.askedUnitAmount;
  return {
    name: subscription.status === 'INCOMPLETE' ? 'STARTED' : 'RENEWED',
    set: {
      status: 'ACTIVE',
      terms,
      nextTerms: null,
      askedUnitAmount: risen ? null : subscription.askedUnitAmount,
      consent: null,
      onTrial: false,
      anchor: anchorFor(subscription, terms),
      periodStart,
      periodEnd,
      periodDays: daysIn(charge),
      ...NOTHING_OWED,
    },
    charges: ending(earlier, 0),
    facts,
  };
}

function afterFailure(standing: Standing, charge: Charge, decline: Decline, policy: Policy): Step {
  const { status, outages, tryAsked } = standing.subscription;
  const facts = { code: decline.code };
  if (status === 'CANCELED' || charge.kind === 'UPGRADE') return { name: 'CHARGE_FAILED', facts };
  if (status === 'INCOMPLETE') return cancellation(standing, 'FIRST_CHARGE_FAILED', policy.now);
  if (decline.fault !== 'NOT_THE_BUYERS') return afterDecline(standing, decline, charge.scheduled, policy);
  const set = { outages: outages + 1, retryAt: policy.retryAt(outages + 1), tryAsked: tryAsked || !charge.scheduled };
  return { name: 'POSTPONED', set, facts };
}

/** Moves dunning on. Only a scheduled try uses up one of its days. */
export function afterDecline(
  standing: Standing,
  { code, fault }: Decline,
  scheduled: boolean,
  { now, dunningDays }: Policy,
): Step {
  const { dunning: before, tryAsked } = standing.subscription;
  const today = seoulDate(now);
  const pastDue = { status: 'PAST_DUE', outages: 0, retryAt: null } as const;
  const latest = { needsCard: fault === 'HARD', code };
  // A card that was given during this try has yet to have its own, so this cannot be the last.
  const isLast = before !== null && before.retries + 1 >= dunningDays.length;
  if (before && (!scheduled || (isLast && tryAsked))) {
    return { name: 'PAST_DUE', set: { ...pastDue, dunning: { ...before, ...latest } }, facts: { code } };
  }

  const [since, retries] = before ? [before.since, before.retries + 1] : [today, 0];
  const days = dunningDays[retries];
  if (days === undefined) return cancellation(standing, 'UNPAID', now);
  // After an outage the remaining tries are overdue. They then come a day apart, and not all at once.
  const nextOn = laterOf(addDays(since, days), addDays(today, 1));
  const dunning = { since, retries, nextOn, ...latest };
  return { name: 'PAST_DUE', set: { ...pastDue, dunning }, facts: { code, date: nextOn } };
}
