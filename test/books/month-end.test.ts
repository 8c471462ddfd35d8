import { describe, expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { readXlsx } from 'hucre/xlsx';
import { createConnection } from 'mysql2/promise';
import { sum } from '../../src/platform/money.js';
import { endOfMonth, seoulDate } from '../../src/platform/seoul.js';
import { ok, outcome, useStack, type Json } from '../support/index.js';

const stack = useStack({ now: '2031-01-10T10:00:00+09:00', settings: { CASH_RECEIPT_AUTO_ISSUE: 'true' } });

const finance = () => stack.operator('finance');
const get = async (path: string): Promise<Json> => ok((await finance()).get(path));
const list = async (path: string): Promise<Json[]> => (await finance()).list(path);
const ask = async (path: string, body: object) => (await finance()).post(path, body);
const approve = async ({ id }: Json) =>
  ok((await stack.operator('finance', 'second')).post(`/approvals/${id}/approve`, {}));
const today = () => seoulDate(stack.clock.now());

/** Each story has a month to itself. Returns the query for it. */
function enter(month: string): string {
  stack.clock.set(`${month}-10T10:00:00+09:00`);
  return `from=${month}-01&to=${endOfMonth(month)}`;
}

async function report(name: string, days: string): Promise<Json> {
  await stack.relayEvents();
  return get(`/reports/${name}?${days}`);
}

async function credited(account: string, days: string): Promise<number> {
  const line = (await get(`/ledger/trial-balance?${days}`)).accounts.find((one: Json) => one.account === account);
  return line ? line.credit - line.debit : 0;
}

async function workbook(path: string): Promise<unknown[][]> {
  const headers = { authorization: `Bearer ${(await finance()).token}` };
  const response = await fetch(`${stack.url()}/api/v1/admin${path}`, { headers });
  return (await readXlsx(new Uint8Array(await response.arrayBuffer()), { readStyles: true })).sheets[0]!.rows;
}

const bankFee = (date: string, amount = 500) => ({
  date,
  note: '이체 수수료',
  lines: [
    { account: 'bank_fees', debit: amount },
    { account: 'cash', credit: amount },
  ],
});

describe('the reports', () => {
  it("book VAT on the money paid for the shop's own taxable goods, and return it with the refunds", async () => {
    const days = enter('2031-01');
    const buyer = stack.shop.buyer();
    await buyer.grantPoints(1100);
    const mixed = await buyer.paidOrder({ items: [{ unitPrice: 11_000 }, { unitPrice: 5000, taxFree: true }] });
    const withPoints = await buyer.paidOrder({ amount: 3300, pointAmount: 1100 });
    const cash = await buyer.paidOrder({ amount: 22_000 }, { method: 'TRANSFER' });
    for (const order of [mixed, withPoints, cash]) await ok(buyer.confirmPurchase(order));
    await ok(buyer.post(`/orders/${cash.orderNo}/cash-receipt`, { type: 'PERSONAL', identityNumber: '01012345678' }));

    const { rows, totals } = await report('vat', days);
    expect(rows).toEqual([
      { tender: 'CARD', supplyAmount: 12_000, vatAmount: 1200, taxFreeAmount: 5000, discountAmount: 0 },
      { tender: 'CASH_RECEIPT', supplyAmount: 20_000, vatAmount: 2000, taxFreeAmount: 0, discountAmount: 0 },
      { tender: 'OTHER', supplyAmount: 0, vatAmount: 0, taxFreeAmount: 0, discountAmount: 1100 },
    ]);
    expect(await credited('vat_payable', days)).toBe(totals.vatAmount);
    expect(await credited('sales', days)).toBe(totals.supplyAmount + totals.taxFreeAmount + totals.discountAmount);

    for (const order of [mixed, withPoints, cash]) {
      await ok(buyer.refund(order, { amount: 1237 }));
      await ok(buyer.cancel(order));
    }
    expect((await report('vat', days)).rows).toEqual([]);
    expect([await credited('vat_payable', days), await credited('sales', days)]).toEqual([0, 0]);
  });

  it("equal the ledger for sellers' sales, open into their rows, and download with real numbers", async () => {
    const days = enter('2031-02');
    const sellerId = await stack.shop.addSeller({ feeBps: 1000 });
    const buyer = stack.shop.buyer();
    await buyer.grantPoints(2000);
    const order = await buyer.paidOrder({ items: [{ sellerId, unitPrice: 30_000 }], pointAmount: 2000 });
    await ok(buyer.confirmPurchase(order));
    await ok(buyer.refund(order, { amount: 1000 }));

    const commission = await report('commission', days);
    expect(commission.rows).toMatchObject([{ sellerId, feeAmount: 2900, feeVatAmount: 290 }]);
    expect(commission.totals).toEqual({
      feeAmount: await credited('commission', days),
      feeVatAmount: await credited('vat_payable', days),
    });
    const sales = await report('seller-sales', days);
    expect(sales.rows).toMatchObject([
      { sellerId, month: '2031-02', tender: 'CARD', count: 1, amount: 28_000 },
      { sellerId, month: '2031-02', tender: 'OTHER', count: 0, amount: 1000 },
    ]);
    expect(sales.totals.amount).toBe((await credited('seller_payable', days)) + 2900 + 290);
    const behind = await list(`/tax-lines?kind=SELLER_SALE&sellerId=${sellerId}&tender=OTHER&${days}`);
    expect(behind.map(({ orderNo, amount }) => [orderNo, amount])).toEqual([
      [order.orderNo, -1000],
      [order.orderNo, 2000],
    ]);

    const balances = await report('balances', days);
    expect(balances.totals).toMatchObject({ opening: 0, closing: 0, debit: balances.totals.credit });
    for (const { account, opening, closing } of balances.rows) {
      expect(opening + (await credited(account, 'to=2031-01-31'))).toBe(0);
      expect(closing + (await credited(account, 'to=2031-02-28'))).toBe(0);
    }

    expect(parse(await get(`/reports/commission.csv?${days}`), { bom: true, columns: true })).toMatchObject([
      { sellerId, feeAmount: '2900' },
    ]);
    expect((await workbook(`/reports/commission.xlsx?${days}`))[1]!.slice(2)).toEqual([2900, 290]);
    expect(outcome(await (await finance()).get('/reports/profit.csv'))).toBe('400 VALIDATION_FAILED');

    // A receipt that is asked for after the release moves the sale's count along with its amount.
    const cash = await buyer.paidOrder({ items: [{ sellerId, unitPrice: 7000 }] }, { method: 'TRANSFER' });
    await ok(buyer.confirmPurchase(cash));
    await ok(buyer.post(`/orders/${cash.orderNo}/cash-receipt`, { type: 'PERSONAL', identityNumber: '01012345678' }));
    await stack.relayEvents();
    expect((await workbook(`/reports/seller-sales.xlsx?${days}`)).slice(1).map((row) => row.slice(3))).toEqual([
      ['CARD', 1, 28_000],
      ['CASH_RECEIPT', 1, 7000],
      ['OTHER', 0, 1000],
    ]);
  });
});

describe('the lists', () => {
  it('filter payments and refunds, a page at a time', async () => {
    const days = enter('2031-03');
    const sellerId = await stack.shop.addSeller();
    const buyer = stack.shop.buyer();
    const card = await buyer.paidOrder({ items: [{ sellerId, unitPrice: 10_000 }] });
    const transfer = await buyer.paidOrder({ gateway: 'portone', amount: 20_000 }, { method: 'TRANSFER' });
    stack.clock.set('2031-03-31T23:59:59+09:00');
    for (const amount of [1000, 2000]) await ok(buyer.refund(card, { amount }));
    await ok(buyer.refund(transfer, { amount: 3000 }));

    const amounts = async (path: string) => {
      const found = [];
      for (let cursor = ''; cursor !== null;) {
        const page = await get(`${path}&limit=1${cursor && `&cursor=${cursor}`}`);
        found.push(...page.data.map(({ amount }: Json) => amount));
        cursor = page.nextCursor;
      }
      return found;
    };
    expect(await amounts(`/payments?${days}`)).toEqual([20_000, 10_000]);
    expect(await amounts(`/payments?${days}&gateway=portone&method=TRANSFER&status=PARTIAL_CANCELED`)).toEqual([
      20_000,
    ]);
    expect(await amounts(`/payments?${days}&status=ABORTED`)).toEqual([]);
    expect(await amounts(`/payments?sellerId=${sellerId}`)).toEqual([10_000]);
    expect(await list(`/orders?${days}`)).toMatchObject([{ orderNo: transfer.orderNo }, { orderNo: card.orderNo }]);
    expect(await amounts(`/refunds?from=2031-03-31&to=2031-03-31`)).toEqual([3000, 2000, 1000]);
    expect(await amounts(`/refunds?${days}&sellerId=${sellerId}&method=CARD`)).toEqual([2000, 1000]);

    const [header, row] = await workbook(`/payments?${days}&gateway=toss&format=xlsx`);
    expect(Object.fromEntries(header!.map((name, index) => [name, row![index]]))).toMatchObject({
      orderNo: card.orderNo,
      amount: 10_000,
      approvedAtKst: new Date('2031-03-10T10:00:00Z'),
    });
  });

  it('can all be filtered by date and downloaded', async () => {
    const admin = await stack.operator();
    const { paths } = await ok(stack.anonymous.get('/openapi.json'));
    const lists = Object.entries<Json>(paths)
      .filter(
        ([path, { get }]) =>
          /^\/api\/v1\/admin\/[^{]*$/.test(path) && get?.parameters.some(({ name }: Json) => name === 'cursor'),
      )
      .map(([path]) => `${path.replace('/api/v1/admin', '')}?${path.endsWith('tax-lines') ? 'kind=OWN_SALE' : ''}`);
    expect(lists.length).toBeGreaterThan(15);
    for (const path of lists) {
      const { status, body } = await admin.get(`${path}&from=2001-01-01&to=2001-01-31&format=csv`);
      expect([path, status]).toEqual([path, 200]);
      expect([path, parse(body, { bom: true }).length]).toEqual([path, 1]);
    }

    enter('2031-01');
    await stack.shop.buyer().grantPoints(100);
    await stack.relayEvents();
    enter('2031-03');
    const months = async (query: string) => (await get(`/periods?${query}`)).data.map(({ month }: Json) => month);
    expect(await months('to=2031-02-28&limit=1')).toEqual(['2031-02']);
    expect(await months('to=2031-02-28&limit=1&cursor=2031-02')).toEqual(['2031-01']);
    expect(outcome(await admin.get('/periods?from=2031-02-30'))).toBe('400 VALIDATION_FAILED');
    expect(outcome(await admin.get('/payments?format=csv&status=LOST'))).toBe('400 VALIDATION_FAILED');
  });
});

describe('a manual entry', () => {
  it('is posted when a second operator approves it, and a correction of sales reaches the VAT report', async () => {
    const days = enter('2031-04');
    const lines = [
      { account: 'sales', debit: 1000 },
      { account: 'vat_payable', credit: 1000 },
    ];
    const request = await ok(ask('/journal-entries', { date: today(), note: 'VAT on earlier sales', lines }));
    expect(outcome(await ask(`/approvals/${request.id}/approve`, {}))).toBe('403 SELF_APPROVAL');
    expect(await credited('vat_payable', days)).toBe(0);

    await approve(request);

    expect(await list(`/ledger/entries?${days}`)).toMatchObject([{ type: 'manual', note: 'VAT on earlier sales' }]);
    expect((await report('vat', days)).totals).toMatchObject({ supplyAmount: -1000, vatAmount: 1000 });
  });

  it.each([
    [
      'lines',
      [
        { account: 'bank_fees', debit: 5 },
        { account: 'cash', credit: 4 },
      ],
    ],
    [
      'lines',
      [
        { account: 'cash', debit: 5 },
        { account: 'cash', credit: 5 },
      ],
    ],
    [
      'lines.1.account',
      [
        { account: 'write_offs', debit: 5 },
        { account: 'gateway_receivable', credit: 5 },
      ],
    ],
    [
      'lines.0',
      [
        { account: 'write_offs', debit: 6, credit: 1 },
        { account: 'cash', credit: 5 },
      ],
    ],
  ])('is refused for its %s', async (field, lines) => {
    const reply = await ask('/journal-entries', { date: today(), note: 'Wrong', lines });
    expect([outcome(reply), reply.body.errors[0].field]).toEqual(['400 VALIDATION_FAILED', field]);
  });
});

describe('closing a month', () => {
  const reportsOf = (days: string) =>
    Promise.all(
      ['balances', 'vat', 'commission', 'seller-sales', 'withholding'].map((name) => get(`/reports/${name}?${days}`)),
    );

  it('shows what stands in the way, and posts a late fact in the open month with its own date', async () => {
    const days = enter('2031-05');
    const buyer = stack.shop.buyer();
    const sellerId = await stack.shop.addSeller({ businessNumber: '1234567891' });
    await ok(buyer.confirmPurchase(await buyer.paidOrder({ items: [{ sellerId }, {}] })));
    const missed = await buyer.placeOrder({ gateway: 'portone' });
    await buyer.authorize(missed);
    expect(outcome(await ask('/periods/2031-05/close', { note: 'May' }))).toBe('409 PERIOD_NOT_ENDED');

    const june = enter('2031-06');
    await ok(ask('/reconciliations/run', { gateway: 'toss', date: '2031-05-31' }));
    const obstacles = await get('/periods/2031-05/obstacles');
    expect(obstacles).toMatchObject({ audit: 'NOT_RUN', openMismatches: 0 });
    expect(obstacles.unreconciledDays.filter(({ date }: Json) => date === '2031-05-31')).toEqual([
      { gateway: 'portone', date: '2031-05-31' },
    ]);
    await approve(await ok(ask('/periods/2031-05/close', { note: 'May' })));
    const closed = await reportsOf(days);
    expect([closed[1].totals.vatAmount, closed[2].rows[0].businessNumber]).toEqual([2727, '1234567891']);

    await ok(ask('/reconciliations/run', { gateway: 'portone', date: '2031-05-10' }));
    await approve(await ok(ask('/journal-entries', bankFee('2031-04-30'))));
    await ok(stack.shop.put(`/sellers/${sellerId}`, { name: '보성다원', feeBps: 270, businessNumber: '2208162517' }));
    await stack.relayEvents();

    expect(await reportsOf(days)).toEqual(closed);
    expect((await list(`/ledger/entries?orderNo=${missed.orderNo}&${june}`)).at(-1)).toMatchObject({
      occurredAt: '2031-05-10T01:00:00.000Z',
      countsOn: '2031-06-01',
    });
    expect(await credited('bank_fees', june)).toBe(-500);
    expect((await list('/periods')).slice(0, 3).map(({ status }) => status)).toEqual(['OPEN', 'CLOSED', 'CLOSED']);
    expect(outcome(await ask('/periods/2031-04/close', { note: 'April' }))).toBe('409 PERIOD_CLOSED');
  });

  it('waits for a batch that is being posted, and a later batch waits for the closing', async () => {
    const days = enter('2031-07');
    const buyer = stack.shop.buyer();
    stack.clock.set('2031-08-01T00:00:00+09:00');
    const request = await ok(ask('/periods/2031-07/close', { note: 'July' }));
    const late = await ok(ask('/journal-entries', bankFee('2031-07-31', 700)));
    stack.clock.set('2031-07-31T23:59:59+09:00');
    await buyer.grantPoints(100);
    stack.clock.set('2031-08-01T00:00:00+09:00');

    // The relay's batch is stopped halfway, after it has read which months are open.
    const blocker = await createConnection(stack.databaseUrl);
    await blocker.query('LOCK TABLES ledger_postings READ');
    const waiting = async (statement: string) => {
      const running =
        'SELECT 1 FROM information_schema.processlist WHERE db = DATABASE() AND id <> CONNECTION_ID() AND info LIKE ?';
      while ((await stack.sql(running, [statement])).length === 0);
    };
    const relayed = stack.relayEvents();
    await waiting('INSERT INTO%ledger_postings%');
    const closing = approve(request).then(() => reportsOf(days));
    await waiting('SELECT%ledger_open_from%FOR UPDATE%');
    const posting = approve(late);
    await waiting('SELECT%ledger_open_from%FOR SHARE%');
    await blocker.end();
    const [closed] = await Promise.all([closing, relayed, posting]);

    expect(await reportsOf(days)).toEqual(closed);
    expect([await credited('point_expense', days), await credited('bank_fees', days)]).toEqual([-100, 0]);
  });
});

describe("the gateways' deposits", () => {
  const receivable = async ({ orderNo }: Json) => {
    await stack.relayEvents();
    const lines = (await list(`/ledger/entries?orderNo=${orderNo}`)).flatMap((entry) => entry.lines);
    return sum(lines, ({ account, debit, credit }) => (account === 'gateway_receivable' ? debit - credit : 0));
  };

  it("are pulled from Toss and add up to the bank's line", async () => {
    const days = enter('2031-09');
    await stack.gateway.setSwitches({ tossPayoutDays: 0 });
    const buyer = stack.shop.buyer();
    const order = await buyer.paidOrder();
    await ok(buyer.refund(order, { amount: 10_000 }));
    await ok(ask('/reconciliations/run', { gateway: 'toss', date: today() }));

    expect(await receivable(order)).toBe(0);
    const [deposit, ...others] = await list(`/deposits?${days}`);
    expect([deposit, others]).toMatchObject([{ gateway: 'toss', date: today(), count: 2, grossAmount: 20_000 }, []]);
    expect(deposit.feeVatAmount).toBeGreaterThan(0);
    expect(deposit.amount).toBe(-(await credited('cash', days)));
    expect(deposit.feeAmount + deposit.feeVatAmount).toBe(-(await credited('gateway_fees', days)));
    const transactions = await list(`/deposits/toss/${today()}/transactions`);
    expect(sum(transactions, ({ amount }) => amount)).toBe(deposit.amount);
  });

  it("are overdue until PortOne's file brings them, which books no row twice", async () => {
    const days = enter('2031-10');
    const buyer = stack.shop.buyer();
    const order = await buyer.paidOrder({ gateway: 'portone' });
    for (const amount of [5000, 5000]) await ok(buyer.refund(order, { amount }));
    await ok(buyer.cancel(await buyer.paidOrder({ gateway: 'portone' })));
    stack.clock.advance({ days: 15 });
    await stack.sql(`UPDATE schedules SET dueAt = ? WHERE name <> 'overdue-deposits'`, [stack.clock.after(1000)]);
    await stack.runDueWork('schedules');
    expect(await list(`/deposits/overdue?${days}`)).toMatchObject([{ orderNo: order.orderNo, amount: 20_000 }]);

    const id = order.checkout.gatewayOrderId;
    const rows = [`${id},30000,600,60,29340`, `${id},-5000,-100,-10,-4890`, `${id},-5000,100,10,4890`];
    const upload = async (more: string[], query = 'gateway=portone&date=2031-10-20') => {
      const header = '거래일,고객사 결제번호(주문번호),거래금액,PG수수료,PG수수료 부가세,정산금액';
      const response = await fetch(`${stack.url()}/api/v1/admin/deposits/import?${query}`, {
        method: 'POST',
        headers: { authorization: `Bearer ${(await finance()).token}`, 'content-type': 'text/csv' },
        body: [header, ...[...rows, ...more].map((row) => `2031-10-10,${row}`)].join('\n'),
      });
      return (await response.json()) as Json;
    };
    expect((await upload(['LEGACY-001,1000,20,2,999'])).detail).toMatch(/row 5.*not the amount less the fee/);
    expect((await upload([], 'gateway=toss')).errors[0].field).toBe('gateway');
    expect(await upload([])).toMatchObject({ booked: 3 });
    expect(await upload(['LEGACY-001,1000,20,2,978', rows[0]!])).toMatchObject({
      booked: 0,
      alreadyBooked: 3,
      foreign: 1,
      unmatched: 1,
    });

    expect(await receivable(order)).toBe(0);
    expect(await list(`/deposits/overdue?${days}`)).toEqual([]);
    expect(await list(`/deposits?${days}&gateway=portone`)).toMatchObject([
      { date: '2031-10-20', grossAmount: 20_000, feeAmount: 400, feeVatAmount: 40, amount: 19_560, foreignAmount: 978 },
    ]);
  });
});

it("passes over another system's order ids but never one that could be ours, and resolves the rest in bulk", async () => {
  const days = enter('2031-11');
  const lost = '01K00000000000000000000000';
  const charge = (orderId: string) => stack.gateway.pay({ gateway: 'portone', orderId, amount: 1000 });
  const reconcile = () => ok(ask('/reconciliations/run', { gateway: 'portone', date: today() }));
  const open = async () => (await list(`/reconciliations/mismatches?${days}`)).map((one) => one.gatewayOrderId).sort();
  for (const orderId of ['OLD-000001', 'POS-000001', 'POS-000002', lost]) await charge(orderId);
  await reconcile();

  for (const prefix of ['OLD-', '01K'])
    await ok(ask('/reconciliations/foreign-order-ids', { gateway: 'portone', prefix, note: 'The old shop' }));
  expect(await open()).toEqual([lost, 'POS-000001', 'POS-000002']);
  await charge('OLD-000002');
  expect((await reconcile()).notes).toContain('Order ids of another system, which were passed over: 2.');

  const matching = { gateway: 'portone', from: today(), to: today(), prefix: 'POS-' };
  expect(await ok(ask('/reconciliations/mismatches/resolve', { matching, note: 'The till' }))).toEqual({ resolved: 2 });
  expect(await open()).toEqual([lost]);
  const ids = (await list(`/reconciliations/mismatches?${days}`)).map(({ id }) => id);
  expect(await ok(ask('/reconciliations/mismatches/resolve', { ids, note: 'Refunded' }))).toEqual({ resolved: 1 });
  expect(outcome(await ask('/reconciliations/mismatches/resolve', { note: 'All' }))).toBe('400 VALIDATION_FAILED');
});

it("issues a receipt to the tax office's number for a large cash sale, once the buyer has had time to ask", async () => {
  const days = enter('2031-12');
  const buyer = stack.shop.buyer();
  const orders = [];
  for (const amount of [110_000, 100_000, 99_999])
    orders.push(await buyer.paidOrder({ amount }, { method: 'TRANSFER' }));
  const [unasked, asked] = orders;
  await ok(buyer.confirmPurchase(unasked));
  await stack.relayEvents();
  await stack.runDueWork('required-receipts');
  await ok(buyer.post(`/orders/${asked.orderNo}/cash-receipt`, { type: 'PERSONAL', identityNumber: '01098765432' }));

  stack.clock.advance({ days: 2 });
  await stack.runDueWork('required-receipts');

  const issued = await Promise.all(orders.map(async (order) => (await stack.atGateway(order)).cashReceipts));
  expect(issued).toMatchObject([
    [{ identityNumber: '0100001234', amount: 110_000 }],
    [{ identityNumber: '01098765432' }],
    [],
  ]);
  expect((await report('vat', days)).rows).toMatchObject([{ tender: 'CASH_RECEIPT', vatAmount: 10_000 }]);
});
