/** What a marketplace's support desk and its warehouse do about an order that has been paid. */
import { OrderFiles, Reassignments } from '../../src/modules/checkout/index.js';
import { TENDER_ORDERS } from '../../src/modules/order/index.js';
import { AdjustStock, AdjustStockHandler } from '../../src/modules/order/stock-levels.js';
import type { Line } from '../shop/cart.js';
import type { Purchase } from '../shop/purchase.js';
import type { Dice } from '../time/dice.js';
import { MINUTE } from '../time/scheduler.js';
import type { Story } from './story.js';

function anyLine({ cart }: Purchase, dice: Dice): Line & { lineNo: number } {
  const index = dice.int(0, cart.lines.length - 1);
  return { ...cart.lines[index]!, lineNo: index + 1 };
}

export const SUPPORT_DESK: Story[] = [
  {
    name: 'gets money off one line, and may return it after all',
    weight: 3,
    async tell(purchase, dice) {
      const { lineNo, price, quantity } = anyLine(purchase, dice);
      const choices = {
        bearer: dice.pick(['SELLER', 'PLATFORM'] as const),
        tenderOrder: dice.pick([...TENDER_ORDERS]),
      };
      await purchase.refund({ item: { lineNo, quantity: 0, amount: dice.int(1, price) }, ...choices });
      if (dice.percent(50)) await purchase.refund({ item: { lineNo, quantity } });
    },
  },
  {
    name: 'returns a damaged unit, perhaps for nothing',
    weight: 1.5,
    tell(purchase, dice) {
      const item = { lineNo: anyLine(purchase, dice).lineNo, quantity: 1, restock: false };
      const tenderOrder = dice.pick([...TENDER_ORDERS]);
      return purchase.refund({ item: dice.percent(40) ? { ...item, amount: 0 } : item, tenderOrder });
    },
  },
  {
    name: 'is refunded a unit that the platform lost',
    weight: 1,
    tell: (purchase, dice) =>
      purchase.refund({ item: { lineNo: anyLine(purchase, dice).lineNo, quantity: 1 }, bearer: 'PLATFORM' }),
  },
  {
    name: "has a unit refunded in the gateway's console, which operators move to its line",
    weight: 1.5,
    async tell(purchase, dice) {
      const { lineNo, price } = anyLine(purchase, dice);
      purchase.cancelInConsole(price);
      await purchase.shop.pause(0, 10 * MINUTE);
      purchase.world.cluster.serve(
        `a reassignment of ${purchase.orderNo}`,
        async (server) => {
          const files = server.get(OrderFiles);
          await files.change((await files.read(purchase.orderNo)).order, async (tx, file) => {
            const cancel = file.refunds.findLast(({ cause }) => cause === 'GATEWAY');
            if (cancel) await server.get(Reassignments).book(tx, file, cancel.id, { items: [{ lineNo, quantity: 1 }] });
          });
        },
        () => {},
      );
    },
  },
  {
    name: 'sets off an adjustment of the scarce stock',
    weight: 1,
    async tell({ shop }, dice) {
      const request = { delta: dice.pick([-2, -1, 1, 3]), reason: 'Found in the warehouse' };
      const { body } = await shop.storefront.send(`an adjustment by ${request.delta}`, '', (server, key) =>
        server.get(AdjustStockHandler).execute(new AdjustStock(key, 'scarce', request)),
      );
      if (body) shop.stocked.scarce! += request.delta;
    },
  },
];
