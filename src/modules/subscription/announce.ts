import type { Transaction } from '../../platform/database/transaction.js';
import { invariant } from '../../platform/errors.js';
import type { Outbox } from '../../platform/outbox/outbox.js';
import * as events from './events.js';
import type { Step } from './rules/step.js';
import type { Subscription } from './tables.js';
import { summaryOf } from './view.js';

/** Publishes the event of a step that has been written, if the storefront has to know of it. */
export function announce(outbox: Outbox, tx: Transaction, subscription: Subscription, { name, facts }: Step): void {
  const subject = { stream: `subscription:${subscription.id}` };
  const state = { subscriptionId: subscription.id, ...summaryOf(subscription) };
  switch (name) {
    case 'TRIAL_STARTED':
    case 'STARTED':
      return outbox.publish(tx, events.SubscriptionStarted, subject, state);
    case 'RENEWED':
      return outbox.publish(tx, events.SubscriptionRenewed, subject, state);
    case 'CHARGE_UPCOMING':
    case 'CONSENT_REQUIRED': {
      invariant(facts?.date && facts.amount, 'a notice names its charge');
      const type = name === 'CHARGE_UPCOMING' ? events.SubscriptionChargeUpcoming : events.SubscriptionConsentRequired;
      return outbox.publish(tx, type, subject, { ...state, chargeDate: facts.date, chargeAmount: facts.amount });
    }
    case 'PAST_DUE': {
      invariant(subscription.dunning, 'a subscription that is past due is in dunning');
      const { code: declineCode, needsCard: needsNewCard } = subscription.dunning;
      return outbox.publish(tx, events.SubscriptionPastDue, subject, { ...state, declineCode, needsNewCard });
    }
    case 'CANCELED':
      invariant(subscription.cancelCause, 'a canceled subscription has a cause');
      return outbox.publish(tx, events.SubscriptionCanceled, subject, { ...state, cause: subscription.cancelCause });
    case 'UPGRADED':
    case 'CHANGED':
    case 'CHANGE_SCHEDULED':
    case 'CARD_CHANGED':
    case 'CONSENTED':
    case 'PAUSED':
    case 'RESUMED':
    case 'CANCEL_SCHEDULED':
    case 'CANCEL_WITHDRAWN':
      return outbox.publish(tx, events.SubscriptionChanged, subject, state);
    case 'SUBSCRIBED':
    case 'CHARGE_BEGUN':
    case 'CHARGE_FAILED':
    case 'PAID_AFTER_CANCEL':
    case 'POSTPONED':
    case 'PRICE_RISE_ASKED':
    case 'TRY_ASKED':
    case 'REFUND_BEGUN':
    case 'REFUND_ENDED':
  }
}
