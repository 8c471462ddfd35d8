import type { PlaceOrder } from '../../src/modules/checkout/orders/place-order.js';
import type { Dice } from '../time/dice.js';
import { BLOCKED_BUYER, REGULARS, SELLERS, SKUS } from './shop.js';

/** Every amount is for one unit, so that the checks can say what units are worth without dividing. */
export interface Line {
  sku: string;
  sellerId: string | null;
  taxFree: boolean;
  quantity: number;
  /** What the buyer pays. */
  price: number;
  sellerDiscount: number;
  platformDiscount: number;
}

export interface Cart {
  kind: 'PURCHASE' | 'TOP_UP';
  buyerId: string;
  gateway: 'toss' | 'portone';
  lines: Line[];
  points: number;
  wallet: number;
}

const PLAIN = { sellerId: null, taxFree: false, quantity: 1, sellerDiscount: 0, platformDiscount: 0 };

export function totalOf({ lines }: Pick<Cart, 'lines'>): number {
  return lines.reduce((total, { price, quantity }) => total + price * quantity, 0);
}

export function drawCart(dice: Dice): Cart {
  const lines = Array.from({ length: dice.pick([1, 1, 1, 2, 3]) }, () => ({
    sku: dice.percent(3) ? SKUS[0]! : dice.pick(SKUS.slice(1)),
    sellerId: dice.pick(SELLERS),
    taxFree: dice.percent(20),
    quantity: dice.pick([1, 1, 2, 3]),
    price: dice.int(3000, 30_000),
    sellerDiscount: dice.percent(15) ? dice.int(1, 999) : 0,
    platformDiscount: dice.percent(15) ? dice.int(1, 999) : 0,
  }));
  const cart: Cart = { kind: 'PURCHASE', buyerId: '', gateway: drawGateway(dice), lines, points: 0, wallet: 0 };
  if (!dice.percent(10)) return { ...cart, buyerId: dice.percent(1) ? BLOCKED_BUYER : `buyer-${dice.int(1, 1e6)}` };
  const tenders = dice.percent(15)
    ? { points: totalOf(cart) }
    : { points: dice.pick([0, dice.int(1, 1400)]), wallet: dice.pick([0, dice.int(1, 1400)]) };
  return { ...cart, buyerId: dice.pick(REGULARS), ...tenders };
}

export function drawTopUp(dice: Dice): Cart {
  const lines = [{ ...PLAIN, sku: 'wallet', price: dice.pick([3000, 10_000, 50_000, 100_000]) }];
  return { kind: 'TOP_UP', buyerId: dice.pick(REGULARS), gateway: drawGateway(dice), lines, points: 0, wallet: 0 };
}

function drawGateway(dice: Dice): Cart['gateway'] {
  return dice.percent(60) ? 'toss' : 'portone';
}

export function toRequest({ gateway, lines, points, wallet }: Cart): PlaceOrder['request'] {
  const items = lines.map(({ sku, sellerId, taxFree, quantity, price, sellerDiscount, platformDiscount }) => ({
    sku,
    name: sku,
    sellerId,
    taxFree,
    quantity,
    unitPrice: price + sellerDiscount + platformDiscount,
    sellerDiscount: sellerDiscount * quantity,
    platformDiscount: platformDiscount * quantity,
  }));
  return { gateway, items, pointAmount: points, walletAmount: wallet };
}
