import { afterEach, describe, expect, jest, test } from '@jest/globals';
import { ok, outcome } from '../test/support/client.js';
import { useCluster } from './support/cluster.js';
import { RefundDesk } from './support/refund-desk.js';
import { settleAndCheck } from './support/settle.js';
import { PAID_ONCE, REFUNDED_ONCE, UNPAID } from './support/storefront.js';
import type { Heal } from './support/toxiproxy.js';
import { until } from './support/until.js';

jest.setTimeout(300_000);

// One process lives through all of this file, with the default DATABASE_TIMEOUT_MS.
const cluster = useCluster({ instances: 1, tripwire: true, settings: { GATEWAY_TIMEOUT_MS: 3000 } });
const { shop } = cluster;
/** Only the last test has operators. */
let desk: RefundDesk | undefined;

afterEach(async () => {
  await cluster.network.heal();
  await cluster.gateway.clearFaults();
  expect(await settleAndCheck(cluster, desk)).toEqual([]);
});

const health = async (probe: string) => (await fetch(`${cluster.instances[0]!.url}/health/${probe}`)).status;

describe('MySQL', () => {
  const restart = (how: NodeJS.Signals) => async () => {
    await cluster.mysql.stop(how);
    return () => cluster.mysql.restart();
  };
  const outages: Record<string, () => Promise<Heal>> = {
    // A server that waited for the reply would get it, and answer 200.
    'slower by 5 s': () => cluster.links.mysql.slow(5000),
    'cut off': () => cluster.links.mysql.cut(),
    'behind a black hole': () => cluster.links.mysql.blackHole(),
    'read-only': () => cluster.makeReadOnly(),
    'shut down': restart('SIGTERM'),
    killed: restart('SIGKILL'),
  };

  test.each(Object.keys(outages))('%s: a clean 503, and the same key pays once afterwards', async (name) => {
    await shop.paidOrder();
    const order = await shop.usualOrder();
    const confirm = await shop.authorize(order);

    const heal = await outages[name]!();
    const [refused, ready, live] = await Promise.all([shop.send(confirm), health('ready'), health('live')]);
    await heal();
    expect([outcome(refused), refused.headers['retry-after']]).toEqual(['503 DATABASE_UNAVAILABLE', '1']);
    expect({ ready, live }).toEqual({ ready: 503, live: 200 });

    await until('it is ready again', async () => (await health('ready')) === 200);
    expect(await shop.standing(order)).toEqual(UNPAID);
    await shop.insist(confirm);
    await until('it is paid', async () => outcome(await shop.insist(confirm)) === '200 PAID');
    expect(await shop.standing(order)).toEqual(PAID_ONCE);
  });

  // "Before" cuts the connection in mid-transaction, and "after" loses the reply to COMMIT.
  describe.each([
    ['before', 1],
    ['after', 1],
    ['before', 2],
    ['after', 2],
  ] as const)('cut %s commit %d', (when, commit) => {
    test('of a payment charges once', async () => {
      const order = await shop.usualOrder();
      const confirm = await shop.authorize(order);
      cluster.tripwire.arm({ writes: /payments/, commit, when });
      expect(outcome(await shop.send(confirm))).toBe('503 DATABASE_UNAVAILABLE');
      await shop.insist(confirm);
      await settleAndCheck(cluster);
      expect([cluster.tripwire.tripped, await shop.standing(order)]).toEqual([true, PAID_ONCE]);
    });

    test('of a refund returns the money once', async () => {
      const order = await shop.paidOrder();
      const refund = shop.refund(order, { amount: 10_000 });
      cluster.tripwire.arm({ writes: /refunds/, commit, when });
      expect(outcome(await shop.send(refund))).toBe('503 DATABASE_UNAVAILABLE');
      await settleAndCheck(cluster);
      expect([cluster.tripwire.tripped, await shop.standing(order)]).toEqual([true, REFUNDED_ONCE]);
    });
  });
});

describe('Redis', () => {
  const faults: Record<string, () => Promise<Heal>> = {
    slow: () => cluster.links.redis.slow(60_000),
    'cut off': () => cluster.links.redis.cut(),
    async 'flushed again and again'() {
      let healed = false;
      const flushing = (async () => {
        while (!healed) await cluster.askRedis('FLUSHALL');
      })();
      return () => ((healed = true), flushing);
    },
  };

  test.each(Object.keys(faults))('%s: payments go on, no point is spent twice, no key is forgotten', async (name) => {
    const grant = shop.call('grant', name.replaceAll(' ', '-'), '/points/grants', { amount: 5000, reason: 'Welcome' });
    await ok(shop.insist(grant));
    const body = { items: [{ sku: 'other', name: '찻잔', unitPrice: 1000, quantity: 1 }], pointAmount: 1000 };
    const place = () => ok(shop.insist(shop.call('order', grant.buyerId, '/orders', body)));
    const orders = await Promise.all(Array.from({ length: 12 }, place));

    const heal = await faults[name]!();
    const replies = await Promise.all(orders.map((order) => shop.insist(shop.confirm(order))));
    const [repeat, ready] = [await shop.insist(grant), await health('ready')];
    await heal();

    expect(replies.map(outcome).sort()).toEqual([
      ...Array(5).fill('200 PAID'),
      ...Array(7).fill('409 INSUFFICIENT_POINTS'),
    ]);
    expect([repeat.headers['idempotent-replayed'], ready]).toEqual(['true', 200]);
  });
});

describe('the gateway', () => {
  const silences: Record<string, () => Promise<Heal>> = {
    'answers too late': () => cluster.links.gateway.slow(6000),
    'resets the connection after acting': () => cluster.links.gateway.resetOnReply(),
  };

  test.each(Object.keys(silences))('%s: 202, and the server finishes by itself', async (name) => {
    const [unpaid, paid] = [await shop.usualOrder(), await shop.paidOrder()];
    const calls = [await shop.authorize(unpaid), shop.refund(paid, { amount: 10_000 })];

    const heal = await silences[name]!();
    const replies = await Promise.all(calls.map((call) => shop.insist(call)));
    expect(replies.map(outcome)).toEqual(['202 PAYMENT_IN_PROGRESS', '202 PENDING']);
    await heal();

    await settleAndCheck(cluster);
    expect([await shop.standing(unpaid), await shop.standing(paid)]).toEqual([PAID_ONCE, REFUNDED_ONCE]);
  });

  test('is down until the breaker opens, and back until it closes', async () => {
    const isOpen = async () => {
      const headers = { authorization: `Bearer ${cluster.operatorToken}` };
      const metrics = await (await fetch(`${cluster.instances[0]!.url}/metrics`, { headers })).text();
      return metrics.includes('tongbo_gateway_breaker_open{gateway="toss",breaker="approve"} 1');
    };
    const orders = await Promise.all(Array.from({ length: 60 }, () => shop.usualOrder()));
    const confirms = await Promise.all(orders.map((order) => shop.authorize(order)));

    const heal = await cluster.links.gateway.cut();
    const replies = await Promise.all(confirms.map((confirm) => shop.insist(confirm)));
    expect(new Set(replies.map(outcome))).toEqual(new Set(['202 PAYMENT_IN_PROGRESS']));
    expect(await isOpen()).toBe(true);
    await heal();

    // A step at a time: the gateway takes an approval for only ten minutes.
    const unknown = "SELECT 1 FROM payments WHERE status IN ('IN_PROGRESS', 'UNKNOWN')";
    await until('recovery is done', async () => (cluster.clock.skip(200), (await cluster.sql(unknown)).length === 0));
    expect(await isOpen()).toBe(false);
    for (const order of orders) expect(await shop.standing(order)).toEqual(PAID_ONCE);
  });

  test('loses a cancel while its console makes one like it: operators tell them apart', async () => {
    const { gateway } = cluster;
    desk = new RefundDesk(cluster, cluster.adminClient(await cluster.addOperator('second')));
    const order = await shop.paidOrder();
    await gateway.addFault({ kind: 'dropRequest', operation: 'cancel', times: 'always' });
    expect(outcome(await shop.insist(shop.refund(order, { amount: 10_000 })))).toBe('202 PENDING');
    await gateway.cancelInConsole({ gateway: 'toss', orderId: order.checkout.gatewayOrderId, amount: 7000 });
    await gateway.clearFaults();

    await settleAndCheck(cluster, desk);
    expect(desk.answered).toEqual({ LOOKALIKE: 1 });
    expect(await shop.standing(order)).toEqual({ ...REFUNDED_ONCE, canceled: 14_000 });
  });
});
