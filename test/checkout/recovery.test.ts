import { describe, expect, it } from '@jest/globals';
import { atEveryCrashPoint, crashes } from '../support/crash.js';
import { GATEWAYS, ok, outcome, useStack, type Json } from '../support/index.js';

const stack = useStack();
const MANUAL = { manualConfirm: true };

const unknownOrders = async () =>
  (await (await stack.operator()).list('/payments/unknown')).map(({ orderNo }) => orderNo);

describe.each(GATEWAYS)('an unknown outcome on %s', (gateway) => {
  it.each(['dropReply', 'badGateway'] as const)('is paid by recovery when the approval ended in %s', async (kind) => {
    const [buyer, sku] = [stack.shop.buyer(), await stack.shop.addStock(1)];
    await buyer.grantPoints(1000);
    const order = await buyer.placeOrder({ gateway, items: [{ sku }], pointAmount: 1000 });
    const paymentKey = await buyer.authorize(order, MANUAL);
    await stack.gateway.addFault({ operation: 'approve', kind });

    const first = await buyer.confirm(order, paymentKey, { key: 'k' });
    expect([outcome(first), first.body.payment.status]).toEqual(['202 PAYMENT_IN_PROGRESS', 'UNKNOWN']);
    expect([await buyer.points(), await stack.shop.stock(sku)]).toEqual([0, 0]);
    expect(await unknownOrders()).toEqual([order.orderNo]);

    // Neither a repeat, a new payment nor a cancel can get past it.
    expect(outcome(await buyer.confirm(order, paymentKey, { key: 'k' }))).toBe('202 PAYMENT_IN_PROGRESS');
    expect(outcome(await buyer.confirm(order, 'a-new-payment'))).toBe('409 PAYMENT_IN_PROGRESS');
    expect(outcome(await buyer.cancel(order))).toBe('409 PAYMENT_IN_PROGRESS');

    await stack.pass({ seconds: 15 });
    expect(outcome(await buyer.confirm(order, paymentKey, { key: 'k' }))).toBe('200 PAID');
    expect(await stack.gateway.calls({ operation: 'approve', orderId: order.orderNo })).toHaveLength(1);
    expect(await unknownOrders()).toEqual([]);
    await stack.expectNetCharge(order, 29_000);
  });

  it('is resumed under the same key when the gateway never got the approval', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.placeOrder({ gateway });
    await stack.gateway.addFault({ operation: 'approve', kind: 'dropRequest' });
    expect(outcome(await buyer.pay(order, MANUAL))).toBe('202 PAYMENT_IN_PROGRESS');

    await stack.pass({ seconds: 15 });

    const calls = await stack.gateway.calls({ operation: 'approve', orderId: order.orderNo });
    expect(calls.map((call) => call.idempotencyKey)).toEqual([calls[0].idempotencyKey, calls[0].idempotencyKey]);
    await stack.expectNetCharge(order, 30_000);
  });

  it('stays unknown, with its reservations and past its expiry, for as long as lookups fail', async () => {
    const buyer = stack.shop.buyer();
    await buyer.grantPoints(1000);
    const order = await buyer.placeOrder({ gateway, pointAmount: 1000 });
    await stack.gateway.addFault({ operation: 'approve', kind: 'dropReply' });
    await stack.gateway.addFault({ operation: 'lookup', orderId: order.orderNo, kind: 'outage' });
    await buyer.pay(order, MANUAL);

    await stack.pass({ hours: 2 });
    expect([(await buyer.order(order)).status, await buyer.points()]).toEqual(['PAYMENT_IN_PROGRESS', 0]);
    const admin = await stack.operator('support');
    expect(await admin.list('/payments/unknown')).toMatchObject([{ retryCount: 2, lastError: expect.any(String) }]);

    await stack.gateway.clearFaults();
    expect(await ok(admin.post('/payments/recover'))).toEqual({ checked: 1, resolved: 1, failed: 0 });
    await stack.expectNetCharge(order, 29_000);
  });

  it('ends as the gateway has it, whichever way each of a dozen approvals was lost', async () => {
    await stack.gateway.setSwitches({ tossShowsUnapproved: false });
    const kinds = ['dropReply', 'badGateway', 'dropRequest', 'actAfterLookup'] as const;
    const orders: Json[] = [];
    for (let n = 0; n < 12; n++) {
      // A new instance has new breakers, which so many failures in a row would open.
      if (n % 4 === 0) await stack.restart();
      const buyer = stack.shop.buyer();
      orders.push(await buyer.placeOrder({ gateway }));
      await stack.gateway.addFault({ operation: 'approve', kind: kinds[n % 4] });
      expect((await buyer.pay(orders[n], MANUAL)).status).toBe(202);
    }
    expect(await unknownOrders()).toEqual(orders.map(({ orderNo }) => orderNo));

    for (const minutes of [1, 2, 10, 30]) await stack.pass({ minutes });

    expect(await unknownOrders()).toEqual([]);
    for (const [n, order] of orders.entries()) {
      const neverCharged = kinds[n % 4] === 'dropRequest' && gateway === 'toss';
      await stack.expectNetCharge(order, neverCharged ? 0 : 30_000);
    }
  });

  it('ends right wherever the server dies, with or without the buyer coming back', async () => {
    for (const comesBack of [true, false]) {
      const commits = await atEveryCrashPoint(async (point) => {
        const [buyer, sku] = [stack.shop.buyer(), await stack.shop.addStock(1)];
        await buyer.grantPoints(1000);
        const order = await buyer.placeOrder({ gateway, items: [{ sku }], pointAmount: 1000 });
        const paymentKey = await buyer.authorize(order, MANUAL);

        const crashed = await crashes(point, () => buyer.confirm(order, paymentKey, { key: 'k' }));
        if (comesBack) await buyer.confirm(order, paymentKey, { key: 'k' });
        await stack.pass({ minutes: 2 });

        // The first commit is the intent.
        const paid = comesBack || point.commit > 1 || point.when === 'after';
        await stack.expectNetCharge(order, paid ? 29_000 : 0);
        expect([await buyer.points(), await stack.shop.stock(sku)]).toEqual(paid ? [0, 0] : [1000, 1]);
        return crashed;
      });
      expect(commits).toBe(2);
    }
  });
});

it('does not take the refusal of a resent approval for a decline, since the first may have charged', async () => {
  const buyer = stack.shop.buyer();
  const order = await buyer.placeOrder();
  const paymentKey = await buyer.authorize(order);
  await stack.gateway.addFault({ operation: 'approve', kind: 'dropRequest' });
  await stack.gateway.addFault({ operation: 'approve', kind: 'refuse', code: 'UNAUTHORIZED_KEY' });
  await buyer.confirm(order, paymentKey, { key: 'k' });

  await stack.pass({ seconds: 15 });
  expect(outcome(await buyer.confirm(order, paymentKey, { key: 'k' }))).toBe('202 PAYMENT_IN_PROGRESS');

  await stack.gateway.approve({ paymentKey });
  await stack.pass({ minutes: 2 });
  expect(outcome(await buyer.confirm(order, paymentKey, { key: 'k' }))).toBe('200 PAID');
});

it('reports a gateway that contradicts a booked charge, and leaves the books as they are', async () => {
  const [buyer, admin] = [stack.shop.buyer(), await stack.operator()];
  const order = await buyer.paidOrder({ gateway: 'portone' });
  await stack.gateway.addFault({ operation: 'lookup', kind: 'alter', replyAmount: 100 });

  await ok(admin.post(`/orders/${order.orderNo}/sync`));

  const metrics = await ok(stack.anonymous.get('/metrics', { headers: { authorization: `Bearer ${admin.token}` } }));
  expect(metrics).toContain('tongbo_decisions_total{about="payment",decision="report-contradiction"} 1');
  expect(await buyer.order(order)).toEqual(order);
});

it("does not take Toss's first 'not found' as final, and frees the order once its window has passed", async () => {
  await stack.gateway.setSwitches({ tossShowsUnapproved: false });
  const buyer = stack.shop.buyer();
  await buyer.grantPoints(1000);
  const order = await buyer.placeOrder({ pointAmount: 1000 });
  await stack.gateway.addFault({ operation: 'approve', kind: 'dropRequest' });
  await buyer.pay(order);

  await stack.pass({ minutes: 10 });
  expect((await buyer.order(order)).status).toBe('PAYMENT_IN_PROGRESS');

  await stack.pass({ minutes: 1 });
  expect([(await buyer.order(order)).status, await buyer.points()]).toEqual(['PENDING_PAYMENT', 1000]);
  expect(outcome(await buyer.pay(order))).toBe('200 PAID');
});

it('leaves the same books whether the confirm, a webhook, recovery or an operator completes a payment', async () => {
  const admin = await stack.operator();
  const ways: ((order: Json) => Promise<unknown>)[] = [
    () => Promise.resolve(),
    () => stack.gateway.deliverWebhooks(),
    () => stack.pass({ minutes: 1 }),
    (order) => ok(admin.post(`/orders/${order.orderNo}/sync`)),
  ];
  const books = [];
  for (const gateway of GATEWAYS) {
    for (const [n, hear] of ways.entries()) {
      const buyer = stack.shop.buyer();
      await buyer.grantPoints(1000);
      const order = await buyer.placeOrder({ gateway, pointAmount: 1000, items: [{ platformDiscount: 500 }] });
      if (n > 0) await stack.gateway.addFault({ operation: 'approve', kind: 'dropReply' });
      await buyer.pay(order, MANUAL);
      await hear(order);
      await stack.relayEvents();
      const { status, escrow } = await buyer.order(order);
      const entries = await admin.list(`/ledger/entries?orderNo=${order.orderNo}`);
      books.push({
        status,
        held: escrow[0].amount,
        points: await buyer.points(),
        entries: entries.map(({ lines }) => lines),
      });
    }
  }

  expect(books[0]).toMatchObject({ status: 'PAID', held: 30_000, points: 0, entries: [expect.any(Array)] });
  expect(books).toEqual(Array(8).fill(books[0]));
});

describe.each(GATEWAYS)('expiry on %s', (gateway) => {
  /** Charges the buyer with no word to us. */
  const chargeUnheard = async (order: Json) => {
    const paymentKey = await stack.shop.buyer(order.buyerId).authorize(order);
    if (gateway === 'toss') await stack.gateway.approve({ paymentKey });
    await stack.gateway.dropWebhooks();
  };

  it('closes an order that nobody paid, on time, and frees its reference', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.placeOrder({ gateway, reference: buyer.id });

    await stack.pass({ seconds: 1799 });
    expect((await buyer.order(order)).status).toBe('PENDING_PAYMENT');
    await stack.pass({ seconds: 1 });

    expect((await buyer.order(order)).status).toBe('EXPIRED');
    await buyer.placeOrder({ gateway, reference: buyer.id });
  });

  it('asks the gateway first, waits while it cannot, and pays an order that was charged', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.placeOrder({ gateway });
    await chargeUnheard(order);
    await stack.gateway.addFault({ operation: 'lookup', orderId: order.orderNo, kind: 'outage' });

    await stack.pass({ minutes: 30 });
    expect((await buyer.order(order)).status).toBe('PENDING_PAYMENT');
    await stack.gateway.clearFaults();
    await stack.pass({ minutes: 1 });

    await stack.expectNetCharge(order, 30_000);
  });

  it.each(['EXPIRED', 'CANCELED'])(
    'returns a charge that lands after the order is %s, with no webhook',
    async (status) => {
      const buyer = stack.shop.buyer();
      const order = await buyer.placeOrder({ gateway });
      await (status === 'EXPIRED' ? stack.pass({ minutes: 30 }) : ok(buyer.cancel(order)));
      await stack.pass({ minutes: 1 });

      await chargeUnheard(order);
      await stack.pass({ minutes: 10 });

      expect(await buyer.order(order)).toMatchObject({ status, refunds: [] });
      expect(await stack.atGateway(order)).toMatchObject({ charged: 30_000, net: 0 });
    },
  );
});
