import { escrowHolds } from '../../src/modules/escrow/tables.js';
import { events } from '../server/outbox.js';
import type { Store } from '../storage/store.js';
import { expectEqual, expectWithin, total, type Check } from './check.js';

/** What settlement has been told to pay the order's sellers, less what it was told to take back. */
export function releasedOf(store: Store, orderNo: string): number {
  return total(store.rows(events, { orderNo }), ({ type, data }) => {
    const { amount, amountBefore, amountAfter } = data as Record<string, number>;
    return type === 'escrow.released' ? amount! : type === 'escrow.reclaimed' ? amountAfter! - amountBefore! : 0;
  });
}

/** Each seller is owed what the buyer kept of their goods, and settlement has been told of exactly what was released. */
export const SELLERS: Check = {
  rule: 'seller',
  atRest({ world: { store, network } }, accounts, expect) {
    for (const { purchase, orderNo, sold, outlay, borne, itemised, lines } of accounts) {
      const holds = store.rows(escrowHolds, { orderNo }).sort((a, b) => a.lineNo - b.lineNo);
      const inEscrow = sold && purchase.cart.kind === 'PURCHASE';
      expectEqual(expect, `The number of holds of ${orderNo}`, holds.length, inEscrow ? lines.length : 0);

      const released = total(holds, ({ status, amount }) => (status === 'RELEASED' ? amount : 0));
      expectEqual(expect, `What was announced as released of ${orderNo}`, releasedOf(store, orderNo), released);
      if (!inEscrow || holds.length !== lines.length) continue;

      const subsidy = total(lines, ({ unitsLeft, lost, platformDiscount }) => (unitsLeft + lost) * platformDiscount);
      const held = total(holds, ({ amount }) => amount);
      const nothingCameBack = lines.every(({ unitsLeft, lost, quantity }) => unitsLeft + lost === quantity);
      const least = outlay + (nothingCameBack ? borne : 0);
      expectWithin(expect, `What sellers get of ${orderNo}`, held, least, outlay + borne + subsidy);
      const short = network.shortCancels.get(orderNo) ?? 0;
      for (const [index, { sellerId, unitsLeft, lost, price, platformDiscount, kept }] of lines.entries()) {
        const what = `line ${index + 1} of ${orderNo}`;
        expectEqual(expect, `The seller of ${what}`, holds[index]!.sellerId, sellerId);
        const worth = (unitsLeft + lost) * (price + platformDiscount) + kept;
        // However money came off, no seller is paid for goods that came back.
        expectWithin(expect, `The hold of ${what}`, holds[index]!.amount, itemised ? worth : 0, worth + short);
      }
    }
  },
};
