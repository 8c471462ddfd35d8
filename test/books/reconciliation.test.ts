import { beforeEach, describe, expect, it } from '@jest/globals';
import { addDays, seoulDate, seoulDay } from '../../src/platform/seoul.js';
import { crashes } from '../support/crash.js';
import { GATEWAYS, ok, outcome, REFUND_ACCOUNT, unique, useStack, type Gateway, type Json } from '../support/index.js';

const stack = useStack({ instances: 2 });

const finance = () => stack.operator('finance');
const today = () => seoulDate(stack.clock.now());
const run = async (gateway: Gateway, days: object = { date: today() }, instance = 0) =>
  (await finance()).post('/reconciliations/run', { gateway, ...days }, { instance });
const counts = ({ matched, mismatched, repaired }: Json) => ({ matched, mismatched, repaired });
const open = async () => (await finance()).list('/reconciliations/mismatches');

// Each story has days of its own, and finds no mismatch of an earlier one.
beforeEach(async () => {
  stack.clock.set(`${addDays(today(), 2)}T10:00:00+09:00`);
  await stack.sql('DELETE FROM mismatches');
});

describe.each(GATEWAYS)("a pull of %s's list", (gateway) => {
  const seed = (...payments: object[]) => stack.gateway.seed({ gateway, payments } as Json);
  const stranger = (amount = 5000) => ({ orderId: unique('other'), amount, at: stack.clock.now().toISOString() });

  it.each([false, true])('matches every approval and cancel (the other reading of the list: %s)', async (other) => {
    await stack.gateway.setSwitches({
      listNewestFirst: other,
      tossNegativeCancelRows: other,
      tossListsUnpaidRows: other,
      portoneUntilInclusive: !other,
    });
    const buyer = stack.shop.buyer();
    await buyer.grantPoints(30_000);
    const order = await buyer.paidOrder({ gateway });
    for (const amount of [1000, 1000]) await ok(buyer.refund(order, { amount }));
    await buyer.paidOrder({ gateway, pointAmount: 30_000 });
    await buyer.pay(await buyer.placeOrder({ gateway }), { decline: true });
    const account = async () => ok(buyer.pay(await buyer.placeOrder({ gateway }), { method: 'VIRTUAL_ACCOUNT' }));
    await ok(buyer.cancel(await account()));
    const deposited = await account();
    for (const step of ['deposit', 'reverseDeposit', 'deposit'] as const) {
      await stack.gateway[step]({ orderId: deposited.orderNo });
      await ok((await finance()).post(`/orders/${deposited.orderNo}/sync`));
    }
    await ok(buyer.cancel(deposited, { refundAccount: REFUND_ACCOUNT }));

    const result = await ok(run(gateway));

    expect([result.mismatched, result.repaired, await open()]).toEqual([0, 0, []]);
    // Whether the reversed deposit is listed is the gateway's choice.
    expect([5, 6]).toContain(result.matched);
  });

  it('repairs a charge and a cancel that we missed', async () => {
    const buyer = stack.shop.buyer();
    const [paid, unheard] = [await buyer.paidOrder({ gateway }), await buyer.placeOrder({ gateway })];
    await stack.gateway.cancelInConsole({ orderId: paid.orderNo, amount: 4000 });
    const paymentKey = await buyer.authorize(unheard);
    if (gateway === 'toss') await stack.gateway.approve({ paymentKey });

    expect(counts(await ok(run(gateway)))).toEqual({ matched: 1, mismatched: 0, repaired: 2 });
    expect(counts(await ok(run(gateway)))).toEqual({ matched: 3, mismatched: 0, repaired: 0 });
    await stack.expectNetCharge(paid, 26_000);
    await stack.expectNetCharge(unheard, 30_000);
  });

  it('lists each kind of mismatch once, however often it runs, until it is resolved or heals', async () => {
    const buyer = stack.shop.buyer();
    const [lost, altered] = [await buyer.paidOrder({ gateway }), await buyer.paidOrder({ gateway })];
    const foreign = stranger();
    await seed(foreign);
    const tamper = (sign: number) =>
      Promise.all([
        stack.sql('UPDATE payments SET gatewayOrderId = ? WHERE orderNo = ?', [
          lost.orderNo + (sign > 0 ? 'G9' : ''),
          lost.orderNo,
        ]),
        stack.sql('UPDATE payments SET amount = amount + ? WHERE orderNo = ?', [sign, altered.orderNo]),
      ]);
    await tamper(1);
    await stack.gateway.addFault({ operation: 'lookup', orderId: lost.orderNo, kind: 'outage' });

    await Promise.all([ok(run(gateway, undefined, 0)), ok(run(gateway, undefined, 1))]);
    expect(counts(await ok(run(gateway)))).toEqual({ matched: 0, mismatched: 4, repaired: 0 });

    const found = await open();
    expect(found.map(({ kind, gatewayOrderId, orderNo }) => [kind, gatewayOrderId, orderNo]).sort()).toEqual([
      ['AMOUNT_MISMATCH', altered.orderNo, altered.orderNo],
      ['EXTERNAL_ONLY', lost.orderNo, lost.orderNo],
      ['EXTERNAL_ONLY', foreign.orderId, null],
      ['INTERNAL_ONLY', `${lost.orderNo}G9`, lost.orderNo],
    ]);
    const { id } = found.find(({ orderNo }) => orderNo === null);
    const resolved = await ok(
      (await finance()).post(`/reconciliations/mismatches/${id}/resolve`, { note: '매장 단말기 결제' }),
    );
    expect(resolved).toMatchObject({ status: 'RESOLVED', resolvedBy: 'the-finance' });

    await tamper(-1);
    expect(await ok(run(gateway))).toMatchObject({ matched: 2, mismatched: 1, resolved: 1, healed: 3 });
    expect(await open()).toEqual([]);
    await seed(stranger());
    expect(await ok(run(gateway))).toMatchObject({ mismatched: 2, resolved: 1 });
  });

  it('finds no mismatch in a payment that the two sides date either side of midnight', async () => {
    const day = today();
    stack.clock.set(new Date(seoulDay(day).until.getTime() + 1000));
    const order = await stack.shop.buyer().paidOrder({ gateway });
    await stack.sql('UPDATE payments SET approvedAt = approvedAt - INTERVAL 2 SECOND WHERE orderNo = ?', [
      order.orderNo,
    ]);

    for (const days of [{ date: day }, { date: today() }, { from: day, to: today() }]) {
      expect(counts(await ok(run(gateway, days)))).toEqual({ matched: 1, mismatched: 0, repaired: 0 });
    }
  });

  it('reads every page, and is a failed run with no mismatches if it breaks off', async () => {
    const size = gateway === 'toss' ? 5001 : 1001;
    await seed(...Array.from({ length: size }, () => stranger()));
    await stack.shop.buyer().paidOrder({ gateway });
    await stack.gateway.addFault({ operation: 'list', page: 2, kind: 'outage' });

    expect(outcome(await run(gateway))).toBe('503 RECONCILIATION_FAILED');
    expect((await ok((await finance()).get('/reconciliations?limit=1'))).data).toMatchObject([{ status: 'FAILED' }]);
    expect(await open()).toEqual([]);

    await stack.gateway.clearFaults();
    expect(counts(await ok(run(gateway)))).toEqual({ matched: 1, mismatched: size, repaired: 0 });
    await stack.runDueWork('clear-reconciliation-rows');
    expect(await stack.sql('SELECT position FROM reconciliation_rows LIMIT 1')).toEqual([]);
  });
});

it("books Toss's payouts as cash and fees against the receivable, once each", async () => {
  await stack.gateway.setSwitches({ tossPayoutDays: 0 });
  const buyer = stack.shop.buyer();
  const order = await buyer.paidOrder();
  await ok(buyer.refund(order, { amount: 10_000 }));

  await Promise.all([ok(run('toss', undefined, 0)), ok(run('toss', undefined, 1))]);
  expect((await ok(run('toss'))).payoutsBooked).toBe(0);
  await stack.relayEvents();

  const lines = (await (await finance()).list(`/ledger/entries?orderNo=${order.orderNo}`)).flatMap(
    (entry) => entry.lines,
  );
  const balance = (name: string) =>
    lines.reduce((sum, line) => sum + (line.account === name ? line.debit - line.credit : 0), 0);
  expect([balance('gateway_receivable'), balance('cash') + balance('gateway_fees')]).toEqual([0, 20_000]);
  expect(balance('gateway_fees')).toBeGreaterThan(0);
});

it('reconciles each finished day by itself, once, and makes up for a day on which the gateway was down', async () => {
  const day = today();
  await stack.shop.buyer().paidOrder();
  const doneFor = async () =>
    (await (await finance()).list('/reconciliations')).filter(
      (one) => one.gateway === 'toss' && one.from === day && one.status === 'DONE',
    );
  await stack.gateway.addFault({ operation: 'list', gateway: 'toss', kind: 'outage' });
  const lacking = async () => {
    const headers = { authorization: `Bearer ${(await finance()).token}` };
    return Number(
      (await ok(stack.anonymous.get('/metrics', { headers }))).match(/^tongbo_unreconciled_days (\d+)/m)[1],
    );
  };
  await stack.pass({ days: 1 });
  expect(await doneFor()).toEqual([]);
  expect(await lacking()).toBeGreaterThan(0);

  await stack.gateway.clearFaults();
  await stack.pass({ hours: 1 });
  await stack.pass({ hours: 1 });

  expect(await doneFor()).toMatchObject([{ matched: 1, mismatched: 0 }]);
  expect(await lacking()).toBe(0);
});

it('fails a run whose process died, and clears its rows', async () => {
  await stack.shop.buyer().paidOrder();
  const operator = await finance();
  // The first commit opens the run.
  await crashes({ commit: 2, when: 'before' }, () => run('toss'));
  const [{ id, status }] = (await ok(operator.get('/reconciliations?limit=1'))).data;
  expect(status).toBe('RUNNING');

  await stack.pass({ hours: 6 });

  expect((await operator.list('/reconciliations')).find((one) => one.id === id).status).toBe('FAILED');
  expect(await stack.sql('SELECT position FROM reconciliation_rows WHERE runId = ?', [id])).toEqual([]);
});

it.each([
  {},
  { date: '2026-02-30' },
  { from: '2026-03-02', to: '2026-03-01' },
  { from: '2025-01-01', to: '2026-01-01' },
])('refuses the days %j', async (days) => {
  expect(outcome(await run('toss', days))).toBe('400 VALIDATION_FAILED');
});

it('refuses days that have not begun, and ends a period that reaches into them with today', async () => {
  const tomorrow = addDays(today(), 1);
  const upload = (await finance()).post(
    `/reconciliations/import?gateway=toss&date=${tomorrow}`,
    `orderId,transactionKey,amount,transactionAt\nother-1,key-1,1000,${tomorrow}T10:00:00+09:00`,
    { headers: { 'content-type': 'text/csv' } },
  );

  for (const reply of [await upload, await run('toss', { date: tomorrow })]) {
    expect(outcome(reply)).toBe('400 VALIDATION_FAILED');
    expect(JSON.stringify(reply.body)).toContain(`must not be in the future: it is ${today()} in Seoul`);
  }
  expect(await ok(run('toss', { from: today(), to: tomorrow }))).toMatchObject({ from: today(), to: today() });
});

it('asks an operator what a refund was for, when a restore from backup has lost it', async () => {
  const buyer = stack.shop.buyer();
  await buyer.grantPoints(1000);
  const order = await buyer.paidOrder({ items: [{ unitPrice: 10_000 }, { unitPrice: 20_000 }], pointAmount: 1000 });
  // The gateway has the cancel for the first line, under the mark of a refund that the database does not know.
  const reason = '단순 변심 [01K00000000000000000000000-1]';
  await stack.gateway.cancelInConsole({ orderId: order.orderNo, amount: 9000, reason });

  expect(counts(await ok(run('toss')))).toEqual({ matched: 1, mismatched: 0, repaired: 1 });

  const [queued] = await (await finance()).list('/refunds/under-review');
  expect(JSON.stringify(queued)).toContain('LOST_REFUND');
  expect(outcome(await buyer.confirmPurchase(order))).toBe('409 ESCROW_FROZEN');
  const items = [{ lineNo: 1, quantity: 1 }];
  const { id } = await ok((await finance()).post(`/refunds/${queued.id}/reassign`, { reason: 'Lost', items }));
  await ok((await stack.operator('finance', 'second')).post(`/approvals/${id}/approve`, {}));

  expect(await buyer.points()).toBe(1000);
  expect((await buyer.order(order)).escrow.map(({ amount }: Json) => amount)).toEqual([0, 20_000]);
});
