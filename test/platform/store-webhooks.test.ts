import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { describe, expect, it } from '@jest/globals';
import { verifyWebhook } from 'tongbo/client';
import { messageSchema } from '../../src/modules/notification/index.js';
import { Jobs } from '../../src/platform/jobs/jobs.js';
import { Outbox } from '../../src/platform/outbox/outbox.js';
import { addDays, seoulDate } from '../../src/platform/seoul.js';
import { ok, REFUND_ACCOUNT, unique, useStack, type Buyer } from '../support/index.js';
import { byTwo, lookUp } from '../support/operators.js';
import { useReceiver } from '../support/receiver.js';

const SECRETS = [0, 1].map(() => `whsec_${randomBytes(32).toString('base64')}`);
const RELAY = 'relay:store-webhook';

const storefront = useReceiver();
const stack = useStack({
  instances: 2,
  settings: () => ({ STORE_WEBHOOK_URL: `${storefront.url}/hooks?shop=1`, STORE_WEBHOOK_SECRET: SECRETS.join() }),
});

const eventsOf = (order) =>
  storefront.requests
    .map(({ body, headers }) => verifyWebhook(body, headers, SECRETS[0]))
    .filter(({ orderNo }) => orderNo === order.orderNo);
const typesOf = (order) => eventsOf(order).map(({ type }) => type);

function refuse(order, status = 500, headers = {}) {
  storefront.answer = (response, { body }) =>
    response.writeHead(order && body.includes(order.orderNo) ? status : 200, headers).end();
}
const accept = () => refuse(null);

describe('a storefront webhook', () => {
  it('is sent once, signed with each secret, and names the order and its amounts', async () => {
    const buyer = stack.shop.buyer();
    await buyer.grantPoints(3000);
    const reference = unique('장바구니');
    const order = await buyer.paidOrder({ pointAmount: 3000, reference });
    await stack.runDueWork();
    await stack.pass({ hours: 1 });

    expect(storefront.requests).toMatchObject([{ method: 'POST', path: '/hooks?shop=1' }]);
    const [{ body, headers }] = storefront.requests;
    for (const secret of SECRETS) {
      expect(verifyWebhook(body, headers, secret)).toMatchObject({
        id: headers['webhook-id'],
        type: 'payment.confirmed',
        orderNo: order.orderNo,
        reference,
        data: { buyerId: buyer.id, amount: 30_000, pointAmount: 3000, gatewayAmount: 27_000 },
      });
    }
  });

  it("carries its order's metadata, and nothing of its customer", async () => {
    const [buyer, sellerId, metadata] = [stack.shop.buyer(), await stack.shop.addSeller(), { 캠페인: '봄 🌸' }];
    const order = await buyer.paidOrder({ items: [{ sellerId }], metadata, customer: { name: '박두리' } });
    const plain = await buyer.paidOrder();
    await ok(buyer.refund(order, { amount: 1000 }));
    await ok(buyer.confirmPurchase(order));
    await stack.runDueWork(RELAY);

    expect(typesOf(order)).toEqual(['payment.confirmed', 'payment.canceled', 'escrow.released']);
    expect([...eventsOf(order), ...eventsOf(plain)].map((event) => event.metadata)).toEqual([
      metadata,
      metadata,
      metadata,
      {},
    ]);
    expect(JSON.stringify(eventsOf(order))).not.toContain('박두리');
  });

  it("tells of a seller's changed account, which is about no order", async () => {
    const sellerId = await stack.shop.addSeller();
    const bankAccount = { bank: '국민', number: '999-000-111222', holder: '낯선이' };
    await ok(stack.shop.put(`/sellers/${sellerId}`, { name: '보성다원', feeBps: 270, bankAccount }));
    await stack.runDueWork();

    expect(eventsOf({ orderNo: null }).map((event) => messageSchema.parse(event))).toMatchObject([
      {
        type: 'seller.account_changed',
        data: { sellerId, bankAccount: { number: '****1222' }, previousBankAccount: { number: '****6789' } },
      },
    ]);
  });

  it('tells of a payment that recovery finished, and not before', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.placeOrder();
    await stack.gateway.addFault({ operation: 'approve', kind: 'dropReply' });
    await buyer.pay(order);
    await stack.runDueWork(RELAY);
    expect(typesOf(order)).toEqual([]);

    await stack.pass({ minutes: 5 });
    expect(typesOf(order)).toEqual(['payment.confirmed']);
  });

  it("waits for its order's earlier events, and for no other order's", async () => {
    const buyer = stack.shop.buyer();
    const [stuck, other] = [await buyer.paidOrder(), await buyer.paidOrder()];
    await ok(buyer.refund(stuck, { amount: 1000 }));
    await ok(buyer.confirmPurchase(stuck));
    refuse(stuck);
    await stack.runDueWork();
    expect([typesOf(stuck), typesOf(other)]).toEqual([['payment.confirmed'], ['payment.confirmed']]);

    accept();
    await stack.pass({ seconds: 15 });
    const [refused, ...accepted] = eventsOf(stuck);
    expect(accepted.map(({ type }) => type)).toEqual(['payment.confirmed', 'payment.canceled', 'escrow.released']);
    expect(accepted[0]).toEqual(refused);
    expect(accepted[0].sequence).toBeLessThan(accepted[1].sequence);
    expect(accepted[1].sequence).toBeLessThan(accepted[2].sequence);
  });

  it('backs off, becomes a dead letter at the tenth try, and is replayed by an operator', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.paidOrder();
    await ok(buyer.cancel(order));
    refuse(order, 503);
    await stack.runDueWork(RELAY);
    const triesAfter = async (seconds) => {
      stack.clock.advance({ seconds });
      await stack.runDueWork(RELAY);
      return eventsOf(order).length;
    };
    for (const [index, wait] of [15, 90, 540, 3240, 3600, 3600, 3600, 3600, 3600].entries()) {
      expect([await triesAfter(wait - 1), await triesAfter(1)]).toEqual([index + 1, index + 2]);
    }

    accept();
    expect(await triesAfter(86_400)).toBe(10);
    const operator = await stack.operator('support');
    const letters = await operator.list('/dead-letters');
    expect(letters).toMatchObject([
      { listener: 'store-webhook', orderNo: order.orderNo, lastError: 'The storefront answered 503' },
    ]);

    await ok(operator.post(`/dead-letters/${letters[0].id}/retry`));
    await stack.runDueWork(RELAY);
    expect(typesOf(order).slice(10)).toEqual(['payment.confirmed', 'payment.canceled']);
    expect(await operator.list('/dead-letters')).toEqual([]);
  });

  it.each([
    ['a redirect', (response) => response.writeHead(302, { location: '/sign-in' }).end()],
    ['a cut connection', (response) => response.destroy()],
  ])('is sent again after %s', async (_, answer) => {
    const order = await stack.shop.buyer().paidOrder();
    storefront.answer = answer;
    await stack.runDueWork(RELAY);
    accept();
    await stack.pass({ seconds: 15 });

    expect(typesOf(order)).toEqual(['payment.confirmed', 'payment.confirmed']);
  });

  it('is sent again after a silence', async () => {
    await stack.restart({ STORE_WEBHOOK_TIMEOUT_MS: 50 });
    const order = await stack.shop.buyer().paidOrder();
    storefront.answer = () => {};
    await stack.runDueWork(RELAY);
    await stack.restart();
    storefront.requests = [];
    accept();
    await stack.pass({ seconds: 15 });

    expect(typesOf(order)).toContain('payment.confirmed');
  });

  it('delays neither payments nor the ledger while the storefront keeps it waiting', async () => {
    const buyer = stack.shop.buyer();
    await buyer.paidOrder();
    const { promise: waiting, resolve } = Promise.withResolvers();
    storefront.answer = resolve;
    const sending = stack.runDueWork(RELAY);
    const response = await waiting;

    const order = await buyer.paidOrder();
    await stack.relayEvents();
    expect(await (await stack.operator()).list(`/ledger/entries?orderNo=${order.orderNo}`)).toHaveLength(1);
    expect(response.destroyed).toBe(false);

    accept();
    response.end();
    await sending;
    expect(typesOf(order)).toContain('payment.confirmed');
  });
});

describe('a storefront that hangs on one order', () => {
  it("gets all of another order's events meanwhile", async () => {
    const buyer = stack.shop.buyer();
    const [stuck, other] = [await buyer.paidOrder(), await buyer.paidOrder()];
    await ok(buyer.refund(other, { amount: 1000 }));
    await ok(buyer.confirmPurchase(other));
    const [hanging, released] = [Promise.withResolvers(), Promise.withResolvers()];
    storefront.answer = (response, { body }) => {
      if (body.includes(stuck.orderNo)) return hanging.resolve(response);
      response.end();
      if (body.includes('escrow.released')) released.resolve();
    };

    stack.service(Jobs).start();
    const [response] = await Promise.all([hanging.promise, released.promise]);

    expect(response.destroyed).toBe(false);
    expect(typesOf(other)).toEqual(['payment.confirmed', 'payment.canceled', 'escrow.released']);
    response.end();
    await stack.restart();
  });
});

describe('who gets an event', () => {
  const WITHOUT = { STORE_WEBHOOK_URL: undefined, STORE_WEBHOOK_SECRET: undefined };
  const backlog = () => stack.sql(`SELECT id FROM outbox_deliveries WHERE listener IN ('store-webhook', 'kafka')`);
  /** As `tongbo migrate` leaves a database: nobody has subscribed yet. */
  async function asAfterTheUpgrade() {
    await stack.restart(WITHOUT);
    await stack.sql('DELETE FROM outbox_subscriptions');
    await stack.sql(
      'UPDATE installation SET backfillFrom = (SELECT COALESCE(MAX(sequence), 0) + 1 FROM outbox_events)',
    );
  }
  async function switchOn() {
    await stack.restart();
    await stack.runDueWork(RELAY);
  }

  it("does not depend on the writer's settings, and the writer waits for no subscription", async () => {
    await stack.restart(WITHOUT);
    await stack.sql('BEGIN');
    await stack.sql('SELECT * FROM outbox_subscriptions FOR UPDATE');
    const order = await stack.shop.buyer().paidOrder();
    await stack.sql('ROLLBACK');

    await switchOn();

    expect(typesOf(order)).toEqual(['payment.confirmed']);
  });

  it('includes a storefront whose server starts after the first writer, and nothing piles up before', async () => {
    await asAfterTheUpgrade();
    const buyer = stack.shop.buyer();
    const order = await buyer.paidOrder();
    await ok(buyer.cancel(order));
    expect(await backlog()).toEqual([]);

    await switchOn();
    await switchOn();

    expect(storefront.requests).toHaveLength(2);
    expect(typesOf(order)).toEqual(['payment.confirmed', 'payment.canceled']);
  });

  it('starts from the present for a storefront that is switched on days later', async () => {
    await asAfterTheUpgrade();
    const before = await stack.shop.buyer().paidOrder();
    stack.clock.advance({ days: 2 });

    await switchOn();

    expect(typesOf(before)).toEqual([]);
  });

  it('leaves out a storefront that was unsubscribed, whose backlog is dropped', async () => {
    await stack.restart(WITHOUT);
    await stack.shop.buyer().paidOrder();

    expect(await stack.service(Outbox).unsubscribe('store-webhook')).toBe(1);
    await stack.shop.buyer().paidOrder();

    expect(await backlog()).toEqual([]);
    await expect(stack.service(Outbox).unsubscribe('ledger')).rejects.toThrow('Only kafka and store-webhook');
  });
});

describe('the events', () => {
  async function troubleAfterSales(buyer: Buyer) {
    const order = await buyer.paidOrder();
    await stack.gateway.cancelInConsole({ orderId: order.orderNo, amount: 1000 });
    const [cancel] = (await lookUp(stack, order)).refunds;
    const items = [{ lineNo: 1, quantity: 0, amount: 1000 }];
    await ok(byTwo(stack, `/refunds/${cancel.id}/reassign`, { reason: '흠집', items }));
    const dispute = { orderNo: order.orderNo, amount: 2000, reason: '미배송' };
    const { id } = await ok((await stack.operator()).post('/disputes', dispute));
    for (const outcome of ['LOST', 'WON']) await ok(byTwo(stack, `/disputes/${id}/close`, { outcome, note: '통보' }));

    const byDeposit = await buyer.placeOrder();
    await ok(buyer.pay(byDeposit, { method: 'VIRTUAL_ACCOUNT' }));
    await stack.gateway.deposit({ orderId: byDeposit.orderNo });
    await lookUp(stack, byDeposit);
    await ok(buyer.cancel(byDeposit, { refundAccount: REFUND_ACCOUNT }));
    await stack.gateway.setRefundTransfer({ orderId: byDeposit.orderNo, state: 'FAILED' });
    await lookUp(stack, byDeposit);
  }

  async function payAndReturnPayout(buyer: Buyer) {
    const [sellerId, admin, finance] = [
      await stack.shop.addSeller(),
      await stack.operator(),
      await stack.operator('finance'),
    ];
    await ok(buyer.confirmPurchase(await buyer.paidOrder({ items: [{ sellerId }] })));
    const today = seoulDate(stack.clock.now());
    await ok(admin.post('/settlements/run', { date: today }));
    await ok(admin.post('/payout-files', { date: addDays(today, 14) }));
    const [payout] = await admin.list(`/payouts?sellerId=${sellerId}`);
    for (const step of ['mark-paid', 'mark-returned']) {
      const { id } = await ok(admin.post(`/payouts/${payout.id}/${step}`, { reason: '은행 확인' }));
      await ok(finance.post(`/approvals/${id}/approve`));
    }
  }

  async function subscribeAndLoseTheCard(buyer: Buyer) {
    const [planId, card] = [unique('plan'), await buyer.addCard()];
    await ok(stack.shop.put(`/plans/${planId}`, { name: '이달의 차', amount: 9000, interval: 'WEEK', trialDays: 7 }));
    const { id } = await ok(buyer.post('/subscriptions', { planId, billingMethodId: card.id }));
    await stack.pass({ hours: 1 });
    await ok(buyer.post(`/subscriptions/${id}/consent`, { amount: 9000 }));
    const aWeekLater = async () => {
      stack.clock.set(`${addDays(seoulDate(stack.clock.now()), 7)}T10:00:00+09:00`);
      await stack.runDueWork();
    };
    await aWeekLater();
    await stack.gateway.setCard({ customerKey: card.customerKey, decline: 'INVALID_STOPPED_CARD' });
    await aWeekLater();
    await ok(buyer.post(`/subscriptions/${id}/cancel`, { when: 'NOW' }));
    await ok(buyer.delete(`/billing-methods/${card.id}`));
  }

  it('are those of the reference, and each has exactly the fields of its schema', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.placeOrder();
    await buyer.pay(order, { decline: true });
    await ok(buyer.pay(await buyer.order(order)));
    await stack.gateway.addFault({ operation: 'cancel', kind: 'refuse', code: 'EXCEED_MAX_REFUND_DUE' });
    await buyer.refund(order, { amount: 1000 });
    await ok(buyer.refund(order, { amount: 1000 }));
    await ok(buyer.confirmPurchase(order));

    const byDeposit = await buyer.placeOrder();
    await ok(buyer.pay(byDeposit, { method: 'VIRTUAL_ACCOUNT' }));
    for (const step of ['deposit', 'reverseDeposit']) {
      await stack.gateway[step]({ orderId: byDeposit.checkout.gatewayOrderId });
      await stack.gateway.deliverWebhooks();
    }
    await buyer.placeOrder();
    const bankAccount = { bank: '국민', number: '999-000-111222', holder: '보성다원' };
    await ok(
      stack.shop.put(`/sellers/${await stack.shop.addSeller()}`, { name: '보성다원', feeBps: 270, bankAccount }),
    );
    await troubleAfterSales(buyer);
    await payAndReturnPayout(buyer);
    await subscribeAndLoseTheCard(buyer);
    await ok((await stack.operator()).post('/webhook-endpoints/store/test'));
    await stack.pass({ hours: 1 });

    const events = storefront.requests.map(({ body }) => JSON.parse(body));
    // Parsing drops whatever the schema does not name.
    for (const event of events) expect(messageSchema.parse(event)).toEqual(event);
    const { schemas } = JSON.parse(readFileSync('docs/openapi.json', 'utf8')).components;
    const documented = schemas.Event.oneOf.map(({ $ref }) => schemas[$ref.split('/').at(-1)].properties.type.enum[0]);
    expect(new Set(events.map(({ type }) => type))).toEqual(new Set(documented));
    const guide = readFileSync('docs/integration.md', 'utf8');
    expect(documented.filter((type) => !guide.includes(`| \`${type.replace(/^(subscription\.).*/, '$1*')}\``))).toEqual(
      [],
    );
  });
});

describe('Kafka', () => {
  it('is not loaded until it is switched on, and then needs no broker for a payment', async () => {
    const isLoaded = () => Object.keys(createRequire(import.meta.url).cache).some((file) => file.includes('/kafkajs/'));
    await stack.shop.buyer().paidOrder();
    await stack.runDueWork();
    expect(isLoaded()).toBe(false);

    // The storefront's port, where nothing speaks Kafka.
    await stack.restart({ KAFKA_ENABLED: true, KAFKA_BROKERS: new URL(storefront.url).host });
    const order = await stack.shop.buyer().paidOrder();
    await stack.runDueWork(RELAY);
    expect(isLoaded()).toBe(true);
    expect(typesOf(order)).toEqual(['payment.confirmed']);
  });
});
