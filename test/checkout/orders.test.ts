import { readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { ok, orderBody, outcome, unique, useStack, type Json } from '../support/index.js';

const stack = useStack({ instances: 2 });

describe('an order', () => {
  it('adds up its lines, freezes the fee rates, and reserves nothing', async () => {
    const [buyer, sellerId, sku] = [stack.shop.buyer(), await stack.shop.addSeller(), await stack.shop.addStock(5)];
    await buyer.grantPoints(3000);

    const order = await buyer.placeOrder({
      pointAmount: 3000,
      items: [
        { sku, unitPrice: 15_000, quantity: 2, sellerId, sellerDiscount: 1000, platformDiscount: 2000 },
        { name: '배송비', unitPrice: 3000, sellerId, feeBps: 0 },
      ],
    });
    await ok(stack.shop.put(`/sellers/${sellerId}`, { name: '보성다원', feeBps: 900 }));

    expect(order).toMatchObject({
      status: 'PENDING_PAYMENT',
      totalAmount: 30_000,
      gatewayAmount: 27_000,
      payment: null,
    });
    expect(order.checkout).toMatchObject({ orderName: '녹차 외 1건', amount: 27_000, taxFreeAmount: 0 });
    expect(order.checkout.gatewayOrderId).toMatch(/^[A-Za-z0-9]{6,32}$/);
    expect(order.checkout.url).toMatch(`${stack.url()}/pay/`);
    expect(await buyer.order(order)).toEqual(order);
    expect(order.items.map(({ feeBps }) => feeBps)).toEqual([270, 0]);
    expect([await buyer.points(), await stack.shop.stock(sku)]).toEqual([3000, 5]);
  });

  it('keeps Korean text, emoji and SQL as text', async () => {
    const buyer = stack.shop.buyer();
    const name = `똠얌꿍 🍜👨‍👩‍👧 '); DROP TABLE orders; -- \\ ? "`;

    const order = await buyer.paidOrder({ items: [{ name, sku: name }], reference: unique('주문 🧾') });

    expect((await buyer.order(order)).items[0]).toMatchObject({ name, sku: name });
    expect(await buyer.list(`/orders?reference=${encodeURIComponent(order.reference)}`)).toEqual([order]);
  });

  it('has a reference to itself while it is open or paid', async () => {
    const [buyer, reference] = [stack.shop.buyer(), unique('cart')];
    const place = (instance: number) => buyer.post('/orders', orderBody({ reference }), { instance });

    const replies = await Promise.all([0, 1, 0, 1].map(place));
    expect(replies.map(outcome).sort()).toEqual(['201 PENDING_PAYMENT', ...Array(3).fill('409 DUPLICATE_REFERENCE')]);

    await ok(buyer.cancel(replies.find(({ status }) => status === 201).body));
    expect(outcome(await place(0))).toBe('201 PENDING_PAYMENT');
  });

  it('is made once under one key, although its reference is then taken', async () => {
    const [buyer, body] = [stack.shop.buyer(), orderBody({ reference: unique('cart') })];

    const first = await buyer.post('/orders', body, { key: 'k' });
    const again = await buyer.post('/orders', body, { key: 'k', instance: 1 });

    expect([again.status, again.body, again.headers['idempotent-replayed']]).toEqual([201, first.body, 'true']);
  });

  it('is not found by another buyer, on any route', async () => {
    const [owner, other] = [stack.shop.buyer(), stack.shop.buyer()];
    const order = await owner.paidOrder();
    const bodies: Record<string, object | undefined> = {
      'get /orders/{orderNo}': undefined,
      'post /payments/confirm': { orderNo: order.orderNo, amount: 30_000, paymentKey: order.payment.paymentKey },
      'post /orders/{orderNo}/refunds': { reason: '반품', amount: 1 },
      'post /orders/{orderNo}/cancel': { reason: '반품' },
      'post /orders/{orderNo}/confirm-purchase': {},
      'post /orders/{orderNo}/cash-receipt': { type: 'PERSONAL', identityNumber: '01012345678' },
      'put /orders/{orderNo}/escrow-schedule': { autoReleaseAt: null },
    };
    // Every storefront route that names an order, so that a new one fails here until it has a body above.
    const { paths } = JSON.parse(readFileSync('docs/openapi.json', 'utf8'));
    const routes = Object.entries<Json>(paths)
      .filter(([path]) => path.startsWith('/api/v1/') && !path.startsWith('/api/v1/admin/'))
      .flatMap(([path, methods]) =>
        Object.entries<Json>(methods)
          .filter(([, { requestBody }]) => /{orderNo}|"orderNo":/.test(path + JSON.stringify(requestBody)))
          .map(([method]) => `${method} ${path.slice('/api/v1'.length)}`),
      );
    expect(routes.sort()).toEqual(Object.keys(bodies).sort());

    for (const route of routes) {
      const [method, path] = route.replace('{orderNo}', order.orderNo).split(' ');
      const reply = await other[method as 'post'](path, bodies[route]);
      expect([route, outcome(reply)]).toEqual([route, '404 ORDER_NOT_FOUND']);
    }
    expect(await other.list('/orders')).toEqual([]);
    expect(await owner.order(order)).toEqual(order);
  });

  it("lists a buyer's orders a page at a time, newest first", async () => {
    const buyer = stack.shop.buyer();
    const orders = [await buyer.paidOrder(), await buyer.placeOrder(), await buyer.paidOrder()];

    const first = await ok(buyer.get('/orders?limit=2'));
    const second = await ok(buyer.get(`/orders?limit=2&cursor=${first.nextCursor}`));

    expect([...first.data, ...second.data]).toEqual(orders.reverse());
    expect(second.nextCursor).toBeNull();
  });
});

describe('bad input', () => {
  it.each([-1, 0.5, null, '1,000', 2 ** 53 + 2])(
    '%p is refused as a price, quantity, points or refund',
    async (bad) => {
      const buyer = stack.shop.buyer();
      const paid = await buyer.paidOrder();

      const replies = {
        'items.0.unitPrice': await buyer.post('/orders', orderBody({ items: [{ unitPrice: bad as number }] })),
        'items.0.quantity': await buyer.post('/orders', orderBody({ items: [{ quantity: bad as number }] })),
        pointAmount: await buyer.post('/orders', orderBody({ pointAmount: bad as number })),
        amount: await buyer.refund(paid, { amount: bad }),
        'items.0.amount': await buyer.refund(paid, { items: [{ lineNo: 1, quantity: 1, amount: bad }] }),
      };

      for (const [field, reply] of Object.entries(replies)) {
        expect([outcome(reply), reply.body.errors[0].field]).toEqual(['400 VALIDATION_FAILED', field]);
      }
      expect(await buyer.list('/orders')).toEqual([paid]);
    },
  );

  it.each([
    ['no amount', {}],
    ['zero', { amount: 0 }],
    ['no items', { items: [] }],
    ['both items and an amount', { amount: 1, items: [{ lineNo: 1, quantity: 1 }] }],
    ['a line that is not there', { items: [{ lineNo: 2, quantity: 1 }] }],
  ])('a refund of %s never means everything', async (_, fields) => {
    const buyer = stack.shop.buyer();
    const order = await buyer.paidOrder();

    expect(outcome(await buyer.refund(order, fields))).toBe('400 VALIDATION_FAILED');
    await stack.expectNetCharge(order, 30_000);
  });

  it.each([
    ['items.0.sellerId', { items: [{ sellerId: 'nobody' }] }],
    ['items.0', { items: [{ sellerDiscount: 30_001 }] }],
    ['items.0', { items: [{ unitPrice: 10_000_000_000, quantity: 1_000_000 }] }],
    ['items', { amount: 0 }],
    ['items', { items: Array(501).fill({}) }],
    ['pointAmount', { pointAmount: 30_001 }],
    ['returnUrl', { returnUrl: 'javascript:alert(1)' }],
  ])('an order that cannot be names %s (%#)', async (field, draft) => {
    const { status, body } = await stack.shop.buyer().post('/orders', orderBody(draft));

    expect([status, body.errors[0].field]).toEqual([400, field]);
  });

  it('an order for a gateway that is not set up is refused, and one that names none takes the first', async () => {
    await stack.restart({ TOSS_SECRET_KEY: undefined });
    const buyer = stack.shop.buyer();

    expect((await buyer.post('/orders', orderBody())).body.errors[0].field).toBe('gateway');
    expect((await buyer.placeOrder({ gateway: undefined })).gateway).toBe('portone');
  });
});
