import { conflict, invalid, invariant, type Refusal } from '../../platform/errors.js';
import { share, spread, sum } from '../../platform/money.js';
import { linePrice, type Cart, type Line, type Tenders } from './order.js';

export interface RefundItem {
  lineNo: number;
  quantity: number;
  amount: number;
}

/** With neither field, all that remains. */
export interface RefundScope {
  items?: { lineNo: number; quantity: number; amount?: number | undefined }[] | undefined;
  amount?: number | undefined;
}

export interface RefundPlan extends Tenders {
  amount: number;
  items: RefundItem[];
}

export interface AppliedRefund {
  cart: Cart;
  /** As planned, and with all remaining units if the refund left nothing. */
  items: RefundItem[];
  /** What the platform gets back of its discounts. */
  platformDiscount: number;
  /** What each line's hold loses: the buyer's share and the platform's. */
  holdReductions: { lineNo: number; amount: number }[];
}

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

export function remainingPrice(line: Line): number {
  return linePrice(line) - line.refundedAmount;
}

/** The platform's discount goes back in step with the buyer's money, or with the units where the buyer paid nothing. */
export function remainingPlatformDiscount(line: Line): number {
  const price = linePrice(line);
  const [part, whole] = price > 0 ? [line.refundedAmount, price] : [line.refundedQuantity, line.quantity];
  return line.platformDiscount - share(line.platformDiscount, part, whole);
}

/** Points go back first, then the wallet, then the gateway's share. */
export function planRefund(cart: Cart, scope: RefundScope): RefundPlan {
  const left = remainingTenders(cart);
  const items = scope.items ? priceItems(cart, scope.items) : spreadOverLines(cart, scope.amount ?? left.amount);
  const amount = sum(items, (item) => item.amount);
  const pointAmount = Math.min(amount, left.pointAmount);
  const walletAmount = Math.min(amount - pointAmount, left.walletAmount);
  const gatewayAmount = amount - pointAmount - walletAmount;

  // What stays at the gateway should be tax-free in the same proportion as the goods that stay with the buyer.
  const refundedOn = new Map(items.map((item) => [item.lineNo, item.amount]));
  const taxFreeGoods = sum(cart.items, (line) =>
    line.taxFree ? remainingPrice(line) - (refundedOn.get(line.lineNo) ?? 0) : 0,
  );
  const staying = share(taxFreeGoods, left.gatewayAmount - gatewayAmount, left.amount - amount);
  const taxFreeAmount = fitTaxFree(left.taxFreeAmount - staying, gatewayAmount, left);
  return { amount, items, pointAmount, walletAmount, gatewayAmount, taxFreeAmount };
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

/** A cancel made outside Tongbo touches the gateway's tender alone. */
export function planGatewayCancel(cart: Cart, amount: number, taxFreeAmount: number): RefundPlan {
  const items = spreadOverLines(cart, amount);
  const fitted = fitTaxFree(taxFreeAmount, amount, remainingTenders(cart));
  return { amount, items, pointAmount: 0, walletAmount: 0, gatewayAmount: amount, taxFreeAmount: fitted };
}

export function applyRefund(before: Cart, plan: RefundPlan): AppliedRefund {
  const emptied = before.refundedAmount + plan.amount === before.totalAmount;
  const planned = new Map(plan.items.map((item) => [item.lineNo, item]));
  const steps = before.items.map((line) => {
    const { lineNo } = line;
    const amount = planned.get(lineNo)?.amount ?? 0;
    const quantity = emptied ? line.quantity - line.refundedQuantity : (planned.get(lineNo)?.quantity ?? 0);
    const after = {
      ...line,
      refundedQuantity: line.refundedQuantity + quantity,
      refundedAmount: line.refundedAmount + amount,
    };
    invariant(after.refundedQuantity <= line.quantity && remainingPrice(after) >= 0, `line ${lineNo} is over-refunded`);
    const discount = remainingPlatformDiscount(line) - remainingPlatformDiscount(after);
    return { after, discount, item: { lineNo, quantity, amount } };
  });
  const cart: Cart = {
    ...before,
    items: steps.map((step) => step.after),
    refundedAmount: before.refundedAmount + plan.amount,
    refundedPointAmount: before.refundedPointAmount + plan.pointAmount,
    refundedWalletAmount: before.refundedWalletAmount + plan.walletAmount,
    refundedGatewayAmount: before.refundedGatewayAmount + plan.gatewayAmount,
    refundedTaxFreeAmount: before.refundedTaxFreeAmount + plan.taxFreeAmount,
  };
  const left = remainingTenders(cart);
  invariant(Math.min(left.pointAmount, left.walletAmount, left.gatewayAmount) >= 0, 'a tender is over-refunded');

  const touched = steps.filter(({ item }) => item.quantity > 0 || item.amount > 0);
  return {
    cart,
    items: touched.map((step) => step.item),
    platformDiscount: sum(touched, (step) => step.discount),
    holdReductions: touched.map(({ item, discount }) => ({ lineNo: item.lineNo, amount: item.amount + discount })),
  };
}

function priceItems(cart: Cart, requested: NonNullable<RefundScope['items']>): RefundItem[] {
  return requested.map(({ lineNo, quantity, amount }, index) => {
    const line = cart.items[lineNo - 1];
    if (!line) throw invalid(`items.${index}.lineNo`, `the order has no line ${lineNo}`);
    if (requested.findIndex((other) => other.lineNo === lineNo) < index) {
      throw invalid(`items.${index}.lineNo`, `line ${lineNo} stands twice`);
    }
    const unitsLeft = line.quantity - line.refundedQuantity;
    if (quantity > unitsLeft) throw exceeds(`Line ${lineNo} has ${unitsLeft} units left to refund.`);
    const priceOf = (units: number): number => share(linePrice(line), units, line.quantity);
    // Earlier refunds by amount may have left less than the units cost.
    const price = Math.min(
      priceOf(line.refundedQuantity + quantity) - priceOf(line.refundedQuantity),
      remainingPrice(line),
    );
    if (amount !== undefined && amount > price) throw exceeds(`Those units of line ${lineNo} are worth ${price} won.`);
    return { lineNo, quantity, amount: amount ?? price };
  });
}

function spreadOverLines(cart: Cart, amount: number): RefundItem[] {
  const left = cart.totalAmount - cart.refundedAmount;
  if (amount > left) throw exceeds(`Only ${left} won of this order is left to refund.`);
  return spread(amount, cart.items.map(remainingPrice))
    .map((part, index) => ({ lineNo: index + 1, quantity: 0, amount: part }))
    .filter((item) => item.amount > 0);
}

function exceeds(message: string): Refusal {
  return conflict('REFUND_EXCEEDS_BALANCE', message);
}
