import { describe, expect, it } from '@jest/globals';
import { atEveryCrashPoint, crashes } from '../support/crash.js';
import { GATEWAYS, ok, outcome, useStack, type Gateway, type Json } from '../support/index.js';

const stack = useStack();

/** An order whose buyer was charged after its last unit had gone, as a webhook has just told us. */
async function chargedInVain(gateway: Gateway) {
  const buyer = stack.shop.buyer();
  const order = await buyer.placeOrder({ gateway, items: [{ sku: await stack.shop.addStock(0) }] });
  const paymentKey = await buyer.authorize(order);
  if (gateway === 'toss') await stack.gateway.approve({ paymentKey });
  await stack.gateway.deliverWebhooks();
  return { buyer, order, paymentKey };
}

async function compensationOf(order: Json) {
  return (await (await stack.operator()).list('/compensations')).find(({ orderNo }) => orderNo === order.orderNo);
}

describe.each(GATEWAYS)('a charge on %s that no order can accept', (gateway) => {
  const refusal = {
    operation: 'cancel',
    kind: 'refuse',
    code: gateway === 'toss' ? 'NOT_CANCELABLE_PAYMENT' : 'FORBIDDEN',
  } as const;

  it('is booked as owed, and then returned', async () => {
    const { buyer, order, paymentKey } = await chargedInVain(gateway);
    expect(await compensationOf(order)).toMatchObject({ status: 'PENDING', amount: 30_000, retryCount: 0 });
    expect(await stack.audit()).toMatchObject({ ok: true, pendingWork: 1 });

    await stack.runDueWork();

    expect(outcome(await buyer.confirm(order, paymentKey))).toBe('409 OUT_OF_STOCK');
    expect(await buyer.order(order)).toMatchObject({ status: 'FAILED', payment: { status: 'CANCELED' }, refunds: [] });
    const entries = await (await stack.operator()).list(`/ledger/entries?orderNo=${order.orderNo}`);
    expect(entries.map(({ type }) => type)).toEqual(['charge.returned', 'charge.rejected']);
    await stack.expectNetCharge(order, 0);
  });

  it('is given up after five tries, holds up no other, and gets five more from an operator', async () => {
    const [stuck, other] = [await chargedInVain(gateway), await chargedInVain(gateway)];
    await stack.gateway.addFault({ ...refusal, orderId: stuck.order.orderNo, times: 'always' });

    for (let hours = 0; hours < 7; hours++) await stack.pass({ hours: 1 });

    await stack.expectNetCharge(other.order, 0);
    expect(await stack.gateway.calls({ operation: 'cancel', orderId: stuck.order.orderNo })).toHaveLength(5);
    const support = await stack.operator('support');
    const [failed, ...more] = await support.list('/compensations?status=FAILED');
    expect([failed, more]).toMatchObject([
      { retryCount: 5, nextAttemptAt: null, lastError: expect.stringContaining(refusal.code) },
      [],
    ]);

    const retry = () => ok(support.post(`/compensations/${failed.id}/retry`));
    expect(await retry()).toMatchObject({ status: 'PENDING', retryCount: 1 });
    await stack.gateway.clearFaults();
    expect([(await retry()).status, (await retry()).status]).toEqual(['DONE', 'DONE']);
    expect(await stack.atGateway(stuck.order)).toMatchObject({ canceled: 30_000 });
  });

  it('is returned once when the reply to its cancel is lost', async () => {
    const { order } = await chargedInVain(gateway);
    await stack.gateway.addFault({ operation: 'cancel', kind: 'dropReply' });

    await stack.runDueWork();
    await stack.pass({ seconds: 15 });

    expect(await compensationOf(order)).toMatchObject({ status: 'DONE' });
    expect(await stack.gateway.calls({ operation: 'cancel', orderId: order.orderNo })).toHaveLength(1);
  });

  it.each([10_000, 30_000])('is only finished by us when %d of it went back by hand', async (amount) => {
    const { order } = await chargedInVain(gateway);
    await stack.gateway.cancelInConsole({ orderId: order.orderNo, amount });

    await stack.runDueWork();

    expect(await compensationOf(order)).toMatchObject({ status: 'DONE' });
    await stack.expectNetCharge(order, 0);
  });

  it('is returned wherever the server dies', async () => {
    await atEveryCrashPoint(async (point) => {
      const { order } = await chargedInVain(gateway);

      const crashed = await crashes(point, () => stack.runDueWork('send-cancels'));
      await stack.pass({ minutes: 5 });

      expect(await stack.atGateway(order)).toMatchObject({ charged: 30_000, canceled: 30_000 });
      return crashed;
    });
  });
});

it('returns what PortOne charged before a confirm found the points gone, with no webhook', async () => {
  const buyer = stack.shop.buyer();
  const order = await buyer.placeOrder({ gateway: 'portone', pointAmount: 1000 });

  expect(outcome(await buyer.pay(order))).toBe('409 INSUFFICIENT_POINTS');
  await stack.runDueWork();

  expect(await stack.atGateway(order)).toMatchObject({ charged: 29_000, net: 0 });
});

it('returns a charge in another currency without booking it as won', async () => {
  const [buyer, admin] = [stack.shop.buyer(), await stack.operator()];
  const order = await buyer.placeOrder({ gateway: 'portone' });
  await buyer.pay(order, { currency: 'JPY', ignorePreRegistration: true });
  expect(await stack.audit()).toMatchObject({ ok: true, pendingWork: 1 });

  await stack.runDueWork();

  expect(await compensationOf(order)).toMatchObject({ status: 'DONE', amount: 30_000, currency: 'JPY' });
  expect(await admin.list(`/ledger/entries?orderNo=${order.orderNo}`)).toEqual([]);
  await stack.expectNetCharge(order, 0);
});

it('returns a second payment, and leaves the paid order as it is', async () => {
  await stack.gateway.setSwitches({ tossReusesPaidOrderId: true });
  const buyer = stack.shop.buyer();
  const placed = await buyer.placeOrder();
  const second = await buyer.authorize(placed);
  const order = await ok(buyer.pay(placed));
  await stack.gateway.approve({ paymentKey: second });

  await stack.gateway.deliverWebhooks();
  await stack.runDueWork();

  expect(await buyer.order(order)).toEqual(order);
  expect(await stack.atGateway(order)).toMatchObject({ charged: 60_000, net: 30_000 });
});

it('returns a payment that was made at the gateway that the order does not name', async () => {
  const buyer = stack.shop.buyer();
  const order = await buyer.placeOrder({ gateway: 'toss' });
  await buyer.authorize({ ...order, gateway: 'portone' });

  await stack.gateway.deliverWebhooks();
  await stack.runDueWork();

  expect(await stack.atGateway({ ...order, gateway: 'portone' })).toMatchObject({ charged: 30_000, net: 0 });
});
