import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { sum } from '../../platform/money.js';
import { TAX_TENDERS } from '../escrow/events.js';
import { sharesBetween, UNRELEASED } from './tax-split.js';

const part = fc.nat(1_000_000);
const standing = fc
  .record({
    gatewayAmount: part,
    walletAmount: part,
    points: part,
    tender: fc.constantFrom(...TAX_TENDERS),
    taxFree: fc.boolean(),
  })
  .map(({ points, ...takings }) => ({ amount: takings.gatewayAmount + takings.walletAmount + points, takings }));

it('splits all of a sale, and takes VAT from its money alone', () => {
  fc.assert(
    fc.property(standing, (sale) => {
      const shares = sharesBetween(UNRELEASED, sale, true);
      const money = sale.takings.gatewayAmount + sale.takings.walletAmount;
      const vat = sum(shares, (share) => share.vatAmount);
      expect(sum(shares, (share) => share.count)).toBe(1);
      expect(sum(shares, (share) => share.amount)).toBe(sale.amount);
      expect(sum(shares, (share) => share.supplyAmount + share.taxFreeAmount) + vat).toBe(money);
      expect(Math.abs(vat * 11 - (sale.takings.taxFree ? 0 : money))).toBeLessThanOrEqual(5);
    }),
    { seed: 11 },
  );
});

it("returns each tender's VAT to the won, whatever steps lead back to nothing", () => {
  fc.assert(
    fc.property(fc.array(standing, { minLength: 1, maxLength: 6 }), (steps) => {
      const path = [UNRELEASED, ...steps];
      const shares = path.flatMap((from, index) => sharesBetween(from, path[index + 1] ?? UNRELEASED, true));
      for (const tender of TAX_TENDERS)
        expect(sum(shares, (share) => (share.tender === tender ? share.vatAmount : 0))).toBe(0);
    }),
    { seed: 12 },
  );
});

it('refunds no VAT for a sale that was released without any', () => {
  expect(sharesBetween({ amount: 5500, takings: null }, { amount: 11_000, takings: null }, true)).toEqual([
    { tender: 'OTHER', count: 0, amount: 5500, supplyAmount: 5500, vatAmount: 0, taxFreeAmount: 0 },
  ]);
});
