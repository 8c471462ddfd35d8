/** A seed of subscriptions: a few buyers over several years, with every fault and with long outages. */
import { OUTAGES } from '../faults.js';
import type { Shop } from '../shop/shop.js';
import { DAY, HOUR, SECOND } from '../time/scheduler.js';
import { dayOf, midnightOf } from './days.js';
import { liveOn } from './stories.js';
import { Subscriber } from './subscriber.js';

const SUBSCRIBERS = 6;
/** From March 2027, so there is a leap day. */
export const YEARS_MS = 3 * 365 * DAY;

export function livesOfSubscribers(shop: Shop): (() => Promise<void>)[] {
  const endsAt = shop.world.scheduler.now + YEARS_MS;
  const lives = Array.from({ length: SUBSCRIBERS }, (_, index) => {
    const one = new Subscriber(shop, `subscriber-${index + 1}`);
    shop.subscribers.set(one.buyerId, one);
    return () => liveOn(one, endsAt);
  });
  return [...lives, () => bringOutages(shop, endsAt)];
}

/** Each begins at the end of a month, when many renewals are due, and some while those are at the gateway. */
async function bringOutages({ world }: Shop, endsAt: number): Promise<void> {
  const { dice, scheduler, cluster, network, tally, trace } = world;
  for (;;) {
    const date = new Date(dayOf(scheduler.now) * DAY);
    const day = Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + dice.int(2, 8), 0) / DAY;
    const at = midnightOf(day) + 9 * HOUR + dice.pick([-HOUR, dice.int(0, SECOND)]);
    if (at > endsAt) return;
    await scheduler.sleep(at - scheduler.now);

    const outage = dice.pick(OUTAGES);
    const forMs = outage === 'server down for months' ? dice.int(30 * DAY, 130 * DAY) : dice.int(HOUR, 2 * DAY);
    world.outagesEndAt = at + forMs;
    tally.count('faults', outage);
    trace?.add(`FAULT ${outage}, for ${Math.round(forMs / HOUR)} hours`);
    if (outage === 'server down for months') cluster.stopFor(forMs);
    else network.cutOff(dice.pick(['toss', 'portone']), forMs, outage === 'gateway down for days' ? null : 'approve');
    await scheduler.sleep(forMs);
  }
}
