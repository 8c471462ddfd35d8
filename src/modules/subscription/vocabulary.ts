/** The statuses and causes that the tables, the events and the API share. */
export const SUBSCRIPTION_STATUSES = ['INCOMPLETE', 'TRIALING', 'ACTIVE', 'PAST_DUE', 'PAUSED', 'CANCELED'] as const;
export type SubscriptionStatus = (typeof SUBSCRIPTION_STATUSES)[number];

export const CANCEL_CAUSES = ['REQUESTED', 'UNPAID', 'NO_CONSENT', 'FIRST_CHARGE_FAILED', 'CHARGE_REVERSED'] as const;
export type CancelCause = (typeof CANCEL_CAUSES)[number];
