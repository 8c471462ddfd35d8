import { accountOf } from './checks/accounts.js';
import type { Expect } from './checks/check.js';
import { CHECKS } from './checks/index.js';
import { employOperator } from './shop/operator.js';
import { paySellers } from './shop/payouts.js';
import { REGULARS, Shop } from './shop/shop.js';
import { tellStory } from './stories/index.js';
import type { Counts } from './tally.js';
import { DAY, HOUR, MINUTE, SECOND } from './time/scheduler.js';
import { World, type Finding } from './world.js';

const ORDERS = 100;
const PERCENT_WITH_PAYOUTS = 20;
/** Time enough for an account's deadline and the last look at an expired order to meet faults too. */
const FAULTS_STOP_AFTER_MS = 2 * HOUR;
/** Some work is due weeks ahead, such as the last look at a cash receipt. What goes on past this will never end. */
const PATIENCE_MS = 90 * DAY;
const MAX_STEPS = 1_000_000;

export interface Outcome {
  seed: number;
  findings: Finding[];
  counts: Counts;
  /** Empty unless it was asked for. */
  trace: string[];
}

/** Runs one seed: a shop's orders under faults, then calm, then the checks. Only one may run at a time in a process. */
export async function simulate(seed: number, { traced } = { traced: false }): Promise<Outcome> {
  const world = new World(seed, { traced });
  const { scheduler, dice, findings, tally, trace } = world;
  const shop = new Shop(world);
  const expectBy =
    (rule: string): Expect =>
    (holds, text) =>
      holds || world.report(rule, text());
  for (const { rule, watch } of CHECKS) watch?.(shop, expectBy(rule));
  trace?.add(`The gateways: ${JSON.stringify(world.gateways.switches)}`);

  const begin = (withinMs: number, story: () => Promise<void>): void =>
    void shop
      .pause(0, withinMs)
      .then(story)
      .catch((error: unknown) => world.reportError('A story', error));
  const rushMs = dice.pick([10 * SECOND, MINUTE, 10 * MINUTE]);
  for (const buyerId of [...REGULARS, ...REGULARS]) begin(rushMs / 20, () => shop.grantPoints(buyerId));
  for (let orders = 0; orders < ORDERS; orders++) begin(rushMs, () => tellStory(shop));
  if (dice.percent(PERCENT_WITH_PAYOUTS)) begin(rushMs, () => paySellers(shop));
  employOperator(world);
  scheduler.after(FAULTS_STOP_AFTER_MS, () => (world.faults.stopped = true));

  const end = scheduler.now + FAULTS_STOP_AFTER_MS + PATIENCE_MS;
  const overdue = (): boolean => scheduler.now > end || scheduler.stepsRun > MAX_STEPS;
  await scheduler.run(() => findings.length > 0 || overdue());

  if (findings.length === 0) {
    const accounts = [...shop.purchases.values()].map(accountOf);
    for (const { rule, atRest } of CHECKS) atRest?.(shop, accounts, expectBy(rule));
    if (overdue()) world.report('unfinished', `Work goes on for ever, after ${scheduler.stepsRun} steps`);
    tally.count('totals', 'payments', accounts.filter(({ sold }) => sold).length);
  }
  tally.count('totals', 'seeds');
  tally.count('totals', 'orders', shop.purchases.size);
  tally.count('totals', 'steps', scheduler.stepsRun);
  return { seed, findings, counts: tally.counts, trace: trace?.lines ?? [] };
}
