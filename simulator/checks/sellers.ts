import { escrowHolds } from '../../src/modules/escrow/tables.js';
import { events } from '../server/outbox.js';
import { expectEqual, expectWithin, total, type Check } from './check.js';

/** Each seller is owed what the buyer kept of their goods, and settlement has been told of exactly what was released. */
export const SELLERS: Check = {
  rule: 'seller',
  atRest({ world: { store } }, accounts, expect) {
    for (const { purchase, orderNo, sold, outlay, itemised, lines } of accounts) {
      const holds = store.rows(escrowHolds, { orderNo }).sort((a, b) => a.lineNo - b.lineNo);
      const inEscrow = sold && purchase.cart.kind === 'PURCHASE';
      expectEqual(expect, `The number of holds of ${orderNo}`, holds.length, inEscrow ? lines.length : 0);

      const released = total(holds, ({ status, amount }) => (status === 'RELEASED' ? amount : 0));
      const announced = total(store.rows(events, { orderNo }), ({ type, data }) => {
        const { amount, amountBefore, amountAfter } = data as Record<string, number>;
        return type === 'escrow.released' ? amount! : type === 'escrow.reclaimed' ? amountAfter! - amountBefore! : 0;
      });
      expectEqual(expect, `What was announced as released of ${orderNo}`, announced, released);
      if (!inEscrow || holds.length !== lines.length) continue;

      const subsidy = total(lines, ({ unitsLeft, platformDiscount }) => unitsLeft * platformDiscount);
      const held = total(holds, ({ amount }) => amount);
      expectWithin(expect, `What sellers get of ${orderNo}`, held, outlay, outlay + subsidy);
      for (const [index, { sellerId, unitsLeft, price, platformDiscount, kept }] of lines.entries()) {
        const what = `line ${index + 1} of ${orderNo}`;
        expectEqual(expect, `The seller of ${what}`, holds[index]!.sellerId, sellerId);
        const worth = unitsLeft * (price + platformDiscount) + kept;
        if (itemised) expectEqual(expect, `The hold of ${what}`, holds[index]!.amount, worth);
      }
    }
  },
};
