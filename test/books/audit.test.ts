import { beforeAll, describe, expect, it } from '@jest/globals';
import { tmpdir } from 'node:os';
import { tongbo } from '../support/cli.js';
import { ok, useStack, type Json } from '../support/index.js';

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

it('runs by itself every day', async () => {
  await stack.pass({ days: 1 });

  const { audit } = await ok((await stack.operator()).get('/overview'));
  expect(audit).toMatchObject({ ok: true, checkedAt: stack.clock.now().toISOString() });
});
