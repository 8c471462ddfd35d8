import { setTimeout as sleep } from 'node:timers/promises';
import pMap from 'p-map';
import { ok } from '../../test/support/client.js';
import { check } from '../checker/index.js';
import type { Cluster } from './cluster.js';

const LIMIT_MS = 120_000;
const POLL_MS = 100;
/** After this long with no progress, the rest is taken to be waiting for its time. */
const STALL_MS = 700;

/**
 * Background work that is scheduled, and when. A closed order is watched for a late charge for an hour. The check of a
 * receipt with the tax office is days away, and is not waited for.
 */
const SCHEDULED = `
  SELECT 'payment' AS what, dueAt FROM payments WHERE dueAt IS NOT NULL
  UNION ALL SELECT 'refund', dueAt FROM refunds WHERE dueAt IS NOT NULL
  UNION ALL SELECT 'hint', dueAt FROM webhook_hints WHERE dueAt IS NOT NULL
  UNION ALL SELECT 'cash receipt', dueAt FROM cash_receipts WHERE dueAt IS NOT NULL AND NOT dueAt <=> checkAt
  UNION ALL SELECT 'transfer', dueAt FROM payout_transfers WHERE state IN ('SENT', 'ACCEPTED')
  UNION ALL SELECT 'queued transfer', s.dueAt FROM payout_transfers JOIN payout_senders s USING (provider) WHERE state = 'QUEUED'
  UNION ALL SELECT listener, dueAt FROM outbox_deliveries WHERE dueAt IS NOT NULL
  UNION ALL SELECT 'order', GREATEST(dueAt, COALESCE(closedAt + INTERVAL 1 HOUR, dueAt)) FROM orders WHERE dueAt IS NOT NULL`;

export interface Operators {
  /** Answers what waits for a person, and returns whether there was anything. */
  attend(): Promise<boolean>;
  /** Whether this line of a server's log only calls for them. */
  expects(loggedError: string): boolean;
}

const NOBODY: Operators = { attend: async () => false, expects: () => false };

/** Lets the instances finish by themselves. Where work only waits for its time, the clock skips there. */
export async function quiesce(cluster: Cluster, operators = NOBODY): Promise<void> {
  let [fewest, progressAt, skippedAt] = [Infinity, Date.now(), 0];
  for (; ; await sleep(POLL_MS)) {
    const left = await cluster.sql(
      `SELECT what, COUNT(*) AS count, MAX(dueAt) AS last FROM (${SCHEDULED}) s GROUP BY what`,
    );
    const count = left.reduce((sum, row) => sum + row.count, 0);
    if (count === 0 && (await operators.attend())) continue;
    if (count === 0) return;
    if (count < fewest) [fewest, progressAt] = [count, Date.now()];
    if (Date.now() - progressAt > LIMIT_MS) throw new Error(`Work does not finish: ${JSON.stringify(left)}`);
    if (Date.now() - Math.max(progressAt, skippedAt) < STALL_MS) continue;
    // Lookups for a refund in doubt never end, and neither does what waits for that refund.
    if (await operators.attend()) continue;
    cluster.clock.skip(Math.max(...left.map((row) => row.last.getTime())) - cluster.clock.now().getTime());
    skippedAt = Date.now();
  }
}

/**
 * Lets everything finish, asks again for each answer that is still open, and returns what the checker finds wrong.
 * No operator acts, unless some are given.
 */
export async function settleAndCheck(cluster: Cluster, operators = NOBODY): Promise<string[]> {
  const { history, shop, operator } = cluster;
  const open = () => history.calls.filter((call) => call.finals.length === 0);
  await quiesce(cluster, operators);
  // A request that was refused as busy begins only now, and may in turn keep another of its order waiting.
  for (let round = 1; round <= 5 && open().length > 0; round++) {
    await pMap(open(), (call) => shop.insist(call), { concurrency: 4 });
    await quiesce(cluster, operators);
  }

  const audit = await ok(shop.persist((instance) => operator.get('/audit', { instance })));
  return [
    ...(await check({ history, gateway: cluster.gateway, sql: (statement) => cluster.sql(statement) })),
    ...audit.violations.map((violation: unknown) => `server's audit: ${JSON.stringify(violation)}`),
    ...(await cluster.loggedErrors()).filter((line) => !operators.expects(line)).map((line) => `server's log: ${line}`),
  ];
}
