import { orders } from '../../src/modules/order/tables.js';
import { expectEqual, expectWithin, type Check } from './check.js';

/** A final answer is true. That two answers under one key agree is checked by the storefront, as they come. */
export const ANSWERS: Check = {
  rule: 'answer',
  atRest({ world, purchases }, accounts, expect) {
    expectEqual(expect, 'The number of orders', world.store.rows(orders).length, purchases.size);

    for (const { purchase, orderNo, sold, charge, attempts, itemised } of accounts) {
      const deposited = attempts.some(({ account }) => account);
      expect(sold || deposited || !purchase.toldPaid, () => `${orderNo} was answered as paid, and is not`);
      const declined = charge && purchase.toldDeclined.includes(charge.id);
      expect(!declined, () => `${orderNo} is paid by attempt ${charge!.id}, which was answered as declined`);

      const shortBy = world.network.shortCancels.has(orderNo) ? 1 : 0;
      for (const { asked, amount } of purchase.toldRefunded) {
        const { item } = asked;
        const named = item ? item.amount : asked.amount;
        const worth = named ?? item!.quantity * purchase.cart.lines[item!.lineNo - 1]!.price;
        // Money off may have left units worth less than their price.
        const least = named !== undefined || itemised ? worth - shortBy : 0;
        expectWithin(expect, `The refund ${JSON.stringify(asked)} of ${orderNo}`, amount, least, worth);
      }
    }
  },
};
