/** Changes of plan, quantity and price. */
import { isDeepStrictEqual } from 'node:util';
import { conflict, invalid, Refusal } from '../../../platform/errors.js';
import { MAX_WON } from '../../../platform/money.js';
import { seoulDate } from '../../../platform/seoul.js';
import type { Plan, Subscription, Terms } from '../tables.js';
import { daysIn, isSameCycle } from './calendar.js';
import { notActive, refuseDuringCharge } from './decide-request.js';
import { upgradePrice } from './proration.js';
import { isSameSale, paidChargesOf, type Standing, type Step } from './step.js';
import { amountOf, movingTo, upcomingTerms } from './terms.js';

export function termsOf({ id, amount, interval, intervalCount }: Plan, quantity: number): Terms {
  return payable({ planId: id, unitAmount: amount, quantity, interval, intervalCount });
}

function payable(terms: Terms): Terms {
  if (amountOf(terms) > MAX_WON) throw invalid('quantity', `may cost at most ${MAX_WON} won`);
  return terms;
}

/** A buyer who stays on a plan keeps its price as they have it, whatever new subscribers pay. */
function wantedTerms(subscription: Subscription, plan: Plan, quantity: number): Terms {
  const kept = [subscription.nextTerms, subscription.terms].find((terms) => terms?.planId === plan.id);
  return kept ? payable({ ...kept, quantity }) : termsOf(plan, quantity);
}

/**
 * Dearer terms start now, once the difference is paid. Cheaper ones start with the next period, and so do periods of
 * another length, whose prices cannot be compared. `minimumAmount` is the least that the card's gateway charges.
 */
export function decideChange(
  standing: Standing,
  { plan, quantity, minimumAmount }: { plan: Plan; quantity: number; minimumAmount: number },
  now: Date,
): Step | null {
  const { subscription } = standing;
  const { status, terms: present, periodEnd, periodDays } = subscription;
  refuseDuringCharge(standing);
  if (status === 'CANCELED') throw notActive(subscription);

  const terms = wantedTerms(subscription, plan, quantity);
  if (isDeepStrictEqual(terms, upcomingTerms(subscription))) return null;
  const facts = { planId: plan.id, quantity, amount: amountOf(terms) };
  const moved = movingTo(subscription, terms);
  if (subscription.onTrial) {
    const consent = isSameCycle(terms, present) ? subscription.consent : null;
    return { name: 'CHANGED', set: { ...moved, terms, nextTerms: null, consent }, facts };
  }

  const rest = { periodStart: seoulDate(now), periodEnd };
  const isDearer = isSameCycle(terms, present) && amountOf(terms) > amountOf(present);
  if (!isDearer || status !== 'ACTIVE' || daysIn(rest) === 0) {
    const nextTerms = isDeepStrictEqual(terms, present) ? null : terms;
    return { name: 'CHANGE_SCHEDULED', set: { ...moved, nextTerms }, facts };
  }

  // What went to another seller, or was taxed otherwise, is refunded instead, once this is paid.
  const counted = paidChargesOf(standing).filter((charge) => isSameSale(charge, plan));
  const paid = counted.map((charge) => ({ amount: netAmountOf(standing, charge.orderNo), days: daysIn(charge) }));
  const amount = upgradePrice(daysIn(rest), { amount: amountOf(terms), days: periodDays }, paid);
  if (amount < minimumAmount) return { name: 'UPGRADED', set: { ...moved, terms, nextTerms: null }, facts };
  return { name: 'CHARGE_BEGUN', begin: { kind: 'UPGRADE', scheduled: false, terms, amount, ...rest } };
}

/** Money that went back earns no credit, so a refund or a dispute that is still open must end first. */
function netAmountOf({ orders }: Standing, orderNo: string): number {
  const order = orders.get(orderNo);
  if (order?.outcome === 'PAID' && !order.busy) return order.netAmount;
  throw new Refusal('busy', 'REFUND_IN_PROGRESS', "A refund or a dispute of this period's charge has yet to end.");
}

/** Moves the subscriber to what `plan`, their upcoming one, costs today. It never touches the present period. */
export function decideReprice(standing: Standing, plan: Plan): Step | null {
  const { subscription } = standing;
  refuseDuringCharge(standing);
  if (subscription.status === 'CANCELED') throw notActive(subscription);
  const upcoming = upcomingTerms(subscription);
  if (!isSameCycle(plan, upcoming)) {
    throw conflict('PLAN_INTERVAL_CHANGED', "The plan's periods have another length than this subscription's.");
  }
  if (plan.amount === (subscription.askedUnitAmount ?? upcoming.unitAmount)) return null;

  const terms = termsOf(plan, upcoming.quantity);
  const facts = { planId: plan.id, quantity: terms.quantity, amount: amountOf(terms) };
  if (plan.amount > upcoming.unitAmount)
    return { name: 'PRICE_RISE_ASKED', set: { askedUnitAmount: plan.amount }, facts };
  const nextTerms = isDeepStrictEqual(terms, subscription.terms) ? null : terms;
  return { name: 'CHANGE_SCHEDULED', set: { nextTerms, askedUnitAmount: null }, facts };
}
