import { column, Table, type RowOf } from '../../platform/database/table.js';
import type { CancelCause, SubscriptionStatus } from './vocabulary.js';

export const INTERVALS = ['WEEK', 'MONTH', 'YEAR'] as const;

export const plans = new Table('plans', ['id'], {
  id: column.varchar(128),
  name: column.varchar(100),
  amount: column.bigint(),
  interval: column.varchar<(typeof INTERVALS)[number]>(5),
  intervalCount: column.smallint(),
  trialDays: column.smallint(),
  taxFree: column.boolean(),
  /** Null for the shop's own service. */
  sellerId: column.varchar(128).orNull(),
  updatedAt: column.datetime(),
});
export type Plan = RowOf<typeof plans>;

/** What the buyer has agreed to, and a later change of the plan leaves alone. Name, seller and tax follow the plan. */
export interface Terms extends Pick<Plan, 'interval' | 'intervalCount'> {
  planId: string;
  unitAmount: number;
  quantity: number;
}

/** The tries to collect a renewal that was declined. */
export interface Dunning {
  /** The day of the first failure. */
  since: string;
  /** How many of `DUNNING_DAYS` are used. */
  retries: number;
  nextOn: string;
  /** The card is not tried again. Its days still count, so the subscription ends when it would have. */
  needsCard: boolean;
  /** Why the latest try failed. */
  code: string;
}

export const subscriptions = new Table('subscriptions', ['id'], {
  id: column.char(26),
  buyerId: column.varchar(128),
  status: column.varchar<SubscriptionStatus>(10),
  reference: column.varchar(128).orNull(),
  metadata: column.json<Record<string, string>>().orNull(),
  billingMethodId: column.char(26),
  /** The card's, so that a charge can wait for its gateway's turn before anything is locked. */
  gateway: column.varchar(10),
  terms: column.json<Terms>(),
  /** What the next period is to have, if that differs. */
  nextTerms: column.json<Terms>().orNull(),
  /** A higher price that the shop asks for. It is charged only with the buyer's consent. */
  askedUnitAmount: column.bigint().orNull(),
  /** The buyer's latest consent, and the charge and the price that it was for. */
  consent: column.json<{ on: string; amount: number } & Pick<Terms, 'planId' | 'unitAmount'>>().orNull(),
  /** True from the start of a trial until the first charge is paid. */
  onTrial: column.boolean(),
  /** The day from which periods are counted. */
  anchor: column.date(),
  /** The trial, or the latest period that was paid for. Both days are included. */
  periodStart: column.date(),
  periodEnd: column.date(),
  /** The days that the period's price buys. A pause moves the period's end, and leaves this alone. */
  periodDays: column.smallint(),
  pausedOn: column.date().orNull(),
  dunning: column.json<Dunning>().orNull(),
  /** A try outside the schedule is wanted, as after a new card. */
  tryAsked: column.boolean(),
  /** The tries in a row that failed through no fault of the buyer's. */
  outages: column.int(),
  /** Set after such a try. No other is made before then. */
  retryAt: column.datetime().orNull(),
  /** The day and amount of the charge that each kind of notice was last about. */
  notices: column.json<{ upcoming?: string; consent?: string }>(),
  latestOrderNo: column.char(26).orNull(),
  cancelAtPeriodEnd: column.boolean(),
  cancelCause: column.varchar<CancelCause>(20).orNull(),
  cancelReason: column.varchar(500).orNull(),
  createdAt: column.datetime(),
  canceledAt: column.datetime().orNull(),
  dueAt: column.datetime().orNull(),
});
export type Subscription = RowOf<typeof subscriptions>;

/** A buyer has one live subscription to a plan. It also holds the plan that it is about to move to. */
export const seats = new Table('subscription_seats', ['buyerId', 'planId'], {
  buyerId: column.varchar(128),
  planId: column.varchar(128),
  subscriptionId: column.char(26),
});

/**
 * - `OPEN`: the order's payment is not decided.
 * - `PAID`: it pays for the present period.
 * - `RETURNING`: its unused days are owed to the buyer.
 * - `CLOSED`: it was paid, and its days have been served or given back.
 */
export const CHARGE_STATUSES = ['OPEN', 'FAILED', 'PAID', 'RETURNING', 'CLOSED'] as const;

/** One try to collect money, which is one order. */
export const charges = new Table('subscription_charges', ['orderNo'], {
  orderNo: column.char(26),
  subscriptionId: column.char(26),
  /** An `UPGRADE` pays for dearer terms over the rest of a period. */
  kind: column.varchar<'PERIOD' | 'UPGRADE'>(7),
  status: column.varchar<(typeof CHARGE_STATUSES)[number]>(9),
  /** False for a try that somebody asked for, which uses up none of the dunning schedule. */
  scheduled: column.boolean(),
  terms: column.json<Terms>(),
  sellerId: column.varchar(128).orNull(),
  taxFree: column.boolean(),
  amount: column.bigint(),
  periodStart: column.date(),
  periodEnd: column.date(),
  unusedDays: column.smallint().orNull(),
  refundId: column.char(26).orNull(),
  createdAt: column.datetime(),
});
export type Charge = RowOf<typeof charges>;

export const links = new Table('subscription_links', ['tokenHash'], {
  tokenHash: column.binary(32),
  subscriptionId: column.char(26),
  expiresAt: column.datetime(),
});

export const STEP_NAMES = [
  'SUBSCRIBED',
  'TRIAL_STARTED',
  'CHARGE_BEGUN',
  'STARTED',
  'RENEWED',
  'UPGRADED',
  'PAID_AFTER_CANCEL',
  'CHARGE_FAILED',
  'PAST_DUE',
  'POSTPONED',
  'CHARGE_UPCOMING',
  'CONSENT_REQUIRED',
  'CONSENTED',
  'CHANGED',
  'CHANGE_SCHEDULED',
  'PRICE_RISE_ASKED',
  'CARD_CHANGED',
  'TRY_ASKED',
  'PAUSED',
  'RESUMED',
  'CANCEL_SCHEDULED',
  'CANCEL_WITHDRAWN',
  'CANCELED',
  'REFUND_BEGUN',
  'REFUND_ENDED',
] as const;
export type StepName = (typeof STEP_NAMES)[number];

/** What was true when a step was taken. */
export interface StepFacts {
  planId?: string;
  quantity?: number;
  amount?: number;
  /** The day on which it is to happen. */
  date?: string;
  orderNo?: string;
  code?: string;
}

export const history = new Table('subscription_history', ['subscriptionId', 'id'], {
  subscriptionId: column.char(26),
  id: column.char(26),
  at: column.datetime(),
  step: column.varchar<StepName>(20),
  /** `storefront`, `buyer` or `operator:NAME`. Null for a step that Tongbo took by itself. */
  actor: column.varchar(80).orNull(),
  status: column.varchar<SubscriptionStatus>(10),
  facts: column.json<StepFacts>(),
  /** Set only where the step changed the monthly recurring revenue, so that the chart reads no other row. */
  movedOn: column.date().orNull(),
  revenueBefore: column.bigint(),
  revenueAfter: column.bigint(),
});
export type HistoryEntry = RowOf<typeof history>;
