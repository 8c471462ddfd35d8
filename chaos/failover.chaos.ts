import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, jest, test } from '@jest/globals';
import { ok, outcome, type Json } from '../test/support/client.js';
import { useCluster } from './support/cluster.js';
import type { Call } from './support/history.js';
import { runCommand } from './support/processes.js';
import { quiesce, settleAndCheck } from './support/settle.js';
import { PAID_ONCE } from './support/storefront.js';
import { until } from './support/until.js';

jest.setTimeout(300_000);

const BUYERS_AT_ONCE = 6;
const RESUME_LIMIT_MS = 30_000;

// One instance is given every member, and the other one endpoint. No test restarts either.
const cluster = useCluster({ instances: 2, group: true });
const { group, shop } = cluster;

afterEach(async () => {
  expect(await settleAndCheck(cluster)).toEqual([]);
});

const readOnce = ({ orderNo, buyerId }: Json, instance: number) =>
  shop.api.get(`/orders/${orderNo}`, { instance, headers: { 'buyer-id': buyerId } });

/**
 * Buyers who check out one after another, and repeat each request under its key until it is answered. Each keeps to one
 * instance, so that neither can cover for the other.
 */
function startLoad() {
  const orders: Json[] = [];
  const acknowledged: Json[] = [];
  const paidBy = Array<number>(BUYERS_AT_ONCE).fill(0);
  let stopped = false;
  const buy = async (buyer: number) => {
    const insist = (call: Call) => shop.persist(() => shop.send(call, buyer % cluster.instances.length));
    while (!stopped) {
      const items = [{ sku: 'tea', name: '녹차', unitPrice: 10_000, quantity: 1 }];
      const order = await ok(insist(shop.call('order', randomUUID(), '/orders', { gateway: 'toss', items })));
      orders.push(order);
      if (outcome(await insist(await shop.authorize(order))) !== '200 PAID') continue;
      acknowledged.push(order);
      paidBy[buyer]!++;
    }
  };
  const buying = Promise.allSettled(paidBy.map((_, buyer) => buy(buyer)));
  return {
    acknowledged,
    async untilEachHasPaid(more: number) {
      const targets = paidBy.map((count) => count + more);
      await until(`each buyer has paid ${more} more`, () => paidBy.every((count, buyer) => count >= targets[buyer]!));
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

async function expectToResume(load: ReturnType<typeof startLoad>, since: number, event: string) {
  // The first may have been in flight, so the second is a whole checkout on the new primary.
  await load.untilEachHasPaid(2);
  const tookMs = performance.now() - since;
  process.stderr.write(`Checkouts resumed ${(tookMs / 1000).toFixed(1)} s after ${event}\n`);
  expect(tookMs).toBeLessThan(RESUME_LIMIT_MS);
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
    for (const instance of [0, 1]) {
      expect(outcome(await shop.send(confirm, instance))).toBe('503 DATABASE_UNAVAILABLE');
      await until('reads are refused too', async () => (await readOnce(order, instance)).status === 503);
    }
  } finally {
    await heal();
  }

  expect(outcome(await shop.insist(confirm))).toBe('200 PAID');
  expect(await shop.standing(order)).toEqual(PAID_ONCE);
});

test('a primary that hands over under load, and stays up read-only, is left for its heir', async () => {
  const load = startLoad();
  try {
    await load.untilEachHasPaid(3);
    const began = performance.now();
    await group.switchTo(group.members[1]!);
    cluster.endpoint.moveTo(group.members[1]!);
    await expectToResume(load, began, 'the handover began');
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
    await load.untilEachHasPaid(5);
    const latest = load.acknowledged.at(-1);
    const killedAt = performance.now();
    await primary.stop('SIGKILL');

    const elected = await until('an heir is elected', async () => {
      const seen = await group.primarySeenBy(heirs[0]!);
      return heirs.find((heir) => heir === seen);
    });
    cluster.endpoint.moveTo(elected);
    // The heir has yet to apply that payment, and would call it unpaid. The pause lets each instance search again.
    await sleep(1500);
    for (const reply of await Promise.all([readOnce(latest, 0), readOnce(latest, 1)])) expect(reply.status).toBe(503);
    for (const release of releases) release();

    await expectToResume(load, killedAt, 'the kill');
  } finally {
    for (const release of releases) release();
    await load.stop();
  }

  await load.expectEachPaidOnce();
});
