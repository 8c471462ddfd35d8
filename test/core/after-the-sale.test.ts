import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { carts, fraction, line, part } from '../support/carts.js';
import { Refusal } from '../../src/platform/errors.js';
import { sum } from '../../src/platform/money.js';
import { keptAmountOf, platformShareOf, remainingPrice, unitsLeft, worthOf } from '../../src/modules/order/line.js';
import type { Cart } from '../../src/modules/order/order.js';
import { reassign } from '../../src/modules/order/reassign.js';
import { applyRefund, borneFor, planGatewayCancel, planRefund, BEARERS } from '../../src/modules/order/refund-plan.js';
import type { AppliedRefund, RefundPlan, RequestedItem } from '../../src/modules/order/refund-plan.js';
import { remainingTenders, taxFreeGoodsOf, TENDER_ORDERS } from '../../src/modules/order/tenders.js';
import { priceCart } from '../../src/modules/order/pricing.js';

const actions = fc.record({
  by: fc.constantFrom('amount', 'money off', 'units', 'units less shipping', 'console', 'reassign', 'cancel'),
  bearer: fc.constantFrom(...BEARERS),
  tenderOrder: fc.constantFrom(...TENDER_ORDERS),
  cause: fc.constantFrom('CUSTOMER', 'DISPUTE'),
  lineIndex: fc.nat(5),
  size: fraction,
  other: fraction,
});
type Action = typeof actions extends fc.Arbitrary<infer Value> ? Value : never;

interface Step extends AppliedRefund {
  before: Cart;
  plan: RefundPlan;
  action: Action;
}

/** `cancels` are those of the gateway's console that have not been moved yet. */
function act(cart: Cart, action: Action, cancels: RefundPlan[]): AppliedRefund & { plan: RefundPlan } {
  const { by, bearer, tenderOrder, cause, lineIndex, size, other } = action;
  const chosen = cart.items[lineIndex % cart.items.length]!;
  const [{ lineNo }, left] = [chosen, remainingTenders(cart)];
  const refund = (scope: { items?: RequestedItem[]; amount?: number }) => {
    const plan = planRefund(cart, { ...scope, bearer, tenderOrder });
    return { plan, ...applyRefund(cart, { ...plan, cause }) };
  };
  const units = { lineNo, quantity: part(unitsLeft(chosen), size) };
  switch (by) {
    case 'cancel':
      return refund({});
    case 'amount':
      return refund({ amount: part(left.amount, size) });
    case 'money off':
      return refund({ items: [{ lineNo, quantity: 0, amount: part(remainingPrice(chosen), size) }] });
    case 'units':
      return refund({ items: [units] });
    case 'units less shipping':
      return refund({ items: [{ ...units, amount: part(refund({ items: [units] }).plan.amount, other) }] });
    case 'console': {
      // Kept small, or it would seldom fit the one line that it is moved to.
      const amount = Math.min(part(remainingPrice(chosen), size), left.gatewayAmount);
      const plan = planGatewayCancel(cart, amount, part(amount, other));
      if (amount > 0) cancels.push(plan);
      return { plan, ...applyRefund(cart, plan) };
    }
    case 'reassign': {
      const cancel = cancels.pop();
      if (!cancel) return act(cart, { ...action, by: 'console' }, cancels);
      const items = [{ ...units, amount: units.quantity > 0 && other < 0.5 ? undefined : cancel.amount }];
      return reassign(cart, cancel, { items, bearer }, { completes: true });
    }
  }
}

function forAnyActions(check: (first: Cart, steps: Step[]) => void) {
  const run = (first: Cart, sequence: Action[]) => {
    const [steps, cancels]: [Step[], RefundPlan[]] = [[], []];
    for (const action of sequence) {
      const before = steps.at(-1)?.cart ?? first;
      try {
        steps.push({ before, action, ...act(before, action, cancels) });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }
    check(first, steps);
  };
  fc.assert(fc.property(carts, fc.array(actions, { maxLength: 12, size: 'max' }), run), {
    seed: 20_261_229,
    numRuns: 300,
  });
}

describe('any sequence of what support does with an order', () => {
  it('gives no tender and no line back more than it paid, and keeps the books balanced', () => {
    forAnyActions((_, steps) => {
      for (const { before, cart, holdChanges, platformDiscount, borne } of steps) {
        const left = remainingTenders(cart);
        const shares = cart.items.flatMap((one) => Object.values(platformShareOf(one)) as number[]);
        const least = Math.min(...Object.values(left), ...cart.items.map(remainingPrice), ...shares);
        const toBuyer = cart.refundedAmount - before.refundedAmount;

        expect(least).toBeGreaterThanOrEqual(0);
        expect([sum(cart.items, remainingPrice), left.pointAmount + left.walletAmount + left.gatewayAmount]).toEqual([
          left.amount,
          left.amount,
        ]);
        expect(sum(holdChanges, (hold) => hold.amount) + borne.goodwillAmount + borne.disputeLossAmount).toBe(
          toBuyer + platformDiscount,
        );
      }
    });
  });

  it('pays no seller for goods that came back, beyond what the refund said they keep', () => {
    forAnyActions((first, steps) => {
      // What the platform refunds as lost is the seller's for good, and so is what a return leaves of the price.
      const [lost, kept] = [first.items.map(() => 0), first.items.map(() => 0)];
      for (const { cart, plan, items } of steps) {
        for (const { lineNo, quantity, keptAmount = 0, restock } of items) {
          kept[lineNo - 1]! += keptAmount;
          if (plan.bearer !== 'PLATFORM' || quantity === 0) continue;
          expect(restock).toBe(false);
          lost[lineNo - 1]! += quantity;
        }
        for (const [index, one] of cart.items.entries()) {
          const units = unitsLeft(one) + lost[index]!;
          // The price and the discount of each unit round by less than a won.
          const goods = units * (worthOf(first.items[index]!) / one.quantity + 2);
          expect(worthOf(one)).toBeLessThanOrEqual(goods + kept[index]!);
          expect(keptAmountOf(one)).toBeLessThanOrEqual(Math.min(kept[index]!, worthOf(one)));
        }
      }
    });
  });

  it("leaves every seller's money whole when the platform bears a refund", () => {
    forAnyActions((_, steps) => {
      for (const { before, cart, plan, action } of steps) {
        if (plan.bearer !== 'PLATFORM' || action.by === 'reassign') continue;
        expect(cart.items.map(worthOf)).toEqual(before.items.map(worthOf));
      }
    });
  });

  it('leaves the gateway no more of a tax class than its goods, in any order of tenders', () => {
    forAnyActions((_, steps) => {
      for (const { cart, action } of steps) {
        // Operators can move a cancel to the other tax class, and nothing can change what the gateway has returned.
        if (action.by === 'reassign') return;
        const { amount, gatewayAmount, taxFreeAmount } = remainingTenders(cart);
        expect(taxFreeAmount).toBeLessThanOrEqual(taxFreeGoodsOf(cart));
        expect(gatewayAmount - taxFreeAmount).toBeLessThanOrEqual(amount - taxFreeGoodsOf(cart));
      }
    });
  });
});

describe('a refund', () => {
  const refund = (cart: Cart, scope: Parameters<typeof planRefund>[1], cause = 'CUSTOMER') =>
    applyRefund(cart, { ...planRefund(cart, scope), cause }).cart;

  it.each([
    ['POINTS_FIRST', [2000, 400, 1600]],
    ['GATEWAY_FIRST', [0, 0, 4000]],
    ['PROPORTIONAL', [400, 800, 2800]],
  ] as const)('of half a taxable line goes back %s', (tenderOrder, split) => {
    // The gateway holds 5,600 of the taxable 8,000 won, and may keep 4,000 of them.
    const cart = priceCart([line({ unitPrice: 12_000, taxFree: true }), line({ unitPrice: 8000 })], 2000, 4000);
    const plan = planRefund(cart, { items: [{ lineNo: 2, quantity: 0, amount: 4000 }], tenderOrder });

    expect([plan.pointAmount, plan.walletAmount, plan.gatewayAmount, plan.taxFreeAmount]).toEqual([...split, 0]);
  });

  it("gives the platform back a lost dispute's share with the last of the units", () => {
    const one = { items: [{ lineNo: 1, quantity: 1 }] };
    const lost = refund(priceCart([line({ quantity: 2 })], 0, 0), { amount: 3000, bearer: 'PLATFORM' }, 'DISPUTE');
    const [half, all] = [refund(lost, one), refund(refund(lost, one), one)];

    expect([lost, half, all].map((cart) => [cart.refundedAmount, borneFor(cart).disputeLossAmount])).toEqual([
      [3000, 3000],
      [13_000, 3000],
      [20_000, 0],
    ]);
  });

  it('is not moved away from units that it has paid for since', () => {
    const cart = priceCart([line({}), line({})], 0, 0);
    const cancel = planGatewayCancel(cart, 10_000, 0);
    const returned = refund(applyRefund(cart, cancel).cart, { items: [{ lineNo: 2, quantity: 1 }] });

    expect(() => reassign(returned, cancel, { items: [{ lineNo: 1, quantity: 1 }] }, { completes: false })).toThrow(
      'Leave 5000 won more on that line',
    );
  });
});
