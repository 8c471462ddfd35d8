/**
 * Plans, subscriptions, their calendar, consent and dunning. Their money moves in checkout alone, as ordinary orders.
 *
 * - A subscription's row is the lock for its charges, its seats and its history.
 * - A period has at most one charge that has not failed, and a subscription at most one that is undecided.
 * - A period begins only when its charge is paid. Periods that passed unpaid are never charged.
 * - No first charge after a trial, and no higher price, is made without a consent from the 30 days before.
 * - A cancel is never refused. What was paid for days that will not be served goes back.
 */
export { clearSubscriptionNotes } from './erasure.js';
export { chargesForAudit, subscriptionsCharged, subscriptionsForAudit } from './for-audit.js';
export type { AuditedCharge, AuditedSubscription } from './for-audit.js';
export { subscriptionSchema } from './schema.js';
export { SubscriptionModule } from './subscription.module.js';
export { SubscriptionRecords } from './subscription-records.js';
