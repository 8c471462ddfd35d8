import { randomBytes } from 'node:crypto';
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

  it('spreads its coupons over its lines, so that each bearer gives up exactly its own', async () => {
    const [buyer, sellerId] = [stack.shop.buyer(), await stack.shop.addSeller()];
    const discounts = [
      { name: '판매자 쿠폰', amount: 5000, bearer: 'SELLER', lineNos: [1] },
      { name: '첫 구매', amount: 1000, bearer: 'PLATFORM' },
    ];
    const items = [
      { unitPrice: 25_000, sellerId },
      { unitPrice: 10_000, sellerId, taxFree: true },
    ];

    const order = await buyer.paidOrder({ items, discounts });

    expect(order).toMatchObject({
      discounts,
      items: [
        { sellerDiscount: 5000, platformDiscount: 666 },
        { sellerDiscount: 0, platformDiscount: 334 },
      ],
      checkout: { amount: 29_000, taxFreeAmount: 9666 },
      escrow: [{ amount: 20_000 }, { amount: 10_000 }],
    });
    await ok(buyer.refund(order, { items: [{ lineNo: 2, quantity: 1 }] }));
    await stack.expectNetCharge(order, 19_334);
  });

  it('gives back what the storefront said of it, as a top-up does', async () => {
    const buyer = stack.shop.buyer();
    const said = {
      customer: { name: '김하나' },
      metadata: Object.fromEntries(
        Array.from({ length: 50 }, (_, n) => [`${n}`.padEnd(40, '키'), '값'.repeat(n ? 500 : 0)]),
      ),
      methods: ['TRANSFER', 'CARD'],
      maxInstallmentMonths: 0,
      cancelUrl: 'https://shop.example/cart',
      appScheme: 'myshop://',
    };

    expect(await buyer.order(await buyer.placeOrder(said))).toMatchObject(said);
    expect(await ok(buyer.post('/wallet/top-ups', { amount: 10_000, ...said }))).toMatchObject(said);
    expect(await buyer.placeOrder()).toMatchObject({ customer: null, metadata: {}, discounts: [], methods: null });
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
      'get /orders/{orderNo}/cash-receipt': undefined,
      'get /orders/{orderNo}/check': undefined,
      'post /payments/confirm': { orderNo: order.orderNo, amount: 30_000, paymentKey: order.payment.paymentKey },
      'post /orders/{orderNo}/refunds': { reason: '반품', amount: 1 },
      'post /orders/{orderNo}/refunds/preview': { reason: '반품', amount: 1 },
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

describe("an order's customer", () => {
  const search = async (q: string, more = '') =>
    ok((await stack.operator('viewer')).get(`/orders?q=${encodeURIComponent(q)}${more}`));
  const found = async (q: string) => (await search(q)).data.map(({ orderNo }) => orderNo);

  it('is in every answer, replays included, and in no table but its own, where it is sealed', async () => {
    const buyer = stack.shop.buyer();
    const customer = { name: '박두리', email: 'duri.park@example.com', phone: '010-2222-9876' };
    const place = (instance: number) => ok(buyer.post('/orders', orderBody({ customer }), { key: 'k', instance }));
    const order = await place(0);
    const answers = [
      order,
      await place(1),
      await ok(buyer.pay(order)),
      await ok(buyer.put(`/orders/${order.orderNo}/escrow-schedule`, { autoReleaseAt: null })),
      await ok(buyer.confirmPurchase(order)),
      await ok(buyer.cancel(order)),
      await buyer.order(order),
      ...(await buyer.list('/orders')),
      (await ok((await stack.operator('viewer')).get(`/orders/${order.orderNo}/timeline`))).order,
    ];
    expect(answers.map((answer) => answer.customer)).toEqual(Array(9).fill(customer));

    await stack.relayEvents();
    for (const [table] of (await stack.sql('SHOW TABLES')).map(Object.values)) {
      expect(JSON.stringify(await stack.sql('SELECT * FROM ??', [table]))).not.toMatch(/박두리|duri\.park|2222-?9876/);
    }
    await stack.sql('DELETE FROM order_customers WHERE orderNo = ?', [order.orderNo]);
    expect([(await place(0)).customer, await found(customer.phone)]).toEqual([null, []]);
  });

  it('is found by phone or email, however they are written, across a rotation of the key', async () => {
    const place = (customer: object) => stack.shop.buyer().placeOrder({ customer });
    const [oldKey, newKey] = [stack.env.ENCRYPTION_KEY, randomBytes(32).toString('base64')];
    await place({ phone: '010-1234-5679', email: 'other@example.com' });
    const before = await place({ phone: '010-1234-5678', email: 'Hana@Example.com' });
    await stack.restart({ ENCRYPTION_KEY: `${newKey},${oldKey}` });
    const after = await place({ phone: '+82 10 1234 5678', email: 'hana@example.com' });

    for (const q of ['01012345678', '(010) 1234.5678', ' HANA@example.COM ']) {
      expect(await found(q)).toEqual([after.orderNo, before.orderNo]);
    }
    const { nextCursor } = await search('01012345678', '&limit=1');
    expect(await search('01012345678', `&limit=1&cursor=${nextCursor}`)).toMatchObject({
      data: [{ orderNo: before.orderNo }],
      nextCursor: null,
    });

    // The next story's servers have the old key alone.
    await stack.sql('DELETE FROM order_customers WHERE orderNo = ?', [after.orderNo]);
    await stack.sql('UPDATE installation SET keyStamp = NULL');
  });

  it('is refused with the reason by a server without a key, which still takes the payment of an earlier order', async () => {
    const [buyer, customer] = [stack.shop.buyer(), { name: '김하나' }];
    const earlier = await buyer.placeOrder({ customer });
    await stack.restart({ ENCRYPTION_KEY: undefined });

    const reply = await buyer.post('/orders', orderBody({ customer }));

    expect(outcome(reply)).toBe('409 ENCRYPTION_KEY_MISSING');
    expect(reply.body.detail).toMatch(/`customer`.*ENCRYPTION_KEY/);
    await ok(stack.anonymous.post(`${new URL(earlier.checkout.url).pathname}/window`, { method: 'CARD' }));
    expect(await ok(buyer.pay(earlier))).toMatchObject({ status: 'PAID', customer: null });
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

  it('an order names the option that is wrong', async () => {
    const coupon = { name: '쿠폰', amount: 1, bearer: 'SELLER' };
    const wrong: [string, object][] = [
      ['cancelUrl', { cancelUrl: 'javascript:alert(1)' }],
      ['appScheme', { appScheme: 'JavaScript://%0Aalert' }],
      ['appScheme', { appScheme: 'data' }],
      ['appScheme', { appScheme: ' javascript:alert(1)' }],
      ['customer.phone', { customer: { phone: 'call me' } }],
      ['customer.email', { customer: { email: 'hana' } }],
      ['metadata', { metadata: Object.fromEntries(Array.from({ length: 51 }, (_, n) => [`k${n}`, ''])) }],
      [`metadata.${'k'.repeat(41)}`, { metadata: { ['k'.repeat(41)]: '' } }],
      ['metadata.note', { metadata: { note: 'x'.repeat(501) } }],
      ['metadata.note', { metadata: { note: { nested: 'x' } } }],
      ['discounts', { discounts: Array(21).fill(coupon) }],
      ['discounts.0.amount', { discounts: [{ ...coupon, amount: 30_001 }] }],
      ['methods', { methods: ['MOBILE'] }],
      ['maxInstallmentMonths', { maxInstallmentMonths: 37 }],
    ];

    for (const [field, draft] of wrong) {
      const { status, body } = await stack.shop.buyer().post('/orders', orderBody(draft));
      expect([status, body.errors?.[0].field]).toEqual([400, field]);
    }
  });

  it('an order for a gateway that is not set up is refused, and one that names none takes the first', async () => {
    await stack.restart({ TOSS_SECRET_KEY: undefined });
    const buyer = stack.shop.buyer();

    expect((await buyer.post('/orders', orderBody())).body.errors[0].field).toBe('gateway');
    expect((await buyer.placeOrder({ gateway: undefined })).gateway).toBe('portone');
  });
});
