import { describe, expect, it } from '@jest/globals';
import { GATEWAYS, ok, orderBody, outcome, useStack } from '../support/index.js';

const stack = useStack();
const browser = stack.anonymous;

const SHOP = 'https://shop.example/done?cart=a%20b';
const pathOf = (order) => new URL(order.checkout.url).pathname;
const page = async (order, query = '?lang=en', headers = {}) => ok(browser.get(pathOf(order) + query, { headers }));
const headline = (html) => html.match(/<h1>(.*?)<\/h1>/s)[1];
const openWindow = (order, method, customer = {}) => browser.post(`${pathOf(order)}/window`, { method, customer });

/** Goes through the gateway's window, and returns the address that it sends the browser back to. */
async function throughWindow(order, window = {}, tampered = {}) {
  const { gatewayOrderId, amount } = order.checkout;
  const paymentKey = await stack.shop.buyer(order.buyerId).authorize(order, window);
  const fields =
    order.gateway === 'toss' ? { orderId: gatewayOrderId, amount, paymentKey } : { paymentId: gatewayOrderId };
  return `${pathOf(order)}/return?${new URLSearchParams({ lang: 'en', ...fields, ...tampered })}`;
}

/** Where the browser is sent next: the shop's address, or the page's own query. */
async function next(path) {
  const { status, headers } = await browser.get(path);
  expect(status).toBe(303);
  return String(headers.location).replace(/^\.\.\/[^?]+/, '');
}

const silenceLookups = (order) =>
  stack.gateway.addFault({ kind: 'dropRequest', orderId: order.checkout.gatewayOrderId, times: 'always' });

describe('the page', () => {
  it('sums the order up, in the language of the link or else of the browser', async () => {
    const items = [{ name: '녹차 🍵', unitPrice: 15_000, quantity: 2, platformDiscount: 1000 }];
    const order = await stack.shop.buyer().placeOrder({ items, pointAmount: 3000 });

    const korean = await page(order, '', { 'accept-language': 'ko-KR,ko;q=0.9' });
    for (const text of ['녹차 🍵', '30,000원', '−1,000원', '−3,000원', '26,000원 결제하기'])
      expect(korean).toContain(text);
    expect(await page(order, '', { 'accept-language': 'fr' })).toContain('Pay ₩26,000');
    expect(await page(order, '?lang=en', { 'accept-language': 'ko' })).toContain('Pay ₩26,000');
  });

  it("keeps the shop's text as text, and a link's text off the page", async () => {
    const order = await stack.shop.buyer().placeOrder({ items: [{ name: '<b>"Tea" & cups</b>' }] });
    const html = await page(order, '?lang=en&notice=Call+us');

    expect(html).toContain('&lt;b&gt;&quot;Tea&quot; &amp; cups&lt;/b&gt;');
    expect(html).not.toContain('Call us');
  });

  it('is never stored or framed, and holds no secret', async () => {
    const order = await stack.shop.buyer().placeOrder();
    const { headers, body } = await browser.get(pathOf(order));

    expect(headers).toMatchObject({ 'cache-control': 'no-store', 'referrer-policy': 'strict-origin' });
    expect(headers['content-security-policy']).toContain("frame-ancestors 'none'");
    for (const secret of [stack.storeKey, stack.sandbox.env.TOSS_SECRET_KEY, order.buyerId]) {
      expect(body).not.toContain(secret);
    }
  });

  it('answers a wrong link and an expired one alike', async () => {
    const order = await stack.shop.buyer().placeOrder();
    const path = pathOf(order);
    const wrong = [path.slice(0, -1) + (path.endsWith('A') ? 'B' : 'A'), `/pay/${order.orderNo}`, '/pay/%ED%95%9C'];
    const replies = await Promise.all(wrong.map((link) => browser.get(link)));
    stack.clock.advance({ minutes: 31 });
    const expired = await browser.get(path);

    expect(expired.status).toBe(404);
    expect(expired.body).not.toMatch(/녹차|30,000/);
    for (const { status, body } of replies) expect({ status, body }).toEqual({ status: 404, body: expired.body });
    expect(outcome(await browser.post(`${path}/window`, { method: 'CARD' }))).toBe('404 LINK_NOT_FOUND');
  });

  it('shows a paid order for a day, and opens no window for it', async () => {
    const order = await stack.shop.buyer().paidOrder();

    expect(headline(await page(order))).toBe('Payment complete');
    expect(outcome(await browser.post(`${pathOf(order)}/window`, { method: 'CARD' }))).toBe('409 ORDER_NOT_PAYABLE');
    stack.clock.advance({ hours: 25 });
    expect((await browser.get(pathOf(order))).status).toBe(404);
  });

  it('takes only an http(s) address to return to', async () => {
    const { status, body } = await stack.shop.buyer().post('/orders', orderBody({ returnUrl: 'javascript:void(0)' }));

    expect({ status, field: body.errors[0].field }).toEqual({ status: 400, field: 'returnUrl' });
  });

  it('says so when the amount is too small for every method on offer', async () => {
    const order = await stack.shop.buyer().placeOrder({ amount: 150 });
    await stack.restart({ HOSTED_PAYMENT_METHODS: 'TRANSFER' });
    const html = await page(order);

    expect(html).toMatch(/role="alert">This amount is too small/);
    expect(html).not.toContain('<button');
  });

  it("carries the shop's name and links, and offers what both the shop and the order allow", async () => {
    await stack.restart({
      SHOP_NAME: '차 & <잔>',
      SHOP_LOGO_URL: 'https://cdn.shop.example/logo.png?v=1;2',
      SHOP_COLOR: 'FEE500',
      SHOP_SUPPORT_PHONE: '1588-0000',
      SHOP_TERMS_URL: 'https://shop.example/terms',
      HOSTED_PAYMENT_METHODS: 'CARD,EASY_PAY,MOBILE',
      HOSTED_MAX_INSTALLMENT_MONTHS: 6,
    });
    const buyer = stack.shop.buyer();
    const order = await buyer.placeOrder({ methods: ['MOBILE', 'TRANSFER', 'EASY_PAY'], maxInstallmentMonths: 12 });
    const { headers, body } = await browser.get(pathOf(order));

    for (const text of ['차 &amp; &lt;잔&gt;', '--on-brand: #000000', 'tel:15880000', 'https://shop.example/terms'])
      expect(body).toContain(text);
    expect(headers['content-security-policy']).toContain('img-src data: https://cdn.shop.example ');
    expect([...body.matchAll(/name="method" value="(\w+)"/g)].map(([, method]) => method)).toEqual([
      'MOBILE',
      'EASY_PAY',
    ]);
    expect(outcome(await openWindow(order, 'CARD'))).toBe('400 VALIDATION_FAILED');
    const longestPlan = async (one) => (await ok(openWindow(one, 'EASY_PAY'))).request.card.maxCardInstallmentPlan;
    expect([await longestPlan(order), await longestPlan(await buyer.placeOrder({ maxInstallmentMonths: 3 }))]).toEqual([
      6, 3,
    ]);
    expect((await browser.get('/pay/wrong')).body).toContain('tel:15880000');
  });

  it("hands the window the buyer's details, and asks for those that it needs and the order lacks", async () => {
    await stack.restart({ PORTONE_PROVIDER: 'inicis' });
    const buyer = stack.shop.buyer();
    const customer = { name: '박두리', phone: '+82 10-2222-9876' };
    const order = await buyer.placeOrder({ gateway: 'portone', customer, appScheme: 'myshop' });
    const html = await page(order);

    expect([...html.matchAll(/<input name="(\w+)"/g)].map(([, field]) => field)).toEqual(['email']);
    expect(html).not.toMatch(/박두리|2222-9876/);
    expect((await openWindow(order, 'CARD')).body.errors).toMatchObject([{ field: 'customer.email' }]);
    const typed = { name: '다른 사람', email: 'duri@example.com' };
    const { request } = await ok(openWindow(order, 'CARD', typed));
    expect(request).toMatchObject({
      customer: { fullName: '박두리', phoneNumber: '01022229876', email: 'duri@example.com' },
      appScheme: 'myshop://',
    });
    expect((await buyer.order(order)).customer).toEqual(customer);

    const idOf = async (who) =>
      (await ok(openWindow(await who.placeOrder({ gateway: 'portone', customer }), 'CARD', typed))).request.customer
        .customerId;
    expect(await idOf(buyer)).toBe(request.customer.customerId);
    expect(await idOf(stack.shop.buyer())).not.toBe(request.customer.customerId);
  });

  it('follows the settings for the gateway, the methods on offer and the rate limit', async () => {
    const order = await stack.shop.buyer().placeOrder();
    await stack.restart({ HOSTED_PAYMENT_METHODS: 'CARD', PUBLIC_REQUESTS_PER_MINUTE: 2 });
    const html = await page(order);
    expect(html).toContain(`src="${stack.sandbox.url}/sdk/toss.js"`);
    expect(html).not.toContain('value="TRANSFER"');
    expect(outcome(await browser.post(`${pathOf(order)}/window`, { method: 'TRANSFER' }))).toBe(
      '400 VALIDATION_FAILED',
    );
    expect((await browser.get(pathOf(order))).status).toBe(429);
  });
});

describe.each(GATEWAYS)('coming back from %s', (gateway) => {
  const place = (draft = {}) => stack.shop.buyer().placeOrder({ gateway, returnUrl: SHOP, ...draft });
  const atShop = (order) => `${SHOP}&orderNo=${order.orderNo}`;

  it('charges once, however often the return is repeated', async () => {
    const order = await place();
    const back = await throughWindow(order);
    await Promise.all([next(back), next(back), next(back)]);

    expect(await next(back)).toBe(atShop(order));
    await stack.expectNetCharge(order, 30_000);
  });

  it('waits while the outcome is unknown, and then sends the buyer on', async () => {
    const order = await place();
    const progress = () => ok(browser.get(`${pathOf(order)}/progress`));
    const back = await throughWindow(order);
    await stack.gateway.addFault({ kind: 'dropReply', orderId: order.checkout.gatewayOrderId, times: 'always' });

    expect(await next(back)).toBe('?lang=en');
    expect(headline(await page(order))).toBe('Checking your payment');
    expect((await progress()).stage).toBe('waiting');

    await stack.gateway.clearFaults();
    await stack.pass({ minutes: 5 });
    expect(await progress()).toEqual({ stage: 'paid', next: atShop(order) });
    await stack.expectNetCharge(order, 30_000);
  });

  it('says that a payment was declined, and takes another', async () => {
    const order = await place();
    const query = await next(await throughWindow(order, { decline: true }));

    expect(await page(order, query)).toMatch(/role="alert">The payment was declined/);
    const again = await stack.shop.buyer(order.buyerId).order(order);
    expect(await next(await throughWindow(again))).toBe(atShop(order));
    await stack.expectNetCharge(again, 30_000);
  });

  it('tells a buyer who left the window that nothing was charged', async () => {
    const order = await place();
    const quit = { toss: 'code=PAY_PROCESS_CANCELED', portone: 'code=FAILURE_TYPE_PG&pgCode=PAY_PROCESS_CANCELED' };

    expect(await next(`${pathOf(order)}/return?lang=en&${quit[gateway]}`)).toBe('?lang=en&notice=canceled');
    await stack.expectNetCharge(order, 0);
  });

  it('sends a buyer who left to cancelUrl, but not one who was declined or has paid', async () => {
    const order = await place({ cancelUrl: 'https://shop.example/cart' });
    const [leave, cart] = [
      `${pathOf(order)}/return?code=USER_CANCEL`,
      `https://shop.example/cart?orderNo=${order.orderNo}`,
    ];

    expect(await page(order)).toContain(`href="${cart}"`);
    expect(await next(leave)).toBe(cart);
    expect(await next(await throughWindow(order, { decline: true }))).toBe('?lang=en&notice=declined');
    await next(await throughWindow(await stack.shop.buyer(order.buyerId).order(order)));
    expect(await next(leave)).toBe(atShop(order));
  });

  it('shows the card and the receipt, by which support finds the order, also after a later lookup', async () => {
    const [buyer, support] = [stack.shop.buyer(), await stack.operator()];
    const order = await buyer.paidOrder({ gateway, amount: 90_000 }, { method: 'EASY_PAY', installmentMonths: 3 });
    const { card, easyPay, receiptUrl } = order.payment;
    const isFound = async () =>
      (await support.list(`/orders?q=${card.approvalNo}`)).some(({ orderNo }) => orderNo === order.orderNo);

    const html = await page(order);
    for (const text of [
      card.issuer,
      card.number,
      '3 months',
      card.approvalNo,
      easyPay.provider,
      `href="${receiptUrl}"`,
    ])
      expect(html).toContain(text);
    expect(await isFound()).toBe(true);

    await stack.sql('UPDATE payments SET details = NULL WHERE orderNo = ?', [order.orderNo]);
    expect(await isFound()).toBe(false);
    expect((await ok(support.post(`/orders/${order.orderNo}/sync`, {}))).payment).toEqual(order.payment);
    expect(await isFound()).toBe(true);
  });

  it('refuses a share that no method takes, and offers only the methods that take the rest', async () => {
    const buyer = stack.shop.buyer();
    const refused = [
      await buyer.post('/orders', orderBody({ gateway, amount: 1099, pointAmount: 1000 })),
      await buyer.post('/wallet/top-ups', { gateway, amount: 99 }),
    ];
    for (const reply of refused) {
      expect([outcome(reply), reply.body.minimumAmount]).toEqual(['400 AMOUNT_BELOW_MINIMUM', 100]);
    }

    const offered = async (order) =>
      [...(await page(order)).matchAll(/name="method" value="(\w+)"/g)].map(([, m]) => m);
    const [small, enough] = [await place({ amount: 100 }), await place({ amount: 200 })];
    expect(await offered(small)).toEqual(['CARD']);
    expect(await offered(enough)).toEqual(['CARD', 'TRANSFER', 'VIRTUAL_ACCOUNT']);
    expect(outcome(await browser.post(`${pathOf(small)}/window`, { method: 'TRANSFER' }))).toBe(
      '400 VALIDATION_FAILED',
    );
    for (const method of ['TRANSFER', 'VIRTUAL_ACCOUNT']) {
      const current = await stack.shop.buyer(small.buyerId).order(small);
      expect(await next(await throughWindow(current, { method }))).toBe('?lang=en&notice=declined');
    }
  });

  it('says which cash receipt stands, when the buyer also asked for one in the window', async () => {
    const order = await place();
    await next(await throughWindow(order, { method: 'VIRTUAL_ACCOUNT', cashReceipt: true }));
    const request = () =>
      browser.post(`${pathOf(order)}/cash-receipt`, { type: 'BUSINESS', identityNumber: '1234567890' });
    await request();
    await stack.gateway.deposit({ orderId: order.checkout.gatewayOrderId });
    await stack.gateway.deliverWebhooks();
    await stack.runDueWork();

    const html = await page(order);
    expect(html).toMatch(/role="status">[^<]*Your request for another was not used/);
    expect(outcome(await request())).toBe('409 CASH_RECEIPT_EXISTS');
    expect((await stack.atGateway(order)).cashReceipts).toMatchObject([{ type: 'PERSONAL' }]);

    const unasked = await place();
    await next(await throughWindow(unasked, { method: 'TRANSFER', cashReceipt: true }));
    expect(await page(unasked)).toMatch(/role="status">A cash receipt was issued through the payment window\./);
  });

  it('says that nothing was charged only once a lookup has shown it', async () => {
    const order = await place();
    const progress = () => ok(browser.get(`${pathOf(order)}/progress?lang=en&notice=canceled`));
    await silenceLookups(order);

    const query = await next(`${pathOf(order)}/return?lang=en&code=USER_CANCEL`);
    expect(headline(await page(order, query))).toBe('Checking your payment');
    expect((await progress()).stage).toBe('waiting');

    await stack.gateway.clearFaults();
    expect(await progress()).toEqual({ stage: 'pay', next: expect.stringContaining('notice=canceled') });
    expect(await page(order, query)).toMatch(/role="alert">You left the payment window/);
  });

  it('names a sold-out item as the cause, and keeps no money', async () => {
    const order = await place({ items: [{ sku: await stack.shop.addStock(0) }] });
    await next(await throughWindow(order));
    await stack.runDueWork();

    // PortOne had charged already, so its order ends. Toss's can still be paid once there is stock.
    const notice = { toss: /role="alert">An item is out of stock/, portone: /We could not complete this order/ };
    expect(await page(order, await next(await throughWindow(order)))).toMatch(notice[gateway]);
    await stack.expectNetCharge(order, 0);
  });

  it("does not pay one order with another's return", async () => {
    const [order, other] = [await place(), await place()];
    const back = (await throughWindow(other)).replace(pathOf(other), pathOf(order));

    expect(await next(back)).toBe('?lang=en&notice=mismatch');
    await stack.expectNetCharge(order, 0);
  });

  it('shows a virtual account until the deposit, and takes a request for a cash receipt', async () => {
    const order = await place();
    const request = (identityNumber) =>
      browser.post(`${pathOf(order)}/cash-receipt`, { type: 'PERSONAL', identityNumber });
    await next(await throughWindow(order, { method: 'VIRTUAL_ACCOUNT' }));
    const { payment } = await stack.shop.buyer(order.buyerId).order(order);

    expect(await page(order)).toContain(payment.virtualAccount.number);
    expect(outcome(await request('010'))).toBe('400 VALIDATION_FAILED');
    expect((await request('010-1234-5678')).status).toBe(204);
    expect(outcome(await request('010-1234-5678'))).toBe('409 CASH_RECEIPT_NOT_AVAILABLE');

    await stack.gateway.deposit({ orderId: order.checkout.gatewayOrderId });
    await stack.gateway.deliverWebhooks();
    await stack.runDueWork();
    expect(headline(await page(order))).toBe('Payment complete');
    expect((await stack.atGateway(order)).cashReceipts).toMatchObject([{ amount: 30_000 }]);
  });
});

describe('coming back', () => {
  it('with a changed amount charges nothing', async () => {
    const order = await stack.shop.buyer().placeOrder();

    expect(await next(await throughWindow(order, { amount: 100 }, { amount: 100 }))).toBe('?lang=en&notice=mismatch');
    await stack.expectNetCharge(order, 0);
  });

  it('from a window that failed finds the payment of an earlier visit', async () => {
    const order = await stack.shop.buyer().placeOrder({ gateway: 'portone' });
    await throughWindow(order);

    expect(await next(`${pathOf(order)}/return?lang=en&code=PaymentAlreadyPaid`)).toBe('?lang=en');
    await stack.expectNetCharge(order, 30_000);
  });

  it.each(['code=PaymentAlreadyPaid', 'code=FAILURE_TYPE_STOPPED', 'code=FAILURE_TYPE_PG', 'paymentId=another'])(
    'with %s, after a charge that cannot be looked up, keeps checking and then finds it',
    async (result) => {
      const order = await stack.shop.buyer().placeOrder({ gateway: 'portone' });
      await throughWindow(order);
      await silenceLookups(order);

      const query = await next(`${pathOf(order)}/return?lang=en&${result}`);
      const progress = () => ok(browser.get(`${pathOf(order)}/progress${query}`));
      expect(headline(await page(order, query))).toBe('Checking your payment');
      expect((await progress()).stage).toBe('waiting');

      await stack.gateway.clearFaults();
      expect((await progress()).stage).toBe('paid');
      await stack.expectNetCharge(order, 30_000);
    },
  );

  it('to an old notice finds a charge that was made since', async () => {
    const order = await stack.shop.buyer().placeOrder({ gateway: 'portone' });
    const query = await next(`${pathOf(order)}/return?lang=en&code=FAILURE_TYPE_STOPPED`);
    await throughWindow(order);

    expect(headline(await page(order, query))).toBe('Payment complete');
  });

  it('from a window that says the order is paid waits for the lookup to agree', async () => {
    const order = await stack.shop.buyer().placeOrder({ gateway: 'portone' });
    const query = await next(`${pathOf(order)}/return?lang=en&code=PaymentAlreadyPaid`);

    expect(headline(await page(order, query))).toBe('Checking your payment');
  });

  it('after the link has expired still takes what PortOne charged', async () => {
    const order = await stack.shop.buyer().placeOrder({ gateway: 'portone' });
    stack.clock.advance({ minutes: 31 });
    await browser.get(await throughWindow(order));
    await stack.runDueWork();

    await stack.expectNetCharge(order, 30_000);
  });
});

describe('a window that charges by itself', () => {
  const check = async (buyer, { orderNo }) => (await ok(buyer.get(`/orders/${orderNo}/check`))).obstacle?.code;

  it('does not open for an order whose points paid another, and the page says why even if it was open', async () => {
    const buyer = stack.shop.buyer();
    await buyer.grantPoints(3000);
    const place = () => buyer.placeOrder({ gateway: 'portone', pointAmount: 3000 });
    const [first, second, alreadyOpen] = [await place(), await place(), await place()];
    expect(await check(buyer, second)).toBeUndefined();
    await next(await throughWindow(first));

    const refused = await openWindow(second, 'CARD');
    expect([outcome(refused), refused.body.notice]).toEqual(['409 INSUFFICIENT_POINTS', 'balance']);
    expect(await page(alreadyOpen, await next(await throughWindow(alreadyOpen)))).toMatch(
      /could not complete this order[^]*no longer have enough points/,
    );
    await stack.runDueWork();
    await stack.expectNetCharge(alreadyOpen, 0);
  });

  it("can be checked for by the shop's own page: stock and blocks too, and only for its buyer", async () => {
    const buyer = stack.shop.buyer();
    const soldOut = await buyer.placeOrder({ items: [{ sku: await stack.shop.addStock(1), quantity: 2 }] });
    expect(await check(buyer, soldOut)).toBe('OUT_OF_STOCK');

    const condition = { kind: 'BLOCKLIST', buyerId: soldOut.buyerId };
    await ok((await stack.operator()).post('/fraud-rules', { name: 'Banned', action: 'BLOCK', condition }));
    expect(await check(buyer, soldOut)).toBe('FRAUD_BLOCKED');
    for (const route of ['check', 'cash-receipt']) {
      expect(outcome(await stack.shop.buyer().get(`/orders/${soldOut.orderNo}/${route}`))).toBe('404 ORDER_NOT_FOUND');
    }
  });
});

describe('completing without a window', () => {
  it('spends the points once', async () => {
    const buyer = stack.shop.buyer();
    await buyer.grantPoints(12_000);
    const order = await buyer.placeOrder({ amount: 5000, pointAmount: 5000 });
    const complete = () => ok(browser.post(`${pathOf(order)}/complete`, {}));

    expect(await page(order)).not.toContain('/sdk/');
    expect([await complete(), await complete()]).toMatchObject([{ stage: 'paid' }, { stage: 'paid' }]);
    expect(await buyer.points()).toBe(7000);
  });

  it('pays no order that needs the gateway, or whose points are gone', async () => {
    const buyer = stack.shop.buyer();
    const complete = async (draft) => ok(browser.post(`${pathOf(await buyer.placeOrder(draft))}/complete`, {}));

    expect(await complete({})).toMatchObject({ stage: 'pay', next: expect.stringContaining('notice=mismatch') });
    expect(await complete({ pointAmount: 30_000 })).toMatchObject({
      stage: 'pay',
      next: expect.stringContaining('notice=balance'),
    });
  });
});
