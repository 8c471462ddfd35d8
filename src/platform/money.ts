import { z } from 'zod';

/** The most that one order, grant or refund may be. It keeps every sum of them far inside a safe integer. */
export const MAX_WON = 10_000_000_000;

export const won: z.ZodInt = z.int().min(0).max(MAX_WON);
export const positiveWon: z.ZodInt = z.int().min(1).max(MAX_WON);
export const basisPoints: z.ZodInt = z.int().min(0).max(10_000);
/** A fee carries 10% of VAT, so above 9,090 the two would pass the sale and leave the seller owing money for it. */
export const feeRate: z.ZodInt = z
  .int()
  .min(0)
  .max(9090, 'must be at most 9090, or the fee and its VAT would pass the sale');

/** `floor(amount × part / whole)` for amounts of zero or more. The product can pass 2^53, hence BigInt. */
export function share(amount: number, part: number, whole: number): number {
  return whole === 0 ? 0 : Number((BigInt(amount) * BigInt(part)) / BigInt(whole));
}

export function sum<T>(items: readonly T[], amountOf: (item: T) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0);
}

/** Splits `amount` in proportion to `weights`. The parts add up exactly, and none passes its weight if the whole does not. */
export function spread(amount: number, weights: readonly number[]): number[] {
  const whole = sum(weights, (weight) => weight);
  let covered = 0;
  return weights.map((weight) => {
    const before = share(amount, covered, whole);
    covered += weight;
    return share(amount, covered, whole) - before;
  });
}
