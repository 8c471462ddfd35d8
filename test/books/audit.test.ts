import { afterAll, beforeAll, beforeEach, describe, expect, it, jest } from '@jest/globals';
import { tmpdir } from 'node:os';
import { SystemClock } from '../../src/platform/clock.js';
import { tongbo } from '../support/cli.js';
import { ok, outcome, useStack, type Json } from '../support/index.js';

const stack = useStack({ instances: 2, settings: { POINT_EARN_BPS: 100 } });

describe('a corrupt row', () => {
  const names: Json = {};

  beforeAll(async () => {
    await stack.sql('ALTER TABLE refunds ALTER CHECK refunds_tenders_add_up NOT ENFORCED');
    const [buyer, sellerId, sku] = [stack.shop.buyer(), await stack.shop.addSeller(), await stack.shop.addStock(9)];
    await buyer.grantPoints(5000);
    await ok(buyer.pay(await ok(buyer.post('/wallet/top-ups', { amount: 5000 }))));
    const order = await buyer.paidOrder({
      items: [{ sku, sellerId }, { sellerId }],
      pointAmount: 1000,
      walletAmount: 1000,
    });
    await ok(buyer.refund(order, { amount: 4000 }));
    await ok(buyer.confirmPurchase(order, { lineNos: [1] }));
    await ok((await stack.operator()).post('/settlements/run', { date: '2026-03-10' }));
    await ok((await stack.operator()).post('/payout-files', { date: '2026-03-24' }));
    await stack.gateway.setSwitches({ tossPayoutDays: 0 });
    await ok((await stack.operator()).post('/reconciliations/run', { gateway: 'toss', date: '2026-03-10' }));
    const failed = await buyer.placeOrder({ gateway: 'portone', pointAmount: 20_000 });
    await buyer.pay(failed);
    await stack.relayEvents();
    Object.assign(names, {
      order: { orderNo: order.orderNo },
      failed: { orderNo: failed.orderNo },
      buyer: { buyerId: buyer.id },
      seller: { sellerId },
      stock: { sku },
      nobody: {},
    });
  });

  const entry = `entryId IN (SELECT id FROM ledger_entries WHERE type = 'payment.canceled')`;

  it.each([
    ['ledger_postings', 'amount', `account = 'escrow_held' AND ${entry}`, 'journal', 'order'],
    ['ledger_recent', 'debit', `account = 'point_expense'`, 'journal', 'nobody'],
    ['payments', 'amount', `gatewayOrderId = orderNo AND canceledAmount > 0`, 'gateway_receivable', 'order'],
    ['payments', 'canceledAmount', 'canceledAmount > 0', 'order', 'order'],
    ['refunds', 'pointAmount', `cause = 'CUSTOMER'`, 'order', 'order'],
    ['refunds', 'gatewayAmount', `cause = 'COMPENSATION'`, 'refunds_payable', 'failed'],
    ['orders', 'refundedGatewayAmount', 'walletAmount > 0', 'order', 'order'],
    ['escrow_holds', 'amount', `status = 'HELD'`, 'escrow_held', 'order'],
    ['escrow_holds', 'amount', `status = 'RELEASED'`, 'order', 'order'],
    ['escrow_holds', 'keptAmount', `status = 'RELEASED'`, 'order', 'order'],
    ['escrow_holds', 'earnedPoints', `status = 'RELEASED'`, 'order', 'order'],
    ['orders', 'refundedTaxFreeAmount', 'walletAmount > 0', 'order', 'order'],
    ['value_accounts', 'balance', `kind = 'POINTS'`, 'points_outstanding', 'buyer'],
    ['value_accounts', 'reserved', `kind = 'WALLET'`, 'wallet_outstanding', 'buyer'],
    ['value_accounts', 'debt', `kind = 'WALLET'`, 'buyer_receivable', 'buyer'],
    ['value_lots', 'remaining', `kind = 'WALLET'`, 'balance', 'buyer'],
    ['value_history', 'amount', `type = 'GRANTED'`, 'balance', 'buyer'],
    ['settlements', 'netAmount', 'TRUE', 'seller_payable', 'seller'],
    ['settlement_lines', 'feeAmount', 'TRUE', 'statement', 'seller'],
    ['payouts', 'amount', 'TRUE', 'statement', 'seller'],
    ['payouts', 'setOffAmount', 'TRUE', 'statement', 'seller'],
    ['gateway_deposits', 'grossAmount', 'TRUE', 'deposit', 'nobody'],
    ['gateway_payouts', 'feeAmount', 'TRUE', 'deposit', 'nobody'],
  ])('in %s.%s is caught and named (%#)', async (table, column, where, check, subject) => {
    const add = (won: number) => stack.sql(`UPDATE ${table} SET ${column} = ${column} + ? WHERE ${where}`, [won]);

    await add(1);
    const report = await stack.audit();
    await add(-1);

    expect(report).toMatchObject({
      ok: false,
      violations: expect.arrayContaining([expect.objectContaining({ check, ...names[subject] })]),
    });
  });

  it.each([
    ['orders', 'walletAmount > 0', 'order'],
    ['payments', 'canceledAmount > 0', 'order'],
    ['ledger_entries', `type = 'payment.canceled'`, 'order'],
    ['ledger_postings', entry, 'order'],
    ['value_accounts', 'TRUE', 'buyer'],
    ['sellers', 'TRUE', 'seller'],
  ])('that is missing from %s is caught and named', async (table, where, subject) => {
    await stack.sql(`CREATE TEMPORARY TABLE kept AS SELECT * FROM ${table} WHERE ${where}`);
    await stack.sql(`DELETE FROM ${table} WHERE ${where}`);
    const { violations } = await stack.audit();
    await stack.sql(`INSERT INTO ${table} SELECT * FROM kept`);
    await stack.sql('DROP TEMPORARY TABLE kept');

    expect(violations).toContainEqual(expect.objectContaining(names[subject]));
  });

  it('that freezes a top-up with no review is caught', async () => {
    await stack.sql(`UPDATE value_lots SET frozen = TRUE WHERE kind = 'WALLET'`);
    const { violations } = await stack.audit();
    await stack.sql('UPDATE value_lots SET frozen = FALSE');

    expect(violations).toMatchObject([{ check: 'order', message: expect.stringContaining('frozen with no review') }]);
  });

  it.each([
    'stock SET available = -1',
    'orders SET refundedAmount = totalAmount + 1',
    'orders SET refundedGatewayAmount = gatewayAmount + 1',
    'orders SET pointAmount = pointAmount + 1',
    'escrow_holds SET amount = -1',
    `escrow_holds SET status = 'REFUNDED'`,
    'escrow_holds SET frozen = TRUE',
    'value_accounts SET balance = -1',
  ])('that can never be true is refused by MySQL: %s', async (change) => {
    await expect(stack.sql(`UPDATE ${change}`)).rejects.toMatchObject({ code: 'ER_CHECK_CONSTRAINT_VIOLATED' });
  });

  it('makes `tongbo audit` exit 1 and name it', async () => {
    const audit = () => tongbo(['audit'], { cwd: tmpdir(), env: stack.env }).exited;
    await stack.sql('ALTER TABLE stock ALTER CHECK stock_not_oversold NOT ENFORCED');
    await stack.sql('UPDATE stock SET available = -1');

    expect(await audit()).toMatchObject({
      code: 1,
      stdout: expect.stringContaining(`The stock of ${names.stock.sku} is -1.`),
    });

    expect(await (await stack.operator()).list('/audit-log?action=audit')).toMatchObject([
      { operator: '(command line)' },
    ]);

    await stack.sql('UPDATE stock SET available = 0');
  });
});

it('raises no false alarm under live traffic, or while events wait', async () => {
  const [sellerId, admin] = [await stack.shop.addSeller(), await stack.operator()];
  let busy = true;
  const trade = async (instance: number) => {
    const buyer = stack.shop.buyer();
    while (busy) {
      await buyer.grantPoints(1000);
      const order = await ok(
        buyer.pay(await buyer.placeOrder({ items: [{ sellerId }], pointAmount: 500 }), {}, { instance }),
      );
      await ok(buyer.confirmPurchase(order));
      await ok(buyer.refund(order, { amount: 3333 }, { instance }));
      if (instance === 1) await stack.relayEvents();
    }
  };
  const traffic = Promise.all([0, 0, 1].map(trade));

  const reports = [];
  for (let round = 0; round < 20; round++) reports.push(await ok(admin.get('/audit')));
  busy = false;
  await traffic;

  expect(reports.flatMap(({ violations }) => violations)).toEqual([]);
});

it('runs by itself every hour, and shows a viewer the latest report without starting another', async () => {
  await stack.pass({ hours: 1 });
  const checkedAt = stack.clock.now().toISOString();
  stack.clock.advance({ minutes: 1 });

  const viewer = await stack.operator('viewer');
  expect(await ok(viewer.get('/audit'))).toMatchObject({ ok: true, checkedAt, coveredSince: checkedAt });
  expect(outcome(await viewer.post('/audit/full'))).toBe('403 ROLE_NOT_ALLOWED');
  expect((await ok(viewer.get('/overview'))).audit).toMatchObject({ checkedAt });
});

describe('with more history than a routine audit reads again', () => {
  let old: Json;

  const full = async () => ok((await stack.operator('finance')).post('/audit/full'));
  const named = ({ violations }: Json) => [...new Set(violations.map((one: Json) => one.orderNo ?? one.sellerId))];
  const alter = ({ orderNo }: Json, won: number) =>
    stack.sql('UPDATE payments SET amount = amount + ? WHERE orderNo = ?', [won, orderNo]);
  /** Ids carry the machine's time. After this, all that exists lies behind the checkpoint and no lap has begun. */
  const settle = async () => {
    await stack.relayEvents();
    // A checkpoint lies ten minutes back, so this puts it at the present moment, and before every later id.
    jest.spyOn(SystemClock.prototype, 'now').mockReturnValue(new Date(Date.now() + 1 + 10 * 60_000));
    await stack.sql('DELETE FROM audit_checkpoint');
    await full();
  };
  /** Runs routine audits, an hour apart, until one finds something or the lap must be over. */
  const lap = async () => {
    const [{ count }] = await stack.sql('SELECT COUNT(*) AS count FROM orders');
    const reports = [];
    while (reports.length < Math.ceil(count / reread) && reports.at(-1)?.ok !== false) {
      stack.clock.advance({ hours: 1 });
      reports.push(await stack.audit());
    }
    return reports;
  };
  let reread: number;

  beforeAll(async () => {
    await stack.shop.buyer().paidOrder();
    old = await stack.shop.buyer().paidOrder({ items: [{ sellerId: await stack.shop.addSeller() }] });
    await ok(stack.shop.buyer(old.buyerId).confirmPurchase(old));
    const [{ count }] = await stack.sql('SELECT COUNT(*) AS count FROM orders');
    reread = Math.ceil(count / 3);
  });
  beforeEach(async () => {
    await stack.restart({ AUDIT_REREAD_ORDERS: reread });
    await settle();
  });
  afterAll(() => void jest.restoreAllMocks());

  it('finds an old order that was altered within a lap, and keeps the finding until that order is right', async () => {
    await alter(old, 1);

    const reports = await lap();
    expect([reports[0].ok, named(reports.at(-1))]).toEqual([true, [old.orderNo]]);
    expect(reports[0].coveredSince < reports[0].checkedAt).toBe(true);
    expect(reports.at(-1).coveredSince).toBe(reports[0].checkedAt);
    const admin = await stack.operator();
    const atOnce = await Promise.all([0, 1].map((instance) => ok(admin.get('/audit', { instance }))));
    expect(atOnce.map(named)).toEqual([[old.orderNo], [old.orderNo]]);

    await alter(old, -1);
    expect((await stack.audit()).ok).toBe(true);
  });

  it('finds old entries that were altered so that they still balance, within a lap', async () => {
    const swap = (sellerId: string) =>
      stack.sql(`UPDATE ledger_entries SET sellerId = ? WHERE orderNo = ? AND type = 'sale.accrued'`, [
        sellerId,
        old.orderNo,
      ]);
    await swap('nobody');

    const reports = await lap();
    expect([reports[0].ok, named(reports.at(-1))]).toEqual([true, [old.items[0].sellerId, 'nobody']]);
    expect((await stack.audit()).ok).toBe(false);

    await swap(old.items[0].sellerId);
    expect((await full()).ok).toBe(true);
  });

  it('checks at once what is new, and an old order that something has happened to', async () => {
    const fresh = await stack.shop.buyer().paidOrder();
    await ok(stack.shop.buyer(old.buyerId).refund(old, { amount: 1000 }));
    for (const order of [old, fresh]) await alter(order, 1);

    expect(named(await stack.audit()).sort()).toEqual([old.orderNo, fresh.orderNo]);

    for (const order of [old, fresh]) await alter(order, -1);
  });

  it('misses no entry that commits after the checkpoint has passed its id', async () => {
    const id = `${old.orderNo.slice(0, -4)}ZZZZ`;
    await stack.sql('START TRANSACTION');
    await stack.sql(
      `INSERT INTO ledger_entries (id, type, factId, orderNo, occurredAt, countsAt, postedAt)
       VALUES (?, 'payment.confirmed', 'late', ?, NOW(), NOW(), NOW())`,
      [id, old.orderNo],
    );
    await stack.sql(`INSERT INTO ledger_postings VALUES (?, 'cash', 7, NOW()), (?, 'escrow_held', -7, NOW())`, [
      id,
      id,
    ]);
    await stack.sql(
      `INSERT INTO ledger_recent VALUES (-1, '2026-03-10', 'cash', 7, 0), (-2, '2026-03-10', 'escrow_held', 0, 7)`,
    );
    expect((await full()).ok).toBe(true);
    await stack.sql('COMMIT');

    expect((await stack.audit()).violations).toMatchObject([{ check: 'escrow_held', orderNo: old.orderNo }]);

    await stack.sql('DELETE FROM ledger_recent WHERE id < 0');
    await stack.sql('DELETE e, p FROM ledger_entries e JOIN ledger_postings p ON p.entryId = e.id WHERE e.id = ?', [
      id,
    ]);
  });

  it('reads every record at 05:00 once a week has passed', async () => {
    await stack.restart({ AUDIT_REREAD_ORDERS: 1 });
    const latest = async (days: number) => {
      stack.clock.advance({ days });
      await stack.runDueWork('schedules');
      return (await ok((await stack.operator()).get('/overview'))).audit;
    };
    await alter(old, 1);

    expect([named(await latest(6)), named(await latest(1))]).toEqual([[], [old.orderNo]]);

    await alter(old, -1);
  });
});
