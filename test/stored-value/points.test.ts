import { describe, expect, it } from '@jest/globals';
import { Redis } from 'ioredis';
import { BuyerLock, StoredValue } from '../../src/modules/point/index.js';
import { Database } from '../../src/platform/database/database.js';
import { ok, outcome, unique, useStack, type Buyer } from '../support/index.js';

const stack = useStack({ instances: 2 });

const inDays = (days: number) => ({ expiresAt: stack.clock.after(days * 86_400_000).toISOString() });
const history = async (buyer: Buyer) =>
  (await buyer.list('/points/history')).reverse().map(({ type, amount }) => `${type} ${amount}`);

describe('grants', () => {
  it('applies a grant once, however often and wherever it is sent', async () => {
    const buyer = stack.shop.buyer();
    const send = (instance: number) =>
      buyer.post('/points/grants', { amount: 5000, reason: '가입 🎉' }, { key: 'k', instance });

    const replies = await Promise.all([0, 1, 0, 1].map(send));

    expect(new Set(replies.map(({ status, body }) => `${status} ${body.id} ${body.balance}`)).size).toBe(1);
    expect(await buyer.list('/points/history')).toMatchObject([{ type: 'GRANTED', amount: 5000, reason: '가입 🎉' }]);
    expect([await buyer.points(), await buyer.wallet()]).toEqual([5000, 0]);
  });

  it.each([
    ['amount', { amount: 0 }],
    ['amount', { amount: -1 }],
    ['amount', { amount: 0.5 }],
    ['amount', { amount: '1,000' }],
    ['amount', { amount: 2 ** 53 }],
    ['reason', { reason: '' }],
    ['expiresAt', { expiresAt: '2020-01-01T00:00:00Z' }],
    ['expiresAt', { expiresAt: '2030-01-01' }],
  ])('refuses a bad %s: %j', async (field, fields) => {
    const buyer = stack.shop.buyer();

    const reply = await buyer.post('/points/grants', { amount: 1000, reason: 'Welcome', ...fields });

    expect(reply.body).toMatchObject({ status: 400, detail: expect.stringContaining(field) });
    expect(await buyer.points()).toBe(0);
  });

  it("shows operators a buyer's balances, and the history a page at a time", async () => {
    const buyer = stack.shop.buyer(unique('kim/a+b%@example.com?'));
    for (const amount of [100, 200, 300]) await buyer.grantPoints(amount);
    const viewer = await stack.operator('viewer');
    const path = `/buyers/${encodeURIComponent(buyer.id)}`;

    const first = await ok(viewer.get(`${path}/points/history?limit=2`));
    const second = await ok(viewer.get(`${path}/points/history?limit=2&cursor=${first.nextCursor}`));

    expect(first.data).toMatchObject([{ amount: 300 }, { amount: 200 }]);
    expect(second).toMatchObject({ data: [{ amount: 100 }], nextCursor: null });
    expect(await ok(viewer.get(`${path}/balances`))).toEqual({
      buyerId: buyer.id,
      points: { balance: 600, reserved: 0, debt: 0 },
      wallet: { balance: 0, reserved: 0, debt: 0 },
    });
  });

  it('adjusts a balance once, and never below zero', async () => {
    const buyer = stack.shop.buyer();
    await buyer.grantPoints(1000);
    const adjust = (operationId: string, amount: number) =>
      stack.service(Database).transaction((tx) => {
        const adjustment = { buyerId: buyer.id, operationId, kind: 'POINTS' as const, amount, reason: 'Mistake' };
        return stack.service(StoredValue).adjust(tx, adjustment);
      });
    const operationId = unique('approval');

    await Promise.all([adjust(operationId, -400), adjust(operationId, -400)]);

    await expect(adjust(unique('approval'), -601)).rejects.toMatchObject({ code: 'INSUFFICIENT_POINTS' });
    expect(await history(buyer)).toEqual(['GRANTED 1000', 'ADJUSTED -400']);
  });
});

describe('expiry', () => {
  it('books an expiry once, and leaves the other lots', async () => {
    const buyer = stack.shop.buyer();
    await buyer.grantPoints(1000, inDays(1));
    await buyer.grantPoints(500);

    await stack.pass({ days: 1 });
    await stack.pass({ days: 1 });

    expect(await history(buyer)).toEqual(['GRANTED 1000', 'GRANTED 500', 'EXPIRED -1000']);
    expect(await buyer.points()).toBe(500);
  });

  it('never spends an expired lot, even before the job has run', async () => {
    const buyer = stack.shop.buyer();
    await buyer.grantPoints(5000, inDays(1));
    await buyer.grantPoints(1000);
    stack.clock.advance({ days: 1, ms: -1 });
    const order = await buyer.placeOrder({ amount: 3000, pointAmount: 3000 });
    expect(await buyer.points()).toBe(6000);

    stack.clock.advance({ ms: 1 });

    expect(await buyer.points()).toBe(1000);
    expect(outcome(await buyer.pay(order))).toBe('409 INSUFFICIENT_POINTS');
    await buyer.paidOrder({ amount: 1000, pointAmount: 1000 });
    await stack.runDueWork();
    expect(await history(buyer)).toEqual(['GRANTED 5000', 'GRANTED 1000', 'SPENT -1000', 'EXPIRED -5000']);
  });

  it('spends the lot that expires soonest, and refunds into the lots that it came from', async () => {
    const buyer = stack.shop.buyer();
    await buyer.grantPoints(1000);
    await buyer.grantPoints(1000, inDays(80));
    await buyer.grantPoints(1000, inDays(40));
    const order = await buyer.paidOrder({ amount: 1500, pointAmount: 1500 });

    await ok(buyer.refund(order, { amount: 700 }));

    expect(await buyer.points()).toBe(2200);
    await stack.pass({ days: 40 });
    expect(await buyer.points()).toBe(2000);
    await stack.pass({ days: 40 });
    expect(await buyer.points()).toBe(1000);
  });

  it.each([0, 2])(
    'gives the points of a refund after %d days 30 days, and the rest of their lot none',
    async (days) => {
      const buyer = stack.shop.buyer();
      await buyer.grantPoints(1000, inDays(1));
      const order = await buyer.paidOrder({ pointAmount: 600 });
      await stack.pass({ days });

      await ok(buyer.cancel(order));

      expect((await buyer.list('/points/history'))[0]).toMatchObject({ type: 'RESTORED', amount: 600, ...inDays(30) });
      await stack.pass({ days: 30, ms: -1 });
      expect(await buyer.points()).toBe(600);
      await stack.pass({ ms: 1 });
      expect([await buyer.points(), (await history(buyer)).at(-1)]).toEqual([0, 'EXPIRED -600']);
    },
  );

  it('lets no loop of paying and refunding keep points alive', async () => {
    const buyer = stack.shop.buyer();
    await buyer.grantPoints(1000, inDays(1));
    const balances = [];

    for (let round = 0; round < 2; round++) {
      await ok(buyer.cancel(await buyer.paidOrder({ amount: 1000, pointAmount: 1000 })));
      await stack.pass({ days: 20 });
      balances.push(await buyer.points());
    }

    expect(balances).toEqual([1000, 0]);
  });

  it('honours points that expire while the gateway is deciding', async () => {
    const buyer = stack.shop.buyer();
    await buyer.grantPoints(1000, { expiresAt: stack.clock.after(1000).toISOString() });
    const order = await buyer.placeOrder({ pointAmount: 1000 });
    await stack.gateway.addFault({ operation: 'approve', kind: 'dropReply' });
    expect((await buyer.pay(order)).status).toBe(202);

    await stack.pass({ minutes: 5 });

    expect((await buyer.order(order)).status).toBe('PAID');
    expect(await history(buyer)).toEqual(['GRANTED 1000', 'SPENT -1000']);
  });

  it('spends across more lots than one read returns', async () => {
    const buyer = stack.shop.buyer();
    for (let lot = 0; lot < 105; lot++) await buyer.grantPoints(10);

    await buyer.paidOrder({ amount: 1035, pointAmount: 1035 });

    expect(await buyer.points()).toBe(15);
  });
});

describe("the buyer's lock", () => {
  it('is held in Redis under the id of the buyer', async () => {
    const redis = new Redis(stack.env.REDIS_URL!);
    const buyerId = unique('buyer');

    const holding = stack.service(BuyerLock).hold(buyerId, () => redis.exists(`tongbo:buyer:${buyerId}`));

    expect(await holding.finally(() => redis.disconnect())).toBe(1);
  });

  it('does not stop a buyer whose lock a dead holder left behind', async () => {
    const buyer = stack.shop.buyer();
    const redis = new Redis(stack.env.REDIS_URL!);
    await redis.set(`tongbo:buyer:${buyer.id}`, 'dead', 'PX', 60_000).finally(() => redis.disconnect());

    expect(await buyer.grantPoints(1000)).toMatchObject({ balance: 1000 });
  });
});
