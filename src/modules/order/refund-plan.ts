/**
 * A refund in two steps. Planning chooses what comes off each line and which tenders get it, and the plan is stored
 * while the gateway is asked. Applying takes a plan off the order as it stands by then.
 */
import { conflict, invalid, invariant, type Refusal } from '../../platform/errors.js';
import { spread, sum } from '../../platform/money.js';
import {
  keptAmountOf,
  keptPrice,
  openPrice,
  platformShareOf,
  priceOfUnits,
  refundLine,
  remainingPlatformDiscount,
  remainingPrice,
  unitsLeft,
  worthOf,
  type Source,
} from './line.js';
import { linePrice, traitsOf, type Cart, type Line, type Order, type Tenders } from './order.js';
import {
  earningAmountOf,
  fitTaxFree,
  remainingTenders,
  splitOverTenders,
  taxFreeGoodsOf,
  type TenderOrder,
} from './tenders.js';

export const BEARERS = ['SELLER', 'PLATFORM'] as const;
export type Bearer = (typeof BEARERS)[number];

export interface RefundItem {
  lineNo: number;
  /** The units that come back. */
  quantity: number;
  /** What the buyer gets. */
  amount: number;
  /** What those units are worth beyond `amount`. Refunds stored by version 0.1 lack it. */
  keptAmount?: number;
  /** Set for units that do not go back into stock. */
  restock?: false;
}

/** With a quantity of 0 it is money off that line, and needs an amount. */
export interface RequestedItem {
  lineNo: number;
  quantity: number;
  amount?: number | undefined;
  restock?: boolean | undefined;
}

/** With neither `items` nor `amount` it is a cancel, which names every unit that remains. */
export interface RefundScope {
  items?: RequestedItem[] | undefined;
  amount?: number | undefined;
  /** Makes a cancel return what sellers kept from earlier returns too. */
  includeKept?: boolean | undefined;
  bearer?: Bearer | undefined;
  tenderOrder?: TenderOrder | undefined;
}

export interface RefundPlan extends Tenders {
  amount: number;
  items: RefundItem[];
  /** Without it, the seller. */
  bearer?: Bearer;
}

/** What the platform pays sellers in buyers' place, by the reason for it. */
export interface Borne {
  goodwillAmount: number;
  disputeLossAmount: number;
}

/** What a refund means for one line's hold. */
export interface HoldChange {
  lineNo: number;
  /** What the hold loses: the buyer's share and the platform's. */
  amount: number;
  /** The part of what is left that the seller keeps for returned units. */
  keptAmount: number;
  /** Whether nothing of the line is left to release. */
  ended: boolean;
  earningBefore: number;
  earningAfter: number;
}

/** What follows for the platform and the sellers when an order's lines change. */
export interface Effects {
  /** Negative where the platform gets back what it has borne. */
  borne: Borne;
  /** What the platform gets back of its discounts. */
  platformDiscount: number;
  /** One for every line, because the points earned on a line depend on the whole order. */
  holdChanges: HoldChange[];
}

export interface AppliedRefund extends Effects {
  cart: Cart;
  items: RefundItem[];
}

export function planRefund(cart: Cart, scope: RefundScope): RefundPlan {
  const { bearer = 'SELLER', tenderOrder = 'POINTS_FIRST' } = scope;
  const items = itemsFor(cart, scope);
  if (items.length === 0) throw exceeds('Every unit is back already. Only an amount can return what sellers kept.');
  return { amount: sum(items, (item) => item.amount), items, bearer, ...splitOverTenders(cart, items, tenderOrder) };
}

/** A cancel made outside Tongbo touches the gateway's tender alone, and the lines of the tax classes that it names. */
export function planGatewayCancel(cart: Cart, amount: number, taxFreeAmount: number): RefundPlan {
  const left = remainingTenders(cart);
  checkAmount(cart, amount);
  const goods = { gatewayAmount: left.amount, taxFreeAmount: taxFreeGoodsOf(cart) };
  const fitted = fitTaxFree(taxFreeAmount, amount, left);
  const offTaxFreeLines = fitTaxFree(fitted, amount, goods);
  const linesThatAre = (taxFree: boolean): Line[] => cart.items.filter((line) => line.taxFree === taxFree);
  const items = [
    ...spreadOver(linesThatAre(true), offTaxFreeLines),
    ...spreadOver(linesThatAre(false), amount - offTaxFreeLines),
  ].sort((a, b) => a.lineNo - b.lineNo);
  return { amount, items, pointAmount: 0, walletAmount: 0, gatewayAmount: amount, taxFreeAmount: fitted };
}

/** The plan, for a gateway that has returned a little more or less than it was asked to. The same units come back. */
export function withGatewayAmount(cart: Cart, plan: RefundPlan, gatewayAmount: number): RefundPlan {
  const { pointAmount, walletAmount, taxFreeAmount, bearer = 'SELLER' } = plan;
  const excess = gatewayAmount - plan.gatewayAmount;
  const less = spread(
    Math.max(-excess, 0),
    plan.items.map((item) => item.amount),
  );
  const items = new Map(
    plan.items.map((item, index) => [item.lineNo, { ...item, amount: item.amount - (less[index] ?? 0) }]),
  );
  for (const more of spreadOver(applyRefund(cart, plan).cart.items, Math.max(excess, 0))) {
    const item = items.get(more.lineNo);
    items.set(more.lineNo, item ? { ...item, amount: item.amount + more.amount } : more);
  }
  return {
    amount: plan.amount + excess,
    pointAmount,
    walletAmount,
    gatewayAmount,
    taxFreeAmount,
    items: [...items.values()],
    bearer,
  };
}

/** Whether a plan that was made earlier can still be applied, and would leave sellers no more than it meant to. */
export function stillFits(cart: Cart, plan: RefundPlan): boolean {
  const left = remainingTenders(cart);
  const tendersReach = (['pointAmount', 'walletAmount', 'gatewayAmount'] as const).every(
    (one) => plan[one] <= left[one],
  );
  const fits = ({ lineNo, quantity, amount, keptAmount = 0 }: RefundItem): boolean => {
    const line = cart.items[lineNo - 1];
    if (!line || quantity > unitsLeft(line) || amount > remainingPrice(line)) return false;
    return Math.max(priceOfUnits(line, quantity) - amount, 0) === keptAmount;
  };
  return tendersReach && plan.items.every(fits);
}

/** `cause` is that of the stored refund. It tells a lost dispute from goodwill, where the platform is the bearer. */
export function applyRefund(before: Cart, plan: RefundPlan & { cause?: string }): AppliedRefund {
  const items = isUnnamedCancel(before, plan) ? allThatRemains(before, true) : plan.items;
  const planned = new Map(items.map((item) => [item.lineNo, item]));
  const source: Source = plan.bearer !== 'PLATFORM' ? 'SELLER' : plan.cause === 'DISPUTE' ? 'DISPUTE' : 'GOODWILL';
  const cart: Cart = {
    ...before,
    items: before.items.map((line) => {
      const item = planned.get(line.lineNo);
      return item ? refundLine(line, item, source) : line;
    }),
    refundedAmount: before.refundedAmount + plan.amount,
    refundedPointAmount: before.refundedPointAmount + plan.pointAmount,
    refundedWalletAmount: before.refundedWalletAmount + plan.walletAmount,
    refundedGatewayAmount: before.refundedGatewayAmount + plan.gatewayAmount,
    refundedTaxFreeAmount: before.refundedTaxFreeAmount + plan.taxFreeAmount,
  };
  const left = remainingTenders(cart);
  invariant(Math.min(left.pointAmount, left.walletAmount, left.gatewayAmount) >= 0, 'a tender is over-refunded');
  return { cart, items, ...effectsOf(before, cart) };
}

export function effectsOf(before: Cart, after: Cart): Effects {
  const [was, is, fullyRefunded] = [borneFor(before), borneFor(after), isFullyRefunded(after)];
  return {
    borne: {
      goodwillAmount: is.goodwillAmount - was.goodwillAmount,
      disputeLossAmount: is.disputeLossAmount - was.disputeLossAmount,
    },
    platformDiscount: sum(before.items, remainingPlatformDiscount) - sum(after.items, remainingPlatformDiscount),
    holdChanges: after.items.map((line, index) => {
      const former = before.items[index] ?? line;
      return {
        lineNo: line.lineNo,
        amount: worthOf(former) - worthOf(line),
        keptAmount: keptAmountOf(line),
        ended: worthOf(line) === 0 && (line !== former || fullyRefunded),
        earningBefore: earningAmountOf(before, former),
        earningAfter: earningAmountOf(after, line),
      };
    }),
  };
}

export function borneFor({ items }: Pick<Cart, 'items'>): Borne {
  const shares = items.map(platformShareOf);
  const disputeLossAmount = sum(shares, ({ disputed }) => disputed);
  return { goodwillAmount: sum(shares, ({ amount }) => amount) - disputeLossAmount, disputeLossAmount };
}

/** The buyer's money is all back, and no unit remains that coupons paid for. That makes an order `CANCELED`. */
export function isFullyRefunded({ items }: Pick<Cart, 'items'>): boolean {
  const paidByCoupons = (line: Line): boolean => line.unitPrice > 0 && linePrice(line) === 0;
  return items.every((line) => remainingPrice(line) === 0 && !(paidByCoupons(line) && unitsLeft(line) > 0));
}

/**
 * Whether the order was paid and a cancel would still take something back. A `PAID` purchase may have nothing but kept
 * amounts, and a `CANCELED` one may have units that no refund named, as after a cancel in the gateway's console.
 */
export function hasRestToCancel({ kind, status, closedAt, items }: Order): boolean {
  if (traitsOf({ kind }).fillsWallet) return status === 'PAID';
  const wasPaid = status === 'PAID' || (status === 'CANCELED' && closedAt === null);
  return wasPaid && items.some((line) => unitsLeft(line) > 0);
}

/** Version 0.1 stored a pending cancel as an amount for all of the money, and named its units only on completion. */
function isUnnamedCancel(cart: Cart, { amount, items }: RefundPlan): boolean {
  const unnamed = items.length > 0 && items.every((item) => item.keptAmount === undefined && item.quantity === 0);
  return unnamed && amount === remainingTenders(cart).amount;
}

export function itemsFor(cart: Cart, { items, amount, includeKept = false, bearer }: RefundScope): RefundItem[] {
  if (!items && amount !== undefined) {
    checkAmount(cart, amount);
    return spreadOver(cart.items, amount);
  }
  const named = items ? priceItems(cart, items) : allThatRemains(cart, includeKept);
  if (bearer !== 'PLATFORM') return named;
  // The seller is paid for these units, as for a parcel that the platform lost, and cannot sell them a second time.
  const restocked = items?.findIndex(({ quantity, restock }) => quantity > 0 && restock) ?? -1;
  if (restocked >= 0) {
    throw invalid(`items.${restocked}.restock`, 'cannot be true when the platform pays the seller for the units');
  }
  return named.map((item) => (item.quantity > 0 ? { ...item, restock: false } : item));
}

function allThatRemains(cart: Cart, includeKept: boolean): RefundItem[] {
  return cart.items
    .map((line) => {
      const amount = includeKept ? remainingPrice(line) : openPrice(line);
      return { lineNo: line.lineNo, quantity: unitsLeft(line), amount, keptAmount: 0 };
    })
    .filter((item) => item.quantity > 0 || item.amount > 0);
}

function priceItems(cart: Cart, requested: RequestedItem[]): RefundItem[] {
  return requested.map(({ lineNo, quantity, amount, restock = true }, index) => {
    const line = cart.items[lineNo - 1];
    if (!line) throw invalid(`items.${index}.lineNo`, `the order has no line ${lineNo}`);
    if (requested.findIndex((other) => other.lineNo === lineNo) < index) {
      throw invalid(`items.${index}.lineNo`, `line ${lineNo} stands twice`);
    }
    if (quantity > unitsLeft(line)) throw exceeds(`Line ${lineNo} has ${unitsLeft(line)} units left to refund.`);
    if (quantity === 0) {
      if (!amount) throw invalid(`items.${index}.amount`, 'must be at least 1 when no units come back');
      if (amount > remainingPrice(line))
        throw exceeds(`Line ${lineNo} has ${remainingPrice(line)} won left to refund.`);
      return { lineNo, quantity, amount, keptAmount: 0 };
    }
    const price = priceOfUnits(line, quantity);
    const refunded = amount ?? price;
    if (refunded > price) throw exceeds(`Those units of line ${lineNo} are worth ${price} won.`);
    return { lineNo, quantity, amount: refunded, keptAmount: price - refunded, ...(!restock && { restock }) };
  });
}

/** No units come back. Kept amounts are touched only by what the goods that remain cannot cover. */
function spreadOver(lines: Line[], amount: number): RefundItem[] {
  const offGoods = Math.min(amount, sum(lines, openPrice));
  const [open, kept] = [spread(offGoods, lines.map(openPrice)), spread(amount - offGoods, lines.map(keptPrice))];
  return lines
    .map(({ lineNo }, index) => ({
      lineNo,
      quantity: 0,
      amount: (open[index] ?? 0) + (kept[index] ?? 0),
      keptAmount: 0,
    }))
    .filter((item) => item.amount > 0);
}

function checkAmount(cart: Cart, amount: number): void {
  const left = remainingTenders(cart).amount;
  if (amount > left) throw exceeds(`Only ${left} won of this order is left to refund.`);
}

function exceeds(message: string): Refusal {
  return conflict('REFUND_EXCEEDS_BALANCE', message);
}
