import { describe, expect, it } from '@jest/globals';
import { BillingMethods, Gateways } from '../../src/modules/payment/index.js';
import { Database } from '../../src/platform/database/database.js';
import { newId } from '../../src/platform/ids.js';
import { GATEWAYS, ok, outcome, unique, useStack, type Buyer, type Gateway, type Json } from '../support/index.js';

const stack = useStack({
  credentials: { tossBillingSecretKey: 'test_sk_billing', portoneBillingChannelKey: 'channel-key-billing' },
});

const cardsOf = async (buyer: Buyer): Promise<Json[]> => (await ok(buyer.get('/billing-methods'))).data;

/** A setup, and the request that registers the card which the buyer has typed into its window. */
async function throughWindow(buyer: Buyer, gateway: Gateway, window: object = {}): Promise<[Json, Json]> {
  const setup = await ok(buyer.post('/billing-setups', { gateway }));
  const proof = await stack.gateway.registerCard({ gateway, customerKey: setup.customerKey, ...window });
  return [setup, { setupId: setup.id, ...proof }];
}

/** Through the adapter alone, under an order id that Tongbo does not know. */
async function charge({ id, gateway }: Json) {
  const methods = stack.service(BillingMethods);
  const credentials = methods.credentialsOf((await methods.find(stack.service(Database), id))!)!;
  const billing = stack.service(Gateways).billingOf(gateway);
  const sale = { gatewayOrderId: newId(), orderName: '녹차 구독', amount: 9900, taxFreeAmount: 900 };
  const result = await billing.charge({ ...credentials, ...sale, idempotencyKey: newId() });
  return { result, fault: result.kind === 'refused' ? billing.faultOf(result.code) : null };
}

describe.each(GATEWAYS)('a card on %s', (gateway) => {
  it('is registered once, and its key is stored only sealed', async () => {
    const buyer = stack.shop.buyer();
    const [setup, request] = await throughWindow(buyer, gateway);
    const card = await ok(buyer.post('/billing-methods', request));
    expect(card).toMatchObject({ gateway, status: 'ACTIVE', card: { issuer: '신한카드', number: '43301234****123*' } });
    expect(await ok(buyer.post('/billing-methods', request))).toEqual(card);
    expect(await cardsOf(buyer)).toEqual([card]);

    const another = await stack.gateway.registerCard({ gateway, customerKey: setup.customerKey });
    const second = await buyer.post('/billing-methods', { setupId: setup.id, ...another });
    expect(outcome(second)).toBe('409 BILLING_SETUP_USED');
    for (const table of ['billing_methods', 'billing_setups', 'outbox_events', 'idempotency_keys']) {
      expect(JSON.stringify(await stack.sql(`SELECT * FROM ${table}`))).not.toMatch(/(bill|auth)_sbx/);
    }
  });

  it("cannot be claimed or removed by another buyer, or through the buyer's other setup", async () => {
    const [owner, other] = [stack.shop.buyer(), stack.shop.buyer()];
    const [, request] = await throughWindow(owner, gateway);
    expect(outcome(await other.post('/billing-methods', request))).toBe('404 BILLING_SETUP_NOT_FOUND');
    for (const buyer of [owner, other]) {
      const { id: setupId } = await ok(buyer.post('/billing-setups', { gateway }));
      expect(outcome(await buyer.post('/billing-methods', { ...request, setupId }))).toBe('402 CARD_NOT_REGISTERED');
    }

    const card = await ok(owner.post('/billing-methods', request));
    expect(outcome(await other.delete(`/billing-methods/${card.id}`))).toBe('404 BILLING_METHOD_NOT_FOUND');
    expect(await cardsOf(other)).toEqual([]);
  });

  it('is registered by a job when the one reply that holds its key is lost', async () => {
    const buyer = stack.shop.buyer();
    const [, request] = await throughWindow(buyer, gateway, { manualConfirm: true });
    await stack.gateway.addFault({ operation: 'issueKey', kind: 'dropReply' });
    const key = { key: 'register' };
    expect(outcome(await buyer.post('/billing-methods', request, key))).toBe('503 GATEWAY_UNAVAILABLE');

    stack.clock.advance({ minutes: 5 });
    await stack.runDueWork('recover-card-registrations');
    const cards = await cardsOf(buyer);
    expect(cards).toHaveLength(1);
    expect(await ok(buyer.post('/billing-methods', request, key))).toEqual(cards[0]);
  });

  it('is registered on the hosted page, whose link then opens no other window', async () => {
    const buyer = stack.shop.buyer();
    const customer = { name: '김하나', phone: '010-1234-5678', email: 'hana@example.com' };
    const returnUrl = 'https://shop.example/cards?from=plan';
    const setup = await ok(buyer.post('/billing-setups', { gateway, customer, returnUrl }));
    const { pathname } = new URL(setup.url);
    const back = async (query: object) =>
      (
        await fetch(`${setup.url}/return?${new URLSearchParams({ lang: 'en', ...query })}`, { redirect: 'manual' })
      ).headers.get('location');

    expect((await fetch(`${setup.url.slice(0, -32)}${'0'.repeat(32)}`)).status).toBe(404);
    expect(await back({ code: 'PAY_PROCESS_CANCELED' })).toMatch(/notice=canceled$/);
    expect(await back({ authKey: 'made-up' })).toMatch(/notice=declined$/);
    const proof = await stack.gateway.registerCard({ gateway, customerKey: setup.customerKey });
    const shopUrl = await back(proof);

    const [card] = await cardsOf(buyer);
    expect(shopUrl).toBe(`${returnUrl}&setupId=${setup.id}&billingMethodId=${card.id}`);
    expect(await back(proof)).toBe(shopUrl);
    expect(outcome(await stack.anonymous.post(`${pathname}/window`, { method: 'CARD' }))).toBe('404 LINK_NOT_FOUND');
  });

  it('is deleted at the gateway after it is removed, through an outage and a lost reply', async () => {
    const buyer = stack.shop.buyer();
    const { id, customerKey } = await buyer.addCard({ gateway });
    await stack.gateway.addFault({ operation: 'deleteKey', kind: 'serverError' });
    await stack.gateway.addFault({ operation: 'deleteKey', kind: 'dropReply' });
    expect(await ok(buyer.delete(`/billing-methods/${id}`))).toMatchObject({ status: 'REMOVED' });
    expect(await cardsOf(buyer)).toEqual([]);

    for (let tries = 0; tries < 3; tries++) {
      await stack.runDueWork('delete-billing-keys');
      stack.clock.advance({ minutes: 30 });
    }
    expect(await stack.gateway.cards({ customerKey })).toMatchObject([{ state: 'DELETED' }]);
    expect(await stack.sql('SELECT sealedCredentials, dueAt FROM billing_methods WHERE id = ?', [id])).toEqual([
      { sealedCredentials: null, dueAt: null },
    ]);
  });

  it('keeps its key while a charge is undecided, which is then found, refunded and listed', async () => {
    const [buyer, planId] = [stack.shop.buyer(), unique('plan')];
    const { id, customerKey } = await buyer.addCard({ gateway });
    await ok(stack.shop.put(`/plans/${planId}`, { name: '녹차 구독', amount: 9900, interval: 'MONTH' }));
    await stack.gateway.addFault({ operation: 'approve', kind: 'dropReply' });
    const { latestOrderNo: orderNo } = await ok(buyer.post('/subscriptions', { planId, billingMethodId: id }));
    await ok(buyer.delete(`/billing-methods/${id}`));
    await stack.runDueWork('delete-billing-keys');
    expect(await stack.gateway.cards({ customerKey })).toMatchObject([{ state: 'ISSUED' }]);

    stack.clock.advance({ minutes: 2 });
    await stack.runDueWork('recover-payments');
    await stack.runDueWork('delete-billing-keys');
    expect(await stack.gateway.cards({ customerKey })).toMatchObject([{ state: 'DELETED' }]);
    const order = await buyer.order({ orderNo });
    expect(outcome(await buyer.refund(order, { amount: 900 }))).toBe('201 DONE');
    await stack.expectNetCharge(order, 9000);

    const listed = [];
    const period = { from: stack.clock.after(-300_000), until: stack.clock.after(1000) };
    for await (const page of stack.service(Gateways).get(gateway).transactions(period)) listed.push(...page);
    expect(listed.filter((row) => row.gatewayOrderId === orderNo)).toMatchObject([{ amount: 9900 }, { amount: -900 }]);
  });

  it('tells whose fault a decline is, and is flagged when the gateway deletes it', async () => {
    const buyer = stack.shop.buyer();
    const card = await buyer.addCard({ gateway });
    const { customerKey } = card;
    for (const [decline, fault] of Object.entries({ soft: 'SOFT', hard: 'HARD', INVALID_API_KEY: 'NOT_THE_BUYERS' })) {
      await stack.gateway.setCard({ customerKey, decline });
      expect((await charge(card)).fault).toBe(fault);
    }

    await stack.gateway.deleteCard({ customerKey });
    const gone = await charge(card);
    expect(gone).toMatchObject({ fault: 'HARD', result: { message: '*** has been deleted.' } });
    await stack.gateway.deliverWebhooks({ orderId: customerKey });
    expect(await cardsOf(buyer)).toMatchObject([{ status: 'FLAGGED' }]);
  });
});

it.each([{ channelType: 'LIVE' }, { storeId: 'store-other' }])('refuses a PortOne key from %j', async (window) => {
  const buyer = stack.shop.buyer();
  const [, request] = await throughWindow(buyer, 'portone', window);
  expect((await buyer.post('/billing-methods', request)).body.declineCode).toBe('BILLING_KEY_MISMATCH');
});

it('takes no bare billing key for Toss, and no card after a day', async () => {
  const buyer = stack.shop.buyer();
  const [setup, request] = await throughWindow(buyer, 'toss');
  const bare = await buyer.post('/billing-methods', { setupId: setup.id, billingKey: 'bill_1' });
  expect(bare.body.errors).toEqual([{ field: 'authKey', message: 'is required for toss' }]);
  stack.clock.advance({ days: 1 });
  expect(outcome(await buyer.post('/billing-methods', request))).toBe('409 BILLING_SETUP_EXPIRED');
});
