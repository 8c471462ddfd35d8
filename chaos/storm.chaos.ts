import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { z } from 'zod';
import { employFinance, skipToBusinessDay } from './storm/payouts.js';
import { Dice } from './support/dice.js';
import { openShop, Story } from './storm/story.js';
import { rage } from './storm/weather.js';
import { useCluster } from './support/cluster.js';
import { RefundDesk } from './support/refund-desk.js';
import { settleAndCheck } from './support/settle.js';
import { until } from './support/until.js';

const count = (fallback: number) => z.coerce.number().int().positive().default(fallback);
const { STORM_SEED, STORM_PAYMENTS, STORM_FAULTS, STORM_MINUTES, STORM_CALM } = z
  .object({
    STORM_SEED: count(1),
    STORM_PAYMENTS: count(400),
    STORM_FAULTS: count(30),
    STORM_MINUTES: count(15),
    STORM_CALM: count(1),
  })
  .parse(process.env);

const BUYERS_AT_ONCE = 24;
const SHOWN_FINDINGS = 10;

const cluster = useCluster({
  instances: 3,
  settings: {
    // Short, so that calls time out and leases run out while the storm lasts.
    GATEWAY_TIMEOUT_MS: 1500,
    DATABASE_TIMEOUT_MS: 1500,
    BUYER_LOCK_MS: 1000,
    ESCROW_AUTO_RELEASE_ENABLED: true,
    JOB_POLL_MS: 500,
    PAYOUT_PROVIDER: 'toss',
  },
});
const { history, shop, clock } = cluster;
const diceFor = (name: string) => new Dice(STORM_SEED, name);

/** Goes on until both targets are reached, or the time is up. Returns how many confirms answered `PAID`. */
async function storm(paySellers: () => Promise<unknown>): Promise<number> {
  const over = new AbortController();
  const deadline = Date.now() + STORM_MINUTES * 60_000;
  let [stories, paid] = [0, 0];
  const buy = async () => {
    while (!over.signal.aborted) {
      if (await new Story(cluster, diceFor(`story ${stories++}`)).tell()) paid++;
      if ((paid >= STORM_PAYMENTS && history.faults.length >= STORM_FAULTS) || Date.now() > deadline) over.abort();
    }
  };
  const every = async (ms: number, work: () => unknown) => {
    while (await sleep(ms, true, { signal: over.signal }).catch(() => false)) await work();
  };
  // Two instances settle at once, in the middle of it all. A run that fails is made up for by the next.
  const settleOn = (instance: number) =>
    cluster.operator.post('/settlements/run', { date: clock.today() }, { instance });
  const parts = [
    rage(cluster, diceFor, STORM_CALM, over.signal),
    every(8000, () => Promise.allSettled([settleOn(1), settleOn(2)])),
    every(9000, paySellers),
    // Not only at the end, because the sandbox forgets its oldest webhooks.
    every(60_000, resendConsoleCancels),
    every(60_000, () => process.stderr.write(`${history.stamp(`${paid} paid, ${history.faults.length} faults`)}\n`)),
    ...Array.from({ length: BUYERS_AT_ONCE }, buy),
  ];
  await Promise.all(parts).finally(() => (over.abort(), Promise.allSettled(parts)));
  return paid;
}

/**
 * Nothing but its webhook, or the next day's reconciliation, tells of a cancel made in the gateway's console.
 * The gateway resends those that got no answer, as it would within hours. Returns whether all have been taken.
 */
async function resendConsoleCancels(): Promise<boolean> {
  const { gateway } = cluster;
  const untold = history.canceledInConsole;
  for (const orderId of [...untold]) {
    untold.delete(orderId);
    const latest = (await gateway.webhooks({ orderId })).at(-1)!;
    const [sent] = await gateway.deliverWebhooks({ orderId, ids: [latest.id] });
    if (sent!.statuses.at(-1) !== 200) untold.add(orderId);
  }
  return untold.size === 0;
}

async function figures(): Promise<object> {
  const [books] = await cluster.sql(`SELECT
    (SELECT COUNT(*) FROM orders) AS orders,
    (SELECT COUNT(*) FROM payments WHERE approvedAt IS NOT NULL AND NOT rejected) AS payments,
    (SELECT SUM(amount) FROM payments WHERE approvedAt IS NOT NULL) AS wonCharged,
    (SELECT COUNT(*) FROM refunds WHERE status = 'DONE' AND cause <> 'COMPENSATION') AS refunds,
    (SELECT COUNT(*) FROM refunds WHERE status = 'DONE' AND cause = 'COMPENSATION') AS compensations,
    (SELECT COUNT(*) FROM refunds WHERE status = 'FAILED' AND cause = 'COMPENSATION') AS compensationsForAnOperator,
    (SELECT COUNT(*) FROM settlements) AS statements,
    (SELECT COUNT(*) FROM payouts WHERE status = 'PAID') AS payouts,
    (SELECT COUNT(*) FROM ledger_entries) AS ledgerEntries`);
  const tally = (names: string[]) =>
    Object.fromEntries([...Map.groupBy(names.sort(), String)].map(([name, all]) => [name, all.length]));
  return {
    ...books,
    faults: history.faults.length,
    faultsByKind: tally(history.faults.map((fault) => fault.replace(/ at .*/, ''))),
    gatewayCallsStruck: (await cluster.gateway.callCounts()).faulted,
    answers: tally(history.calls.flatMap((call) => call.tries.map((text) => text.split(' ')[1]!))),
  };
}

function report(findings: string[]): string {
  const shown = findings.slice(0, SHOWN_FINDINGS).flatMap((finding) => {
    const calls = history.of(finding.split(': ')[1]!).slice(-20);
    return [finding, ...calls.map((call) => `    ${call}`)];
  });
  const rules = [...Map.groupBy(findings, (finding) => finding.split(':')[0])];
  const summary = rules.map(([rule, all]) => `${rule} ${all.length}`).join(', ');
  return [`STORM_SEED=${STORM_SEED} found: ${summary}`, ...shown, `Faults: ${history.faults.join(', ')}`].join('\n');
}

test(
  `no won is lost or doubled in the storm of seed ${STORM_SEED}`,
  async () => {
    const { gateway } = cluster;
    skipToBusinessDay(cluster);
    const paySellers = await employFinance(cluster);
    await openShop(shop);
    await gateway.setWebhookTarget({ baseUrl: cluster.instances[0]!.url, deliver: 'auto' });
    const webhooks = { lostWebhooks: 0.2, doubledWebhooks: 0.1, delayedWebhooks: 0.3 };
    await gateway.setChaos({
      seed: STORM_SEED,
      lostRequests: 0.01,
      lostReplies: 0.02,
      serverErrors: 0.01,
      ...webhooks,
    });

    const paid = await storm(paySellers);
    process.stderr.write(`${history.stamp('The storm ended')}\n`);
    await gateway.clearFaults();
    await until("the console's cancels are taken", resendConsoleCancels);
    const desk = new RefundDesk(cluster, cluster.adminClient(await cluster.addOperator('second')));
    const findings = await settleAndCheck(cluster, desk);

    const reached = { ...(await figures()), leftToOperators: desk.answered };
    process.stderr.write(`${history.stamp('Checked')}: ${JSON.stringify(reached, null, 2)}\n`);
    if (findings.length > 0) throw new Error(report(findings));
    // A server that refuses every payment loses no won either. On a slow machine, raise STORM_MINUTES.
    expect(paid).toBeGreaterThanOrEqual(STORM_PAYMENTS);
    expect(history.faults.length).toBeGreaterThanOrEqual(STORM_FAULTS);
    expect(await gateway.payouts()).not.toEqual([]);
  },
  (2 * STORM_MINUTES + 10) * 60_000,
);
