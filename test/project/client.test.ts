import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { describe, expect, it } from '@jest/globals';
import { Webhook } from 'standardwebhooks';
import { OutcomeUnknownError, RefusedError, Tongbo, verifyWebhook, WebhookVerificationError } from 'tongbo/client';
import { ok, orderBody, unique, useStack } from '../support/index.js';
import { useReceiver } from '../support/receiver.js';

const GRANT = { amount: 1000, reason: '가입 축하' };
const failureOf = (call) => call.then(() => Promise.reject(new Error('The call succeeded'))).catch((error) => error);

describe('the client, with a server', () => {
  const stack = useStack();
  const connect = (options = {}) => new Tongbo({ baseUrl: `${stack.url()}/`, apiKey: stack.storeKey, ...options });

  async function pay(buyer, order, window = {}) {
    const paymentKey = await stack.shop.buyer(buyer.id).authorize(order, window);
    return buyer.confirmPayment({ orderNo: order.orderNo, amount: order.gatewayAmount, paymentKey });
  }

  it('has a working method for every storefront route of the reference', async () => {
    const called = [];
    const tongbo = connect({
      fetch(url, request) {
        called.push(`${request.method} ${url.pathname}`);
        return fetch(url, request);
      },
    });
    const buyer = tongbo.buyer(unique('buyer'));
    const [sellerId, sku, reference] = [unique('seller'), unique('녹차/40g #?%'), unique('cart &=')];

    await tongbo.putSeller(sellerId, { name: '보성다원', feeBps: 270 });
    await tongbo.putStock(sku, { available: 5 });
    await buyer.grantPoints(GRANT);
    await pay(buyer, await buyer.topUpWallet({ amount: 5000 }));
    const draft = { items: [{ sku, sellerId }], pointAmount: 600, walletAmount: 2000, reference };
    const { orderNo } = await pay(buyer, await buyer.placeOrder(orderBody(draft)), { method: 'TRANSFER' });

    expect(await tongbo.getSeller(sellerId)).toMatchObject({ feeBps: 270 });
    expect(await tongbo.getStock(sku)).toEqual({ sku, available: 4, reserved: 0, onHand: 4 });
    expect(await tongbo.adjustStock(sku, { delta: 2, reason: 'Delivery' })).toMatchObject({ available: 6 });
    expect([await buyer.getPoints(), await buyer.getWallet()]).toMatchObject([{ balance: 400 }, { balance: 3000 }]);
    expect((await buyer.listPointHistory({ limit: 1 })).data).toHaveLength(1);
    expect((await buyer.listWalletHistory()).data).toHaveLength(2);
    expect((await buyer.listOrders({ reference, cursor: undefined })).data).toMatchObject([{ orderNo }]);
    expect(await buyer.requestCashReceipt(orderNo, { type: 'PERSONAL', identityNumber: '01012345678' })).toMatchObject({
      orderNo,
    });
    expect(await buyer.getCashReceipt(orderNo)).toMatchObject({ status: 'ISSUED', identityLast4: '5678' });
    expect((await buyer.checkOrder(orderNo)).obstacle).toMatchObject({ code: 'ORDER_NOT_PAYABLE' });
    expect((await tongbo.scheduleRelease(orderNo, { autoReleaseAt: null })).escrow[0].autoReleaseAt).toBeNull();
    expect((await tongbo.listStockAdjustments(sku)).data).toMatchObject([{ delta: 2 }]);
    expect(await buyer.previewRefund(orderNo, { reason: '파손', amount: 4000 })).toMatchObject({ pointAmount: 600 });
    expect(await buyer.refund(orderNo, { reason: '파손', amount: 4000 })).toMatchObject({ status: 'DONE' });
    expect((await buyer.confirmPurchase(orderNo)).escrow).toMatchObject([{ status: 'RELEASED', amount: 26_000 }]);
    await ok((await stack.operator()).post('/settlements/run', { date: '2026-03-10' }));
    const [statement] = (await tongbo.listStatements(sellerId)).data;
    expect((await tongbo.listStatementLines(sellerId, statement.id)).data).toMatchObject([{ orderNo }]);
    expect(await tongbo.getSellerBalance(sellerId)).toMatchObject({ payable: statement.netAmount });
    expect((await tongbo.listPayouts(sellerId)).data).toEqual([]);
    expect((await tongbo.createSellerLink(sellerId)).url).toContain('/seller/');
    await buyer.cancel(orderNo, { reason: '파손' });
    expect((await tongbo.listEvents({ type: 'escrow.released' })).data).toMatchObject([{ orderNo }]);
    expect(await buyer.getOrder(orderNo)).toMatchObject({ status: 'CANCELED', refundedAmount: 30_000 });

    const { id: setupId, customerKey } = await buyer.createBillingSetup();
    const card = await buyer.addBillingMethod({ setupId, ...(await stack.gateway.registerCard({ customerKey })) });
    expect((await buyer.listBillingMethods()).data).toEqual([card]);
    const plan = await tongbo.putPlan(unique('plan'), { name: '이달의 차', amount: 9000, interval: 'MONTH' });
    const subscription = buyer.subscription((await buyer.subscribe({ planId: plan.id, billingMethodId: card.id })).id);
    await tongbo.putPlan(plan.id, { name: plan.name, amount: 9900, interval: 'MONTH' });
    expect((await tongbo.listPlans()).data).toEqual([await tongbo.getPlan(plan.id)]);
    expect(await subscription.change({ quantity: 2 })).toMatchObject({ amount: 18_000 });
    expect(await subscription.reprice()).toMatchObject({ consent: { given: false, amount: 19_800 } });
    await expect(subscription.consent()).rejects.toMatchObject({ code: 'CONSENT_TOO_EARLY' });
    expect([await subscription.pause(), await subscription.resume()]).toMatchObject([
      { status: 'PAUSED' },
      { status: 'ACTIVE' },
    ]);
    expect((await subscription.createLink()).url).toContain('/subscription/');
    expect(await subscription.cancel({ when: 'NOW' })).toMatchObject({ status: 'CANCELED' });
    expect((await buyer.listSubscriptions()).data).toEqual([await subscription.get()]);
    expect(await buyer.removeBillingMethod(card.id)).toMatchObject({ status: 'REMOVED' });
    await tongbo.buyer(unique('buyer')).erasePersonalData();

    const routes = Object.entries(JSON.parse(readFileSync('docs/openapi.json', 'utf8')).paths).flatMap(([path, item]) =>
      Object.entries(item)
        .filter(([, { security }]) => security?.[0]?.store)
        .map(([method]) => new RegExp(`^${method.toUpperCase()} ${path.replace(/\{\w+\}/g, '[^/]+')}$`)),
    );
    expect(routes.length).toBeGreaterThan(15);
    expect(routes.filter((route) => !called.some((call) => route.test(call)))).toEqual([]);
  });

  it('refunds once when the answer is lost on the way back', async () => {
    const order = await stack.shop.buyer().paidOrder();
    let tries = 0;
    const lossy = async (url, request) => {
      const response = await fetch(url, request);
      if (++tries > 1) return response;
      await response.text();
      throw new TypeError('fetch failed');
    };
    const buyer = connect({ fetch: lossy }).buyer(order.buyerId);

    expect(await buyer.refund(order.orderNo, { reason: '파손', amount: 4000 })).toMatchObject({ status: 'DONE' });
    expect(tries).toBe(2);
    await stack.expectNetCharge(order, 26_000);
  });

  it("takes each call as new, unless it has the caller's key", async () => {
    const buyer = connect().buyer(unique('buyer'));
    for (const options of [{}, {}, { idempotencyKey: 'welcome' }, { idempotencyKey: 'welcome' }]) {
      await buyer.grantPoints(GRANT, options);
    }

    expect(await buyer.getPoints()).toMatchObject({ balance: 3000 });
  });

  it('throws a refusal with its code, and returns an undecided payment as it stands', async () => {
    const buyer = connect().buyer(unique('buyer'));
    const invalid = await failureOf(buyer.grantPoints({ ...GRANT, amount: 0.5 }));
    expect(invalid).toBeInstanceOf(RefusedError);
    expect(invalid).toMatchObject({ status: 400, problem: { errors: [{ field: 'amount' }] } });
    await expect(pay(buyer, await buyer.placeOrder(orderBody()), { decline: true })).rejects.toMatchObject({
      code: 'PAYMENT_DECLINED',
    });

    await stack.gateway.addFault({ operation: 'approve', kind: 'dropReply' });
    expect(await pay(buyer, await buyer.placeOrder(orderBody()))).toMatchObject({ status: 'PAYMENT_IN_PROGRESS' });
  });
});

describe('the client, without a final answer', () => {
  const server = useReceiver();
  const buyer = (options = {}) =>
    new Tongbo({ baseUrl: server.url, apiKey: 'key', retries: 1, ...options }).buyer('u1');
  const problem =
    (status, code, headers = {}) =>
    (response) =>
      response
        .writeHead(status, { 'content-type': 'application/problem+json', ...headers })
        .end(JSON.stringify({ status, code, detail: 'No.' }));
  const json = { 'content-type': 'application/json' };

  it.each([
    ['an outage', problem(503, 'DATABASE_UNAVAILABLE'), /DATABASE_UNAVAILABLE/],
    ['a refusal for now', problem(409, 'REQUEST_IN_PROGRESS', { 'retry-after': '0' }), /REQUEST_IN_PROGRESS/],
    ["a proxy's page", (response) => response.writeHead(403).end('<h1>No</h1>'), /other than Tongbo answered 403/],
    ['a redirect', (response) => response.writeHead(302, { location: '/' }).end(), /other than Tongbo answered 302/],
    ['half a body', (response) => response.writeHead(200, json).end('{"id":'), /JSON/],
    ['a cut connection', (response) => response.destroy(), /closed/],
  ])('repeats the request under one key after %s, and then says that it does not know', async (_, answer, cause) => {
    server.answer = answer;
    const error = await failureOf(buyer().grantPoints(GRANT));

    expect(error).toBeInstanceOf(OutcomeUnknownError);
    expect(error.message).toMatch(cause);
    const sent = { body: JSON.stringify(GRANT), headers: { 'idempotency-key': error.idempotencyKey } };
    expect(server.requests).toMatchObject([sent, sent]);
  });

  it.each([
    ['a final refusal', problem(409, 'OUT_OF_STOCK'), RefusedError],
    ['a long Retry-After', problem(429, 'RATE_LIMITED', { 'retry-after': '60' }), OutcomeUnknownError],
  ])('does not repeat it after %s', async (_, answer, kind) => {
    server.answer = answer;

    await expect(buyer().getPoints()).rejects.toBeInstanceOf(kind);
    expect(server.requests).toHaveLength(1);
  });

  it('stops waiting at its timeout, or when the caller says so', async () => {
    const stop = new AbortController();
    server.answer = (_, { method }) => method === 'POST' && stop.abort();

    await expect(buyer({ timeoutMs: 20, retries: 0 }).getPoints()).rejects.toThrow('nothing came within 20 ms');
    await expect(buyer().grantPoints(GRANT, { signal: stop.signal })).rejects.toBeInstanceOf(OutcomeUnknownError);
    expect(server.requests.filter(({ method }) => method === 'POST')).toHaveLength(1);
  });

  it('names a bad argument before it sends anything, and never prints its key', async () => {
    const tongbo = new Tongbo({ baseUrl: server.url, apiKey: 'the-secret' });

    expect(() => new Tongbo({ baseUrl: 'localhost:3000', apiKey: 'key' })).toThrow('baseUrl');
    expect(() => new Tongbo({ baseUrl: server.url, apiKey: undefined })).toThrow('apiKey');
    expect(() => buyer({ retries: NaN })).toThrow('retries');
    expect(() => buyer({ timeoutMs: 0 })).toThrow('timeoutMs');
    for (const id of [undefined, '', '김하나']) expect(() => tongbo.buyer(id)).toThrow("buyer's id");
    for (const orderNo of [undefined, '', '..']) await expect(buyer().getOrder(orderNo)).rejects.toThrow('orderNo');
    expect(server.requests).toEqual([]);
    expect(inspect([tongbo, tongbo.buyer('u1')], { depth: null })).not.toContain('the-secret');
  });
});

describe('verifyWebhook', () => {
  const newSecret = () => `whsec_${randomBytes(32).toString('base64')}`;
  const secret = newSecret();
  const event = { id: 'event-1', reference: '장바구니' };
  const body = JSON.stringify(event);
  const signed = (sentAt = new Date()) => ({
    'webhook-id': event.id,
    'webhook-timestamp': String(Math.floor(sentAt.getTime() / 1000)),
    'webhook-signature': new Webhook(secret).sign(event.id, sentAt, body),
  });

  it("takes the body as text or bytes, and the headers in Node's form or fetch's", () => {
    for (const raw of [body, Buffer.from(body), new TextEncoder().encode(body)]) {
      for (const headers of [signed(), new Headers(signed())])
        expect(verifyWebhook(raw, headers, secret)).toEqual(event);
    }
  });

  it.each([
    ['a changed body', () => verifyWebhook(`${body} `, signed(), secret)],
    ['another secret', () => verifyWebhook(body, signed(), newSecret())],
    ['an old request', () => verifyWebhook(body, signed(new Date(Date.now() - 360_000)), secret)],
    ['no signature', () => verifyWebhook(body, {}, secret)],
  ])('refuses %s', (_, verify) => {
    expect(verify).toThrow(WebhookVerificationError);
  });

  it('says what is wrong with a parsed body or a missing secret', () => {
    expect(() => verifyWebhook(event, signed(), secret)).toThrow('not parsed as JSON');
    expect(() => verifyWebhook(body, signed(), undefined)).toThrow('STORE_WEBHOOK_SECRET');
  });
});
