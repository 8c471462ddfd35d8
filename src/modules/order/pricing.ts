import { invalid } from '../../platform/errors.js';
import { MAX_WON, share, sum } from '../../platform/money.js';
import { applyDiscounts } from './discounts.js';
import { linePrice, type Cart, type Line } from './order.js';
import type { Discount } from './tables.js';

export type NewLine = Omit<Line, 'lineNo' | 'refundedQuantity' | 'refundedAmount' | 'keptAmount' | 'platformShare'>;

/** Spreads the coupons, adds up the lines, and gives the gateway what points and wallet leave. */
export function priceCart(
  given: NewLine[],
  pointAmount: number,
  walletAmount: number,
  discounts: Discount[] = [],
): Cart {
  for (const [index, line] of given.entries()) {
    if (line.unitPrice * line.quantity > MAX_WON) throw invalid(`items.${index}`, `may cost at most ${MAX_WON} won`);
    if (linePrice(line) < 0) throw invalid(`items.${index}`, 'has discounts greater than its price');
  }
  const lines = applyDiscounts(given, discounts);
  const totalAmount = sum(lines, linePrice);
  if (totalAmount > MAX_WON) throw invalid('items', `may add up to at most ${MAX_WON} won`);
  // Coupons may bring the total to 0. An order in which nothing has a price is more likely a storefront's mistake.
  if (lines.every((line) => line.unitPrice === 0)) throw invalid('items', 'must cost at least 1 won before discounts');
  const gatewayAmount = totalAmount - pointAmount - walletAmount;
  if (gatewayAmount < 0) {
    const field = pointAmount > totalAmount ? 'pointAmount' : 'walletAmount';
    throw invalid(field, `points and wallet together may not pass the order's total of ${totalAmount}`);
  }
  const taxFreeGoods = sum(lines, (line) => (line.taxFree ? linePrice(line) : 0));
  return {
    items: lines.map((line, index) => ({
      lineNo: index + 1,
      ...line,
      refundedQuantity: 0,
      refundedAmount: 0,
      keptAmount: 0,
    })),
    totalAmount,
    pointAmount,
    walletAmount,
    gatewayAmount,
    taxFreeAmount: share(taxFreeGoods, gatewayAmount, totalAmount),
    refundedAmount: 0,
    refundedPointAmount: 0,
    refundedWalletAmount: 0,
    refundedGatewayAmount: 0,
    refundedTaxFreeAmount: 0,
  };
}
