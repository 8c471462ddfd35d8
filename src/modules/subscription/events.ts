import { z } from 'zod';
import { defineEvent } from '../../platform/outbox/event.js';
import { CANCEL_CAUSES, SUBSCRIPTION_STATUSES } from './vocabulary.js';

/** What the API and every event say of a subscription. */
export const summary = z.object({
  buyerId: z.string(),
  reference: z.string().nullable(),
  status: z.enum(SUBSCRIPTION_STATUSES),
  planId: z.string(),
  quantity: z.int(),
  amount: z.int().describe('For one period.'),
  currentPeriodStart: z.iso.date(),
  currentPeriodEnd: z.iso.date().describe('The last day, in Seoul, of the trial or of what is paid for.'),
  nextChargeAt: z.iso.datetime().nullable().describe('Not before then. Null if no charge is planned.'),
  cancelAtPeriodEnd: z.boolean(),
  latestOrderNo: z.string().nullable(),
});

const state = z.object({ subscriptionId: z.string(), ...summary.shape });

const notice = state.extend({ chargeDate: z.iso.date(), chargeAmount: z.int() });

export const SubscriptionStarted = defineEvent('subscription.started', state);

export const SubscriptionRenewed = defineEvent('subscription.renewed', state);

export const SubscriptionChargeUpcoming = defineEvent('subscription.charge_upcoming', notice);

export const SubscriptionConsentRequired = defineEvent('subscription.consent_required', notice);

export const SubscriptionPastDue = defineEvent(
  'subscription.past_due',
  state.extend({
    declineCode: z.string(),
    needsNewCard: z.boolean().describe('The card is not tried again.'),
  }),
);

export const SubscriptionChanged = defineEvent('subscription.changed', state);

export const SubscriptionCanceled = defineEvent(
  'subscription.canceled',
  state.extend({ cause: z.enum(CANCEL_CAUSES) }),
);
