import { randomBytes } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import { SEALED_COLUMNS, startServer, withApp } from '../../src/app.js';
import { Tongbo } from '../../src/client/index.js';
import { Cipher } from '../../src/platform/cipher.js';
import { Resealer } from '../../src/platform/sealing/reseal.js';
import { loadSettings } from '../../src/settings.js';
import { ok, outcome, Shop, unique, useStack, type Json } from '../support/index.js';
import { useReceiver } from '../support/receiver.js';
import { placesOf, placesSealedBy } from '../support/stored.js';

const newKey = () => randomBytes(32).toString('base64');
let ENCRYPTION_KEY = newKey();
const receiver = useReceiver();
const stack = useStack({ instances: 2, settings: () => ({ ENCRYPTION_KEY, WEBHOOK_ALLOW_PRIVATE: true }) });

function shopWith(key: string): Shop {
  return new Shop(
    (instance) => `${stack.url(instance)}/api/v1`,
    key,
    () => stack.gateway,
  );
}

async function addKey(scopes: string[], terms: object = {}) {
  const name = unique('key');
  const { id, key } = await ok((await stack.operator()).post('/store-keys', { name, scopes, reason: 'New', ...terms }));
  await ok((await stack.operator('admin', 'second')).post(`/approvals/${id}/approve`));
  return { name, key, shop: shopWith(key) };
}

describe('a store key', () => {
  it('takes two admins to make, is stored as a hash, and stops on every instance when revoked', async () => {
    const [admin, second] = [await stack.operator(), await stack.operator('admin', 'second')];
    const request = { name: unique('key'), scopes: ['points'], reason: 'New' };
    const { id, key } = await ok(admin.post('/store-keys', request));
    const read = async (instance: number) => (await shopWith(key).buyer().get('/points', { instance })).status;

    expect(outcome(await admin.post(`/approvals/${id}/approve`))).toBe('403 SELF_APPROVAL');
    expect((await (await stack.operator('finance')).post(`/approvals/${id}/approve`)).status).toBe(403);
    expect(await read(1)).toBe(401);
    await ok(second.post(`/approvals/${id}/approve`));
    expect([await read(0), await read(1)]).toEqual([200, 200]);
    const stored = [
      await stack.sql('TABLE store_keys'),
      await stack.sql('TABLE approvals'),
      await stack.sql('TABLE audit_log'),
    ];
    expect(JSON.stringify(stored)).not.toContain(key);

    const revoked = await ok(admin.delete(`/store-keys/${request.name}`));
    expect(revoked).toMatchObject({ createdBy: 'the-admin', lastUsedAt: stack.clock.now().toISOString() });
    // The other instance has not asked MySQL again.
    expect([await read(0), await read(1)]).toEqual([401, 200]);
    stack.clock.advance({ seconds: 3 });
    expect(await read(1)).toBe(401);
    expect(outcome(await admin.post('/store-keys', request))).toBe('409 KEY_EXISTS');
  });

  it('gets the answer that another key was given, unless its scopes forbid the route', async () => {
    const [old, next] = [await addKey(['orders', 'refunds']), await addKey(['refunds', 'any-buyer'])];
    const ordersOnly = await addKey(['orders']);
    const buyer = old.shop.buyer();
    const order = await buyer.paidOrder();
    const [path, body] = [`/orders/${order.orderNo}/refunds`, { reason: '파손', amount: 1000 }];
    const first = await buyer.post(path, body, { key: 'k' });

    expect(await next.shop.post(path, body, { key: 'k', instance: 1 })).toMatchObject({
      status: 201,
      body: first.body,
    });
    const stranger = ordersOnly.shop.buyer(buyer.id);
    expect((await stranger.post(path, body, { key: 'k' })).body).toMatchObject({
      code: 'SCOPE_MISSING',
      scope: 'refunds',
    });
    expect(outcome(await stranger.confirmPurchase(order, {}, { key: 'k' }))).toBe('422 IDEMPOTENCY_KEY_REUSED');
    expect(outcome(await stranger.cancel(order))).toBe('403 SCOPE_MISSING');
    await stack.expectNetCharge(order, 29_000);
  });

  it('may leave the buyer out only with any-buyer, and only where an order is named', async () => {
    const { key, shop } = await addKey(['orders', 'any-buyer']);
    const { orderNo } = await stack.shop.buyer().placeOrder();

    expect(await new Tongbo({ baseUrl: stack.url(), apiKey: key }).anyBuyer().getOrder(orderNo)).toMatchObject({
      orderNo,
    });
    expect(outcome(await shop.buyer().get(`/orders/${orderNo}`))).toBe('404 ORDER_NOT_FOUND');
    expect(outcome(await shop.post('/payments/confirm', { orderNo: '없음', amount: 1 }))).toBe('404 ORDER_NOT_FOUND');
    expect(outcome(await shop.get('/orders'))).toBe('400 VALIDATION_FAILED');
    expect(outcome(await stack.shop.get(`/orders/${orderNo}`))).toBe('400 VALIDATION_FAILED');
  });

  it('grants no more than its cap in a day, however the grants arrive', async () => {
    const { name, shop } = await addKey(['points'], { dailyPointCap: 5500 });
    const buyers = Array.from({ length: 12 }, () => shop.buyer());
    const grantToAll = (key: string) =>
      Promise.all(
        buyers.map((buyer, n) =>
          buyer.post('/points/grants', { amount: 1000, reason: 'Hi' }, { key, instance: n % 2 }),
        ),
      );

    const outcomes = (await grantToAll('today')).map(outcome);

    expect(outcomes.toSorted()).toEqual([...Array(5).fill('201'), ...Array(7).fill('409 POINT_CAP_EXCEEDED')]);
    expect((await grantToAll('today')).map(outcome)).toEqual(outcomes);
    await buyers[0].grantPoints(500);
    expect((await buyers[0].list('/points/history'))[0]).toMatchObject({ amount: 500, storeKey: name });
    stack.clock.advance({ hours: 14 });
    expect((await grantToAll('tomorrow')).filter(({ status }) => status === 201)).toHaveLength(5);
  });

  it("is named on an order's timeline, also after its idempotency keys are purged", async () => {
    const [till, desk] = [await addKey(['orders']), await addKey(['refunds', 'orders', 'any-buyer'])];
    const buyer = till.shop.buyer();
    const order = await buyer.paidOrder();
    await ok(desk.shop.put(`/orders/${order.orderNo}/escrow-schedule`, { autoReleaseAt: null }));
    await desk.shop.buyer(buyer.id).refund(order, { amount: 99_000 });
    await ok(desk.shop.buyer(buyer.id).cancel(order));
    const requests = async () =>
      (await ok((await stack.operator()).get(`/orders/${order.orderNo}/timeline`))).data
        .filter(({ kind }: Json) => kind === 'REQUEST')
        .map(({ facts }: Json) => `${facts.route} ${facts.storeKey}`)
        .sort();
    const expected = [
      `POST /orders ${till.name}`,
      `POST /orders/:orderNo/cancel ${desk.name}`,
      `POST /payments/confirm ${till.name}`,
      `PUT /orders/:orderNo/escrow-schedule ${desk.name}`,
    ];

    expect(await requests()).toEqual(expected);
    stack.clock.advance({ days: 16 });
    await stack.runDueWork('schedules');
    expect(await stack.sql('TABLE idempotency_keys')).toEqual([]);
    expect(await requests()).toEqual(expected);
  });
});

const customer = { name: '김하나', email: 'hana@example.com', phone: '010-1234-5678' };

async function auditLogOf(target: string): Promise<Json[]> {
  return (await stack.operator()).list(`/audit-log?target=${target}`);
}

describe('personal data', () => {
  it("is in the audit log when an operator reads a buyer's contact or whole account numbers", async () => {
    const buyer = stack.shop.buyer();
    const [named, nameless] = [await buyer.placeOrder({ customer }), await buyer.placeOrder()];
    const finance = await stack.operator('finance');

    for (const { orderNo } of [named, nameless]) await ok(finance.get(`/orders/${orderNo}/timeline`));
    await finance.get('/payout-files/some-file/transfers.xlsx');

    expect(await auditLogOf(named.orderNo)).toMatchObject([
      { operator: 'the-finance', outcome: 'SUCCEEDED', details: { shown: 'CONTACT', buyerId: buyer.id } },
    ]);
    expect(await auditLogOf(nameless.orderNo)).toEqual([]);
    expect(await auditLogOf('some-file')).toMatchObject([{ details: { shown: 'ACCOUNT_NUMBERS' } }]);
  });

  it('is not erased, even in part, while money is on its way', async () => {
    const buyer = stack.shop.buyer();
    const [paid, waiting] = [await buyer.paidOrder({ customer }), await buyer.placeOrder({ customer })];
    const erase = async () => (await buyer.post('/personal-data/erase')).body;

    await buyer.pay(waiting, { method: 'VIRTUAL_ACCOUNT' });
    expect(await erase()).toMatchObject({ code: 'BUYER_HAS_OPEN_BUSINESS', open: 'PAYMENT', orderNo: waiting.orderNo });
    await ok(buyer.cancel(waiting));
    await stack.gateway.addFault({ operation: 'cancel', kind: 'dropReply' });
    await buyer.refund(paid, { amount: 1000 });
    expect(await erase()).toMatchObject({ code: 'BUYER_HAS_OPEN_BUSINESS', open: 'REFUND' });
    expect((await buyer.order(paid)).customer).toEqual(customer);

    await stack.pass({ minutes: 5 });
    expect(await erase()).toMatchObject({ orders: 2, retainedOrders: 1 });
  });

  it("waits for a subscription's end, removes the buyer's cards, and leaves no note in any table", async () => {
    const admin = await stack.operator();
    const types = ['subscription.started', 'payment.confirmed'];
    const endpoint = await ok(admin.post('/webhook-endpoints', { url: receiver.url, types }));
    receiver.answer = (response) => response.end('Shipping to 보성읍');
    const buyer = stack.shop.buyer();
    const card = await buyer.addCard({ customer });
    await ok(buyer.post('/billing-setups', { customer }));
    await ok(stack.shop.put('/plans/tea-club', { name: '차 구독', amount: 9900, interval: 'MONTH' }));
    const request = { planId: 'tea-club', billingMethodId: card.id, metadata: { address: '보성읍 1' } };
    const { id } = await ok(buyer.post('/subscriptions', request, { key: 'k' }));

    expect((await buyer.post('/personal-data/erase')).body).toMatchObject({ status: 409, open: 'SUBSCRIPTION' });
    expect(await buyer.list('/billing-methods')).toHaveLength(1);
    await ok(buyer.post(`/subscriptions/${id}/cancel`, { when: 'NOW', reason: '보성읍에서 이사' }));
    await stack.runDueWork();
    const started = async () => (await ok(stack.shop.get('/events?type=subscription.started'))).data;
    expect(await started()).toMatchObject([{ metadata: request.metadata }]);
    expect(await placesOf(stack, '보성읍')).toContain('webhook_deliveries.responseBody');
    expect(await ok(buyer.post('/personal-data/erase'))).toMatchObject({ removedCards: 1 });
    await stack.runDueWork('delete-billing-keys');

    expect(await stack.sql('SELECT card, sealedCredentials FROM billing_methods WHERE id = ?', [card.id])).toEqual([
      { card: { issuer: null, number: null }, sealedCredentials: null },
    ]);
    expect(await stack.sql('SELECT id FROM billing_setups WHERE buyerId = ?', [buyer.id])).toEqual([]);
    expect((await started())[0].metadata).toEqual({});
    expect(await placesOf(stack, '보성읍')).toEqual([]);
    expect(await ok(buyer.post('/subscriptions', request, { key: 'k' }))).toMatchObject({ id });
    await ok(admin.delete(`/webhook-endpoints/${endpoint.id}`));
  });

  it('is erased on request, and who paid is kept apart until five years after the last refund', async () => {
    stack.clock.set('2026-05-01T12:00:00+09:00');
    const [buyer, other, admin] = [stack.shop.buyer(), stack.shop.buyer(), await stack.operator()];
    const draft = { customer: { ...customer, phone: '010-9999-0000' }, metadata: { address: '보성읍 1' } };
    const [paid, unpaid] = [await buyer.paidOrder(draft), await buyer.placeOrder(draft)];
    const [othersPaid, othersUnpaid] = [await other.paidOrder({ customer }), await other.placeOrder({ customer })];
    const retained = ({ orderNo }: Json) => admin.post(`/orders/${orderNo}/retained-customer`, { reason: '분쟁' });
    const passTo = (day: string) => {
      stack.clock.set(`${day}T12:00:00+09:00`);
      return stack.runDueWork('schedules');
    };

    const client = new Tongbo({ baseUrl: stack.url(), apiKey: stack.storeKey });
    const erased = await client.buyer(buyer.id).erasePersonalData();

    expect(erased).toMatchObject({ orders: 2, retainedOrders: 1, retainedUntil: '2031-05-01T03:00:00.000Z' });
    expect(JSON.stringify(await buyer.list('/orders'))).not.toMatch(/김하나|보성읍/);
    expect(await admin.list('/orders?q=01099990000')).toEqual([]);
    expect([(await retained(paid)).body, (await retained(unpaid)).status]).toEqual([draft.customer, 404]);
    expect(await auditLogOf(buyer.id)).toMatchObject([{ operator: '(storefront)', outcome: 'SUCCEEDED' }]);
    expect((await other.order(othersUnpaid)).customer).toEqual(customer);

    await ok(other.cancel(othersUnpaid));
    await passTo('2026-08-01');
    await ok(buyer.refund(paid, { amount: 1000 }));
    expect((await other.order(othersUnpaid)).customer).toBeNull();
    expect(await other.order(othersPaid)).toMatchObject({
      customer,
      payment: { card: { number: expect.any(String) } },
    });

    await passTo('2031-07-31');
    expect(await other.order(othersPaid)).toMatchObject({ customer: null, payment: { card: { number: null } } });
    expect((await retained(paid)).status).toBe(200);
    await passTo('2031-08-02');
    expect((await retained(paid)).status).toBe(404);
  });
});

describe('the encryption key', () => {
  it('is required in live mode', async () => {
    await stack.sql(`UPDATE installation SET paymentMode = 'live'`);
    const settings = { ...loadSettings({ ...stack.env, ENCRYPTION_KEY: '' }), PAYMENT_MODE: 'live' as const };

    const started = startServer(settings).finally(() => stack.sql(`UPDATE installation SET paymentMode = 'test'`));

    await expect(started).rejects.toThrow('ENCRYPTION_KEY is required');
  });

  it('is declared for every column that is named as sealed', async () => {
    const named = await stack.sql(
      `SELECT CONCAT(TABLE_NAME, '.', COLUMN_NAME) AS place FROM information_schema.COLUMNS
       WHERE TABLE_SCHEMA = DATABASE() AND COLUMN_NAME LIKE 'sealed%'`,
    );

    const declared = SEALED_COLUMNS.map(({ table, value }) => `${table}.${value}`);
    expect(declared).toEqual(expect.arrayContaining(named.map(({ place }: Json) => place)));
  });

  it('can be retired after a reseal, which waits for every server to have the new key and for no row', async () => {
    const next = newKey();
    const both = `${next},${ENCRYPTION_KEY}`;
    const reseal = (onProgress?: (sofar: { place: string }) => void) =>
      withApp(loadSettings({ ...stack.env, ENCRYPTION_KEY: both }), (app) =>
        app.get(Resealer).run(SEALED_COLUMNS, onProgress),
      );
    const [buyer, sellerId] = [stack.shop.buyer(), await stack.shop.addSeller()];
    const [order, held] = [await buyer.placeOrder({ customer }), await buyer.placeOrder({ customer })];
    const sellerRow = () => stack.sql('SELECT account, accountVersion FROM sellers WHERE id = ?', [sellerId]);
    const [before] = await sellerRow();
    await buyer.addCard({ customer });
    const admin = await stack.operator();
    const endpoint = await ok(admin.post('/webhook-endpoints', { url: receiver.url, types: ['order.expired'] }));
    await ok(admin.post(`/webhook-endpoints/${endpoint.id}/rotate-secret`, {}));
    await stack.sql('UPDATE operators SET offeredTotpSecret = ?', [stack.service(Cipher).seal('secret')]);
    const sealed = await placesSealedBy(stack, ENCRYPTION_KEY);
    expect(sealed).toEqual(
      expect.arrayContaining(['billing_methods.sealedCredentials', 'webhook_endpoints.sealedPrevious']),
    );

    // This stands for the running servers' next beats, which come only every ten seconds.
    const beats = setInterval(
      () => void stack.sql('UPDATE sealers SET aliveUntil = aliveUntil + INTERVAL 1 SECOND'),
      100,
    );
    await expect(reseal().finally(() => clearInterval(beats))).rejects.toThrow('seal with another key');
    expect(await sellerRow()).toEqual([before]);

    await stack.restart({ ENCRYPTION_KEY: both });
    await stack.sql('BEGIN');
    await stack.sql('SELECT 1 FROM order_customers WHERE orderNo = ? FOR UPDATE', [held.orderNo]);
    await reseal(({ place }) => void (place === 'sellers.account' && stack.sql('COMMIT')));
    expect((await reseal()).filter(({ resealed, unreadable }) => resealed + unreadable > 0)).toEqual([]);

    expect([await placesSealedBy(stack, ENCRYPTION_KEY), await placesSealedBy(stack, next)]).toEqual([[], sealed]);

    ENCRYPTION_KEY = next;
    await stack.restart();
    expect([(await buyer.order(order)).customer, (await buyer.order(held)).customer]).toEqual([customer, customer]);
    expect(await (await stack.operator()).list(`/orders?q=${customer.email}`)).toContainEqual(
      expect.objectContaining({ orderNo: order.orderNo }),
    );
    // Sending the same account again changes nothing only if the stored one opens.
    const bankAccount = { bank: '88', number: '110-123-456789', holder: '보성다원' };
    await ok(stack.shop.put(`/sellers/${sellerId}`, { name: '보성다원', feeBps: 270, bankAccount }));
    expect(await sellerRow()).toMatchObject([{ accountVersion: before.accountVersion }]);
  });
});
