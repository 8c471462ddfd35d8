import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { MAX_WON, positiveWon, share, spread, sum } from './money.js';

const SEEDED = { seed: 20_260_310, numRuns: 500 };
const amounts = fc.oneof(
  fc.nat(20),
  fc.maxSafeNat().map((n) => n % (MAX_WON + 1)),
);
const total = (parts: number[]) => sum(parts, (part) => part);

describe('an amount', () => {
  it.each([-1, 0, 0.5, null, '1,000', '1000', NaN, Infinity, MAX_WON + 1, 2 ** 53 + 1])('is never %p', (value) => {
    expect(positiveWon.safeParse(value).success).toBe(false);
  });
});

describe('a share', () => {
  it('is exact where floating point is a won off', () => {
    expect(Math.floor((9_999_999_999 * 9_999_999_997) / 9_999_999_998)).toBe(9_999_999_998);
    expect(share(9_999_999_999, 9_999_999_997, 9_999_999_998)).toBe(9_999_999_997);
  });

  it('rounds down, by less than a won', () => {
    fc.assert(
      fc.property(amounts, amounts, amounts, (amount, part, rest) => {
        const whole = part + rest + 1;
        const remainder = BigInt(amount) * BigInt(part) - BigInt(share(amount, part, whole)) * BigInt(whole);

        expect(remainder >= 0n && remainder < BigInt(whole)).toBe(true);
      }),
      SEEDED,
    );
  });

  it('of nothing is nothing', () => {
    expect(share(1000, 0, 0)).toBe(0);
  });
});

describe('a spread', () => {
  const splits = fc
    .tuple(fc.array(amounts, { minLength: 1, maxLength: 30 }), amounts)
    .map(([weights, amount]) => ({ weights, amount: amount % (total(weights) + 1) }));

  it('neither loses nor makes a won, and keeps each part within its weight', () => {
    fc.assert(
      fc.property(splits, ({ amount, weights }) => {
        const parts = spread(amount, weights);

        expect(total(parts)).toBe(amount);
        expect(parts.filter((part, index) => part < 0 || part > weights[index]!)).toEqual([]);
      }),
      SEEDED,
    );
  });

  it('keeps each part within a won of its exact share', () => {
    fc.assert(
      fc.property(splits, ({ amount, weights }) => {
        const excess = spread(amount, weights).map((part, i) => part - share(amount, weights[i]!, total(weights)));

        expect(excess.filter((won) => won !== 0 && won !== 1)).toEqual([]);
      }),
      SEEDED,
    );
  });
});
