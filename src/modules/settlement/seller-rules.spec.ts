import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { isSameHolder } from './bank-account.js';
import { businessNumber } from './business-number.js';
import { payoutDateFor } from './payout-cycle.js';
import { withholdingOn } from './payouts/withholding.js';

it.each([
  ['1234567891', '1234567891'],
  ['123-45-67891', '1234567891'],
  ['1234567890', undefined],
  ['2134567891', undefined],
  ['123456789', undefined],
])('reads the business number %s as %s', (given, kept) => {
  expect(businessNumber.safeParse(given).data).toBe(kept);
});

it.each([
  ['DAILY', '2026-03-10', '2026-03-12'],
  ['WEEKLY', '2026-03-09', '2026-03-17'],
  ['WEEKLY', '2026-03-15', '2026-03-17'],
  ['SEMI_MONTHLY', '2026-04-15', '2026-04-17'],
  ['SEMI_MONTHLY', '2026-03-16', '2026-04-02'],
  // 2 March 2026 is a substitute holiday.
  ['MONTHLY', '2026-02-01', '2026-03-04'],
] as const)('pays a %s statement of %s on %s', (cycle, periodEnd, date) => {
  expect(payoutDateFor(cycle, periodEnd)).toEqual({ date, holidaysKnown: true });
});

it('withholds in whole tens, never more than 3.3% and less than 21 won short of it', () => {
  expect(withholdingOn(123_456)).toEqual({ incomeTax: 3700, localTax: 370 });
  expect(withholdingOn(3000)).toEqual({ incomeTax: 90, localTax: 0 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 10_000_000_000 }), (income) => {
      const { incomeTax, localTax } = withholdingOn(income);
      const short = income * 33 - (incomeTax + localTax) * 1000;
      return incomeTax % 10 === 0 && localTax % 10 === 0 && short >= 0 && short < 21_000;
    }),
    { seed: 33 },
  );
});

it.each([
  ['홍길동', '홍 길동', true],
  ['㈜보성다원', '주식회사 보성다원', true],
  ['홍길동(보성다원)', '보성다원', true],
  ['홍길동', '홍길', false],
  ['(주)보성다원', '주식회사', false],
])("takes the bank's %s for %s: %s", (atBank, given, same) => {
  expect(isSameHolder(atBank, given)).toBe(same);
});
