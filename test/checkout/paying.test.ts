import { describe, expect, it } from '@jest/globals';
import { GATEWAYS, ok, outcome, useStack, type Json } from '../support/index.js';

const stack = useStack({ instances: 2 });

const approvals = async (order: Json) =>
  (await stack.gateway.calls({ operation: 'approve', orderId: order.checkout.gatewayOrderId })).length;

/** With a window that leaves the charge to our confirm, as Toss's always does. */
const MANUAL = { manualConfirm: true };

describe.each(GATEWAYS)('a confirm on %s', (gateway) => {
  it('pays by card and points, holds the money in escrow, and takes the stock', async () => {
    const [buyer, sellerId, sku] = [stack.shop.buyer(), await stack.shop.addSeller(), await stack.shop.addStock(5)];
    await buyer.grantPoints(5000);
    const items = [{ sku, unitPrice: 15_000, quantity: 2, sellerId }];

    const { status, body } = await buyer.pay(await buyer.placeOrder({ gateway, items, pointAmount: 3000 }));

    expect(status).toBe(200);
    expect(body).toMatchObject({
      status: 'PAID',
      payment: { status: 'DONE', method: 'CARD', approvedAt: stack.clock.now().toISOString() },
      escrow: [{ lineNo: 1, sellerId, status: 'HELD', amount: 30_000 }],
    });
    expect(await buyer.order(body)).toEqual(body);
    expect([await buyer.points(), await stack.shop.stock(sku)]).toEqual([2000, 3]);
    await stack.expectNetCharge(body, 27_000);
  });

  it.each(['one key', 'many keys'])('charges once when twenty come together under %s', async (keys) => {
    const buyer = stack.shop.buyer();
    await buyer.grantPoints(5000);
    const order = await buyer.placeOrder({ gateway, pointAmount: 1000 });
    const paymentKey = await buyer.authorize(order, MANUAL);
    const confirm = (n: number) =>
      buyer.confirm(order, paymentKey, { instance: n % 2, key: keys === 'one key' ? 'k' : `k${n}` });

    const replies = await Promise.all(Array.from({ length: 20 }, (_, n) => confirm(n)));

    const allowed = ['200 PAID', '202 PAYMENT_IN_PROGRESS', '409 PAYMENT_IN_PROGRESS'];
    expect(replies.map(outcome).filter((one) => !allowed.includes(one))).toEqual([]);
    expect(replies.map(outcome)).toContain('200 PAID');
    for (let n = 0; n < 20; n++) expect(outcome(await confirm(n))).toBe('200 PAID');
    expect([await approvals(order), await buyer.points()]).toEqual([1, 4000]);
    await stack.expectNetCharge(order, 29_000);
  });

  it("sells the last unit once, and never charges the loser's card", async () => {
    const sku = await stack.shop.addStock(1);
    const buyers = [stack.shop.buyer(), stack.shop.buyer()];
    const orders = await Promise.all(buyers.map((buyer) => buyer.placeOrder({ gateway, items: [{ sku }] })));

    const replies = await Promise.all(
      buyers.map((buyer, instance) => buyer.pay(orders[instance], MANUAL, { instance })),
    );

    expect(replies.map(outcome).sort()).toEqual(['200 PAID', '409 OUT_OF_STOCK']);
    const loser = orders[replies.findIndex(({ status }) => status === 409)];
    expect([await approvals(loser), await stack.shop.stock(sku)]).toEqual([0, 0]);
    await stack.expectNetCharge(loser, 0);
  });

  it('gives points and stock back once after a decline, and the order can be paid again', async () => {
    const [buyer, sku] = [stack.shop.buyer(), await stack.shop.addStock(1)];
    await buyer.grantPoints(5000);
    const order = await buyer.placeOrder({ gateway, items: [{ sku }], pointAmount: 5000 });

    const declined = await buyer.pay(order, { ...MANUAL, decline: true });
    await stack.gateway.deliverWebhooks({ copies: 2 });

    expect([outcome(declined), typeof declined.body.declineCode]).toEqual(['402 PAYMENT_DECLINED', 'string']);
    const reopened = await buyer.order(order);
    expect(reopened).toMatchObject({ status: 'PENDING_PAYMENT', payment: { status: 'ABORTED' } });
    expect(reopened.checkout.gatewayOrderId).toBe(order.checkout.gatewayOrderId);
    expect([await buyer.points(), await stack.shop.stock(sku)]).toEqual([5000, 1]);

    expect(outcome(await buyer.pay(order, MANUAL))).toBe('200 PAID');
    expect([await buyer.points(), await stack.shop.stock(sku)]).toEqual([0, 0]);
  });

  it('makes no points out of ten declines, their webhooks, cancels and expiries', async () => {
    const buyer = stack.shop.buyer();
    await buyer.grantPoints(5000);

    for (let round = 0; round < 10; round++) {
      const order = await buyer.placeOrder({ gateway, pointAmount: 5000 });
      expect(outcome(await buyer.pay(order, { ...MANUAL, decline: true }))).toBe('402 PAYMENT_DECLINED');
      await stack.gateway.deliverWebhooks();
      if (round % 2 === 0) await ok(buyer.cancel(order));
    }
    await stack.pass({ hours: 1 });

    expect(await buyer.points()).toBe(5000);
  });

  it('refuses a changed amount before anything moves', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.placeOrder({ gateway });

    const reply = await buyer.confirm({ ...order, gatewayAmount: 100 }, await buyer.authorize(order, MANUAL));

    expect([outcome(reply), await approvals(order)]).toEqual(['409 AMOUNT_MISMATCH', 0]);
    expect(await buyer.order(order)).toEqual(order);
  });

  it("never pays an order with another order's payment", async () => {
    const buyer = stack.shop.buyer();
    const [cheap, dear] = [await buyer.placeOrder({ gateway, amount: 100 }), await buyer.placeOrder({ gateway })];

    const reply = await buyer.confirm(dear, await buyer.authorize(cheap, MANUAL));
    await stack.pass({ hours: 1 });

    expect(reply.body.status).not.toBe('PAID');
    await stack.expectNetCharge(dear, 0);
    await stack.expectNetCharge(cheap, 0);
  });

  it('refuses an order that has expired, been canceled, or been paid by another payment', async () => {
    const buyer = stack.shop.buyer();
    const [late, canceled] = [await buyer.placeOrder({ gateway }), await buyer.placeOrder({ gateway })];
    await ok(buyer.cancel(canceled));
    expect(outcome(await buyer.pay(canceled, MANUAL))).toBe('409 ORDER_NOT_PAYABLE');

    stack.clock.advance({ minutes: 30 });
    expect(outcome(await buyer.pay(late, MANUAL))).toBe('409 ORDER_NOT_PAYABLE');
    expect([await approvals(late), await approvals(canceled)]).toEqual([0, 0]);
  });
});

describe('a confirm on Toss', () => {
  it('needs the payment key', async () => {
    const buyer = stack.shop.buyer();

    expect((await buyer.confirm(await buyer.placeOrder())).body.errors[0].field).toBe('paymentKey');
  });

  it('refuses a second payment key for a paid order', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.paidOrder();

    expect(outcome(await buyer.confirm(order, 'another-payment'))).toBe('409 ORDER_NOT_PAYABLE');
  });

  it('cancels an approval whose amount is not that of the order', async () => {
    const buyer = stack.shop.buyer();
    await buyer.grantPoints(1000);
    const order = await buyer.placeOrder({ pointAmount: 1000 });
    const paymentKey = await buyer.authorize(order, { amount: 100 });
    await stack.gateway.approve({ paymentKey });

    expect(outcome(await buyer.confirm(order, paymentKey))).toBe('409 AMOUNT_MISMATCH');
    await stack.runDueWork();

    expect([(await buyer.order(order)).status, await buyer.points()]).toEqual(['FAILED', 1000]);
    await stack.expectNetCharge(order, 0);
  });

  it('does not believe a reply about another order, and looks the payment up', async () => {
    const buyer = stack.shop.buyer();
    const [order, other] = [await buyer.placeOrder(), await buyer.placeOrder()];
    await stack.gateway.addFault({ operation: 'approve', kind: 'alter', replyOrderId: other.checkout.gatewayOrderId });

    expect(outcome(await buyer.pay(order))).toBe('200 PAID');
    expect((await buyer.order(other)).status).toBe('PENDING_PAYMENT');
  });

  it('moves to a new gateway order id only when Toss will no longer take the old one', async () => {
    await stack.gateway.setSwitches({ tossReusesFailedOrderId: false });
    const buyer = stack.shop.buyer();
    const order = await buyer.placeOrder();
    const [first, second] = [await buyer.authorize(order, { decline: true }), await buyer.authorize(order)];
    await buyer.confirm(order, first);

    expect((await buyer.confirm(order, second)).body.declineCode).toBe('DUPLICATED_ORDER_ID');
    const renamed = await buyer.order(order);

    expect(renamed.checkout.gatewayOrderId).not.toBe(order.checkout.gatewayOrderId);
    expect(outcome(await buyer.pay(renamed))).toBe('200 PAID');
  });

  it('keeps the gateway order id, and pays the order, when it is spent by a charge that we had missed', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.placeOrder();
    const [missed, second] = [await buyer.authorize(order), await buyer.authorize(order)];
    await stack.gateway.approve({ paymentKey: missed });

    expect(outcome(await buyer.confirm(order, second))).toBe('409 ORDER_NOT_PAYABLE');

    expect(await buyer.order(order)).toMatchObject({ status: 'PAID', payment: { paymentKey: missed } });
    await stack.expectNetCharge(order, 30_000);
  });
});

describe('a confirm on PortOne under automatic approval', () => {
  it('is declined while the buyer has not paid, and succeeds afterwards', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.placeOrder({ gateway: 'portone' });

    expect((await buyer.confirm(order)).body).toMatchObject({ code: 'PAYMENT_DECLINED', declineCode: 'NOT_PAID' });
    expect(outcome(await buyer.pay(order))).toBe('200 PAID');
  });

  it.each(['its own id', 'a stray token'])('succeeds although the storefront sends %s as the key', async (what) => {
    const buyer = stack.shop.buyer();
    const order = await buyer.placeOrder({ gateway: 'portone' });
    await buyer.authorize(order);
    await stack.gateway.addFault({ operation: 'approve', kind: 'refuse', code: 'INVALID_REQUEST' });

    expect(outcome(await buyer.confirm(order, what === 'its own id' ? order.checkout.gatewayOrderId : 'token'))).toBe(
      '200 PAID',
    );
  });

  it('gets no final refusal while a charge that we could not look up may still pay the order', async () => {
    const [buyer, sku] = [stack.shop.buyer(), await stack.shop.addStock(0)];
    const order = await buyer.placeOrder({ gateway: 'portone', items: [{ sku }] });
    await stack.gateway.addFault({ operation: 'lookup', kind: 'outage' });

    expect(outcome(await buyer.pay(order, {}, { key: 'k' }))).toBe('409 PAYMENT_IN_PROGRESS');

    await stack.gateway.clearFaults();
    await stack.shop.put(`/stock/${sku}`, { available: 1 });
    await stack.pass({ minutes: 1 });
    expect(outcome(await buyer.confirm(order, undefined, { key: 'k' }))).toBe('200 PAID');
  });

  it("has registered the order's amount, so that the window takes no other", async () => {
    const order = await stack.shop.buyer().placeOrder({ gateway: 'portone' });

    const result = await stack.gateway.pay({ gateway: 'portone', orderId: order.checkout.gatewayOrderId, amount: 100 });

    expect(result.code).toBeDefined();
    await stack.expectNetCharge(order, 0);
  });

  it.each([
    ['another amount', { amount: 100 }, '409 AMOUNT_MISMATCH'],
    ['another tax-free amount', { taxFreeAmount: 30_000 }, '409 AMOUNT_MISMATCH'],
    ['another currency', { currency: 'JPY' }, '409 AMOUNT_MISMATCH'],
    ['a channel of the other mode', { channelType: 'LIVE' as const }, '402 PAYMENT_DECLINED'],
  ])('returns a charge made with %s', async (_, window, answer) => {
    const buyer = stack.shop.buyer();
    const order = await buyer.placeOrder({ gateway: 'portone' });

    expect(outcome(await buyer.pay(order, { ...window, ignorePreRegistration: true }))).toBe(answer);
    await stack.runDueWork();

    expect((await buyer.order(order)).status).toBe('FAILED');
    await stack.expectNetCharge(order, 0);
  });
});

describe('points', () => {
  it('pay a whole order with no call to a gateway', async () => {
    const buyer = stack.shop.buyer();
    await buyer.grantPoints(30_000);

    const order = await buyer.paidOrder({ pointAmount: 30_000 });

    expect(order.payment).toMatchObject({ status: 'DONE', paymentKey: null });
    expect(outcome(await buyer.confirm(order))).toBe('200 PAID');
    expect([await buyer.points(), await stack.gateway.calls({ orderId: order.orderNo })]).toEqual([0, []]);
  });

  it.each([
    ['up', {}],
    ['down', { REDIS_URL: 'redis://127.0.0.1:1' }],
    ['not set up', { REDIS_URL: undefined }],
    ['giving locks that expire under their holders', { BUYER_LOCK_MS: 5 }],
  ])('pay exactly one of two orders that each need most of them, with Redis %s', async (_, settings) => {
    if (Object.keys(settings).length > 0) await stack.restart(settings);

    for (const amount of [1000, 1000, 5000, 5000]) {
      const buyer = stack.shop.buyer();
      await buyer.grantPoints(1500);
      const orders = [
        await buyer.placeOrder({ amount, pointAmount: 1000 }),
        await buyer.placeOrder({ amount, pointAmount: 1000 }),
      ];

      const replies = await Promise.all(orders.map((order, instance) => buyer.pay(order, {}, { instance })));

      expect(replies.map(outcome).sort()).toEqual(['200 PAID', '409 INSUFFICIENT_POINTS']);
      expect(await buyer.points()).toBe(500);
    }
  });
});

it('books all of fifty payments that go to one seller at once, with a pool of two', async () => {
  await stack.restart({ DATABASE_POOL_SIZE: 2 });
  const [sellerId, sku] = [await stack.shop.addSeller(), await stack.shop.addStock(50)];
  const buy = async (instance: number) => {
    const buyer = stack.shop.buyer();
    const order = await ok(buyer.pay(await buyer.placeOrder({ items: [{ sku, sellerId }] }), {}, { instance }));
    await ok(buyer.confirmPurchase(order, {}, { instance }));
  };

  await Promise.all(Array.from({ length: 50 }, (_, n) => buy(n % 2)));
  await stack.runDueWork();

  const admin = await stack.operator();
  expect(await admin.list(`/ledger/entries?sellerId=${sellerId}`)).toHaveLength(50);
  expect(await ok(admin.get(`/sellers/${sellerId}/balance`))).toEqual({ payable: 50 * 29_109, held: 0, inTransit: 0 });
  expect(await stack.shop.stock(sku)).toBe(0);
});
