import { describe, expect, it } from '@jest/globals';
import { Tongbo } from '../../src/client/index.js';
import { ok, outcome, Shop, unique, useStack, type Json } from '../support/index.js';

const stack = useStack({ instances: 2 });

function shopWith(key: string): Shop {
  return new Shop(
    (instance) => `${stack.url(instance)}/api/v1`,
    key,
    () => stack.gateway,
  );
}

async function addKey(scopes: string[], terms: object = {}) {
  const name = unique('key');
  const { id, key } = await ok((await stack.operator()).post('/store-keys', { name, scopes, reason: 'New', ...terms }));
  await ok((await stack.operator('admin', 'second')).post(`/approvals/${id}/approve`));
  return { name, key, shop: shopWith(key) };
}

describe('a store key', () => {
  it('takes two admins to make, is stored as a hash, and stops on every instance when revoked', async () => {
    const [admin, second] = [await stack.operator(), await stack.operator('admin', 'second')];
    const request = { name: unique('key'), scopes: ['points'], reason: 'New' };
    const { id, key } = await ok(admin.post('/store-keys', request));
    const read = async (instance: number) => (await shopWith(key).buyer().get('/points', { instance })).status;

    expect(outcome(await admin.post(`/approvals/${id}/approve`))).toBe('403 SELF_APPROVAL');
    expect((await (await stack.operator('finance')).post(`/approvals/${id}/approve`)).status).toBe(403);
    expect(await read(1)).toBe(401);
    await ok(second.post(`/approvals/${id}/approve`));
    expect([await read(0), await read(1)]).toEqual([200, 200]);
    const stored = [
      await stack.sql('TABLE store_keys'),
      await stack.sql('TABLE approvals'),
      await stack.sql('TABLE audit_log'),
    ];
    expect(JSON.stringify(stored)).not.toContain(key);

    const revoked = await ok(admin.delete(`/store-keys/${request.name}`));
    expect(revoked).toMatchObject({ createdBy: 'the-admin', lastUsedAt: stack.clock.now().toISOString() });
    // The other instance has not asked MySQL again.
    expect([await read(0), await read(1)]).toEqual([401, 200]);
    stack.clock.advance({ seconds: 3 });
    expect(await read(1)).toBe(401);
    expect(outcome(await admin.post('/store-keys', request))).toBe('409 KEY_EXISTS');
  });

  it('gets the answer that another key was given, unless its scopes forbid the route', async () => {
    const [old, next] = [await addKey(['orders', 'refunds']), await addKey(['refunds', 'any-buyer'])];
    const ordersOnly = await addKey(['orders']);
    const buyer = old.shop.buyer();
    const order = await buyer.paidOrder();
    const [path, body] = [`/orders/${order.orderNo}/refunds`, { reason: '파손', amount: 1000 }];
    const first = await buyer.post(path, body, { key: 'k' });

    expect(await next.shop.post(path, body, { key: 'k', instance: 1 })).toMatchObject({
      status: 201,
      body: first.body,
    });
    const stranger = ordersOnly.shop.buyer(buyer.id);
    expect((await stranger.post(path, body, { key: 'k' })).body).toMatchObject({
      code: 'SCOPE_MISSING',
      scope: 'refunds',
    });
    expect(outcome(await stranger.confirmPurchase(order, {}, { key: 'k' }))).toBe('422 IDEMPOTENCY_KEY_REUSED');
    expect(outcome(await stranger.cancel(order))).toBe('403 SCOPE_MISSING');
    await stack.expectNetCharge(order, 29_000);
  });

  it('may leave the buyer out only with any-buyer, and only where an order is named', async () => {
    const { key, shop } = await addKey(['orders', 'any-buyer']);
    const { orderNo } = await stack.shop.buyer().placeOrder();

    expect(await new Tongbo({ baseUrl: stack.url(), apiKey: key }).anyBuyer().getOrder(orderNo)).toMatchObject({
      orderNo,
    });
    expect(outcome(await shop.buyer().get(`/orders/${orderNo}`))).toBe('404 ORDER_NOT_FOUND');
    expect(outcome(await shop.post('/payments/confirm', { orderNo: '없음', amount: 1 }))).toBe('404 ORDER_NOT_FOUND');
    expect(outcome(await shop.get('/orders'))).toBe('400 VALIDATION_FAILED');
    expect(outcome(await stack.shop.get(`/orders/${orderNo}`))).toBe('400 VALIDATION_FAILED');
  });

  it('grants no more than its cap in a day, however the grants arrive', async () => {
    const { name, shop } = await addKey(['points'], { dailyPointCap: 5500 });
    const buyers = Array.from({ length: 12 }, () => shop.buyer());
    const grantToAll = (key: string) =>
      Promise.all(
        buyers.map((buyer, n) =>
          buyer.post('/points/grants', { amount: 1000, reason: 'Hi' }, { key, instance: n % 2 }),
        ),
      );

    const outcomes = (await grantToAll('today')).map(outcome);

    expect(outcomes.toSorted()).toEqual([...Array(5).fill('201'), ...Array(7).fill('409 POINT_CAP_EXCEEDED')]);
    expect((await grantToAll('today')).map(outcome)).toEqual(outcomes);
    await buyers[0].grantPoints(500);
    expect((await buyers[0].list('/points/history'))[0]).toMatchObject({ amount: 500, storeKey: name });
    stack.clock.advance({ hours: 14 });
    expect((await grantToAll('tomorrow')).filter(({ status }) => status === 201)).toHaveLength(5);
  });

  it("is named on an order's timeline, also after its idempotency keys are purged", async () => {
    const [till, desk] = [await addKey(['orders']), await addKey(['refunds', 'orders', 'any-buyer'])];
    const buyer = till.shop.buyer();
    const order = await buyer.paidOrder();
    await ok(desk.shop.put(`/orders/${order.orderNo}/escrow-schedule`, { autoReleaseAt: null }));
    await desk.shop.buyer(buyer.id).refund(order, { amount: 99_000 });
    await ok(desk.shop.buyer(buyer.id).cancel(order));
    const requests = async () =>
      (await ok((await stack.operator()).get(`/orders/${order.orderNo}/timeline`))).data
        .filter(({ kind }: Json) => kind === 'REQUEST')
        .map(({ facts }: Json) => `${facts.route} ${facts.storeKey}`)
        .sort();
    const expected = [
      `POST /orders ${till.name}`,
      `POST /orders/:orderNo/cancel ${desk.name}`,
      `POST /payments/confirm ${till.name}`,
      `PUT /orders/:orderNo/escrow-schedule ${desk.name}`,
    ];

    expect(await requests()).toEqual(expected);
    stack.clock.advance({ days: 16 });
    await stack.runDueWork('schedules');
    expect(await stack.sql('TABLE idempotency_keys')).toEqual([]);
    expect(await requests()).toEqual(expected);
  });
});
