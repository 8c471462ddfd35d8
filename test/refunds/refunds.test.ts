import { describe, expect, it } from '@jest/globals';
import { atEveryCrashPoint, crashes } from '../support/crash.js';
import { GATEWAYS, ok, outcome, useStack, type Json, type OrderDraft } from '../support/index.js';

const stack = useStack({ instances: 2 });

const cancelCalls = (order: Json) => stack.gateway.calls({ operation: 'cancel', orderId: order.orderNo });

async function paid(draft: OrderDraft) {
  const buyer = stack.shop.buyer();
  if (draft.pointAmount) await buyer.grantPoints(draft.pointAmount);
  return { buyer, order: await buyer.paidOrder(draft) };
}

describe.each(GATEWAYS)('a refund on %s', (gateway) => {
  const REFUSAL = {
    operation: 'cancel',
    kind: 'refuse',
    code: gateway === 'toss' ? 'NOT_CANCELABLE_PAYMENT' : 'FORBIDDEN',
  } as const;

  it('returns points first, and a cancel afterwards returns exactly what remains', async () => {
    const { buyer, order } = await paid({ gateway, amount: 10_000, pointAmount: 3000 });

    const { status, body } = await buyer.refund(order, { amount: 4000 });
    expect([status, body]).toMatchObject([
      201,
      {
        status: 'DONE',
        amount: 4000,
        pointAmount: 3000,
        gatewayAmount: 1000,
        items: [{ lineNo: 1, quantity: 0, amount: 4000 }],
      },
    ]);
    expect(await buyer.order(order)).toMatchObject({ status: 'PAID', refundedAmount: 4000, refunds: [body] });

    const canceled = await ok(buyer.cancel(order));
    expect(canceled).toMatchObject({ status: 'CANCELED', refundedAmount: 10_000, refunds: [{}, { amount: 6000 }] });
    expect(await buyer.points()).toBe(3000);
    await stack.expectNetCharge(order, 0);

    expect(outcome(await buyer.cancel(order))).toBe('200 CANCELED');
    expect(outcome(await buyer.refund(order, { amount: 1 }))).toBe('409 ORDER_NOT_REFUNDABLE');
  });

  it('by item returns its stock, its share of the discounts and its tax-free amount', async () => {
    const sku = await stack.shop.addStock(3);
    const items = [
      { sku, name: '쌀', unitPrice: 10_000, quantity: 3, taxFree: true, sellerDiscount: 1000 },
      { unitPrice: 5000 },
    ];
    const { buyer, order } = await paid({ gateway, items });

    const rice = await ok(buyer.refund(order, { items: [{ lineNo: 1, quantity: 1 }] }));
    const tea = await ok(buyer.refund(order, { items: [{ lineNo: 2, quantity: 1, amount: 2000 }] }));

    expect([rice, tea]).toMatchObject([
      { amount: 9666, taxFreeAmount: 9666 },
      { amount: 2000, taxFreeAmount: 0 },
    ]);
    expect((await stack.atGateway(order)).cancels).toMatchObject([{ taxFreeAmount: 9666 }, { taxFreeAmount: 0 }]);
    expect((await buyer.order(order)).escrow.map(({ amount }) => amount)).toEqual([19_334, 3000]);
    expect(await stack.shop.stock(sku)).toBe(1);
    expect(outcome(await buyer.refund(order, { items: [{ lineNo: 1, quantity: 3 }] }))).toBe(
      '409 REFUND_EXCEEDS_BALANCE',
    );

    await ok(buyer.cancel(order));
    expect(await stack.shop.stock(sku)).toBe(3);
  });

  it('of a taxed line leaves the gateway nothing taxable, though points helped to pay', async () => {
    const items = [{ unitPrice: 40_000, taxFree: true }, { unitPrice: 10_000 }];
    const { buyer, order } = await paid({ gateway, items, pointAmount: 10_000 });

    const refund = await ok(buyer.refund(order, { items: [{ lineNo: 2, quantity: 1 }] }));

    expect(refund).toMatchObject({ pointAmount: 2000, gatewayAmount: 8000, taxFreeAmount: 0 });
    await stack.expectNetCharge(order, order.checkout.taxFreeAmount);
  });

  it('of all the money restocks nothing, until a cancel names the units', async () => {
    const sku = await stack.shop.addStock(2);
    const { buyer, order } = await paid({ gateway, items: [{ sku, unitPrice: 5000, quantity: 2 }] });

    await ok(buyer.refund(order, { amount: 10_000 }));
    expect([(await buyer.order(order)).status, await stack.shop.stock(sku)]).toEqual(['CANCELED', 0]);

    await ok(buyer.cancel(order));
    const { refunds } = await ok(buyer.cancel(order));
    expect(refunds).toMatchObject([{ amount: 10_000 }, { amount: 0, items: [{ quantity: 2 }] }]);
    expect([await stack.shop.stock(sku), (await cancelCalls(order)).length]).toEqual([2, 1]);
  });

  it('is two refunds under two keys, and one under one', async () => {
    const { buyer, order } = await paid({ gateway });

    for (const key of ['a', 'b', 'a']) await ok(buyer.refund(order, { amount: 5000 }, { key }));
    await stack.gateway.deliverWebhooks();

    expect(outcome(await buyer.refund(order, { amount: 6000 }, { key: 'a' }))).toBe('422 IDEMPOTENCY_KEY_REUSED');
    await stack.expectNetCharge(order, 20_000);
  });

  it.each([0, 100_000])(
    'lets one of two that are each too much for the other through (%d in points)',
    async (pointAmount) => {
      const { buyer, order } = await paid({ gateway, amount: 100_000, pointAmount });

      const replies = await Promise.all(
        [0, 1].map((instance) => buyer.refund(order, { amount: 60_000 }, { instance })),
      );

      expect(replies.map(({ status }) => status).sort()).toEqual([201, 409]);
      expect(await cancelCalls(order)).toHaveLength(pointAmount ? 0 : 1);
      expect((await buyer.order(order)).refundedAmount).toBe(60_000);
    },
  );

  it.each(['dropReply', 'dropRequest', 'serverError'] as const)(
    'is made once, under one key, after %s',
    async (kind) => {
      const { buyer, order } = await paid({ gateway, amount: 100_000, pointAmount: 1000 });
      await stack.gateway.addFault({ operation: 'cancel', kind });
      const refund = () => buyer.refund(order, { amount: 30_000 }, { key: 'k' });

      expect([outcome(await refund()), outcome(await refund())]).toEqual(['202 PENDING', '202 PENDING']);
      expect(outcome(await buyer.refund(order, { amount: 1000 }))).toBe('409 REFUND_IN_PROGRESS');
      expect(await (await stack.operator()).list('/refunds/pending')).toMatchObject([{ orderNo: order.orderNo }]);
      expect(await buyer.points()).toBe(0);

      await stack.pass({ seconds: 15 });
      expect([outcome(await refund()), await buyer.points()]).toEqual(['201 DONE', 1000]);
      expect(new Set((await cancelCalls(order)).map((call) => call.idempotencyKey)).size).toBe(1);
      await stack.expectNetCharge(order, 70_000);
    },
  );

  it('moves on from a key under which the gateway keeps replaying its own error', async () => {
    const { buyer, order } = await paid({ gateway });
    await stack.gateway.setSwitches({ replayServerErrors: true });
    await stack.gateway.addFault({ operation: 'cancel', kind: 'serverError' });

    expect(outcome(await buyer.refund(order, { amount: 5000 }))).toBe('202 PENDING');
    for (const minutes of [1, 2, 10]) await stack.pass({ minutes });

    await stack.expectNetCharge(order, 25_000);
  });

  it('does not fail on errors that a request without an answer came between', async () => {
    const { buyer, order } = await paid({ gateway });
    const error = { operation: 'cancel', kind: 'refuse', code: 'PG_PROVIDER', status: 502 } as const;
    await stack.gateway.addFault({ ...error, times: 4 });
    await stack.gateway.addFault({ operation: 'cancel', kind: 'dropRequest' });
    await stack.gateway.addFault(error);
    await buyer.refund(order, { amount: 5000 });

    for (let hours = 0; hours < 6; hours++) await stack.pass({ hours: 1 });

    expect((await buyer.order(order)).refunds).toMatchObject([{ status: 'DONE' }]);
    await stack.expectNetCharge(order, 25_000);
  });

  it('that the gateway only ever answers with an error fails in the end, and frees the order', async () => {
    const { buyer, order } = await paid({ gateway });
    await stack.gateway.addFault({
      operation: 'cancel',
      kind: 'refuse',
      code: 'PG_PROVIDER',
      status: 502,
      times: 'always',
    });
    expect(outcome(await buyer.refund(order, { amount: 5000 }, { key: 'k' }))).toBe('202 PENDING');

    for (let hours = 0; hours < 5; hours++) await stack.pass({ hours: 1 });

    expect(outcome(await buyer.refund(order, { amount: 5000 }, { key: 'k' }))).toBe('409 REFUND_REFUSED');
    expect(outcome(await buyer.confirmPurchase(order))).toBe('200 PAID');
  });

  it('that the gateway refuses returns nothing, and a later one returns the points once', async () => {
    const { buyer, order } = await paid({ gateway, amount: 10_000, pointAmount: 3000 });
    await stack.gateway.addFault(REFUSAL);

    expect(outcome(await buyer.cancel(order))).toBe('409 REFUND_REFUSED');
    expect(await buyer.order(order)).toMatchObject({
      status: 'PAID',
      refunds: [{ status: 'FAILED', failure: { code: REFUSAL.code } }],
    });
    expect(await buyer.points()).toBe(0);

    expect(outcome(await buyer.cancel(order))).toBe('200 CANCELED');
    expect(await buyer.points()).toBe(3000);
  });

  it.each(['DONE', 'FAILED'] as const)('that the gateway leaves pending waits until it is %s there', async (end) => {
    const { buyer, order } = await paid({ gateway });
    await stack.gateway.addFault({ operation: 'cancel', kind: 'cancelPending' });
    expect(outcome(await buyer.refund(order, { amount: 5000 }))).toBe('202 PENDING');
    await stack.pass({ minutes: 1 });

    await stack.gateway.finishCancel({ orderId: order.orderNo, outcome: end });
    await stack.pass({ minutes: 2 });

    expect((await buyer.order(order)).refunds).toMatchObject([{ status: end }]);
    expect(await cancelCalls(order)).toHaveLength(1);
    await stack.expectNetCharge(order, end === 'DONE' ? 25_000 : 30_000);
  });

  it('that an open breaker kept from the gateway is really sent later', async () => {
    await stack.restart({ RETRY_BASE_MS: 3_600_000 });
    const stories = await Promise.all(Array.from({ length: 24 }, () => paid({ gateway })));
    await stack.gateway.addFault({ operation: 'cancel', kind: 'outage' });
    for (const { buyer, order } of stories) expect(outcome(await buyer.cancel(order))).toBe('202 PAID');
    expect((await stack.gateway.callCounts()).cancel).toBeLessThan(24);

    await stack.gateway.clearFaults();
    await stack.restart();
    await stack.pass({ hours: 1 });

    for (const { order } of stories) await stack.expectNetCharge(order, 0);
  });

  it('ends right wherever the server dies', async () => {
    const commits = await atEveryCrashPoint(async (point) => {
      const { buyer, order } = await paid({ gateway, pointAmount: 1000 });
      const refund = () => buyer.refund(order, { amount: 5000 }, { key: 'k' });

      const crashed = await crashes(point, refund);
      await refund();
      await stack.pass({ minutes: 2 });

      expect([outcome(await refund()), await buyer.points()]).toEqual(['201 DONE', 1000]);
      await stack.expectNetCharge(order, 25_000);
      return crashed;
    });
    expect(commits).toBeGreaterThanOrEqual(3);
  });
});

describe.each(GATEWAYS)("a cancel in %s's console", (gateway) => {
  const cancelInConsole = (order: Json, amount?: number) =>
    stack.gateway.cancelInConsole({ orderId: order.orderNo, amount });

  it("is adopted once, against the gateway's tender alone", async () => {
    const { buyer, order } = await paid({
      gateway,
      pointAmount: 3000,
      items: [{ unitPrice: 20_000 }, { unitPrice: 10_000 }],
    });
    await cancelInConsole(order, 3000);
    await cancelInConsole(order, 3000);

    await stack.gateway.deliverWebhooks({ copies: 2, together: true });
    await stack.pass({ seconds: 2 });

    const adopted = { cause: 'GATEWAY', status: 'DONE', gatewayAmount: 3000, pointAmount: 0 };
    expect(await buyer.order(order)).toMatchObject({
      refunds: [adopted, adopted],
      escrow: [{ amount: 16_000 }, { amount: 8000 }],
    });
    await stack.expectNetCharge(order, 21_000);
  });

  it('that we have not heard of is found by our next refund, which still goes through', async () => {
    const { buyer, order } = await paid({ gateway });
    await cancelInConsole(order, 5000);

    expect(outcome(await buyer.refund(order, { amount: 5000 }))).toBe('201 DONE');
    await stack.expectNetCharge(order, 20_000);
  });

  it.each([5000, undefined])('of %p lowers what our own cancel returns', async (amount) => {
    const { buyer, order } = await paid({ gateway, pointAmount: 1000 });
    await cancelInConsole(order, amount);

    expect(outcome(await buyer.cancel(order))).toBe('200 CANCELED');
    expect(await buyer.points()).toBe(1000);
    await stack.expectNetCharge(order, 0);
  });

  it('is told apart from our own cancel of the same amount, whose reply was lost', async () => {
    const { buyer, order } = await paid({ gateway });
    await stack.gateway.addFault({ operation: 'cancel', kind: 'dropReply' });
    await buyer.refund(order, { amount: 5000 });
    await cancelInConsole(order, 5000);

    await stack.gateway.deliverWebhooks();

    expect((await buyer.order(order)).refunds.map(({ cause, status }) => `${cause} ${status}`)).toEqual([
      'CUSTOMER DONE',
      'GATEWAY DONE',
    ]);
    await stack.expectNetCharge(order, 20_000);
  });

  it('of everything, before we have heard of the charge, never lets the order be paid', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.placeOrder({ gateway });
    await stack.gateway.addFault({ operation: 'approve', kind: 'dropReply' });
    await buyer.pay(order, { manualConfirm: true });
    await cancelInConsole(order);

    await stack.pass({ minutes: 1 });

    expect(await buyer.order(order)).toMatchObject({ status: 'FAILED', payment: { status: 'CANCELED' } });
    expect(await cancelCalls(order)).toEqual([]);
  });
});
