import { z } from 'zod';
import { positiveWon } from '../../platform/money.js';
import { buyerId } from '../../platform/schemas.js';

export const MAX_WINDOW_SECONDS = 30 * 86_400;

export const action = z.enum(['REVIEW', 'BLOCK']);
export type Action = z.infer<typeof action>;
export type Verdict = 'ALLOW' | Action;

export const condition = z
  .discriminatedUnion('kind', [
    z.strictObject({
      kind: z.literal('AMOUNT'),
      maxAmount: positiveWon.describe('An order for more than this matches.'),
    }),
    z
      .strictObject({
        kind: z.literal('VELOCITY'),
        windowSeconds: z.int().min(1).max(MAX_WINDOW_SECONDS),
        maxOrders: z.int().min(1).max(10_000).optional().describe("A buyer's orders beyond this many match."),
        maxAmount: positiveWon.optional().describe("An order that takes the buyer's total past this matches."),
      })
      .refine((limits) => limits.maxOrders ?? limits.maxAmount, 'needs maxOrders, maxAmount or both'),
    z.strictObject({ kind: z.literal('BLOCKLIST'), buyerId }),
  ])
  .meta({ id: 'FraudCondition' });
export type Condition = z.infer<typeof condition>;

export interface Rule {
  name: string;
  action: Action;
  condition: Condition;
}

export interface Candidate {
  buyerId: string;
  orderNo: string;
  amount: number;
}

/** The buyer's other orders within a window. */
export interface Activity {
  orders: number;
  amount: number;
}

export interface Screening {
  verdict: Verdict;
  /** The names of the rules behind the verdict. It is for operators: shown to a buyer, it would teach the rules. */
  reason: string | null;
}

/** `activity` has an entry for each velocity rule's `windowSeconds`. A block outranks a review. */
export function judge(rules: Rule[], candidate: Candidate, activity: ReadonlyMap<number, Activity>): Screening {
  const matched = rules.filter((rule) => matches(rule.condition, candidate, activity));
  for (const verdict of ['BLOCK', 'REVIEW'] as const) {
    const names = matched.filter((rule) => rule.action === verdict).map((rule) => rule.name);
    if (names.length > 0) return { verdict, reason: names.join('; ') };
  }
  return { verdict: 'ALLOW', reason: null };
}

function matches(test: Condition, candidate: Candidate, activity: ReadonlyMap<number, Activity>): boolean {
  switch (test.kind) {
    case 'AMOUNT':
      return candidate.amount > test.maxAmount;
    case 'BLOCKLIST':
      return candidate.buyerId === test.buyerId;
    case 'VELOCITY': {
      const { orders = 0, amount = 0 } = activity.get(test.windowSeconds) ?? {};
      return orders + 1 > (test.maxOrders ?? Infinity) || amount + candidate.amount > (test.maxAmount ?? Infinity);
    }
  }
}
