import { describe, expect, it } from '@jest/globals';
import { describeApp } from '../../src/app.js';
import { addDays, seoulDate } from '../../src/platform/seoul.js';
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
      Object.values(describeApp(stack.app()).paths).filter((item) => item.post).length + 5,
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
  for (const start of [order.reference.slice(0, -1), order.orderNo.slice(0, 22).toLowerCase()]) {
    expect(await search(start)).toEqual([order.orderNo]);
  }
  for (const q of ["%' OR 1=1 --", '%%%%', '____', order.orderNo.slice(0, 3)]) expect(await search(q)).toEqual([]);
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

  expect(timeline.data.map(({ kind, status, amount }) => [kind, status, amount].join(' ').trim())).toEqual([
    'ORDER CREATED 30000',
    'PAYMENT IN_PROGRESS 30000',
    'PAYMENT ABORTED 30000',
    'PAYMENT IN_PROGRESS 30000',
    'PAYMENT DONE 30000',
    'HOLD HELD 30000',
    'LEDGER payment.confirmed',
    'WEBHOOK RECEIVED',
    'WEBHOOK RECEIVED',
    'REFUND PENDING 1000',
    'REFUND DONE 1000',
    'HOLD HELD 29000',
    'LEDGER payment.canceled',
    'HOLD RELEASED 29000',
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

it('filters orders by day, amount, status, method and seller, paid or not', async () => {
  const [buyer, viewer, sellerId] = [stack.shop.buyer(), await stack.operator('viewer'), await stack.shop.addSeller()];
  const draft = (unitPrice: number) => ({ items: [{ unitPrice, sellerId }] });
  const day = seoulDate(stack.clock.now());
  const orders = {
    card: await buyer.paidOrder(draft(42_001)),
    transfer: await buyer.paidOrder(draft(42_001), { method: 'TRANSFER' }),
    canceled: await buyer.paidOrder(draft(42_002)),
    waiting: await ok(buyer.pay(await buyer.placeOrder(draft(42_003)), { method: 'VIRTUAL_ACCOUNT' })),
    unpaid: await buyer.placeOrder(draft(42_004)),
    paying: await buyer.placeOrder(draft(42_005)),
  };
  await ok(buyer.cancel(orders.canceled));
  await stack.gateway.addFault({ operation: 'approve', kind: 'dropReply' });
  await buyer.pay(orders.paying);
  // They push those out of the first look at the latest orders, so that each filter's index has to find them.
  await Promise.all(Array.from({ length: 41 }, () => stack.shop.buyer().placeOrder({ amount: 41_000 })));
  const names = new Map(Object.entries(orders).map(([name, { orderNo }]) => [orderNo, name]));
  const find = async (query: string) =>
    (await viewer.list(`/orders?${query}`, 1)).flatMap(({ orderNo }) => names.get(orderNo) ?? []).join(' ');

  for (const [query, expected] of Object.entries({
    [`from=${day}&to=${day}&minAmount=42001&maxAmount=42001`]: 'transfer card',
    [`to=${addDays(day, -1)}&minAmount=42001`]: '',
    'minAmount=42003&maxAmount=42004': 'unpaid waiting',
    'status=PAID': 'transfer card',
    'status=CANCELED&method=CARD': 'canceled',
    'status=WAITING_FOR_DEPOSIT': 'waiting',
    'status=PENDING_PAYMENT&minAmount=42000': 'unpaid',
    'status=PAYMENT_IN_PROGRESS': 'paying',
    'method=CARD': 'canceled card',
    'method=VIRTUAL_ACCOUNT': 'waiting',
    'method=MOBILE': '',
    [`sellerId=${sellerId}`]: 'paying unpaid waiting canceled transfer card',
    [`sellerId=${sellerId}&method=TRANSFER`]: 'transfer',
    [`buyerId=${buyer.id}&maxAmount=42001`]: 'transfer card',
    [`q=${buyer.id}&status=CANCELED`]: 'canceled',
    [`q=${orders.card.payment.paymentKey}&status=CANCELED`]: '',
  })) {
    expect(`${query}: ${await find(query)}`).toBe(`${query}: ${expected}`);
  }
  expect(outcome(await viewer.get('/orders?minAmount=2&maxAmount=1'))).toMatch(/^400/);
  await stack.pass({ minutes: 5 });
});
