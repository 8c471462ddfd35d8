/** Writes the files of this folder. It runs in a checkout of the release, not in today's code: see README.md. */
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { it } from '@jest/globals';
import { createConnection } from 'mysql2/promise';
import { seoulDate } from '../../../src/platform/seoul.js';
import { startSandbox } from '../../../src/sandbox/index.js';
import { Client, ok, orderBody, REFUND_ACCOUNT, type Json, type OrderDraft } from '../../support/index.js';
import { Stack } from '../../support/stack.js';

const FOLDER = 'test/project/released';
const PASSWORD = 'a throwaway password 2026';
const SETTINGS = {
  ENCRYPTION_KEY: Buffer.from('a throwaway key for tests alone.').toString('base64'),
  STORE_WEBHOOK_SECRET: `whsec_${Buffer.from('a throwaway secret, tests alone.').toString('base64')}`,
  POINT_EARN_BPS: 100,
};

/** Each order has a buyer of its own, whose id is the order's name here. */
const orders: Record<string, Json> = {};
const requests: Record<string, Json> = {};
const approvals: Record<string, string> = {};
const tokens: Record<string, string> = {};

const storefront = createServer(async (request, response) => {
  response.writeHead(JSON.parse(await text(request)).orderNo === orders.deadLetter?.orderNo ? 503 : 204).end();
});
const stack = new Stack({
  settings: () => ({
    ...SETTINGS,
    STORE_WEBHOOK_URL: `http://127.0.0.1:${(storefront.address() as AddressInfo).port}`,
  }),
});

const buyer = (name: string) => stack.shop.buyer(name);
const finance = () => stack.operator('finance', 'finance');
const place = async (name: string, draft?: OrderDraft) => (orders[name] = await buyer(name).placeOrder(draft));
const pay = async (name: string, draft?: OrderDraft, window?: object) =>
  ok(buyer(name).pay(await place(name, draft), window));
const fail = (name: string, operation: Json, kind: Json, more = {}) =>
  stack.gateway.addFault({ operation, kind, orderId: orders[name].orderNo, ...more });
const settle = async () => ok((await finance()).post('/settlements/run', { date: seoulDate(stack.clock.now()) }));
const exportFile = async () => ok((await finance()).post('/payout-files'));
const propose = async (path: string, body = {}) =>
  (await ok((await finance()).post(path, { reason: '확인', ...body }))).id;
const payoutOf = async (sellerId: string) => (await (await finance()).list(`/payouts?sellerId=${sellerId}`))[0];

async function addSeller(id: string) {
  const bankAccount = { bank: '88', number: '110-123-456789', holder: '보성다원' };
  await ok(stack.shop.put(`/sellers/${id}`, { name: '보성다원', feeBps: 270, bankAccount }));
}

async function sell(name: string, sellerId: string) {
  await addSeller(sellerId);
  await ok(buyer(name).confirmPurchase(await pay(name, { items: [{ sellerId }] })));
}

/** Sends a request whose idempotency key is `key`, and keeps it for a replay. */
async function keyed(key: string, buyerId: string, path: string, body: object) {
  const reply = await buyer(buyerId).post(path, body, { key });
  requests[key] = { buyerId, path, body, status: reply.status };
  return reply.body;
}

async function confirmKeyed(key: string, name: string) {
  const { orderNo, gatewayAmount: amount } = orders[name];
  return keyed(key, name, '/payments/confirm', {
    orderNo,
    amount,
    paymentKey: await buyer(name).authorize(orders[name]),
  });
}

async function goTo(day: number) {
  stack.clock.set(`2026-03-${day}T10:00:00+09:00`);
  await stack.gateway.dropWebhooks();
  await stack.runDueWork();
}

async function addOperators() {
  const roles = { admin: 'admin', finance: 'finance', approver: 'finance' } as const;
  for (const [name, role] of Object.entries(roles)) tokens[name] = (await stack.operator(role, name)).token;
  const admin = await stack.operator('admin', 'admin');
  tokens.support = (await ok(admin.post('/operators', { name: 'support', role: 'support', password: PASSWORD }))).token;
}

async function tradeForAWeek() {
  await sell('paidOut', 'paid');
  await sell('refundedAfterPayout', 'in-debt');
  await pay('overdueHold', { items: [{ sellerId: 'paid' }] });
  await pay('scheduledHold', { items: [{ sellerId: 'paid' }] });
  const autoReleaseAt = '2026-03-13T10:00:00+09:00';
  await ok(buyer('scheduledHold').put(`/orders/${orders.scheduledHold.orderNo}/escrow-schedule`, { autoReleaseAt }));

  await addSeller('coupon');
  await pay('coupon', { items: [{ sellerId: 'coupon', platformDiscount: 10_000 }, { unitPrice: 20_000 }] });
  await ok(buyer('coupon').refund(orders.coupon, { items: [{ lineNo: 1, quantity: 1, amount: 14_000 }] }));

  await buyer('taxFree').grantPoints(10_000);
  const items = [
    { unitPrice: 40_000, taxFree: true },
    { unitPrice: 5000, quantity: 2 },
  ];
  await pay('taxFree', { items, pointAmount: 10_000 });
  await ok(buyer('taxFree').refund(orders.taxFree, { items: [{ lineNo: 2, quantity: 1 }] }));

  await buyer('lots').grantPoints(1000, { expiresAt: '2026-03-12T00:00:00+09:00' });
  await buyer('lots').grantPoints(5000, { expiresAt: '2026-03-25T00:00:00+09:00' });
  await buyer('lots').grantPoints(3000);

  await pay('receipted', { gateway: 'portone' }, { method: 'TRANSFER' });
  await ok(requestReceipt('receipted'));
  await pay('forcedInPart');
  await pay('forcedWhole', {}, { method: 'VIRTUAL_ACCOUNT' });
  await stack.gateway.deposit({ orderId: orders.forcedWhole.orderNo });
  await stack.gateway.deliverWebhooks();
  const stranger = { orderId: 'another-system-1', amount: 990_000, at: stack.clock.now().toISOString() };
  await stack.gateway.seed({ gateway: 'toss', payments: [stranger] });
  await settle();

  await goTo(12);
  const paid = await propose(`/payout-files/${(await exportFile()).id}/mark-paid`);
  await ok((await stack.operator('finance', 'approver')).post(`/approvals/${paid}/approve`));
  await ok(buyer('refundedAfterPayout').cancel(orders.refundedAfterPayout));
  for (const sellerId of ['awaiting-approval', 'open', 'returned']) await sell(`soldBy-${sellerId}`, sellerId);
  await settle();

  await goTo(16);
  await exportFile();
  await ok(
    (await finance()).post(`/payouts/${(await payoutOf('returned')).id}/mark-returned`, { reason: '해지 계좌' }),
  );
  approvals.payout = await propose(`/payouts/${(await payoutOf('awaiting-approval')).id}/mark-paid`);
  await sell('refundedAfterStatement', 'owed-less');
  for (const number of [1, 2, 3]) {
    await sell(`statement${number}`, 'three-statements');
    await settle();
  }
  await ok(buyer('refundedAfterStatement').refund(orders.refundedAfterStatement, { amount: 1000 }));
}

function requestReceipt(name: string) {
  const body = { type: 'PERSONAL', identityNumber: '010-0000-1234' };
  return buyer(name).post(`/orders/${orders[name].orderNo}/cash-receipt`, body);
}

/** A compensation and a webhook use up their tries. */
async function giveUp() {
  await goTo(18);
  await pay('deadLetter');
  await ok(stack.shop.put('/stock/sold-out', { available: 0 }));
  await buyer('compensated').authorize(
    await place('compensated', { gateway: 'portone', items: [{ sku: 'sold-out' }] }),
  );
  await stack.gateway.deliverWebhooks({ orderId: orders.compensated.orderNo });
  await fail('compensated', 'cancel', 'refuse', { code: 'FORBIDDEN', times: 'always' });
  for (let hours = 0; hours < 11; hours++) await stack.pass({ hours: 1 });
  await stack.gateway.clearFaults();
}

/** No job runs from here on, so all of this is in flight when the database is dumped. */
async function leaveWorkInFlight() {
  await goTo(19);
  const operator = await finance();
  await ok(operator.post('/reconciliations/run', { gateway: 'toss', date: '2026-03-10' }));
  const file = 'orderId,amount,transactionAt\nanother-system-2,7000,2026-03-15 12:00:00\n';
  const headers = { 'content-type': 'text/csv' };
  await ok(operator.post('/reconciliations/import?gateway=toss&date=2026-03-15', file, { headers }));

  const admin = await stack.operator('admin', 'admin');
  const velocity = { kind: 'VELOCITY', windowSeconds: 60, maxOrders: 10 };
  await ok(admin.post('/fraud-rules', { name: 'Too fast', action: 'BLOCK', condition: velocity }));
  const listed = { kind: 'BLOCKLIST', buyerId: 'topUp' };
  await ok(admin.post('/fraud-rules', { name: 'Watched', action: 'REVIEW', condition: listed }));
  orders.topUp = await ok(buyer('topUp').post('/wallet/top-ups', { amount: 50_000, gateway: 'toss' }));
  await ok(buyer('topUp').pay(orders.topUp));

  approvals.forcedInPart = await propose('/force-cancels', { orderNo: orders.forcedInPart.orderNo, amount: 10_000 });
  const whole = { orderNo: orders.forcedWhole.orderNo, refundAccount: REFUND_ACCOUNT };
  approvals.forcedWhole = await propose('/force-cancels', whole);
  approvals.adjustment = await propose('/balance-adjustments', { buyerId: 'adjusted', kind: 'POINTS', amount: 700 });

  await keyed('grant', 'replayed', '/points/grants', { amount: 2000, reason: 'Welcome' });
  orders.replayed = await keyed('order', 'replayed', '/orders', orderBody());
  await confirmKeyed('confirm', 'replayed');
  await keyed('refund', 'replayed', `/orders/${orders.replayed.orderNo}/refunds`, {
    reason: '단순 변심',
    amount: 4000,
  });
  await stack.relayEvents();

  await place('unpaid');
  await sell('undelivered', 'undelivered');
  await ok(stack.shop.put('/stock/last-one', { available: 1 }));
  await buyer('waiting').grantPoints(1000);
  await pay('waiting', { items: [{ sku: 'last-one' }], pointAmount: 1000 }, { method: 'VIRTUAL_ACCOUNT' });
  await ok(requestReceipt('waiting'));

  await pay('receiptPending', {}, { method: 'TRANSFER' });
  await fail('receiptPending', 'receipt', 'dropRequest');
  await ok(requestReceipt('receiptPending'));

  await place('unknown');
  await fail('unknown', 'approve', 'dropReply');
  await confirmKeyed('unknown', 'unknown');

  for (const gateway of ['toss', 'portone'] as const) {
    for (const [state, kind] of Object.entries({ made: 'dropReply', unsent: 'dropRequest' })) {
      const name = `refund-${state}-${gateway}`;
      // A new server has a new circuit breaker, which these faults would otherwise open.
      await stack.restart();
      await pay(name, { gateway });
      await fail(name, 'cancel', kind);
      await keyed(name, name, `/orders/${orders[name].orderNo}/refunds`, { reason: '단순 변심', amount: 5000 });
    }
  }

  const anybody = new Client(() => `${stack.url()}/api/v1/admin`);
  await ok(anybody.post('/session', { name: 'support', password: PASSWORD }));
  await anybody.post('/session', { name: 'nobody', password: 'not the password' });
}

async function dump(): Promise<string> {
  const connection = await createConnection({ uri: stack.databaseUrl, dateStrings: true, jsonStrings: true });
  const query = async (sql: string, params: string[] = []): Promise<Json[]> =>
    (await connection.query<Json>(sql, params))[0];
  const statements = [];
  for (const table of (await query('SHOW TABLES')).flatMap(Object.values)) {
    statements.push((await query('SHOW CREATE TABLE ??', [table]))[0]['Create Table']);
    const stored = (await query('SHOW COLUMNS FROM ??', [table])).filter(({ Extra }) => !Extra.includes('GENERATED'));
    const columns = stored.map(({ Field }) => connection.escapeId(Field)).join(', ');
    const rows = await query(`SELECT ${columns} FROM ??`, [table]);
    if (rows.length === 0) throw new Error(`${table} is empty`);
    const tuples = rows.map((row) => `(${connection.escape(Object.values(row))})`);
    statements.push(`INSERT INTO \`${table}\` (${columns}) VALUES\n${tuples.join(',\n')}`);
  }
  await connection.end();
  return `${statements.join(';\n\n')};\n`;
}

it('writes the database, the sandbox and the facts', async () => {
  await once(storefront.listen(0, '127.0.0.1'), 'listening');
  try {
    await stack.start();
    await stack.sandbox.close();
    rmSync(`${FOLDER}/sandbox.jsonl`, { force: true });
    stack.sandbox = await startSandbox({ clock: stack.clock, stateFile: `${FOLDER}/sandbox.jsonl` });
    await stack.restart();

    await addOperators();
    await tradeForAWeek();
    await giveUp();
    await leaveWorkInFlight();

    for (const name of Object.keys(orders)) orders[name] = await buyer(name).order(orders[name]);
    writeFileSync(`${FOLDER}/database.sql`, await dump());
    const trialBalance = await ok((await finance()).get('/ledger/trial-balance?to=2026-03-18'));
    const facts = { now: stack.clock.now(), settings: SETTINGS, password: PASSWORD, tokens, approvals, requests };
    writeFileSync(`${FOLDER}/facts.json`, `${JSON.stringify({ ...facts, trialBalance, orders }, null, 1)}\n`);

    const { violations } = await stack.audit();
    if (violations.length > 0) throw new Error(`The release's own audit found ${JSON.stringify(violations)}`);
  } finally {
    await stack.stop();
    storefront.close().closeAllConnections();
  }
}, 300_000);
