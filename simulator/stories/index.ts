import { drawCart } from '../shop/cart.js';
import { Purchase } from '../shop/purchase.js';
import type { Shop } from '../shop/shop.js';
import { MINUTE, SECOND } from '../time/scheduler.js';
import { AFTER_SALES } from './after-sales.js';
import { CASH_RECEIPTS } from './cash-receipts.js';
import { OUTSIDE_THE_GATEWAY } from './outside-the-gateway.js';
import { PAYING } from './paying.js';
import type { Story } from './story.js';
import { SUPPORT_DESK } from './support-desk.js';
import { VIRTUAL_ACCOUNTS } from './virtual-accounts.js';

/** Each order begins with one of these. */
const WAYS_TO_BUY: Story[] = [...PAYING, ...VIRTUAL_ACCOUNTS, ...CASH_RECEIPTS, ...OUTSIDE_THE_GATEWAY];
/** Some paid orders go on with up to three of these, which may overlap. */
const SEQUELS: Story[] = [...AFTER_SALES, ...SUPPORT_DESK];

const PERCENT_WITH_SEQUELS = 15;

/** Tells the whole story of one order. */
export async function tellStory(shop: Shop): Promise<void> {
  const { dice, trace } = shop.world;
  const way = dice.weighted(WAYS_TO_BUY);
  const purchase = await Purchase.place(shop, (way.cart ?? drawCart)(dice));
  if (!purchase) return;
  const tell = (story: Story): Promise<unknown> => {
    trace?.add(`STORY ${purchase.orderNo} ${story.name}`);
    return story.tell(purchase, dice);
  };

  await tell(way);
  if (way.final || !dice.percent(PERCENT_WITH_SEQUELS)) return;
  await shop.pause(SECOND, MINUTE);
  if ((await purchase.status()) !== 'PAID') return;
  const sequels = Array.from({ length: dice.pick([1, 1, 2, 3]) }, async () => {
    await shop.pause(0, dice.pick([0, 2 * MINUTE]));
    await tell(dice.weighted(SEQUELS));
  });
  await Promise.all(sequels);
}
