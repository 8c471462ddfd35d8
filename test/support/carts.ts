/** Carts for the property tests of refunds. */
import fc from 'fast-check';
import { linePrice } from '../../src/modules/order/order.js';
import { priceCart, type NewLine } from '../../src/modules/order/pricing.js';
import { sum } from '../../src/platform/money.js';

export function line(fields: Partial<NewLine>): NewLine {
  const plain = { sellerId: null, taxFree: false, sellerDiscount: 0, platformDiscount: 0, feeBps: 0 };
  return { sku: 'tea', name: '녹차', unitPrice: 10_000, quantity: 1, ...plain, ...fields };
}

/** Nothing and everything are where rounding goes wrong, so they come up often. */
export const fraction = fc.oneof(
  fc.constantFrom(0, 1),
  fc.nat(1000).map((n) => n / 1000),
);
export const part = (whole: number, of: number) => Math.floor(whole * of);

const lines = fc
  .tuple(fc.oneof(fc.nat(7), fc.nat(100_000_000)), fc.integer({ min: 1, max: 9 }), fc.boolean(), fraction, fraction)
  .map(([unitPrice, quantity, taxFree, seller, platform]) => {
    const sellerDiscount = part(unitPrice * quantity, seller / 2);
    const platformDiscount = part(unitPrice * quantity - sellerDiscount, platform);
    return line({ unitPrice, quantity, taxFree, sellerDiscount, platformDiscount });
  });

export const carts = fc
  .tuple(fc.array(lines, { minLength: 1, maxLength: 6 }), fraction, fraction)
  .filter(([items]) => items.some(({ unitPrice }) => unitPrice > 0))
  .map(([items, points, wallet]) => {
    const total = sum(items, linePrice);
    return priceCart(items, part(total, points), part(total - part(total, points), wallet));
  });
