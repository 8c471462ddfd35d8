/** Ways to pay by card or transfer, and to get that wrong. */
import type { Input } from '../../src/sandbox/control/inputs.js';
import { drawCart, drawTopUp, type Cart } from '../shop/cart.js';
import type { Purchase } from '../shop/purchase.js';
import type { Dice } from '../time/dice.js';
import { MINUTE, SECOND } from '../time/scheduler.js';
import type { Story } from './story.js';

export async function pay(purchase: Purchase, choices: Partial<Input<'pay'>> = {}): Promise<string> {
  const window = purchase.openWindow(choices);
  await purchase.shop.pause(0, 2 * SECOND);
  return purchase.confirm(window);
}

async function payUntilPaid(purchase: Purchase, choices: Partial<Input<'pay'>>, triesLeft = 3): Promise<void> {
  if ((await pay(purchase, choices)) !== 'PAYMENT_DECLINED' || triesLeft === 1) return;
  if ((await purchase.status()) === 'PENDING_PAYMENT') await payUntilPaid(purchase, {}, triesLeft - 1);
}

/** Another system that has the shop's secret approves a payment for the order. */
export function chargeBehindOurBack(purchase: Purchase): void {
  const { gateways, webhooks } = purchase.world;
  // Under the widget's secret Tongbo knows only the payments that it approved itself. Reconciliation finds any other.
  if (gateways.usesWidgetSecret) return;
  webhooks.neverLose(purchase.orderNo);
  const { attemptId } = purchase.openWindow();
  if (attemptId !== null) gateways.approve(gateways.attempt(attemptId));
}

export const throughToss = (dice: Dice): Cart => ({ ...drawCart(dice), gateway: 'toss' });

const throughPortOne = (dice: Dice): Cart => ({ ...drawCart(dice), gateway: 'portone' });

export const PAYING: Story[] = [
  { name: 'pays by card', weight: 200, tell: (purchase) => payUntilPaid(purchase, {}) },
  { name: 'pays by transfer', weight: 10, tell: (purchase) => payUntilPaid(purchase, { method: 'TRANSFER' }) },
  {
    name: "pays by transfer into the gateway's own escrow",
    weight: 2,
    cart: throughToss,
    tell: (purchase) => payUntilPaid(purchase, { method: 'TRANSFER', escrow: true }),
  },
  { name: 'tops the wallet up', weight: 5, cart: drawTopUp, tell: (purchase) => payUntilPaid(purchase, {}) },
  { name: 'is declined, and tries again', weight: 4, tell: (purchase) => payUntilPaid(purchase, { decline: true }) },
  { name: 'closes the browser after the window', weight: 2, tell: async (purchase) => purchase.openWindow() },
  { name: 'pays in two tabs', weight: 3, tell: (purchase) => Promise.all([pay(purchase), pay(purchase)]) },
  {
    name: 'changes what the page hands the window',
    weight: 2,
    async tell(purchase, dice) {
      const changes: Partial<Input<'pay'>>[] = [
        { amount: purchase.due + 1000 },
        { amount: 200, taxFreeAmount: 0 },
        { taxFreeAmount: 1 },
        { currency: 'JPY' },
      ];
      const paying = pay(purchase, { ...dice.pick(changes), ignorePreRegistration: true });
      // Somebody sees the odd charge, and returns some of it by hand before the compensation does.
      await purchase.shop.pause(0, 3 * SECOND);
      if (dice.percent(40)) purchase.cancelInConsole(100);
      await paying;
    },
  },
  {
    name: 'pays through another channel',
    weight: 0.5,
    cart: throughPortOne,
    tell: (purchase) => purchase.confirm(purchase.openWindow({ channelType: 'LIVE' })),
  },
  {
    name: 'pays through the other gateway',
    weight: 0.3,
    cart: throughToss,
    async tell(purchase) {
      purchase.world.webhooks.neverLose(purchase.orderNo);
      purchase.openWindow({ gateway: 'portone', manualConfirm: false });
    },
  },
  {
    name: 'pays as the order expires',
    weight: 1,
    async tell(purchase) {
      await purchase.shop.pause(30 * MINUTE - 5 * SECOND, 30 * MINUTE + 10 * SECOND);
      await pay(purchase);
    },
  },
  {
    name: 'cancels in one tab while paying in another',
    weight: 1.5,
    tell: (purchase) => Promise.all([pay(purchase), purchase.shop.pause(0, SECOND).then(() => purchase.cancel())]),
  },
  {
    name: 'has the charge canceled in the console before the confirm',
    weight: 1,
    cart: throughPortOne,
    async tell(purchase, dice) {
      const window = purchase.openWindow({ manualConfirm: false });
      purchase.cancelInConsole(dice.pick([1000, Infinity]));
      await purchase.shop.pause(0, SECOND);
      await purchase.confirm(window);
    },
  },
  {
    name: 'is charged by another system while our approval is lost',
    weight: 0.6,
    cart: throughToss,
    async tell(purchase) {
      purchase.world.network.arm(purchase.orderNo, 'approve', [{ kind: 'dropRequest' }]);
      const paying = pay(purchase);
      await purchase.shop.pause(SECOND, 5 * SECOND);
      chargeBehindOurBack(purchase);
      await paying;
    },
  },
];
