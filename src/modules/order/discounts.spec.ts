import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { sum } from '../../platform/money.js';
import { applyDiscounts } from './discounts.js';
import { linePrice } from './order.js';
import type { Discount } from './tables.js';

const SEEDED = { seed: 20_261_229, numRuns: 300 };

const line = (unitPrice: number, fields = {}) => ({
  unitPrice,
  quantity: 1,
  sellerDiscount: 0,
  platformDiscount: 0,
  ...fields,
});
const coupon = (amount: number, fields: Partial<Discount> = {}): Discount => ({
  name: '쿠폰',
  amount,
  bearer: 'PLATFORM',
  ...fields,
});

describe('a coupon', () => {
  it('follows what the buyer would pay for each line, after the coupons before it', () => {
    const lines = [line(30_000, { sellerDiscount: 10_000 }), line(5000, { quantity: 4 }), line(3000)];
    const coupons = [coupon(10_000, { bearer: 'SELLER', lineNos: [2] }), coupon(3000, { lineNos: [2, 1] })];

    expect(applyDiscounts(lines, coupons)).toMatchObject([
      { sellerDiscount: 10_000, platformDiscount: 2000 },
      { sellerDiscount: 10_000, platformDiscount: 1000 },
      { sellerDiscount: 0, platformDiscount: 0 },
    ]);
  });

  it('loses no won, keeps to its lines and bearer, and is less than a won from each exact share', () => {
    const drafts = fc.record({
      price: fc.oneof(fc.nat(9), fc.nat(1_000_000_000)),
      percentOff: fc.nat(100),
      named: fc.boolean(),
    });
    const bearers = fc.constantFrom('PLATFORM' as const, 'SELLER' as const);
    fc.assert(
      fc.property(fc.array(drafts, { minLength: 1 }), fc.maxSafeNat(), bearers, (drafted, pick, bearer) => {
        const lines = drafted.map(({ price, percentOff }) =>
          line(price, { sellerDiscount: Math.floor((price * percentOff) / 100) }),
        );
        const lineNos = drafted.flatMap(({ named }, index) => (named ? [index + 1] : []));
        const payable = sum(lineNos, (lineNo) => linePrice(lines[lineNo - 1]!));
        fc.pre(payable > 0);
        const amount = payable - (pick % payable);

        const after = applyDiscounts(lines, [coupon(amount, { bearer, lineNos })]);

        const borne = (of: typeof lines) =>
          sum(of, (one) => (bearer === 'SELLER' ? one.sellerDiscount : one.platformDiscount));
        expect([borne(after) - borne(lines), sum(lines, linePrice) - sum(after, linePrice)]).toEqual([amount, amount]);
        lines.forEach((before, index) => {
          const left = linePrice(after[index]!);
          const weight = drafted[index]!.named ? linePrice(before) : 0;
          const error = BigInt(linePrice(before) - left) * BigInt(payable) - BigInt(amount) * BigInt(weight);
          expect(left >= 0 && error > -BigInt(payable) && error < BigInt(payable)).toBe(true);
        });
      }),
      SEEDED,
    );
  });

  it.each([
    [[coupon(3001)], 'discounts.0.amount: may not pass the 3000 won'],
    [[coupon(1500), coupon(501, { lineNos: [1] })], 'discounts.1.amount: may not pass the 500 won'],
    [[coupon(1, { lineNos: [3] })], 'discounts.0.lineNos: names line 3'],
  ])('is refused when its lines cannot bear it (%#)', (coupons, message) => {
    expect(() => applyDiscounts([line(1000), line(2000)], coupons)).toThrow(message);
  });
});
