/** Opens what 0.1.0 stored, with work in flight, and carries on. `released/write.ts` tells how each order came about. */
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { startServer } from '../../src/app.js';
import { seoulDate } from '../../src/platform/seoul.js';
import { loadSettings } from '../../src/settings.js';
import { Client, GATEWAYS, ok, outcome, useStack, type Json } from '../support/index.js';
import { timelineOf } from '../support/operators.js';
import { useReceiver } from '../support/receiver.js';

const FOLDER = 'test/project/released';
const dump = readFileSync(`${FOLDER}/database.sql`, 'utf8');
const released = JSON.parse(readFileSync(`${FOLDER}/facts.json`, 'utf8'));
const { orders } = released;

/** What a sale of 30,000 won nets at 270 bps, after the fee and its VAT. */
const NET = 29_109;

// The sandbox appends to its state file, so it gets a copy.
const scratch = mkdtempSync(join(tmpdir(), 'tongbo-upgrade-'));
const sandboxStateFile = join(scratch, 'sandbox.jsonl');
beforeAll(() => copyFileSync(`${FOLDER}/sandbox.jsonl`, sandboxStateFile));
afterAll(() => rmSync(scratch, { recursive: true }));

/**
 * More that 0.1.0 let in: any fee rate up to 10,000, a settlement run for a date a year ahead, and a review that stayed
 * open on a canceled order.
 */
const ODDITIES = `
  INSERT INTO fraud_reviews (id, orderNo, buyerId, amount, status, createdAt)
  SELECT orderNo, orderNo, buyerId, totalAmount, 'OPEN', createdAt FROM orders WHERE status = 'CANCELED' LIMIT 1;
  UPDATE sellers SET feeBps = 10000 WHERE id = 'coupon';
  UPDATE settlements SET periodEnd = '2027-03-16', payoutDate = '2027-03-18'
  WHERE sellerId = 'owed-less' AND netAmount > 0;`;

const storefront = useReceiver();
const stack = useStack({
  now: released.now,
  dump: dump + ODDITIES,
  sandboxStateFile,
  settings: () => ({ ...released.settings, STORE_WEBHOOK_URL: storefront.url }),
});

const adminApi = (headers = {}) => new Client(() => `${stack.url()}/api/v1/admin`, headers);
const [admin, finance, approver, support] = ['admin', 'finance', 'approver', 'support'].map((name) =>
  adminApi({ authorization: `Bearer ${released.tokens[name]}` }),
);

/** Each order has a buyer of its own, whose id is the order's name. */
const buyer = (name: string) => stack.shop.buyer(name);
const current = (name: string) => buyer(name).order(orders[name]);
const approve = (id: string) => ok(approver.post(`/approvals/${id}/approve`));
const markPaid = async (path: string) => approve((await ok(finance.post(`${path}/mark-paid`, { reason: '확인' }))).id);

function replay(key: string) {
  const { buyerId, path, body } = released.requests[key];
  return buyer(buyerId).post(path, body, { key });
}

async function payable(sellerId: string): Promise<number> {
  await stack.relayEvents();
  return (await ok(finance.get(`/sellers/${sellerId}/balance`))).payable;
}

async function paidTo(sellerId: string): Promise<number> {
  const payouts = await finance.list(`/payouts?sellerId=${sellerId}&status=PAID`);
  return payouts.reduce((sum, { amount }) => sum + amount, 0);
}

/** Long enough for every retry and lookup that was waiting. */
async function finishWork() {
  for (const minutes of [1, 5, 15, 60, 90]) await stack.pass({ minutes });
}

it('starts from a dump in which every table has rows', () => {
  const tables = dump.match(/(?<=^CREATE TABLE `)\w+/gm);

  // The product's 41 tables, and the list of migrations.
  expect(tables).toHaveLength(42);
  expect(dump.match(/(?<=^INSERT INTO `)\w+/gm)).toEqual(tables);
});

// These come first, because no job may have run yet.
describe('straight after the migration', () => {
  it('a wrong ENCRYPTION_KEY is refused, even as the first key that the new version sees', async () => {
    await stack.sql('UPDATE installation SET keyStamp = NULL');
    const settings = loadSettings({ ...stack.env, ENCRYPTION_KEY: Buffer.alloc(32).toString('base64') });

    await expect(startServer(settings)).rejects.toThrow('ENCRYPTION_KEY lacks the key');
  });

  it('every order and the closed days of the ledger read as they did', async () => {
    for (const [name, order] of Object.entries<Json>(orders)) {
      expect(await current(name)).toMatchObject({
        ...order,
        // The link holds the server's port, and a release time that would never have been acted on may be dropped.
        checkout: { ...order.checkout, url: expect.stringContaining(new URL(order.checkout.url).pathname) },
        escrow: order.escrow.map(({ autoReleaseAt: _, ...hold }: Json) => hold),
      });
    }
    expect(await ok(finance.get('/ledger/trial-balance?to=2026-03-18'))).toMatchObject(released.trialBalance);
  });

  it('every order is found by its method and its sellers', async () => {
    for (const { orderNo, buyerId, payment, items } of Object.values<Json>(orders)) {
      const filter = Object.entries({ buyerId, method: payment?.method, sellerId: items[0].sellerId });
      const query = new URLSearchParams(filter.filter(([, value]) => value));
      expect(await support.list(`/orders?${query}`)).toMatchObject([{ orderNo }]);
    }
  });

  it('the timelines say what was true at each time', async () => {
    for (const [name, kind, lines] of [
      ['coupon', 'PAYMENT', 'IN_PROGRESS 40000, DONE 40000'],
      ['coupon', 'HOLD', 'HELD 30000, HELD 20000, HELD 9000'],
      ['refundedAfterPayout', 'HOLD', 'HELD 30000, RELEASED 30000'],
      ['refundedAfterPayout', 'REFUND', 'PENDING 30000, DONE 30000'],
      ['refundedAfterPayout', 'STATEMENT', `CREATED ${NET}, PAID`],
      ['receipted', 'CASH_RECEIPT', 'RECEIVED, ISSUED 30000'],
      ['compensated', 'COMPENSATION', 'PENDING 30000, FAILED 30000'],
    ]) {
      expect((await timelineOf(stack, orders[name], kind)).join(', ')).toBe(lines);
    }
    const { data } = await ok(support.get(`/orders/${orders.compensated.orderNo}/timeline`));
    expect(data.filter(({ timed }: Json) => !timed)).toMatchObject([{ kind: 'COMPENSATION', status: 'FAILED' }]);
  });

  it('a fee that passes the sale is lowered, and a statement that was dated a year ahead is due', async () => {
    const feeOf = async (sellerId: string) => (await ok(stack.shop.get(`/sellers/${sellerId}`))).feeBps;
    const firstDueOf = async (sellerId: string) =>
      (await finance.list(`/settlements?sellerId=${sellerId}`)).at(-1).payoutDate;

    expect([await feeOf('coupon'), await feeOf('open')]).toEqual([9090, 270]);
    // The first was made on Monday the 16th. The second was dated rightly, and keeps its day.
    expect([await firstDueOf('owed-less'), await firstDueOf('open')]).toEqual(['2026-03-18', '2026-03-16']);
  });

  it('a review of a canceled order is closed', async () => {
    expect(await support.list('/fraud-reviews')).toMatchObject([{ orderNo: orders.topUp.orderNo }]);
    expect(await support.list('/fraud-reviews?status=CANCELED')).toHaveLength(1);
  });

  it('the sales that it released are in the tax reports', async () => {
    const { accounts } = released.trialBalance;
    const { debit, credit } = accounts.find(({ account }: Json) => account === 'commission');
    expect(credit).toBeGreaterThan(0);
    expect((await ok(finance.get('/reports/commission?to=2026-03-18'))).totals.feeAmount).toBe(credit - debit);
  });

  it('operators keep their tokens and passwords', async () => {
    expect(await ok(support.get('/session'))).toMatchObject({ operator: { name: 'support', role: 'support' } });
    await ok(adminApi().post('/session', { name: 'support', password: released.password }));
    expect(await admin.list('/audit-log?operator=finance')).not.toEqual([]);
  });

  it('a request that is sent again gets its answer, and does nothing twice', async () => {
    for (const key of ['grant', 'order', 'confirm', 'refund']) {
      expect([key, (await replay(key)).status]).toEqual([key, released.requests[key].status]);
    }

    expect((await replay('order')).body.orderNo).toBe(orders.replayed.orderNo);
    expect(await buyer('replayed').points()).toBe(2000);
    await stack.expectNetCharge(orders.replayed, 26_000);
  });

  it('an open order can be paid', async () => {
    expect(outcome(await buyer('unpaid').pay(orders.unpaid))).toBe('200 PAID');
    await stack.expectNetCharge(orders.unpaid, 30_000);
  });

  it('events that were waiting reach their listeners, and a dead letter waits for an operator', async () => {
    const typesSentFor = (name: string) =>
      storefront.requests
        .map(({ body }) => JSON.parse(body))
        .flatMap(({ orderNo, type }) => (orderNo === orders[name].orderNo ? type : []));

    await stack.runDueWork();

    expect(typesSentFor('undelivered')).toEqual(['payment.confirmed', 'escrow.released']);
    expect([await payable('undelivered'), await buyer('undelivered').points()]).toEqual([NET, 300]);
    expect(typesSentFor('deadLetter')).toEqual([]);

    const [letter, ...more] = await admin.list('/dead-letters');
    await ok(admin.post(`/dead-letters/${letter.id}/retry`));
    await stack.runDueWork();

    expect([typesSentFor('deadLetter'), more]).toEqual([['payment.confirmed'], []]);
  });
});

describe('work that was in flight', () => {
  beforeAll(finishWork);

  it('an unknown payment is found to be paid, once', async () => {
    expect(outcome(await replay('unknown'))).toBe('200 PAID');
    await stack.expectNetCharge(orders.unknown, 30_000);
  });

  describe.each(GATEWAYS)('at %s', (gateway) => {
    it.each(['made', 'unsent'])('a pending refund whose cancel was %s ends in one cancel', async (state) => {
      const name = `refund-${state}-${gateway}`;

      expect(outcome(await replay(name))).toBe('201 DONE');
      expect((await stack.atGateway(orders[name])).cancels).toMatchObject([{ amount: 5000, state: 'DONE' }]);
      await stack.expectNetCharge(orders[name], 25_000);
    });
  });

  it('a compensation that had failed goes through when an operator retries it', async () => {
    const [failed, ...more] = await support.list('/compensations?status=FAILED');
    expect([failed, more]).toMatchObject([{ orderNo: orders.compensated.orderNo, amount: 30_000 }, []]);

    expect(outcome(await support.post(`/compensations/${failed.id}/retry`))).toBe('200 DONE');
    expect(await stack.atGateway(orders.compensated)).toMatchObject({ charged: 30_000, canceled: 30_000 });
  });

  it('a pending cash receipt is issued once, to the number that was sealed', async () => {
    expect((await stack.atGateway(orders.receiptPending)).cashReceipts).toMatchObject([
      { amount: 30_000, identityNumber: '01000001234' },
    ]);
  });

  it('a virtual account takes its deposit, with the points, stock and receipt that waited for it', async () => {
    expect(await ok(stack.shop.get('/stock/last-one'))).toMatchObject({ available: 0, reserved: 1, onHand: 1 });
    await stack.gateway.deposit({ orderId: orders.waiting.orderNo });
    await stack.gateway.deliverWebhooks();
    await stack.runDueWork();

    await stack.expectNetCharge(orders.waiting, 29_000);
    expect([await buyer('waiting').points(), await stack.shop.stock('last-one')]).toEqual([0, 0]);
    expect((await stack.atGateway(orders.waiting)).cashReceipts).toMatchObject([{ amount: 29_000 }]);
  });

  it('a top-up under review can be spent only once it is approved', async () => {
    const [review] = await support.list('/fraud-reviews?status=OPEN');
    expect(review).toMatchObject({ orderNo: orders.topUp.orderNo, amount: 50_000 });
    for (const { id } of await admin.list('/fraud-rules')) await ok(admin.delete(`/fraud-rules/${id}`));
    expect(await buyer('topUp').wallet()).toBe(0);

    await ok(support.post(`/fraud-reviews/${review.id}/approve`));

    expect(await buyer('topUp').wallet()).toBe(50_000);
    await buyer('topUp').paidOrder({ amount: 50_000, walletAmount: 50_000 });
    expect(await buyer('topUp').wallet()).toBe(0);
  });

  it('forced cancels and an adjustment move what was asked for when they are approved', async () => {
    for (const name of ['forcedInPart', 'forcedWhole', 'adjustment']) await approve(released.approvals[name]);
    await stack.runDueWork();

    await stack.expectNetCharge(orders.forcedInPart, 20_000);
    expect((await stack.atGateway(orders.forcedWhole)).cancels).toMatchObject([
      { amount: 30_000, refundAccount: { number: '110123456789' } },
    ]);
    expect(await buyer('adjusted').points()).toBe(700);
  });

  it('mismatches stay open until somebody resolves them', async () => {
    // This file has another row of the old mismatch's order id, and lacks the row of 7,000 that an old file had.
    const file = 'orderId,transactionKey,amount,transactionAt\nanother-system-2,,-500,2026-03-15 15:00';
    const headers = { 'content-type': 'text/csv' };
    await ok(finance.post('/reconciliations/import?gateway=toss&date=2026-03-15', file, { headers }));

    const open = await finance.list('/reconciliations/mismatches');
    expect(open.map(({ kind, externalAmount }) => `${kind} ${externalAmount}`).sort()).toEqual([
      'EXTERNAL_ONLY -500',
      'EXTERNAL_ONLY 7000',
      'EXTERNAL_ONLY 990000',
    ]);

    // A run that finds one of them again must know it, and not list it twice.
    await ok(finance.post('/reconciliations/run', { gateway: 'toss', date: '2026-03-10' }));
    for (const { id } of open) await ok(finance.post(`/reconciliations/mismatches/${id}/resolve`, { note: '확인' }));

    expect(await finance.list('/reconciliations/mismatches')).toEqual([]);
  });

  it('no hold is released for a time that passed while automatic release was off', async () => {
    for (const name of ['overdueHold', 'scheduledHold']) {
      expect((await current(name)).escrow).toMatchObject([{ status: 'HELD', amount: 30_000 }]);
    }
  });

  it('each seller is paid what is owed, and nothing twice', async () => {
    await approve(released.approvals.payout);
    const [open] = await finance.list('/payouts?sellerId=open');
    expect(open).toMatchObject({ status: 'EXPORTED', amount: NET, settlementIds: [open.settlementId] });
    expect(await ok(finance.get(`/payout-files/${open.fileId}/transfers.csv`))).toContain('110-123-456789');
    await markPaid(`/payouts/${open.id}`);

    await ok(finance.post('/settlements/run', { date: seoulDate(stack.clock.now()) }));
    const file = await ok(finance.post('/payout-files', { date: '2026-03-25' }));
    await markPaid(`/payout-files/${file.id}`);

    const paidAndPayable = {
      paid: [NET, 0],
      'awaiting-approval': [NET, 0],
      open: [NET, 0],
      returned: [NET, 0],
      undelivered: [NET, 0],
      'three-statements': [3 * NET, 0],
      'in-debt': [NET, -NET],
    };
    for (const [sellerId, expected] of Object.entries(paidAndPayable)) {
      expect([sellerId, await paidTo(sellerId), await payable(sellerId)]).toEqual([sellerId, ...expected]);
    }
    // A refund of 1,000 followed this seller's statement, which leaves the net of a sale of 29,000.
    expect([await paidTo('owed-less'), await payable('owed-less')]).toEqual([28_139, 0]);
  });
});

describe('an old order', () => {
  it('that was paid out is refunded, and takes back its share and its points', async () => {
    await ok(buyer('paidOut').cancel(orders.paidOut));

    await stack.expectNetCharge(orders.paidOut, 0);
    expect([await payable('paid'), await buyer('paidOut').points()]).toEqual([-NET, 0]);
  });

  it('with a cash receipt is refunded, and its receipt is canceled', async () => {
    await ok(buyer('receipted').cancel(orders.receipted));
    await stack.runDueWork();

    expect(await stack.atGateway(orders.receipted)).toMatchObject({
      net: 0,
      cashReceipts: [{ amount: 30_000, canceledAmount: 30_000 }],
    });
  });

  it('whose coupon line came back for less than its price refunds its other line in full', async () => {
    const refund = await ok(buyer('coupon').refund(orders.coupon, { items: [{ lineNo: 2, quantity: 1 }] }));
    await ok(buyer('coupon').confirmPurchase(orders.coupon));

    expect(refund).toMatchObject({ amount: 20_000, gatewayAmount: 20_000 });
    await stack.expectNetCharge(orders.coupon, 6000);
  });

  it('with tax-free goods, points and a refund gives each tender back exactly what it paid', async () => {
    const taxable = await ok(buyer('taxFree').refund(orders.taxFree, { items: [{ lineNo: 2, quantity: 1 }] }));
    const rest = await ok(buyer('taxFree').refund(orders.taxFree, { items: [{ lineNo: 1, quantity: 1 }] }));

    expect([taxable.amount, rest.amount, await buyer('taxFree').points()]).toEqual([5000, 40_000, 10_000]);
    const { net, cancels } = await stack.atGateway(orders.taxFree);
    const taxFreeCanceled = cancels.reduce((sum, { taxFreeAmount }) => sum + taxFreeAmount, 0);
    expect([net, taxFreeCanceled]).toEqual([0, orders.taxFree.checkout.taxFreeAmount]);
  });
});

it('points expire on the day that they were granted until, and the books end clean', async () => {
  expect(await buyer('lots').points()).toBe(8000);

  await stack.pass({ days: 6 });

  expect(await buyer('lots').points()).toBe(3000);
  expect(await stack.audit()).toMatchObject({ ok: true, violations: [] });
});
