import { invalid } from '../../platform/errors.js';
import { spread, sum } from '../../platform/money.js';
import { linePrice } from './order.js';
import type { Discount, Line } from './tables.js';

export { DISCOUNT_BEARERS } from './tables.js';

type Priced = Pick<Line, 'unitPrice' | 'quantity' | 'sellerDiscount' | 'platformDiscount'>;

const BORNE_IN = { PLATFORM: 'platformDiscount', SELLER: 'sellerDiscount' } as const;

/**
 * Adds each coupon to the discounts of its lines, in proportion to what the buyer would still pay for each after the
 * coupons before it. Refunds, escrow and tax then need to know only of lines.
 */
export function applyDiscounts<L extends Priced>(lines: L[], discounts: Discount[]): L[] {
  return discounts.reduce((before, discount, index) => applyDiscount(before, discount, `discounts.${index}`), lines);
}

function applyDiscount<L extends Priced>(lines: L[], { amount, bearer, lineNos }: Discount, field: string): L[] {
  const missing = lineNos?.find((lineNo) => lineNo > lines.length);
  if (missing) throw invalid(`${field}.lineNos`, `names line ${missing}, but the order has ${lines.length}`);

  const named = lineNos && new Set(lineNos);
  const prices = lines.map((line, index) => (!named || named.has(index + 1) ? linePrice(line) : 0));
  const payable = sum(prices, (price) => price);
  if (amount > payable) throw invalid(`${field}.amount`, `may not pass the ${payable} won left to pay for its lines`);

  const parts = spread(amount, prices);
  const column = BORNE_IN[bearer];
  return lines.map((line, index) => ({ ...line, [column]: line[column] + (parts[index] ?? 0) }));
}
