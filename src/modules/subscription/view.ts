import { z } from 'zod';
import { addDays } from '../../platform/seoul.js';
import { summary } from './events.js';
import { agreedTerms, amountOf, CONSENT_DAYS, hasConsent, renewalDayOf, scheduledTryAt } from './rules/terms.js';
import { isOverdue, termsToConsentTo, upcomingTerms, willRenew } from './rules/terms.js';
import { INTERVALS, type Subscription } from './tables.js';
import { CANCEL_CAUSES } from './vocabulary.js';

const cycle = { interval: z.enum(INTERVALS), intervalCount: z.int() };

export const subscriptionView = z
  .object({
    id: z.string(),
    ...summary.shape,
    metadata: z.record(z.string(), z.string()),
    ...cycle,
    billingMethodId: z.string(),
    nextChargeAmount: z.int().nullable().describe('As things stand. A price rise counts once the buyer has consented.'),
    scheduledChange: z
      .object({ planId: z.string(), quantity: z.int(), amount: z.int(), ...cycle })
      .nullable()
      .describe('The terms that start with the next period.'),
    consent: z
      .object({
        given: z.boolean(),
        afterTrial: z.boolean().describe('False if it is for a higher price.'),
        chargeDate: z.iso.date(),
        amount: z.int(),
        opensOn: z.iso.date().describe('The first day on which a consent counts.'),
      })
      .nullable()
      .describe('Set while a trial runs or a higher price is asked for.'),
    overdue: z.boolean().describe('A renewal has failed, for whatever cause, and is still to be collected.'),
    lastDecline: z
      .object({ code: z.string(), since: z.iso.date(), needsNewCard: z.boolean() })
      .nullable()
      .describe('Set while it is past due.'),
    cancelCause: z.enum(CANCEL_CAUSES).nullable(),
    cancelReason: z.string().nullable(),
    createdAt: z.iso.datetime(),
    canceledAt: z.iso.datetime().nullable(),
  })
  .meta({ id: 'Subscription' });
export type SubscriptionView = z.output<typeof subscriptionView>;

export function summaryOf(subscription: Subscription): z.output<typeof summary> {
  const { buyerId, reference, status, terms, dunning, cancelAtPeriodEnd, latestOrderNo } = subscription;
  const isPlanned = willRenew(subscription) && !dunning?.needsCard;
  return {
    buyerId,
    reference,
    status,
    planId: terms.planId,
    quantity: terms.quantity,
    amount: amountOf(terms),
    currentPeriodStart: subscription.periodStart,
    currentPeriodEnd: subscription.periodEnd,
    nextChargeAt: isPlanned ? scheduledTryAt(subscription).toISOString() : null,
    cancelAtPeriodEnd,
    latestOrderNo,
  };
}

export function toSubscriptionView(subscription: Subscription): SubscriptionView {
  const { id, terms, nextTerms: next, billingMethodId, dunning, cancelCause, cancelReason } = subscription;
  const chargeDate = renewalDayOf(subscription);
  const renews = willRenew(subscription);
  const asked = renews ? termsToConsentTo(subscription) : null;
  return {
    id,
    ...summaryOf(subscription),
    metadata: subscription.metadata ?? {},
    interval: terms.interval,
    intervalCount: terms.intervalCount,
    billingMethodId,
    nextChargeAmount: renews
      ? amountOf(agreedTerms(subscription, chargeDate) ?? asked ?? upcomingTerms(subscription))
      : null,
    scheduledChange: next && {
      planId: next.planId,
      quantity: next.quantity,
      amount: amountOf(next),
      interval: next.interval,
      intervalCount: next.intervalCount,
    },
    consent: asked && {
      given: hasConsent(subscription, asked, chargeDate),
      afterTrial: subscription.onTrial,
      chargeDate,
      amount: amountOf(asked),
      opensOn: addDays(chargeDate, -CONSENT_DAYS),
    },
    overdue: isOverdue(subscription),
    lastDecline: dunning && { code: dunning.code, since: dunning.since, needsNewCard: dunning.needsCard },
    cancelCause,
    cancelReason,
    createdAt: subscription.createdAt.toISOString(),
    canceledAt: subscription.canceledAt?.toISOString() ?? null,
  };
}
