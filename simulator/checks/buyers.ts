import { escrowHolds } from '../../src/modules/escrow/tables.js';
import { valueAccounts, valueHistory, valueLots } from '../../src/modules/point/tables.js';
import { totalOf } from '../shop/cart.js';
import { REGULARS } from '../shop/shop.js';
import { doneCancels, heldOf, type Account } from './accounts.js';
import { expectEqual, expectWithin, total, type Check, type Expect } from './check.js';

const TOTALS = ['balance', 'reserved', 'expected', 'debt'] as const;

/** A buyer has paid for what they kept and no more, through the gateway and out of points and wallet together. */
export const BUYERS: Check = {
  rule: 'buyer',
  watch({ world }, expect) {
    world.store.watchers.push((changed) => {
      for (const { table, committed: row } of changed) {
        if (table.description !== valueAccounts) continue;
        const overdrawn = TOTALS.some((name) => (row![name] as number) < 0);
        expect(!overdrawn, () => `An account is below zero: ${JSON.stringify(row)}`);
      }
    });
  },

  atRest({ world: { store }, granted }, accounts, expect) {
    for (const account of accounts) checkOrder(account, expect);

    for (const buyerId of REGULARS) {
      const own = accounts.filter(({ purchase }) => purchase.cart.buyerId === buyerId);
      const fromOrders = total(own, ({ purchase, charge, outlay }) =>
        purchase.cart.kind === 'TOP_UP' ? heldOf(charge) : heldOf(charge) - purchase.sentByBank - outlay,
      );
      const holds = own.flatMap(({ orderNo }) => store.rows(escrowHolds, { orderNo }));
      const earned = total(holds, ({ earnedPoints }) => earnedPoints);
      const expired = -total(store.rows(valueHistory, { buyerId, type: 'EXPIRED' }), ({ amount }) => amount);
      const stored = store.rows(valueAccounts, { buyerId });
      const owned = total(stored, ({ balance, debt }) => balance - debt);
      const expected = (granted.get(buyerId) ?? 0) + fromOrders + earned - expired;
      expectEqual(expect, `What ${buyerId} has in points and wallet`, owned, expected);

      for (const { kind, balance, reserved, expected } of stored) {
        expectEqual(expect, `What is set aside of ${buyerId}'s ${kind}`, reserved + expected, 0);
        const inLots = total(store.rows(valueLots, { buyerId, kind }), ({ remaining }) => remaining);
        expectEqual(expect, `What is in the lots of ${buyerId}'s ${kind}`, inLots, balance);
      }
    }
  },
};

function checkOrder(
  { purchase, orderNo, order, sold, charge, outlay, itemised, lines }: Account,
  expect: Expect,
): void {
  const { cart, toldCanceled, due } = purchase;
  const storedValue = cart.points + cart.wallet;
  const paidInMoney = heldOf(charge) - purchase.sentByBank;
  expectWithin(expect, `What ${orderNo} has cost its buyer in money`, paidInMoney, outlay - storedValue, outlay);
  if (!sold) return;
  expectEqual(expect, `The charge for ${orderNo}`, charge?.amount ?? 0, due);
  expectEqual(expect, `What ${orderNo} shows as refunded`, order.refundedAmount, totalOf(cart) - outlay);

  if (toldCanceled) {
    const short = purchase.world.network.shortCancels.get(orderNo) ?? 0;
    expectWithin(expect, `What the cancel of ${orderNo} left`, outlay, 0, total(lines, ({ kept }) => kept) + short);
  }
  if (!charge || !itemised) return;
  // The gateway reports VAT on what it holds, so it may hold no more of either tax class than the goods that remain.
  const taxFreeHeld = charge.terms.taxFreeAmount - total(doneCancels(charge), (cancel) => cancel.taxFreeAmount);
  const taxFreeGoods = total(lines, (line) => (line.taxFree ? line.unitsLeft * line.price + line.kept : 0));
  const least = heldOf(charge) - (outlay - taxFreeGoods);
  expectWithin(expect, `What the gateway holds as tax-free for ${orderNo}`, taxFreeHeld, least, taxFreeGoods);
}
