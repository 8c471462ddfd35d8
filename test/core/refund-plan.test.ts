import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { carts, fraction, line, part } from '../support/carts.js';
import { sum } from '../../src/platform/money.js';
import {
  keptAmountOf,
  openPrice,
  remainingPlatformDiscount,
  remainingPrice,
  unitsLeft,
  worthOf,
} from '../../src/modules/order/line.js';
import { linePrice, type Cart } from '../../src/modules/order/order.js';
import { priceCart, type NewLine } from '../../src/modules/order/pricing.js';
import {
  applyRefund,
  isFullyRefunded,
  planGatewayCancel,
  planRefund,
  type RefundPlan,
} from '../../src/modules/order/refund-plan.js';
import { earningAmountOf, remainingTenders } from '../../src/modules/order/tenders.js';

const SEEDED = { seed: 20_260_310, numRuns: 400 };

const steps = fc.record({
  by: fc.constantFrom('amount', 'units', 'units less shipping', 'console'),
  lineIndex: fc.nat(5),
  size: fraction,
  other: fraction,
});
type Step = typeof steps extends fc.Arbitrary<infer Value> ? Value : never;

function plan(cart: Cart, { by, lineIndex, size, other }: Step): RefundPlan | null {
  const left = remainingTenders(cart);
  if (by === 'amount')
    return part(left.amount, size) > 0 ? planRefund(cart, { amount: part(left.amount, size) }) : null;
  if (by === 'console') {
    const amount = part(left.gatewayAmount, size);
    return planGatewayCancel(cart, amount, part(amount, other));
  }
  const { lineNo, quantity, refundedQuantity } = cart.items[lineIndex % cart.items.length]!;
  const item = { lineNo, quantity: part(quantity - refundedQuantity, size) };
  if (item.quantity === 0) return null;
  const whole = planRefund(cart, { items: [item] });
  return by === 'units' ? whole : planRefund(cart, { items: [{ ...item, amount: part(whole.amount, other) }] });
}

/** Takes the steps, and then refunds whatever remains, kept amounts too. */
function refundAll(cart: Cart, sequence: Step[]) {
  const history = [];
  for (const step of [...sequence, null]) {
    if (remainingTenders(cart).amount + sum(cart.items, unitsLeft) === 0) break;
    const planned = step ? plan(cart, step) : planRefund(cart, { includeKept: true });
    if (!planned) continue;
    const applied = applyRefund(cart, planned);
    history.push({ before: cart, planned, applied, by: step?.by });
    cart = applied.cart;
  }
  return history;
}

function forAnyRefunds(check: (cart: Cart, history: ReturnType<typeof refundAll>) => void) {
  const sequences = fc.array(steps, { maxLength: 8 });
  fc.assert(
    fc.property(carts, sequences, (cart, sequence) => check(cart, refundAll(cart, sequence))),
    SEEDED,
  );
}

const goodsOf = ({ items }: Cart, taxFree: boolean) =>
  sum(items, (one) => (one.taxFree === taxFree ? remainingPrice(one) : 0));

describe('a priced cart', () => {
  it('is covered exactly by its tenders, and is no more tax-free than its goods', () => {
    fc.assert(
      fc.property(carts, (cart) => {
        const taxFreeGoods = sum(cart.items, (item) => (item.taxFree ? linePrice(item) : 0));

        expect(cart.pointAmount + cart.walletAmount + cart.gatewayAmount).toBe(sum(cart.items, linePrice));
        expect(cart.taxFreeAmount).toBeLessThanOrEqual(Math.min(cart.gatewayAmount, taxFreeGoods));
        expect(cart.gatewayAmount - cart.taxFreeAmount).toBeLessThanOrEqual(cart.totalAmount - taxFreeGoods);
      }),
      SEEDED,
    );
  });

  it.each<[string, Partial<NewLine>, number, number]>([
    ['items.0', { unitPrice: 10_000_000_000, quantity: 2 }, 0, 0],
    ['items.0', { sellerDiscount: 6000, platformDiscount: 4001 }, 0, 0],
    ['items', { unitPrice: 0 }, 0, 0],
    ['pointAmount', {}, 10_001, 0],
    ['walletAmount', {}, 5000, 5001],
  ])('names %s for %j with %d points and %d from the wallet', (field, fields, points, wallet) => {
    expect(() => priceCart([line(fields)], points, wallet)).toThrow(`${field}: `);
  });
});

describe('any sequence of refunds that returns everything', () => {
  it('gives each tender what it paid', () => {
    forAnyRefunds((cart, history) => {
      for (const tender of ['pointAmount', 'walletAmount', 'gatewayAmount', 'taxFreeAmount'] as const) {
        expect(sum(history, ({ planned }) => planned[tender])).toBe(cart[tender]);
      }
    });
  });

  it("empties each hold, and returns every unit and the platform's whole discount", () => {
    forAnyRefunds((cart, history) => {
      const reductions = history.flatMap(({ applied }) => applied.holdChanges);
      const returns = history.flatMap(({ applied }) => applied.items);
      for (const { lineNo, unitPrice, quantity, sellerDiscount } of cart.items) {
        expect(sum(reductions, (one) => (one.lineNo === lineNo ? one.amount : 0))).toBe(
          unitPrice * quantity - sellerDiscount,
        );
        expect(sum(returns, (one) => (one.lineNo === lineNo ? one.quantity : 0))).toBe(quantity);
      }
      expect(sum(history, ({ applied }) => applied.platformDiscount)).toBe(
        sum(cart.items, (item) => item.platformDiscount),
      );
    });
  });

  it('balances at every step, with a cancel that the gateway can take', () => {
    forAnyRefunds((_, history) => {
      for (const { before, planned, applied } of history) {
        const left = remainingTenders(before);
        const { pointAmount, walletAmount, gatewayAmount, taxFreeAmount } = planned;
        const taxable = gatewayAmount - taxFreeAmount;
        const reductions = applied.holdChanges.map((hold) => hold.amount);

        expect(Math.min(pointAmount, walletAmount, taxable, taxFreeAmount, ...reductions)).toBeGreaterThanOrEqual(0);
        expect(sum(reductions, (won) => won)).toBe(
          pointAmount + walletAmount + gatewayAmount + applied.platformDiscount,
        );
        expect(taxFreeAmount).toBeLessThanOrEqual(left.taxFreeAmount);
        expect(taxable).toBeLessThanOrEqual(left.gatewayAmount - left.taxFreeAmount);
      }
    });
  });

  it('never leaves the gateway more of a tax class than the goods of that class that remain', () => {
    forAnyRefunds((_, history) => {
      for (const { cart } of history.map(({ applied }) => applied)) {
        const { gatewayAmount, taxFreeAmount } = remainingTenders(cart);
        expect(taxFreeAmount).toBeLessThanOrEqual(goodsOf(cart, true));
        expect(gatewayAmount - taxFreeAmount).toBeLessThanOrEqual(goodsOf(cart, false));
      }
    });
  });

  it('reaches the gateway in a tax class only once its points and wallet are back, unless the gateway made the cancel', () => {
    forAnyRefunds((_, history) => {
      for (const { planned, applied, by } of history) {
        const left = remainingTenders(applied.cart);
        if (by === 'console') {
          expect(planned.pointAmount + planned.walletAmount).toBe(0);
          continue;
        }
        if (planned.taxFreeAmount > 0) expect(left.taxFreeAmount).toBe(goodsOf(applied.cart, true));
        if (planned.gatewayAmount > planned.taxFreeAmount) {
          expect(left.gatewayAmount - left.taxFreeAmount).toBe(goodsOf(applied.cart, false));
        }
        if (planned.walletAmount > 0) expect(left.pointAmount).toBe(0);
      }
    });
  });

  it('takes back only the units that it names, and leaves the other lines as they were', () => {
    forAnyRefunds((_, history) => {
      for (const { before, planned, applied, by } of history) {
        if (by === 'amount' || by === 'console') expect(sum(applied.items, (item) => item.quantity)).toBe(0);
        const others = ({ items }: Cart) =>
          items.filter((one) => !planned.items.some((it) => it.lineNo === one.lineNo));
        expect(others(applied.cart)).toEqual(others(before));
      }
    });
  });

  it('pays a seller nothing for returned units but what was kept, which earns no points', () => {
    forAnyRefunds((_, history) => {
      for (const { cart } of history.map(({ applied }) => applied)) {
        for (const one of cart.items) {
          const share = unitsLeft(one) / one.quantity;
          expect(openPrice(one)).toBeLessThanOrEqual(Math.ceil(linePrice(one) * share + 1e-6));
          expect(remainingPlatformDiscount(one)).toBeLessThanOrEqual(Math.ceil(one.platformDiscount * share + 1e-6));
          if (share === 0) expect([worthOf(one), earningAmountOf(cart, one)]).toEqual([keptAmountOf(one), 0]);
        }
      }
    });
  });

  it('could be canceled at any step, which leaves exactly what sellers kept', () => {
    forAnyRefunds((_, history) => {
      for (const { before } of history.filter((step) => sum(step.before.items, unitsLeft) > 0)) {
        const { cart } = applyRefund(before, planRefund(before, {}));
        expect(cart.items.map(worthOf)).toEqual(before.items.map(keptAmountOf));
        expect(isFullyRefunded(cart)).toBe(sum(before.items, keptAmountOf) === 0);
      }
    });
  });

  it("ends the same if a cancel in the gateway's console lands while a refund is pending", () => {
    forAnyRefunds((_, history) => {
      for (const [index, { before, planned: ours }] of history.entries()) {
        const next = history[index + 1];
        if (next?.by !== 'console') continue;
        expect(applyRefund(applyRefund(before, next.planned).cart, ours).cart).toEqual(next.applied.cart);
      }
    });
  });
});

describe('what version 0.1 stored', () => {
  const stored = (cart: Cart, changes: Partial<Cart>, ...lineChanges: object[]): Cart => ({
    ...cart,
    ...changes,
    items: cart.items.map(({ keptAmount: _, ...one }, index) => ({ ...one, ...lineChanges[index] })),
  });

  it('keeps the hold that was booked for a return, and a cancel leaves the kept amount alone', () => {
    const priced = priceCart([line({ unitPrice: 30_000, platformDiscount: 10_000 }), line({})], 0, 0);
    const refunded = { refundedAmount: 14_000, refundedGatewayAmount: 14_000 };
    const cart = stored(priced, refunded, { refundedQuantity: 1, refundedAmount: 14_000 });

    expect([worthOf(cart.items[0]!), keptAmountOf(cart.items[0]!)]).toEqual([9000, 6000]);
    expect(planRefund(cart, {}).items).toMatchObject([{ lineNo: 2, amount: 10_000 }]);
    expect(applyRefund(cart, planRefund(cart, { includeKept: true })).platformDiscount).toBe(3000);
  });

  it('names every unit when its pending cancel completes', () => {
    const cart = stored(priceCart([line({ quantity: 2 }), line({ platformDiscount: 10_000 })], 0, 0), {});
    const tenders = { pointAmount: 0, walletAmount: 0, gatewayAmount: 20_000, taxFreeAmount: 0 };

    const applied = applyRefund(cart, {
      amount: 20_000,
      ...tenders,
      items: [{ lineNo: 1, quantity: 0, amount: 20_000 }],
    });

    expect([applied.items.map((item) => item.quantity), isFullyRefunded(applied.cart)]).toEqual([[2, 1], true]);
  });

  it('cancels first the taxable money that the gateway holds for no goods', () => {
    const priced = priceCart([line({ unitPrice: 40_000, taxFree: true }), line({})], 10_000, 0);
    const refunded = { refundedAmount: 10_000, refundedPointAmount: 10_000 };
    const cart = stored(priced, refunded, {}, { refundedQuantity: 1, refundedAmount: 10_000 });

    expect(planRefund(cart, { amount: 10_000 })).toMatchObject({ gatewayAmount: 10_000, taxFreeAmount: 2000 });
  });
});

describe('a refund', () => {
  it('prices three units of 10,000 won so that the last one evens out', () => {
    const cart = priceCart([line({ unitPrice: 4000, quantity: 3, sellerDiscount: 2000 })], 0, 0);
    const oneUnit = { by: 'units', lineIndex: 0, other: 0 } as const;

    const history = refundAll(cart, [
      { ...oneUnit, size: 0.34 },
      { ...oneUnit, size: 0.5 },
    ]);

    expect(history.map(({ planned }) => planned.amount)).toEqual([3333, 3333, 3334]);
  });

  it('of a tax-free line is tax-free, and of a taxed line is not', () => {
    const cart = priceCart([line({ taxFree: true, unitPrice: 4000 }), line({ unitPrice: 6000 })], 0, 0);

    expect(planRefund(cart, { items: [{ lineNo: 1, quantity: 1 }] }).taxFreeAmount).toBe(4000);
    expect(planRefund(cart, { items: [{ lineNo: 2, quantity: 1 }] }).taxFreeAmount).toBe(0);
  });

  it.each([
    [{ amount: 10_001 }, 'Only 10000 won'],
    [{ items: [{ lineNo: 1, quantity: 2 }] }, '1 units left'],
    [{ items: [{ lineNo: 1, quantity: 1, amount: 10_001 }] }, 'worth 10000 won'],
    [{ items: [{ lineNo: 2, quantity: 1 }] }, 'no line 2'],
    [
      {
        items: [
          { lineNo: 1, quantity: 1 },
          { lineNo: 1, quantity: 1 },
        ],
      },
      'stands twice',
    ],
  ])('of %j is refused', (scope, message) => {
    expect(() => planRefund(priceCart([line({})], 0, 0), scope)).toThrow(message);
  });
});
