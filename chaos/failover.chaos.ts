import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, jest, test } from '@jest/globals';
import { ok, outcome, type Json } from '../test/support/client.js';
import { useCluster } from './support/cluster.js';
import { runCommand } from './support/processes.js';
import { quiesce, settleAndCheck } from './support/settle.js';
import { PAID_ONCE } from './support/storefront.js';
import { until } from './support/until.js';

jest.setTimeout(300_000);

const BUYERS_AT_ONCE = 6;
const RESUME_LIMIT_MS = 30_000;

// No test restarts an instance.
const cluster = useCluster({ instances: 2, group: true });
const { group, shop } = cluster;

afterEach(async () => {
  expect(await settleAndCheck(cluster)).toEqual([]);
});

const readOnce = ({ orderNo, buyerId }: Json, instance: number) =>
  shop.api.get(`/orders/${orderNo}`, { instance, headers: { 'buyer-id': buyerId } });

/** Buyers who check out one after another, and repeat each request under its key until it is answered. */
function startLoad() {
  const orders: Json[] = [];
  const acknowledged: Json[] = [];
  let stopped = false;
  const buy = async () => {
    while (!stopped) {
      const items = [{ sku: 'tea', name: '녹차', unitPrice: 10_000, quantity: 1 }];
      const order = await ok(shop.insist(shop.call('order', randomUUID(), '/orders', { gateway: 'toss', items })));
      orders.push(order);
      if (outcome(await shop.insist(await shop.authorize(order))) === '200 PAID') acknowledged.push(order);
    }
  };
  const buying = Promise.allSettled(Array.from({ length: BUYERS_AT_ONCE }, buy));
  return {
    acknowledged,
    async untilMorePaid(count: number) {
      const target = acknowledged.length + count;
      await until(`${count} more are paid`, () => acknowledged.length >= target);
    },
    async stop() {
      stopped = true;
      expect((await buying).filter(({ status }) => status === 'rejected')).toEqual([]);
    },
    /** Also for the orders whose answer was lost with the primary. */
    async expectEachPaidOnce() {
      await quiesce(cluster);
      const paid = await cluster.sql(`SELECT orderNo FROM orders WHERE status = 'PAID'`);
      expect(paid.map(({ orderNo }) => orderNo)).toEqual(expect.arrayContaining(orders.map(({ orderNo }) => orderNo)));
      for (const { checkout } of orders) {
        const { charged, canceled } = await cluster.gateway.order({ orderId: checkout.gatewayOrderId });
        expect({ charged, canceled }).toEqual({ charged: 10_000, canceled: 0 });
      }
    },
  };
}

test('the doctor passes the group, and a report is never older than the primary', async () => {
  // It exits with 1, because nothing is set for the public routes or a second operator.
  const printed = await runCommand(['doctor'], cluster.env).catch((error: Error) => error.message);
  for (const check of ['database-hosts', 'failover', 'replica']) expect(printed).toMatch(new RegExp(`ok +${check} `));

  const listed = async () => (await ok(cluster.operator.get('/payments'))).data.map(({ orderNo }: Json) => orderNo);
  const servedBy = async (server: string) => {
    const headers = { authorization: `Bearer ${cluster.operatorToken}` };
    const metrics = await (await fetch(`${cluster.instances[0]!.url}/metrics`, { headers })).text();
    return Number(new RegExp(`tongbo_replica_reads_total{served_by="${server}"} (\\d+)`).exec(metrics)![1]);
  };
  const first = await shop.paidOrder();
  await until('the replica serves', async () => {
    expect(await listed()).toEqual([first.orderNo]);
    return (await servedBy('replica')) > 0;
  });

  const fromPrimary = await servedBy('primary');
  const release = await group.holdBack(group.members[2]!, 'tongbo.payments');
  try {
    const second = await shop.paidOrder();
    expect(await listed()).toEqual([second.orderNo, first.orderNo]);
    expect(await servedBy('primary')).toBe(fromPrimary + 1);
  } finally {
    release();
  }
});

test('a primary that turns read-only is neither written nor read, until it takes writes again', async () => {
  const order = await shop.usualOrder();
  const confirm = await shop.authorize(order);

  const heal = await cluster.makeReadOnly();
  try {
    expect(outcome(await shop.send(confirm))).toBe('503 DATABASE_UNAVAILABLE');
    await until('reads are refused too', async () => (await readOnce(order, 0)).status === 503);
  } finally {
    await heal();
  }

  expect(outcome(await shop.insist(confirm))).toBe('200 PAID');
  expect(await shop.standing(order)).toEqual(PAID_ONCE);
});

test('a primary that hands over under load is followed', async () => {
  const load = startLoad();
  try {
    await load.untilMorePaid(20);
    await group.switchTo(group.members[1]!);
    await load.untilMorePaid(20);
  } finally {
    await load.stop();
  }

  expect(await group.primary()).toBe(group.members[1]);
  await load.expectEachPaidOnce();
});

test('a primary that is killed under load loses no payment, though its heirs are behind', async () => {
  const primary = await group.primary();
  const heirs = group.members.filter((member) => member !== primary);
  const releases = await Promise.all(heirs.map((heir) => group.holdBack(heir, 'tongbo.payments')));
  const load = startLoad();
  try {
    await load.untilMorePaid(30);
    const latest = load.acknowledged.at(-1);
    const killedAt = performance.now();
    await primary.stop('SIGKILL');

    await until('an heir is elected', async () => heirs.includes((await group.primarySeenBy(heirs[0]!))!));
    // The heir has yet to apply that payment, and would call it unpaid. The pause lets each instance search again.
    await sleep(1500);
    for (const reply of await Promise.all([readOnce(latest, 0), readOnce(latest, 1)])) expect(reply.status).toBe(503);
    for (const release of releases) release();

    // More than were in flight, so some began after the failover.
    await load.untilMorePaid(2 * BUYERS_AT_ONCE);
    const resumedAfterMs = performance.now() - killedAt;
    process.stderr.write(`Checkouts resumed ${(resumedAfterMs / 1000).toFixed(1)} s after the kill\n`);
    expect(resumedAfterMs).toBeLessThan(RESUME_LIMIT_MS);
  } finally {
    for (const release of releases) release();
    await load.stop();
  }

  await load.expectEachPaidOnce();
});
