import { createRequire } from 'node:module';
import { describe, expect, it } from '@jest/globals';
import { verifyWebhook } from 'tongbo/client';
import { OrderExpired } from '../../src/modules/order/events.js';
import { Database } from '../../src/platform/database/database.js';
import { newId } from '../../src/platform/ids.js';
import { Jobs } from '../../src/platform/jobs/jobs.js';
import { Outbox } from '../../src/platform/outbox/outbox.js';
import { ok, orderBody, outcome, useStack, type Json } from '../support/index.js';
import { useReceiver } from '../support/receiver.js';

const RELAY = 'relay:webhook';
const GUARDED = { WEBHOOK_ALLOW_PRIVATE: false };

const [warehouse, crm, collector] = [useReceiver(), useReceiver(), useReceiver()];
const stack = useStack({
  instances: 2,
  // Traces cannot be sent by gRPC, so they are off until a story names another protocol.
  settings: () => ({
    WEBHOOK_ALLOW_PRIVATE: true,
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
    OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc',
  }),
});

/** Deletes the endpoints of earlier stories first. Each comes back with `path`, its route. */
async function onlyEndpoints(...bodies: Json[]): Promise<Json[]> {
  const admin = await stack.operator();
  for (const { id } of await admin.list('/webhook-endpoints')) await ok(admin.delete(`/webhook-endpoints/${id}`));
  const added = [];
  for (const body of bodies) added.push(await ok(admin.post('/webhook-endpoints', body)));
  return added.map((endpoint) => ({ ...endpoint, path: `/webhook-endpoints/${endpoint.id}` }));
}

const heard = (receiver: typeof crm, { secret }: Json) =>
  receiver.requests.map(({ body, headers }) => verifyWebhook(body, headers, secret));
const typesOf = (events: Json[]) => events.map(({ type }) => type);

async function paidAndRefunded() {
  const buyer = stack.shop.buyer();
  const order = await buyer.paidOrder({ metadata: { cart: '7' } });
  await ok(buyer.refund(order, { amount: 1000 }));
  return order;
}

describe('a webhook endpoint', () => {
  it('gets its own types under its own secret, which is stored sealed and shown once', async () => {
    const [all, some] = await onlyEndpoints({ url: warehouse.url }, { url: crm.url, types: ['payment.canceled'] });
    await paidAndRefunded();
    await stack.runDueWork(RELAY);

    expect(typesOf(heard(warehouse, all))).toEqual(['payment.confirmed', 'payment.canceled']);
    expect(typesOf(heard(crm, some))).toEqual(['payment.canceled']);
    expect(() => heard(crm, all)).toThrow('signature');
    const admin = await stack.operator();
    const seen = [await admin.list('/webhook-endpoints'), await admin.list('/audit-log')];
    expect(JSON.stringify([seen, await stack.sql('SELECT * FROM webhook_endpoints')])).not.toContain('whsec_');
    expect(outcome(await (await stack.operator('support')).delete(all.path))).toBe('403 ROLE_NOT_ALLOWED');
  });

  it('that hangs delays no other', async () => {
    const [, quick] = await onlyEndpoints({ url: warehouse.url }, { url: crm.url });
    await paidAndRefunded();
    const [hanging, both] = [Promise.withResolvers<Json>(), Promise.withResolvers<void>()];
    warehouse.answer = hanging.resolve;
    crm.answer = (response) => response.end() && crm.requests.length === 2 && both.resolve();

    stack.service(Jobs).start();
    const [response] = await Promise.all([hanging.promise, both.promise]);

    expect(typesOf(heard(crm, quick))).toEqual(['payment.confirmed', 'payment.canceled']);
    expect(response.destroyed).toBe(false);
    response.writeHead(500).end();
    await stack.restart();
  });

  it('shows each answer, follows no redirect, and is sent an event again on request', async () => {
    const [[endpoint], support] = [await onlyEndpoints({ url: warehouse.url }), await stack.operator('support')];
    warehouse.answer = (response) => response.writeHead(307, { location: crm.url }).end('옮김'.repeat(50_000));
    const { orderNo } = await paidAndRefunded();
    await stack.runDueWork(RELAY);

    const [failed] = await support.list(`${endpoint.path}/deliveries?status=FAILED`);
    expect(failed).toMatchObject({ orderNo, responseStatus: 307, responseBody: '옮김'.repeat(250) });
    expect(await ok(support.get(endpoint.path))).toMatchObject({ undelivered: 2, deadLetters: 0 });
    expect(crm.requests).toEqual([]);

    // The first request brings the waiting retry forward, and the second repeats an event that was delivered.
    warehouse.answer = (response) => response.end('OK');
    for (let times = 0; times < 2; times++) {
      await ok(support.post(`${endpoint.path}/deliveries/${failed.id}/resend`));
      await stack.runDueWork(RELAY);
    }
    const [first, second, refund, fourth] = heard(warehouse, endpoint);
    expect([second, refund.type, fourth]).toEqual([first, 'payment.canceled', first]);
    expect(await support.list(`${endpoint.path}/deliveries?status=SUCCEEDED&orderNo=${orderNo}`)).toHaveLength(3);

    stack.clock.advance({ days: 31 });
    expect(outcome(await support.post(`${endpoint.path}/deliveries/${failed.id}/resend`))).toBe('410 EVENT_EXPIRED');
    await stack.runDueWork('schedules');
    expect(await support.list(`${endpoint.path}/deliveries`)).toEqual([]);
  });

  it('keeps its events while it is paused, takes them to a new URL, and loses them when it is deleted', async () => {
    const [[endpoint], admin] = [await onlyEndpoints({ url: warehouse.url }), await stack.operator()];
    await ok(admin.call('PATCH', endpoint.path, { paused: true }));
    await paidAndRefunded();
    await stack.runDueWork(RELAY);
    await ok(admin.call('PATCH', endpoint.path, { paused: false, url: crm.url, types: ['order.expired'] }));
    await stack.runDueWork(RELAY);
    expect([warehouse.requests.length, crm.requests.length]).toEqual([0, 2]);

    await stack.shop.buyer().paidOrder();
    await stack.service(Database).transaction(publishExpiry);
    expect(await ok(admin.get(endpoint.path))).toMatchObject({ undelivered: 1 });
    await ok(admin.delete(endpoint.path));
    // As from a publisher that found the subscription, and wrote its delivery after the backlog had been dropped.
    await stack.sql(
      'INSERT INTO outbox_deliveries (listener, stream, sequence, dueAt) SELECT ?, "late", MAX(sequence), ? FROM outbox_events',
      [endpoint.listener, stack.clock.now()],
    );
    await stack.runDueWork(RELAY);
    expect(crm.requests).toHaveLength(2);
    expect(await stack.sql('SELECT id FROM outbox_deliveries WHERE listener = ?', [endpoint.listener])).toEqual([]);
  });

  it('is sent a test, which an old secret signs too until its overlap ends', async () => {
    const [[old], admin] = [await onlyEndpoints({ url: crm.url }), await stack.operator()];
    const fresh = await ok(admin.post(`${old.path}/rotate-secret`));

    expect(await ok(admin.post(`${old.path}/test`))).toMatchObject({ status: 'SUCCEEDED', responseStatus: 204 });
    expect(typesOf([...heard(crm, old), ...heard(crm, fresh)])).toEqual(['webhook.test', 'webhook.test']);

    stack.clock.advance({ hours: 24 });
    await ok(admin.post(`${old.path}/test`));
    expect(heard(crm, fresh)).toHaveLength(2);
    expect(() => heard(crm, old)).toThrow('signature');
  });

  it('may not be on loopback, however that is spelt, neither when it is saved nor when it is posted to', async () => {
    const { port } = new URL(crm.url);
    const urls = ['127.0.0.1', 'localhost', '[::ffff:127.0.0.1]', '2130706433'].map((host) => `http://${host}:${port}`);
    const [endpoints, admin] = [await onlyEndpoints(...urls.map((url) => ({ url }))), await stack.operator()];
    await stack.restart(GUARDED);

    for (const { url, path } of endpoints) {
      const refusal = expect.stringContaining('WEBHOOK_ALLOW_PRIVATE');
      expect((await admin.post('/webhook-endpoints', { url })).body).toMatchObject({ status: 400, detail: refusal });
      expect((await admin.call('PATCH', path, { url })).body).toMatchObject({ status: 400, detail: refusal });
      expect(await ok(admin.post(`${path}/test`))).toMatchObject({ status: 'FAILED', error: refusal });
    }
    await paidAndRefunded();
    await stack.runDueWork(RELAY);
    expect(crm.requests).toEqual([]);
  });

  it('is refused with a URL or a type that cannot work', async () => {
    const admin = await stack.operator();
    const withPassword = crm.url.replace('//', '//shop:secret@');
    const urls = ['shop', crm.url.replace('http', 'ftp'), withPassword, `${crm.url}/a b`].map((url) => ({ url }));
    for (const body of [...urls, { url: crm.url, types: [] }, { url: crm.url, types: ['payment.done'] }]) {
      expect(outcome(await admin.post('/webhook-endpoints', body))).toBe('400 VALIDATION_FAILED');
    }
  });
});

/** Publishes an event that moves no money, in a transaction that stays open. */
async function publishExpiry(tx: Json): Promise<string> {
  const orderNo = newId();
  stack
    .service(Outbox)
    .publish(
      tx,
      OrderExpired,
      { orderNo, reference: null },
      { buyerId: 'late', amount: 1000, pointAmount: 0, walletAmount: 0, gatewayAmount: 1000 },
    );
  await tx.flush();
  return orderNo;
}

describe('the list of events', () => {
  const read = (query: string, instance = 0) => ok(stack.shop.get(`/events?${query}`, { instance }));
  async function readToTheEnd(cursor?: string, limit = 100, instance = 0) {
    for (const events = []; ;) {
      const page = await read(`limit=${limit}${cursor ? `&cursor=${cursor}` : ''}`, instance);
      events.push(...page.data);
      cursor = page.nextCursor;
      if (!page.hasMore) return { events, cursor };
    }
  }

  it('holds what the webhooks carry, oldest first, and always gives a cursor', async () => {
    const [endpoint] = await onlyEndpoints({ url: crm.url });
    const { cursor: start } = await readToTheEnd();
    await stack.shop.buyer().grantPoints(1000);
    await paidAndRefunded();
    await stack.runDueWork(RELAY);

    const [first, second] = await Promise.all([readToTheEnd(start, 1, 0), readToTheEnd(start, 100, 1)]);
    expect(first.events).toEqual(heard(crm, endpoint));
    expect(second).toEqual(first);
    expect(typesOf((await read(`cursor=${start}&type=payment.canceled`)).data)).toEqual(['payment.canceled']);
    expect(await read(`cursor=${first.cursor}`)).toEqual({ data: [], nextCursor: first.cursor, hasMore: false });
    for (const query of ['cursor=abc', 'cursor=999999999', 'type=payment.done']) {
      expect(outcome(await stack.shop.get(`/events?${query}`))).toBe('400 VALIDATION_FAILED');
    }
  });

  it('misses no event that commits after a higher one has been read, and waits for no publisher', async () => {
    const { cursor } = await readToTheEnd();
    const { late, early } = await stack.service(Database).transaction(async (tx) => {
      const late = await publishExpiry(tx);
      await stack.shop.buyer().paidOrder();
      return { late, early: await readToTheEnd(cursor, 100, 1) };
    });

    const { events } = await readToTheEnd(early.cursor);
    expect([typesOf(early.events), events]).toMatchObject([['payment.confirmed'], [{ orderNo: late }]]);
    expect(events[0].sequence).toBeLessThan(early.events[0].sequence);
  });

  it.each([
    ['another reader has seen', true],
    ['nobody has read', false],
  ])('refuses a cursor once an event after it, which %s, is purged', async (_, seen) => {
    await onlyEndpoints();
    const { cursor: behind } = await readToTheEnd();
    await paidAndRefunded();
    const upToDate = seen && (await readToTheEnd()).cursor;
    await stack.relayEvents();
    stack.clock.advance({ days: 31 });
    const { orderNo } = await stack.shop.buyer().paidOrder();
    await stack.runDueWork('schedules');

    expect(outcome(await stack.shop.get(`/events?cursor=${behind}`))).toBe('410 CURSOR_EXPIRED');
    expect((await readToTheEnd()).events).toMatchObject([{ orderNo }]);
    if (upToDate) expect((await readToTheEnd(upToDate)).events).toMatchObject([{ orderNo }]);
  });
});

describe('tracing', () => {
  const sdkFiles = () =>
    Object.keys(createRequire(import.meta.url).cache).filter((file) => /@opentelemetry\/(?!api\/)/.test(file));
  const traceparent = (traceId: string) => ({ traceparent: `00-${traceId}-${'1'.repeat(16)}-01` });
  /** Stopping sends the spans that are still waiting. */
  async function exported(): Promise<Json[]> {
    await stack.restart();
    return collector.requests.flatMap(({ body }) => JSON.parse(body).resourceSpans[0].scopeSpans[0].spans);
  }

  it('loads nothing of the SDK and stores no trace while it is off', async () => {
    await stack.shop.buyer().paidOrder();

    expect(sdkFiles()).toEqual([]);
    expect(await stack.sql('SELECT id FROM outbox_events WHERE traceparent IS NOT NULL')).toEqual([]);
  });

  it('follows a payment from the request through SQL and the gateway to the listeners, and tells no secret', async () => {
    const [endpoint] = await onlyEndpoints({ url: `${crm.url}/path-token` });
    await stack.restart({ OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json' });
    const [buyer, traceId] = [stack.shop.buyer(), 'a'.repeat(32)];
    const order = await buyer.placeOrder({ customer: { name: '박두리', email: 'duri@shop.example' } });
    const payPath = new URL(order.checkout.url).pathname;
    await ok(stack.anonymous.get(payPath));
    const paymentKey = await buyer.authorize(order);
    await ok(buyer.confirm(order, paymentKey, { headers: traceparent(traceId) }));
    await stack.runDueWork(RELAY, 'relay:ledger');
    const sharing = [...'123456'].map((digit) => digit.repeat(32));
    await Promise.all(sharing.map((id) => ok(buyer.post('/orders', orderBody(), { headers: traceparent(id) }))));

    const all = await exported();
    const spans = all.filter((span) => span.traceId === traceId);
    const childrenOf = (name: string) => {
      const parent = spans.find((span) => span.name === name);
      return spans.filter((span) => span.parentSpanId === parent.spanId).map((span) => span.name);
    };
    expect(childrenOf('POST /api/v1/payments/confirm')).toEqual(
      expect.arrayContaining(['COMMIT', 'toss approve', 'process ledger', `process ${endpoint.listener}`]),
    );
    expect(childrenOf('process ledger')).not.toEqual([]);
    expect(JSON.stringify(spans)).toContain('INSERT outbox_events');
    expect(crm.requests[0].headers.traceparent).toContain(traceId);
    expect(sdkFiles()).not.toEqual([]);
    // Orders that are placed together share a commit, which shows once in the trace of each.
    const commits = all.filter((span) => span.name === 'COMMIT' && sharing.includes(span.traceId));
    expect(commits.map((span) => span.traceId).sort()).toEqual(sharing);

    const secrets = [payPath.split('/').at(-1), paymentKey, stack.storeKey, 'path-token'];
    const personal = [buyer.id, '박두리', 'duri@', order.orderNo];
    expect([...secrets, ...personal].filter((text) => JSON.stringify(all).includes(text))).toEqual([]);
  });
});
