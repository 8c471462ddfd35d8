import { describe, expect, it } from '@jest/globals';
import { GATEWAYS, ok, outcome, useStack, type Json } from '../support/index.js';

const stack = useStack({ instances: 2 });

const lookups = async () => (await stack.gateway.callCounts()).lookup;
const hintRows = async () => (await stack.sql('SELECT COUNT(*) AS count FROM webhook_hints'))[0].count;
const tossWebhook = (data: object) =>
  stack.anonymous.post('/api/v1/webhooks/toss', { eventType: 'PAYMENT_STATUS_CHANGED', data });

/** The buyer is charged, and the browser never comes back. */
async function chargeAndVanish(order: Json, window = {}) {
  const paymentKey = await stack.shop.buyer(order.buyerId).authorize(order, window);
  if (order.gateway === 'toss') await stack.gateway.approve({ paymentKey });
  return paymentKey;
}

describe.each(GATEWAYS)('a webhook from %s', (gateway) => {
  it('completes the order once, however it is doubled and reordered, and the late confirm succeeds', async () => {
    const [buyer, sku] = [stack.shop.buyer(), await stack.shop.addStock(2)];
    await buyer.grantPoints(3000);
    const order = await buyer.placeOrder({ gateway, items: [{ sku }], pointAmount: 1000 });
    const paymentKey = await chargeAndVanish(order);

    const sent = await stack.gateway.deliverWebhooks({ copies: 3, reversed: true, together: true });

    expect(new Set(sent.flatMap(({ statuses }) => statuses))).toEqual(new Set([200]));
    expect((await buyer.order(order)).status).toBe('PAID');
    expect(outcome(await buyer.confirm(order, paymentKey))).toBe('200 PAID');
    expect([await buyer.points(), await stack.shop.stock(sku)]).toEqual([2000, 1]);
    await stack.expectNetCharge(order, 29_000);
  });

  it("may overtake the buyer's confirm, which still sees success", async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.placeOrder({ gateway });
    await stack.gateway.addFault({ operation: 'approve', kind: 'hang' });

    const confirming = buyer.pay(order, { manualConfirm: true });
    await stack.gateway.waitForHeld();
    await stack.gateway.deliverWebhooks();
    expect((await buyer.order(order)).status).toBe('PAID');
    await stack.gateway.release();

    expect(outcome(await confirming)).toBe('200 PAID');
    await stack.expectNetCharge(order, 30_000);
  });

  it('is answered 503 while the lookup fails, and is followed up without a resend', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.placeOrder({ gateway });
    await chargeAndVanish(order);
    await stack.gateway.addFault({ operation: 'lookup', kind: 'outage' });

    const [last] = (await stack.gateway.webhooks({ orderId: order.orderNo })).slice(-1);
    const [sent] = await stack.gateway.deliverWebhooks({ ids: [last.id] });
    expect(sent.statuses).toEqual([503]);

    await stack.gateway.clearFaults();
    await stack.pass({ seconds: 15 });
    await stack.expectNetCharge(order, 30_000);
  });

  it('about a wrong amount is answered 200, and the charge is returned', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.placeOrder({ gateway });
    await chargeAndVanish(order, { amount: 100, ignorePreRegistration: true });

    const sent = await stack.gateway.deliverWebhooks();
    await stack.runDueWork();

    expect(sent.at(-1).statuses).toEqual([200]);
    expect((await buyer.order(order)).status).toBe('FAILED');
    expect(await stack.atGateway(order)).toMatchObject({ charged: 100, net: 0 });
  });

  it('about an order that we do not know costs no lookup and no row', async () => {
    const before = await hintRows();
    for (const orderId of ['another-system-1', '01ARZ3NDEKTSV4RRFFQ69G5FAV']) {
      const { paymentKey } = await stack.gateway.pay({ gateway, orderId, amount: 1000 });
      if (gateway === 'toss') await stack.gateway.approve({ paymentKey });
    }

    const sent = await stack.gateway.deliverWebhooks();

    expect(new Set(sent.flatMap(({ statuses }) => statuses))).toEqual(new Set([200]));
    expect([await lookups(), await hintRows()]).toEqual([0, before]);
  });

  it('in a flood for one order costs a few lookups, and the last of them is not lost', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.placeOrder({ gateway });
    await chargeAndVanish(order);
    await stack.gateway.deliverWebhooks({ copies: 50, together: true });
    await stack.gateway.cancelInConsole({ orderId: order.orderNo, amount: 1000 });
    await stack.gateway.deliverWebhooks();

    // Five, each of which looks again when another has just changed the payment.
    expect(await lookups()).toBeLessThanOrEqual(10);
    await stack.pass({ seconds: 2 });
    await stack.expectNetCharge(order, 29_000);
  });

  it.each(['', '{', 'null', '[]', '{"data":{"orderId":7}}', '\u0000\ufffd'])(
    'that is malformed (%j) changes nothing',
    async (body) => {
      const reply = await stack.anonymous.post(`/api/v1/webhooks/${gateway}`, body);

      expect([reply.status, await lookups()]).toEqual([gateway === 'toss' ? 200 : 401, 0]);
    },
  );
});

describe('a forged webhook', () => {
  it('from Toss is checked by a lookup, whatever it claims', async () => {
    const buyer = stack.shop.buyer();
    const [order, paid] = [await buyer.placeOrder(), await buyer.paidOrder()];
    const claim = { orderId: order.checkout.gatewayOrderId, status: 'DONE', totalAmount: 30_000 };

    for (const paymentKey of ['made-up', await buyer.authorize(order), paid.payment.paymentKey, undefined]) {
      await ok(tossWebhook({ ...claim, paymentKey }));
    }
    await ok(tossWebhook({ orderId: paid.orderNo, paymentKey: paid.payment.paymentKey, status: 'CANCELED' }));

    expect([await buyer.order(order), await buyer.order(paid)]).toEqual([order, paid]);
  });

  it('from PortOne is refused unless one of our secrets signed its very bytes', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.placeOrder({ gateway: 'portone' });
    await chargeAndVanish(order);
    const { body, headers } = (await stack.gateway.webhooks({ orderId: order.orderNo })).at(-1);
    const send = (text: string) => stack.anonymous.post('/api/v1/webhooks/portone', text, { headers });
    const [ours, another] = [stack.env.PORTONE_WEBHOOK_SECRET, `whsec_${Buffer.alloc(32, 1).toString('base64')}`];

    expect(outcome(await send(`${body} `))).toBe('401 INVALID_SIGNATURE');
    await stack.restart({ PORTONE_WEBHOOK_SECRET: another });
    expect(outcome(await send(body))).toBe('401 INVALID_SIGNATURE');
    expect((await buyer.order(order)).status).toBe('PENDING_PAYMENT');

    await stack.restart({ PORTONE_WEBHOOK_SECRET: `${another},${ours}` });
    expect((await send(body)).status).toBe(200);
    expect((await buyer.order(order)).status).toBe('PAID');
  });
});

describe('a secret key that may not look up by order id', () => {
  const widget = useStack({ credentials: { tossSecretKey: 'test_gsk_widget' } });

  it.each(['dropReply', 'dropRequest'] as const)('recovers from %s by the payment key alone', async (kind) => {
    const buyer = widget.shop.buyer();
    const order = await buyer.placeOrder();
    await widget.gateway.addFault({ operation: 'approve', kind });

    expect((await buyer.pay(order)).status).toBe(202);
    await widget.pass({ minutes: 2 });

    expect((await buyer.order(order)).status).toBe('PAID');
    expect((await widget.gateway.order({ orderId: order.orderNo })).net).toBe(30_000);
  });

  it('still follows a deposit, and still lets an unpaid order expire', async () => {
    const buyer = widget.shop.buyer();
    const [paid, unpaid] = [await buyer.placeOrder(), await buyer.placeOrder()];
    await ok(buyer.confirm(paid, await buyer.authorize(paid, { method: 'VIRTUAL_ACCOUNT' })));
    await widget.gateway.deposit({ orderId: paid.checkout.gatewayOrderId });

    const callback = { orderId: paid.checkout.gatewayOrderId, status: 'DONE' };
    await ok(widget.anonymous.post('/api/v1/webhooks/toss', callback));
    expect((await buyer.order(paid)).status).toBe('PAID');

    await widget.pass({ minutes: 31 });
    expect((await buyer.order(unpaid)).status).toBe('EXPIRED');
  });
});

it('forgets a hint that was followed, once events of its age are forgotten too', async () => {
  const order = await stack.shop.buyer().paidOrder();
  await stack.gateway.deliverWebhooks();
  const hints = () => stack.sql('SELECT id FROM webhook_hints WHERE orderNo = ?', [order.orderNo]);

  await stack.pass({ days: 29 });
  expect(await hints()).toHaveLength(1);

  await stack.pass({ days: 2 });
  expect(await hints()).toEqual([]);
});
