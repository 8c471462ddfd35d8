/** Ways for a virtual account to be paid, or not. */
import { balanceOf } from '../../src/sandbox/state/records.js';
import { drawTopUp } from '../shop/cart.js';
import type { Purchase } from '../shop/purchase.js';
import type { Dice } from '../time/dice.js';
import { HOUR, MINUTE, SECOND } from '../time/scheduler.js';
import { chargeBehindOurBack, pay, throughToss } from './paying.js';
import type { Story } from './story.js';

const ACCOUNT = { method: 'VIRTUAL_ACCOUNT', validHours: 1 } as const;

/** The bank takes a deposit only until the account's deadline. */
async function deposit(purchase: Purchase, minMs: number, maxMs: number): Promise<void> {
  await purchase.shop.pause(minMs, maxMs);
  const { gateways, scheduler } = purchase.world;
  const waiting = purchase.attempt('WAITING_FOR_DEPOSIT');
  if (waiting && scheduler.now <= waiting.account!.dueAt) gateways.charge(waiting);
}

async function depositAndLoseIt(purchase: Purchase, dice: Dice): Promise<void> {
  await pay(purchase, ACCOUNT);
  await deposit(purchase, SECOND, 5 * MINUTE);
  const refunding =
    dice.percent(30) && purchase.shop.pause(SECOND, MINUTE).then(() => purchase.refund({ amount: 1000 }));
  await purchase.shop.pause(SECOND, 2 * MINUTE);
  const paid = purchase.attempt('PAID');
  if (paid?.account && balanceOf(paid).amount === paid.amount) purchase.world.gateways.reverseDeposit(paid);
  if (dice.percent(60)) await deposit(purchase, 0, dice.pick([0, 10 * MINUTE]));
  await refunding;
}

export const VIRTUAL_ACCOUNTS: Story[] = [
  {
    name: 'deposits',
    weight: 3,
    tell: (purchase) => pay(purchase, ACCOUNT).then(() => deposit(purchase, SECOND, 5 * MINUTE)),
  },
  {
    name: 'deposits around the deadline',
    weight: 0.7,
    tell: (purchase) => pay(purchase, ACCOUNT).then(() => deposit(purchase, HOUR - 10 * SECOND, HOUR + 5 * SECOND)),
  },
  {
    name: 'deposits, and gets some of it back',
    weight: 1,
    async tell(purchase) {
      await pay(purchase, ACCOUNT);
      await deposit(purchase, SECOND, MINUTE);
      await purchase.shop.pause(10 * SECOND, MINUTE);
      await purchase.refund({ amount: 1500 });
    },
  },
  { name: 'has the bank take the deposit back', weight: 1, tell: depositAndLoseIt },
  { name: 'has the bank take a top-up back', weight: 0.4, cart: drawTopUp, tell: depositAndLoseIt },
  {
    name: 'cancels, and may deposit meanwhile',
    weight: 0.8,
    async tell(purchase, dice) {
      await pay(purchase, ACCOUNT);
      await Promise.all([purchase.cancel(), dice.percent(50) && deposit(purchase, 0, 0)]);
    },
  },
  {
    name: 'gets an account for the wrong amount, and may deposit',
    weight: 0.6,
    async tell(purchase, dice) {
      const wrong = { amount: purchase.due + 500, ignorePreRegistration: true };
      await Promise.all([pay(purchase, { ...ACCOUNT, ...wrong }), dice.percent(50) && deposit(purchase, 0, SECOND)]);
    },
  },
  {
    name: 'has the account closed in the console, and pays by card',
    weight: 0.5,
    async tell(purchase) {
      await pay(purchase, ACCOUNT);
      const waiting = purchase.attempt('WAITING_FOR_DEPOSIT');
      if (waiting) purchase.world.gateways.closeAccount(waiting, 'By hand');
      await purchase.shop.pause(SECOND, 3 * MINUTE);
      if ((await purchase.status()) === 'PENDING_PAYMENT') await pay(purchase);
    },
  },
  {
    name: 'gets an account, and is then charged by another system',
    weight: 0.3,
    cart: throughToss,
    tell: (purchase) => pay(purchase, ACCOUNT).then(() => chargeBehindOurBack(purchase)),
  },
];
