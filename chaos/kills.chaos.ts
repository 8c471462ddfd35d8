import { afterEach, describe, expect, jest, test } from '@jest/globals';
import { createConnection } from 'mysql2/promise';
import { ok, outcome, type Json } from '../test/support/client.js';
import { useCluster } from './support/cluster.js';
import type { Call } from './support/history.js';
import { quiesce, settleAndCheck } from './support/settle.js';
import { PAID_ONCE, REFUNDED_ONCE, UNPAID } from './support/storefront.js';
import type { Point } from './support/tripwire.js';
import { until } from './support/until.js';

jest.setTimeout(600_000);

const cluster = useCluster({
  instances: 1,
  tripwire: true,
  // A busy machine must not pass for an outage.
  settings: { DATABASE_TIMEOUT_MS: 60_000, GATEWAY_TIMEOUT_MS: 20_000, BUYER_LOCK_MS: 1000 },
});
const { shop, clock } = cluster;

afterEach(async () => {
  // A test that failed may have left the tripwire armed, or the instance frozen or dead.
  cluster.tripwire.disarm();
  try {
    cluster.signal(0, 'SIGCONT');
  } catch {
    await cluster.replace(0);
  }
  await cluster.gateway.clearFaults();
  expect(await settleAndCheck(cluster)).toEqual([]);
});

interface Workflow {
  /** Sets the work off, and returns once it is done or the server is dead. */
  begin(): Promise<unknown>;
  /** What the caller does when the server is back. Without it, the server is on its own. */
  repeat?(): Promise<unknown>;
  verify(): Promise<unknown>;
}

/** Kills the server at each commit of a workflow in turn, and returns how many commits the workflow has. */
async function killAtEveryCommit(writes: RegExp, sides: Point['when'][], prepare: () => Promise<Workflow>) {
  const { tripwire } = cluster;
  for (let commit = 1; ; commit++) {
    for (const when of sides) {
      const { begin, repeat, verify } = await prepare();
      tripwire.arm({ writes, commit, when }, () => cluster.signal(0, 'SIGKILL'));
      await begin();
      tripwire.disarm();
      if (!tripwire.tripped) return commit - 1;

      await cluster.replace(0);
      await repeat?.();
      expect({ commit, when, findings: await settleAndCheck(cluster) }).toEqual({ commit, when, findings: [] });
      await verify();
    }
  }
}

const noRows = async (query: string, ...params: string[]) => (await cluster.sql(query, params)).length === 0;
const relayed = () => noRows('SELECT 1 FROM outbox_deliveries');
const deadOr = (done: () => Promise<boolean>) => until('it is over', () => cluster.tripwire.tripped || done());

function requestOf(call: Call, order: Json, status: number, standing: object): Workflow {
  return {
    begin: () => shop.send(call),
    repeat: () => shop.insist(call),
    async verify() {
      expect(call.finals[0]!.status).toBe(status);
      expect(await shop.standing(order)).toEqual(standing);
    },
  };
}

describe('SIGKILL', () => {
  const bothSides: Point['when'][] = ['before', 'after'];

  test.each(['toss', 'portone'])('around each commit of a payment through %s', async (gateway) => {
    const commits = await killAtEveryCommit(/payments|idempotency_keys/, bothSides, async () => {
      const order = await shop.usualOrder(gateway);
      return requestOf(await shop.authorize(order), order, 200, PAID_ONCE);
    });
    expect(commits).toBeGreaterThanOrEqual(2);
  });

  test('around each commit of a refund', async () => {
    const commits = await killAtEveryCommit(/refunds|idempotency_keys/, bothSides, async () => {
      const order = await shop.paidOrder();
      return requestOf(shop.refund(order, { amount: 10_000 }), order, 201, REFUNDED_ONCE);
    });
    expect(commits).toBeGreaterThanOrEqual(2);
  });

  test('around each commit of a compensation', async () => {
    const commits = await killAtEveryCommit(/refunds/, bothSides, async () => {
      const order = await shop.usualOrder('portone');
      const call = await shop.authorize(order, { amount: 100, ignorePreRegistration: true });
      const returned = () => noRows("SELECT 1 FROM refunds WHERE orderNo = ? AND status <> 'DONE'", order.orderNo);
      return {
        ...requestOf(call, order, 409, { ...UNPAID, status: 'FAILED', charged: 100, canceled: 100 }),
        begin: () => shop.send(call).then(() => deadOr(returned)),
      };
    });
    expect(commits).toBeGreaterThanOrEqual(3);
  });

  // Between two commits it touches nothing outside, or only resends. So "after" one is the same as "before" the next.
  test('before each commit of the relay', async () => {
    const commits = await killAtEveryCommit(/(UPDATE|DELETE) outbox_deliveries/, ['before'], async () => {
      const order = await shop.paidOrder();
      await until('the payment is relayed', relayed);
      return {
        begin: () => shop.send(shop.confirmPurchase(order)).then(() => deadOr(relayed)),
        async verify() {
          expect(await ok(cluster.operator.get(`/sellers/${order.buyerId}/balance`))).toMatchObject({
            payable: 29_109,
          });
          expect(await shop.standing(order)).toEqual({ ...PAID_ONCE, points: 2270 });
        },
      };
    });
    // Each of four listeners sorts the event and finishes it, and the storefront's webhook is leased in between.
    expect(commits).toBeGreaterThanOrEqual(9);
  });

  test('around each commit of a settlement', async () => {
    const settle = () => cluster.operator.post('/settlements/run', { date: clock.today() });
    const commits = await killAtEveryCommit(/settlements/, bothSides, async () => {
      await quiesce(cluster);
      await ok(settle());
      const orders = [await shop.paidOrder(), await shop.paidOrder()];
      for (const order of orders) await ok(shop.send(shop.confirmPurchase(order)));
      await until('the releases are relayed', relayed);
      return {
        begin: () => settle().catch(() => undefined),
        repeat: () => ok(settle()),
        async verify() {
          for (const { buyerId: sellerId } of orders) {
            expect(await cluster.operator.list(`/settlements?sellerId=${sellerId}`)).toMatchObject([
              { netAmount: 29_109 },
            ]);
          }
        },
      };
    });
    // Up to 50 sellers share a transaction.
    expect(commits).toBe(1);
  });
});

describe('SIGSTOP, while a second instance carries on', () => {
  /** A new second instance. The first runs no background work unless told to, so it freezes with no lock but the test's. */
  const roles = (first: string, second: string) =>
    Promise.all([cluster.replace(0, { ROLE: first }), cluster.replace(1, { ROLE: second })]);
  const heldBy = async (operation: 'approve' | 'cancel') =>
    cluster.gateway.waitForHeld({ operation, timeoutMs: 60_000 });
  const asSecond = (order: Json) =>
    ok(shop.api.get(`/orders/${order.orderNo}`, { instance: 1, headers: { 'buyer-id': order.buyerId } }));

  test('an approval that wakes up after recovery and a refund changes nothing', async () => {
    await roles('api', 'all');
    const order = await shop.usualOrder();
    await cluster.gateway.addFault({ kind: 'hold', operation: 'approve' });
    const confirming = shop.send(await shop.authorize(order), 0);
    await heldBy('approve');
    cluster.signal(0, 'SIGSTOP');
    await cluster.gateway.release();

    clock.skip(30_000);
    await until('recovery has paid it', async () => (await asSecond(order)).status === 'PAID');
    expect(outcome(await shop.send(shop.refund(order, { amount: 10_000 }), 1))).toBe('201 DONE');
    cluster.signal(0, 'SIGCONT');

    expect(outcome(await confirming)).toBe('200 PAID');
    expect(await shop.standing(order)).toEqual(REFUNDED_ONCE);
  });

  test('a buyer lock that runs out under its holder lets no point be spent twice', async () => {
    await roles('api', 'all');
    const first = await shop.usualOrder();
    const body = { items: [{ sku: 'other', name: '찻잔', unitPrice: 4000, quantity: 1 }], pointAmount: 4000 };
    const second = await ok(shop.insist(shop.call('order', first.buyerId, '/orders', body)));
    const locked = async () => (await cluster.askRedis('EXISTS', `tongbo:buyer:${first.buyerId}`)) === 1;

    // The order's row is kept locked. That makes the confirm leave its group, and catches it after it has taken the
    // buyer's lock and before the points.
    const confirm = await shop.authorize(first);
    const waiting = `SELECT 1 FROM information_schema.processlist WHERE info LIKE '%orders%FOR UPDATE' AND id <> CONNECTION_ID()`;
    const blocker = await createConnection(`${cluster.mysql.url}/tongbo`);
    let confirming;
    try {
      await blocker.beginTransaction();
      await blocker.query('SELECT 1 FROM orders WHERE orderNo = ? FOR UPDATE', [first.orderNo]);
      confirming = shop.send(confirm, 0);
      await until("the instance has the buyer's lock", locked);
      await until('the instance waits for the row', async () => !(await noRows(waiting)));
      cluster.signal(0, 'SIGSTOP');
    } finally {
      await blocker.end();
    }
    await until('its lock has run out', async () => !(await locked()));

    expect(outcome(await shop.send(shop.confirm(second), 1))).toBe('200 PAID');
    cluster.signal(0, 'SIGCONT');
    expect(outcome(await confirming)).toBe('409 INSUFFICIENT_POINTS');
    expect(await shop.standing(first)).toEqual({ ...UNPAID, points: 1000 });
  });

  test('a job that wakes up after its lease has passed to another refunds nothing more', async () => {
    await roles('all', 'api');
    const order = await shop.paidOrder();
    await until('the payment is relayed', relayed);
    await cluster.gateway.addFault({ kind: 'dropRequest', operation: 'cancel' });
    await cluster.gateway.addFault({ kind: 'hold', operation: 'cancel' });
    expect(outcome(await shop.send(shop.refund(order, { amount: 10_000 }), 1))).toBe('202 PENDING');
    await heldBy('cancel');
    cluster.signal(0, 'SIGSTOP');
    await cluster.gateway.release();

    await cluster.replace(1);
    clock.skip(120_000);
    await until('the other has refunded it', async () => (await asSecond(order)).refundedAmount > 0);
    cluster.signal(0, 'SIGCONT');
    // A drain waits for the job that was under way.
    await cluster.instances[0]!.drain();
    await cluster.replace(0);
    expect(await shop.standing(order)).toEqual(REFUNDED_ONCE);
  });
});

test('SIGTERM under load fails no request that was accepted', async () => {
  const { gateway, instances } = cluster;
  const orders = await Promise.all(Array.from({ length: 10 }, () => shop.usualOrder()));
  await gateway.addFault({ kind: 'hold', operation: 'approve', times: orders.length });
  const confirms = orders.map(async (order) => shop.send(await shop.authorize(order), 0));
  await gateway.waitForHeld({ count: orders.length, timeoutMs: 60_000 });

  const turnedAway: Call[] = [];
  const statuses = new Set<number>();
  const load = Array.from({ length: 8 }, async (_, index) => {
    for (;;) {
      const call = shop.call('grant', `loyal-${index}`, '/points/grants', { amount: 1, reason: 'Visit' });
      const { status } = await shop.send(call, 0);
      if (status === 599) return turnedAway.push(call);
      statuses.add(status);
    }
  });
  await until('the load is on', () => statuses.size > 0);
  const draining = instances[0]!.drain();
  await Promise.all(load);
  await gateway.release();

  expect((await Promise.all(confirms)).map(outcome)).toEqual(orders.map(() => '200 PAID'));
  await draining;
  expect([...statuses]).toEqual([201]);
  const keys = turnedAway.map((call) => call.key);
  expect(await cluster.sql('SELECT 1 FROM idempotency_keys WHERE idempotencyKey IN (?)', [keys])).toEqual([]);
  await cluster.replace(0);
});
