import { accountOf } from './checks/accounts.js';
import type { Check, Expect } from './checks/check.js';
import { CHECKS_OF_ORDERS, CHECKS_OF_SUBSCRIPTIONS } from './checks/index.js';
import { employOperator } from './shop/operator.js';
import { paySellers } from './shop/payouts.js';
import { REGULARS, Shop } from './shop/shop.js';
import { tellStory } from './stories/index.js';
import { livesOfSubscribers, YEARS_MS } from './subscriptions/years.js';
import type { Counts } from './tally.js';
import { DAY, HOUR, MINUTE, SECOND } from './time/scheduler.js';
import { World, type Finding } from './world.js';

const ORDERS = 100;
const PERCENT_WITH_PAYOUTS = 20;
const MAX_STEPS = 1_000_000;

type Begin = (withinMs: number, story: () => Promise<void>) => void;

/** What a seed is about. */
interface Theme {
  checks: Check[];
  faultsStopAfterMs: number;
  /** What goes on for this long after the faults will never end. */
  patienceMs: number;
  open(shop: Shop, begin: Begin): void;
}

const A_RUSH_OF_ORDERS: Theme = {
  checks: CHECKS_OF_ORDERS,
  // Time enough for an account's deadline and the last look at an expired order to meet faults too.
  faultsStopAfterMs: 2 * HOUR,
  // Some work is due weeks ahead, such as the last look at a cash receipt.
  patienceMs: 90 * DAY,
  open(shop, begin) {
    const { dice } = shop.world;
    const rushMs = dice.pick([10 * SECOND, MINUTE, 10 * MINUTE]);
    for (const buyerId of [...REGULARS, ...REGULARS]) begin(rushMs / 20, () => shop.grantPoints(buyerId));
    for (let orders = 0; orders < ORDERS; orders++) begin(rushMs, () => tellStory(shop));
    if (dice.percent(PERCENT_WITH_PAYOUTS)) begin(rushMs, () => paySellers(shop));
  },
};

const YEARS_OF_SUBSCRIPTIONS: Theme = {
  checks: CHECKS_OF_SUBSCRIPTIONS,
  faultsStopAfterMs: YEARS_MS,
  // A subscriber's last story may wait for a yearly plan's renewal, and then for the next.
  patienceMs: YEARS_MS,
  open: (shop, begin) => livesOfSubscribers(shop).forEach((life) => begin(MINUTE, life)),
};

/** By its last digit, so that a person can pick a seed of either kind. */
const themeOf = (seed: number): Theme => (seed % 10 === 5 ? YEARS_OF_SUBSCRIPTIONS : A_RUSH_OF_ORDERS);

export interface Outcome {
  seed: number;
  findings: Finding[];
  counts: Counts;
  /** Empty unless it was asked for. */
  trace: string[];
}

/** Runs one seed: a shop under faults, then calm, then the checks. Only one may run at a time in a process. */
export async function simulate(seed: number, { traced } = { traced: false }): Promise<Outcome> {
  const world = new World(seed, { traced });
  const { scheduler, findings, tally, trace } = world;
  const { checks, faultsStopAfterMs, patienceMs, open } = themeOf(seed);
  const shop = new Shop(world);
  const expectBy =
    (rule: string): Expect =>
    (holds, text) =>
      holds || world.report(rule, text());
  for (const { rule, watch } of checks) watch?.(shop, expectBy(rule));
  trace?.add(`The gateways: ${JSON.stringify(world.gateways.switches)}`);

  const begin: Begin = (withinMs, story) =>
    void shop
      .pause(0, withinMs)
      .then(story)
      .catch((error: unknown) => world.reportError('A story', error));
  open(shop, begin);
  employOperator(world);
  scheduler.after(faultsStopAfterMs, () => (world.faults.stopped = true));

  const end = scheduler.now + faultsStopAfterMs + patienceMs;
  const overdue = (): boolean => scheduler.now > end || scheduler.stepsRun > MAX_STEPS;
  await scheduler.run(() => findings.length > 0 || overdue());

  if (findings.length === 0) {
    const accounts = [...shop.purchases.values()].map(accountOf);
    for (const { rule, atRest } of checks) atRest?.(shop, accounts, expectBy(rule));
    if (overdue()) world.report('unfinished', `Work goes on for ever, after ${scheduler.stepsRun} steps`);
    tally.count('totals', 'payments', accounts.filter(({ sold }) => sold).length);
  }
  tally.count('totals', 'seeds');
  tally.count('totals', 'orders', shop.purchases.size);
  tally.count('totals', 'steps', scheduler.stepsRun);
  return { seed, findings, counts: tally.counts, trace: trace?.lines ?? [] };
}
