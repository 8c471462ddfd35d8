import type { CardChargeState } from '../../checkout/index.js';
import type { BillingMethod } from '../../payment/index.js';
import type { Charge, Plan, StepFacts, StepName, Subscription } from '../tables.js';

/** All that the rules know of a subscription. */
export interface Standing {
  subscription: Subscription;
  /** Those that are `OPEN`, `PAID` or `RETURNING`. */
  charges: Charge[];
  /** What has become of the orders of those charges, by order number. */
  orders: ReadonlyMap<string, CardChargeState>;
  card: Pick<BillingMethod, 'status'>;
}

export interface Policy {
  now: Date;
  dunningDays: readonly number[];
  /** When to try again after that many outages. */
  retryAt(outages: number): Date;
}

export type ChargeDraft = Pick<Charge, 'kind' | 'scheduled' | 'terms' | 'amount' | 'periodStart' | 'periodEnd'>;

/** One thing that happens to a subscription, as plain data. `book-step.ts` writes it, and decides nothing. */
export interface Step {
  name: StepName;
  set?: Partial<Subscription>;
  /** Changes to charges, by order number. */
  charges?: Record<string, Partial<Charge>>;
  begin?: ChargeDraft;
  /** The charge whose unused days go back. */
  refund?: Charge;
  facts?: StepFacts;
}

export function openChargeOf({ charges }: Standing): Charge | undefined {
  return charges.find(({ status }) => status === 'OPEN');
}

export function paidChargesOf({ charges }: Standing): Charge[] {
  return charges.filter(({ status }) => status === 'PAID');
}

/** Money can count toward another charge only if it went to the same seller and was taxed in the same way. */
export function isSameSale(a: Pick<Plan, 'sellerId' | 'taxFree'>, b: Pick<Plan, 'sellerId' | 'taxFree'>): boolean {
  return a.sellerId === b.sellerId && a.taxFree === b.taxFree;
}

/** The changes that end charges, with that many of their days owed to the buyer. */
export function ending(charges: Charge[], unusedDays: number): NonNullable<Step['charges']> {
  const change = unusedDays > 0 ? ({ status: 'RETURNING', unusedDays } as const) : ({ status: 'CLOSED' } as const);
  return Object.fromEntries(charges.map(({ orderNo }) => [orderNo, change]));
}

/** What a subscription no longer needs once nothing is being collected. */
export const NOTHING_OWED = { dunning: null, tryAsked: false, outages: 0, retryAt: null } as const;

export function cancellation(
  standing: Standing,
  cause: NonNullable<Subscription['cancelCause']>,
  now: Date,
  unusedDays = 0,
): Step {
  const dropped = { nextTerms: null, askedUnitAmount: null, pausedOn: null };
  return {
    name: 'CANCELED',
    set: { status: 'CANCELED', cancelCause: cause, canceledAt: now, ...dropped, ...NOTHING_OWED },
    charges: ending(paidChargesOf(standing), unusedDays),
    facts: { code: cause },
  };
}
