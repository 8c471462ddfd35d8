import { spread, sum } from '../../platform/money.js';
import { remainingPrice } from './line.js';
import type { Cart } from './order.js';
import { remainingTenders, taxFreeGoodsOf } from './tenders.js';

/** The money that pays for a line. Points pay for the rest of its price. */
export interface LineMoney {
  gatewayAmount: number;
  walletAmount: number;
}

/**
 * Shares what the gateway and the wallet still hold among the lines, losing no won. The gateway's money keeps the tax
 * classes that the gateway has on record, so that our VAT agrees with what it reports to the tax office.
 */
export function moneyByLine(cart: Cart): LineMoney[] {
  const left = remainingTenders(cart);
  const taxFreeGoods = taxFreeGoodsOf(cart);
  const taxableGoods = sum(cart.items, remainingPrice) - taxFreeGoods;
  // A cancel in the gateway's console can leave it with more of a class than there are goods of that class.
  const taxFree = Math.min(
    Math.max(left.taxFreeAmount, left.gatewayAmount - taxableGoods, 0),
    taxFreeGoods,
    left.gatewayAmount,
  );
  const over = (isTaxFree: boolean, amount: number): number[] =>
    spread(
      amount,
      cart.items.map((line) => (line.taxFree === isTaxFree ? remainingPrice(line) : 0)),
    );
  const [ofTaxFree, ofTaxable] = [over(true, taxFree), over(false, left.gatewayAmount - taxFree)];
  const gateway = cart.items.map((_, index) => (ofTaxFree[index] ?? 0) + (ofTaxable[index] ?? 0));
  const wallet = spread(
    left.walletAmount,
    cart.items.map((line, index) => remainingPrice(line) - (gateway[index] ?? 0)),
  );
  return gateway.map((gatewayAmount, index) => ({ gatewayAmount, walletAmount: wallet[index] ?? 0 }));
}
