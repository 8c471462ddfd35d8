import { stock, stockReservations } from '../../src/modules/order/tables.js';
import { expectEqual, total, type Check } from './check.js';

/** Nothing is oversold, and every unit that no buyer has is back. */
export const STOCK: Check = {
  rule: 'stock',
  watch({ world }, expect) {
    world.store.watchers.push((changed) => {
      for (const { table, committed: row } of changed) {
        if (table.description === stock) expect((row!.available as number) >= 0, () => `${row!.sku} is oversold`);
      }
    });
  },

  atRest({ world, stocked }, accounts, expect) {
    const lines = accounts.flatMap((account) => account.lines);
    for (const { sku, available, shortfall } of world.store.rows(stock)) {
      const gone = total(lines, (line) => (line.sku === sku ? line.unitsLeft + line.unstocked : 0));
      expectEqual(expect, `The stock of ${sku}`, available - shortfall, stocked[sku]! - gone);
    }
    expectEqual(expect, 'The number of reservations', world.store.rows(stockReservations).length, 0);
  },
};
