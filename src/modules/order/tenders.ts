/** Which tender pays for what remains of an order, and which one a refund goes back to. */
import { share, sum } from '../../platform/money.js';
import { openPrice, remainingPrice } from './line.js';
import type { Cart, Line, Tenders } from './order.js';

export const TENDER_ORDERS = ['POINTS_FIRST', 'GATEWAY_FIRST', 'PROPORTIONAL'] as const;
export type TenderOrder = (typeof TENDER_ORDERS)[number];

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
 * The gateway reports VAT on what it holds, so in any order of tenders it gives back whatever it would otherwise hold
 * of a tax class beyond the goods of that class that remain, and it gives back no money of one class for the other.
 */
export function splitOverTenders(cart: Cart, items: { lineNo: number; amount: number }[], order: TenderOrder): Tenders {
  const left = remainingTenders(cart);
  const amount = sum(items, (item) => item.amount);
  const offTaxFree = sum(items, (item) => (cart.items[item.lineNo - 1]?.taxFree ? item.amount : 0));
  const taxFreeGoods = taxFreeGoodsOf(cart);
  const taxFreeHeld = Math.min(Math.max(left.taxFreeAmount, 0), left.gatewayAmount);
  const taxFree = gatewayPart(order, offTaxFree, taxFreeHeld, taxFreeGoods);
  const taxable = gatewayPart(order, amount - offTaxFree, left.gatewayAmount - taxFreeHeld, left.amount - taxFreeGoods);

  // The parts pass the amount only where the gateway disagreed with the lines already. This refund narrows the gap.
  const gatewayAmount = Math.min(taxFree.wanted + taxable.wanted, amount);
  const taxFreeAmount = Math.min(taxFree.wanted, Math.max(gatewayAmount - taxable.least, taxFree.least), gatewayAmount);
  const rest = amount - gatewayAmount;
  const pointAmount = {
    POINTS_FIRST: Math.min(rest, left.pointAmount),
    GATEWAY_FIRST: Math.max(rest - left.walletAmount, 0),
    PROPORTIONAL: share(rest, left.pointAmount, left.pointAmount + left.walletAmount),
  }[order];
  return { pointAmount, walletAmount: rest - pointAmount, gatewayAmount, taxFreeAmount };
}

/** The gateway's part of `amount` off the `goods` of one tax class, of which it has `held`. */
function gatewayPart(
  order: TenderOrder,
  amount: number,
  held: number,
  goods: number,
): { least: number; wanted: number } {
  const least = Math.max(held - (goods - amount), 0);
  const preferred = { POINTS_FIRST: 0, GATEWAY_FIRST: held, PROPORTIONAL: share(amount, held, goods) }[order];
  return { least, wanted: Math.max(least, Math.min(preferred, amount)) };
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
 * A refund may return points first, so the refund of one line can raise this for the others.
 */
export function earningAmountOf(cart: Cart, line: Line): number {
  const left = remainingTenders(cart);
  return share(openPrice(line), left.amount - left.pointAmount, left.amount);
}
