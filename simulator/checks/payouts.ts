import { payouts } from '../../src/modules/settlement/tables.js';
import { payoutsNow } from '../../src/sandbox/state/payout-desk.js';
import { events } from '../server/outbox.js';
import { expectEqual, expectWithin, total, type Check } from './check.js';

/** Toss has made each payout once at most, to the approved account, and the books call paid exactly what has arrived. */
export const PAYOUTS: Check = {
  rule: 'payout',
  atRest({ world: { store, gateways } }, _, expect) {
    for (const { id, status, amount, account } of store.rows(payouts)) {
      const made = payoutsNow(gateways).filter(({ refPayoutId }) => refPayoutId === id);
      const arrived = total(made, (one) => (one.status === 'COMPLETED' ? one.amount : 0));
      expectWithin(expect, `The number of transfers for ${id}`, made.length, 0, 1);
      expectEqual(expect, `The status of ${id}`, status, arrived > 0 ? 'PAID' : 'RETURNED');
      expectEqual(expect, `What arrived of ${id}`, arrived, status === 'PAID' ? amount : 0);
      for (const { accountNumber } of made)
        expectEqual(expect, `The account of ${id}`, accountNumber.slice(-4), account.lastDigits);

      const announced = total(
        store.rows(events, { type: { in: ['payout.paid', 'payout.returned'] } }),
        ({ type, data }) => {
          const { payoutId, wasPaid } = data as { payoutId: string; wasPaid?: boolean };
          return payoutId !== id ? 0 : type === 'payout.paid' ? amount : wasPaid ? -amount : 0;
        },
      );
      expectEqual(expect, `What was announced as paid of ${id}`, announced, arrived);
    }
  },
};
