/** What happens to an order that has been paid. */
import { ConfirmPurchase, ConfirmPurchaseHandler } from '../../src/modules/checkout/escrow/confirm-purchase.js';
import { totalOf } from '../shop/cart.js';
import { SECOND } from '../time/scheduler.js';
import type { Story } from './story.js';

export const AFTER_SALES: Story[] = [
  {
    name: 'gets money off',
    weight: 5,
    tell: (purchase, dice) => purchase.refund({ amount: dice.pick([1000, dice.int(2, totalOf(purchase.cart))]) }),
  },
  {
    name: 'returns units, perhaps less the shipping',
    weight: 6,
    tell(purchase, dice) {
      const line = dice.pick(purchase.cart.lines);
      const quantity = dice.int(1, line.quantity);
      const less = dice.percent(25) && { amount: line.price * quantity - 2500 };
      return purchase.refund({ item: { lineNo: purchase.cart.lines.indexOf(line) + 1, quantity, ...less } });
    },
  },
  {
    name: 'gets money off while the gateway is in trouble',
    weight: 1,
    tell(purchase, dice) {
      const kinds = ['serverError', 'serverError', 'serverError', 'dropRequest'] as const;
      const faults = Array.from({ length: dice.int(3, 6) }, () => ({ kind: dice.pick(kinds) }));
      purchase.world.network.arm(purchase.orderNo, 'cancel', faults);
      return purchase.refund({ amount: 1000 });
    },
  },
  { name: 'cancels', weight: 4, tell: (purchase) => purchase.cancel() },
  {
    name: 'confirms the purchase',
    weight: 5,
    tell: (purchase) =>
      purchase.send('a confirmation', (server, key) =>
        server.get(ConfirmPurchaseHandler).execute(new ConfirmPurchase(key, purchase.orderNo, {})),
      ),
  },
  {
    name: 'is refunded in the console',
    weight: 1.5,
    tell: async (purchase, dice) => purchase.cancelInConsole(dice.pick([1000, dice.int(1, purchase.due), Infinity])),
  },
  {
    name: 'is refunded by Tongbo and in the console at once',
    weight: 1.5,
    async tell(purchase, dice) {
      // The race is over in milliseconds unless the cancel meets trouble.
      const kind = dice.pick(['dropRequest', 'dropReply', 'serverError', 'actAfterRelease'] as const);
      if (dice.percent(70)) purchase.world.network.arm(purchase.orderNo, 'cancel', [{ kind }]);
      const refunding = purchase.refund({ amount: 2000 });
      await purchase.shop.pause(0, 2 * SECOND);
      purchase.cancelInConsole(dice.pick([2000, 2000, 700, Infinity]));
      await refunding;
    },
  },
  {
    name: 'is shown with another amount by the gateway',
    weight: 0.2,
    async tell(purchase) {
      const { network, webhooks } = purchase.world;
      const payment = purchase.attempt('PAID');
      // A lookup that misstates a charge which is not yet in the books cannot be seen through.
      if (!payment || purchase.world.gateways.attemptsOf(purchase.orderNo).length > 1 || payment.account) return;
      purchase.mayBeContradicted = true;
      network.arm(purchase.orderNo, 'lookup', [{ kind: 'alter', replyAmount: payment.amount + 1 }]);
      webhooks.announce({ kind: 'charged', payment });
    },
  },
];
