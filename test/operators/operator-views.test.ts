import { describe, expect, it } from '@jest/globals';
import { describeApp } from '../../src/app.js';
import { Client, ok, outcome, unique, useStack } from '../support/index.js';

const stack = useStack();

describe('every operator route', () => {
  const routes = () =>
    Object.entries(describeApp(stack.app()).paths)
      .filter(([path]) => path.startsWith('/api/v1/admin') || path === '/metrics')
      .flatMap(([path, item]) => Object.keys(item).map((method) => [method.toUpperCase(), path.replace(/{\w+}/g, '1')]))
      .filter((route) => route.join(' ') !== 'POST /api/v1/admin/session');
  const as = (token?: string) => new Client(() => stack.url(), { authorization: token && `Bearer ${token}` });

  it('is in the reference, so that these tests miss none', () => {
    const registered = stack.app().getHttpAdapter().getInstance().printRoutes({ commonPrefix: false, method: 'POST' });

    expect(routes().length).toBeGreaterThan(50);
    expect(registered.match(/\(POST\)/g)).toHaveLength(
      Object.values(describeApp(stack.app()).paths).filter((item) => item.post).length + 3,
    );
  });

  it('refuses nobody, a made-up token and the store key', async () => {
    for (const [method, path] of routes()) {
      for (const token of [undefined, 'made-up', stack.storeKey]) {
        expect(`${method} ${path} ${outcome(await as(token).call(method, path))}`).toBe(
          `${method} ${path} 401 UNAUTHENTICATED`,
        );
      }
    }
  });

  it('lets a viewer change nothing but their own session', async () => {
    const { token } = await stack.operator('viewer');

    for (const [method, path] of routes().filter(([method, path]) => method !== 'GET' && !path.includes('/session'))) {
      expect(`${method} ${path} ${outcome(await as(token).call(method, path, {}))}`).toBe(
        `${method} ${path} 403 ROLE_NOT_ALLOWED`,
      );
    }
  });

  it("is all that an operator's token opens", async () => {
    expect((await as((await stack.operator()).token).get('/api/v1/stock/tea')).status).toBe(401);
  });
});

it('finds an order by its number, reference, buyer or payment key', async () => {
  const order = await stack.shop.buyer().paidOrder({ reference: unique('주문') });
  await stack.shop.buyer().paidOrder();
  const search = async (q: string) =>
    (await (await stack.operator('viewer')).list(`/orders?q=${encodeURIComponent(q)}`)).map(({ orderNo }) => orderNo);

  for (const q of [order.orderNo, ` ${order.reference} `, order.buyerId, order.payment.paymentKey]) {
    expect(await search(q)).toEqual([order.orderNo]);
  }
  expect(await search("%' OR 1=1 --")).toEqual([]);
});

it("tells an order's whole story on one timeline, without the buyer's link", async () => {
  const buyer = stack.shop.buyer();
  const order = await buyer.placeOrder();
  const steps = [
    () => buyer.pay(order, { decline: true }),
    () => buyer.pay(order),
    () => stack.gateway.deliverWebhooks(),
    () => buyer.refund(order, { amount: 1000 }),
    () => buyer.confirmPurchase(order),
  ];
  for (const step of steps) {
    stack.clock.advance({ seconds: 1 });
    await step();
    await stack.relayEvents();
  }

  const timeline = await ok((await stack.operator('viewer')).get(`/orders/${order.orderNo}/timeline`));

  expect(timeline.data.map(({ kind, status }) => `${kind} ${status}`)).toEqual([
    'ORDER CREATED',
    'PAYMENT ABORTED',
    'PAYMENT PARTIAL_CANCELED',
    'HOLD HELD',
    'LEDGER payment.confirmed',
    'WEBHOOK DONE',
    'REFUND DONE',
    'LEDGER payment.canceled',
    'HOLD RELEASED',
    'LEDGER sale.accrued',
  ]);
  expect(JSON.stringify(timeline)).not.toContain('/pay/');
});

it('shows what waits for a person on the overview and in the metrics', async () => {
  const [buyer, admin] = [stack.shop.buyer(), await stack.operator()];
  const before = (await ok(admin.get('/overview'))).volume.at(-1);
  await ok(buyer.refund(await buyer.paidOrder(), { amount: 1000 }));
  await stack.gateway.addFault({ operation: 'approve', kind: 'dropReply' });
  await buyer.pay(await buyer.placeOrder());
  await stack.audit();
  stack.clock.advance({ seconds: 90 });

  const { volume, audit, queues } = await ok(admin.get('/overview'));
  const metrics = await ok(stack.anonymous.get('/metrics', { headers: { authorization: `Bearer ${admin.token}` } }));

  expect(volume.at(-1)).toMatchObject({
    paidAmount: before.paidAmount + 30_000,
    refundedAmount: before.refundedAmount + 1000,
  });
  expect([audit.ok, queues.unknownPayments]).toEqual([true, 1]);
  expect(metrics.split('\n')).toEqual(
    expect.arrayContaining([
      'tongbo_payments_total{gateway="toss",outcome="unknown"} 1',
      'tongbo_oldest_unknown_payment_seconds 90',
      'tongbo_audit_violations 0',
      'tongbo_queue_size{queue="mismatches"} 0',
    ]),
  );
});

it("keeps a finished day's volume, and counts a payment of that day that is recovered later", async () => {
  const [buyer, admin] = [stack.shop.buyer(), await stack.operator()];
  const yesterday = async () => (await ok(admin.get('/overview'))).volume.at(-2);
  await stack.pass({ days: 2 });
  await ok(buyer.refund(await buyer.paidOrder(), { amount: 1000 }));
  await stack.gateway.addFault({ operation: 'approve', kind: 'dropReply' });
  await stack.gateway.addFault({ operation: 'lookup', kind: 'outage' });
  await buyer.pay(await buyer.placeOrder({ amount: 5000 }));

  await stack.pass({ days: 1 });
  expect(await yesterday()).toMatchObject({ paidCount: 1, paidAmount: 30_000, refundedCount: 1, refundedAmount: 1000 });

  await stack.restart();
  await stack.gateway.clearFaults();
  stack.clock.advance({ hours: 1 });
  await stack.runDueWork('recover-payments');
  await stack.runDueWork();
  const { volume } = await ok(admin.get('/overview'));
  expect(volume.findLast((day) => day.paidCount > 0)).toMatchObject({ paidCount: 2, paidAmount: 35_000 });
});
