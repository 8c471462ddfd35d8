/** Which tender pays for what remains of an order, and which one a refund goes back to. */
import { share, sum } from '../../platform/money.js';
import { openPrice, remainingPrice } from './line.js';
import type { Cart, Line, Tenders } from './order.js';

/** What each tender paid and has not got back. */
export function remainingTenders(cart: Cart): Tenders & { amount: number } {
  return {
    amount: cart.totalAmount - cart.refundedAmount,
    pointAmount: cart.pointAmount - cart.refundedPointAmount,
    walletAmount: cart.walletAmount - cart.refundedWalletAmount,
    gatewayAmount: cart.gatewayAmount - cart.refundedGatewayAmount,
    taxFreeAmount: cart.taxFreeAmount - cart.refundedTaxFreeAmount,
  };
}

export function taxFreeGoodsOf({ items }: Pick<Cart, 'items'>): number {
  return sum(items, (line) => (line.taxFree ? remainingPrice(line) : 0));
}

/**
 * Points go back first, then the wallet, within each tax class. The gateway reports VAT on what it holds, so it gives
 * back whatever it would otherwise hold of a class beyond the goods of that class that remain.
 */
export function splitOverTenders(cart: Cart, items: { lineNo: number; amount: number }[]): Tenders {
  const left = remainingTenders(cart);
  const amount = sum(items, (item) => item.amount);
  const taxFreeGoods =
    taxFreeGoodsOf(cart) - sum(items, (item) => (cart.items[item.lineNo - 1]?.taxFree ? item.amount : 0));
  const taxableGoods = left.amount - amount - taxFreeGoods;
  const taxFreeHeld = Math.min(Math.max(left.taxFreeAmount, 0), left.gatewayAmount);
  const taxFreeExcess = Math.max(taxFreeHeld - taxFreeGoods, 0);
  const taxableExcess = Math.max(left.gatewayAmount - taxFreeHeld - taxableGoods, 0);

  // The excess passes the amount only where the gateway disagreed with the lines already. This refund narrows the gap.
  const gatewayAmount = Math.min(taxFreeExcess + taxableExcess, amount);
  const pointAmount = Math.min(amount - gatewayAmount, left.pointAmount);
  const walletAmount = amount - gatewayAmount - pointAmount;
  return { pointAmount, walletAmount, gatewayAmount, taxFreeAmount: Math.min(taxFreeExcess, gatewayAmount) };
}

/** The nearest tax-free amount that a gateway takes: it returns no more of either kind of money than it still holds. */
export function fitTaxFree(
  wanted: number,
  amount: number,
  left: Pick<Tenders, 'gatewayAmount' | 'taxFreeAmount'>,
): number {
  const taxableLeft = left.gatewayAmount - left.taxFreeAmount;
  return Math.min(Math.max(wanted, amount - taxableLeft, 0), amount, left.taxFreeAmount);
}

/**
 * The part of a line that earns points: what money, and not points, pays for the units that the buyer still has.
 * A refund returns points first, so the refund of one line can raise this for the others.
 */
export function earningAmountOf(cart: Cart, line: Line): number {
  const left = remainingTenders(cart);
  return share(openPrice(line), left.amount - left.pointAmount, left.amount);
}
