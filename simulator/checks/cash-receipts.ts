import { cashReceipts } from '../../src/modules/payment/cash-receipts/tables.js';
import { heldOf } from './accounts.js';
import { expectEqual, total, type Check } from './check.js';

/** The tax office has one receipt for a buyer who asked, and that for the cash which the shop still holds. */
export const CASH_RECEIPTS: Check = {
  rule: 'cash receipt',
  atRest({ world: { store, gateways } }, accounts, expect) {
    for (const { orderNo, charge } of accounts) {
      const [asked] = store.rows(cashReceipts, { orderNo });
      if (!asked) continue;
      const standing = gateways.book.receipts.rows
        .filter(({ orderId }) => orderId.startsWith(orderNo))
        .map(({ amount, cancels }) => amount - total(cancels, (cancel) => cancel.amount))
        .filter((amount) => amount > 0);
      expectEqual(expect, `The receipts that stand for ${orderNo}`, standing.join(' and '), `${heldOf(charge) || ''}`);
    }
  },
};
