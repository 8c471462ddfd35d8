/** What subscribers, their cards and their shop do over the years. They act, and `contract.ts` judges the result. */
import type { Dice } from '../time/dice.js';
import { DAY, HOUR, MINUTE, SECOND } from '../time/scheduler.js';
import { dayOf, midnightOf } from './days.js';
import type { Subscriber } from './subscriber.js';

interface Episode {
  name: string;
  weight: number;
  tell(one: Subscriber, dice: Dice): Promise<unknown>;
}

const wait = ({ shop }: Subscriber, minMs: number, maxMs: number): Promise<void> => shop.pause(minMs, maxMs);

function until({ world: { scheduler } }: Subscriber, at: number): Promise<void> {
  return scheduler.sleep(at - scheduler.now);
}

/** Returns just before the next renewal begins, while it is at the gateway, or while its outcome may be unknown. */
function untilRenewal(one: Subscriber, dice: Dice): Promise<void> {
  const lateMs = dice.pick([dice.int(-200, 1200), dice.int(0, 1200), dice.int(0, 5 * MINUTE)]);
  return until(one, midnightOf(one.contract.paidUntil + 1) + 9 * HOUR + lateMs);
}

function untilAnyTime(one: Subscriber, dice: Dice): Promise<void> {
  if (dice.percent(30)) return untilRenewal(one, dice);
  if (dice.percent(90)) return wait(one, 0, 30 * DAY);
  return until(one, midnightOf(one.contract.paidUntil + 1) + dice.int(-2 * MINUTE, 2 * MINUTE));
}

/** Most agree, some too early and some too late. */
async function mayConsent(one: Subscriber, dice: Dice): Promise<void> {
  if (dice.percent(20)) return;
  await until(one, midnightOf(one.contract.paidUntil + dice.pick([-31, -30, -29, -5, -2, 0, 0, 2])));
  await one.ask({ to: 'consent' });
}

function changeTerms(one: Subscriber, dice: Dice): Promise<unknown> {
  const [planId, quantity] = [dice.pick(one.offers).id, dice.int(1, 5)];
  return one.ask({ to: 'change', ...dice.pick([{ planId }, { planId }, { quantity }, { planId, quantity }]) });
}

function reprice(one: Subscriber, dice: Dice): Promise<unknown> {
  const { offer } = one.contract.upcoming;
  one.setPrice(offer, Math.max(Math.round((offer.price * dice.int(80, 140)) / 100), 100));
  return one.ask({ to: 'reprice' });
}

/** On the subscription's own page, or through the storefront. `when` waits for the moment to hand it over. */
async function giveNewCard(one: Subscriber, dice: Dice, when: () => Promise<void>): Promise<unknown> {
  if (dice.percent(40)) return when().then(() => one.addCard(one.contract.id));
  const card = await one.addCard();
  await when();
  return one.ask({ to: 'change', billingMethodId: card.id });
}

const EPISODES: Episode[] = [
  { name: 'lets it run', weight: 4, tell: (one) => wait(one, 20 * DAY, 120 * DAY) },
  {
    name: 'changes the plan or the quantity, perhaps several times',
    weight: 4,
    async tell(one, dice) {
      await untilAnyTime(one, dice);
      for (let times = dice.int(1, 3); times > 0; times--) {
        await changeTerms(one, dice);
        await wait(one, 0, dice.pick([SECOND, 8 * DAY]));
      }
      if (dice.percent(25)) await one.ask({ to: 'cancel', when: 'NOW' });
    },
  },
  {
    name: 'is moved to a new price, perhaps twice',
    weight: 3,
    async tell(one, dice) {
      await reprice(one, dice);
      await mayConsent(one, dice);
      if (dice.percent(40)) await one.ask({ to: 'change', quantity: 1 });
      if (dice.percent(40)) await reprice(one, dice);
      await untilRenewal(one, dice);
    },
  },
  {
    name: 'pauses',
    weight: 2,
    async tell(one, dice) {
      await untilAnyTime(one, dice);
      await one.ask({ to: 'pause' });
      await wait(one, 0, dice.pick([DAY, 100 * DAY]));
      if (dice.percent(20)) await changeTerms(one, dice);
      await one.ask(dice.percent(80) ? { to: 'resume' } : { to: 'cancel', when: 'PERIOD_END' });
    },
  },
  {
    name: 'cancels, and may think again',
    weight: 3,
    async tell(one, dice) {
      await (dice.percent(50) ? untilRenewal(one, dice) : untilAnyTime(one, dice));
      await one.ask({ to: 'cancel', when: dice.pick(['NOW', 'PERIOD_END'] as const) });
      if (one.contract.ended || dice.percent(50)) return;
      await untilAnyTime(one, dice);
      await one.ask({ to: 'resume' });
    },
  },
  {
    name: 'has no funds for some days',
    weight: 3,
    async tell(one, dice) {
      const { card } = one;
      one.decline(card, 'soft');
      if (dice.percent(30)) await changeTerms(one, dice);
      await untilRenewal(one, dice);
      for (let tries = dice.int(0, 3); tries > 0; tries--) {
        await wait(one, 0, 4 * DAY);
        await one.ask(dice.percent(90) ? { to: 'retry' } : { to: 'cancel', when: 'PERIOD_END' });
      }
      await wait(one, 0, dice.pick([SECOND, 8 * DAY]));
      one.decline(card, false);
    },
  },
  {
    name: 'loses the card, or removes it',
    weight: 3,
    async tell(one, dice) {
      if (dice.percent(65)) one.decline(one.card, 'hard');
      else await untilAnyTime(one, dice).then(() => one.removeCard(one.card));
      const lateMs = dice.pick([0, 10 * DAY]);
      await giveNewCard(one, dice, () => untilRenewal(one, dice).then(() => wait(one, 0, lateMs)));
    },
  },
  {
    name: 'changes a good card',
    weight: 1,
    tell: (one, dice) => giveNewCard(one, dice, () => untilAnyTime(one, dice)),
  },
  {
    name: 'gets money back from the shop, and then changes or cancels',
    weight: 2,
    async tell(one, dice) {
      const bill = one.contract.present.at(-1);
      if (!bill || bill.net === 0) return;
      const refunded = await one.refund(bill.orderNo, dice.pick([bill.net, dice.int(1, bill.net)]));
      bill.net -= refunded;
      await (dice.percent(60) ? changeTerms(one, dice) : one.ask({ to: 'cancel', when: 'NOW' }));
    },
  },
];

/** Subscribes, and does so again whenever that has ended. Cancels for good once `endsAt` has passed. */
export async function liveOn(one: Subscriber, endsAt: number): Promise<void> {
  const { dice, scheduler } = one.world;
  let card = await one.addCard();
  while (scheduler.now < endsAt) {
    // A billing day that some months lack is the one that drifts.
    const date = new Date(dayOf(scheduler.now) * DAY);
    const monthEnd = Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1, dice.pick([0, 0, -1])) / DAY;
    await (dice.percent(60) ? until(one, midnightOf(monthEnd) + dice.int(0, DAY)) : wait(one, 0, 20 * DAY));
    if (dice.percent(10)) one.decline(card, 'soft');

    if (await one.subscribe(card)) {
      if (one.contract.onTrial) await mayConsent(one, dice);
      while (!one.contract.ended && scheduler.now < endsAt) {
        const { name, tell } = dice.weighted(EPISODES);
        one.note(`STORY ${name}`);
        await tell(one, dice);
      }
      await one.ask({ to: 'cancel', when: 'NOW' });
      if (dice.percent(70)) continue;
    }
    card = await one.addCard();
  }
}
