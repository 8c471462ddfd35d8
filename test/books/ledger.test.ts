import { describe, expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { createConnection } from 'mysql2/promise';
import { GatewayPaidOut } from '../../src/modules/payment/events.js';
import { Database } from '../../src/platform/database/database.js';
import { Outbox } from '../../src/platform/outbox/outbox.js';
import { addDays } from '../../src/platform/seoul.js';
import { ok, outcome, unique, useStack, type Json } from '../support/index.js';

// The gateway payouts below belong to no order, which the audit would report.
const stack = useStack({ instances: 2, audit: false });

const finance = () => stack.operator('finance');

async function totals(query = ''): Promise<Json[]> {
  return (await ok((await finance()).get(`/ledger/trial-balance?${query}`))).accounts;
}

/** A gateway's payout is the one fact that can be dated at will. */
async function announce(payouts: { date: string; amount: number; feeAmount?: number; key?: string }[]) {
  await stack.service(Database).transaction(async (tx) => {
    for (const { date, amount, feeAmount = 0, key = unique('tx') } of payouts) {
      const data = { transactionKey: key, amount, feeAmount, payoutAmount: amount - feeAmount, paidOutDate: date };
      stack.service(Outbox).publish(tx, GatewayPaidOut, { stream: unique('stream') }, { gateway: 'toss', ...data });
    }
    await tx.flush();
  });
}

describe('the journal', () => {
  it("books a payment with all its tenders, and lists an order's entries", async () => {
    const buyer = stack.shop.buyer();
    await buyer.grantPoints(3000);
    const order = await buyer.paidOrder({ items: [{ unitPrice: 31_000, platformDiscount: 1000 }], pointAmount: 3000 });
    await stack.relayEvents();

    expect(await (await finance()).list(`/ledger/entries?orderNo=${order.orderNo}`)).toMatchObject([
      {
        type: 'payment.confirmed',
        buyerId: buyer.id,
        lines: [
          { account: 'gateway_receivable', debit: 27_000, credit: 0 },
          { account: 'points_outstanding', debit: 3000, credit: 0 },
          { account: 'promotion_expense', debit: 1000, credit: 0 },
          { account: 'escrow_held', debit: 0, credit: 31_000 },
        ],
      },
    ]);
    const ofAccount = await (await finance()).list(`/ledger/entries?buyerId=${buyer.id}&account=point_expense`);
    expect(ofAccount.map((entry) => entry.type)).toEqual(['value.issued']);
  });

  it('posts a fact once, however often and on whichever instance it is announced', async () => {
    const payout = { date: '2020-01-06', amount: 10_000, feeAmount: 330, key: unique('tx') };
    await announce(Array.from({ length: 250 }, () => payout));
    await stack.runDueWork();
    await announce([payout]);
    await stack.pass({ minutes: 1 });

    expect(await totals('from=2020-01-06&to=2020-01-06')).toEqual([
      { account: 'cash', debit: 9670, credit: 0 },
      { account: 'gateway_receivable', debit: 0, credit: 10_000 },
      { account: 'gateway_fees', debit: 330, credit: 0 },
    ]);
    expect(await stack.sql('SELECT id FROM outbox_deliveries')).toEqual([]);
  });

  it('pages through an account without losing entries that share a moment, and exports them all', async () => {
    await announce(Array.from({ length: 1001 }, (_, n) => ({ date: `2021-03-0${1 + (n % 2)}`, amount: n + 1 })));
    await stack.relayEvents();
    const query = 'account=cash&from=2021-03-01&to=2021-03-02';

    const entries = await (await finance()).list(`/ledger/entries?${query}`);
    expect(new Set(entries.map((entry) => entry.id)).size).toBe(1001);
    expect(entries[0].occurredAt).toBe('2021-03-01T15:00:00.000Z');

    const { body, headers } = await (await finance()).get(`/ledger/entries.csv?${query}`);
    const rows: Json[] = parse(body, { bom: true, columns: true });
    expect(headers['content-disposition']).toBe('attachment; filename="journal-from-2021-03-01-to-2021-03-02.csv"');
    expect(rows).toHaveLength(2002);
    expect(rows[0]).toMatchObject({ occurredAtKst: '2021-03-01 00:00:00', account: 'cash', credit: '0' });
    // Entries of one moment come in no set order, and the first day's are the odd amounts.
    expect(Number(rows[0].debit) % 2).toBe(1);
    expect(rows.reduce((total, row) => total + Number(row.debit), 0)).toBe((1001 * 1002) / 2);
  });
});

describe('the trial balance', () => {
  it('is right for any period, before its rows are folded and after', async () => {
    const payouts = Array.from({ length: 100 }, (_, n) => ({ date: addDays('2023-12-20', n), amount: 1000 + n }));
    const day = fc.oneof(
      fc.integer({ min: -5, max: 105 }).map((n) => addDays('2023-12-20', n)),
      fc.constantFrom('2023-12-31', '2024-01-01', '2024-01-31', '2024-02-01', '2024-02-29', '2024-03-01'),
    );
    const check = (copies: number) =>
      fc.assert(
        fc.asyncProperty(day, day, async (a, b) => {
          const [from, to] = a < b ? [a, b] : [b, a];
          const within = payouts.filter(({ date }) => date >= from && date <= to);
          const cash = (await totals(`from=${from}&to=${to}`)).find(({ account }) => account === 'cash');
          expect(cash?.debit ?? 0).toBe(copies * within.reduce((total, { amount }) => total + amount, 0));
        }),
        { seed: 4, numRuns: 50 },
      );

    await announce(payouts);
    await stack.relayEvents();
    await check(1);

    await announce(payouts);
    await stack.relayEvents();
    await stack.pass({ minutes: 1 });
    expect(await stack.sql('SELECT id FROM ledger_recent')).toEqual([]);
    await announce(payouts);
    await stack.relayEvents();
    await check(3);
  });

  it('counts a row that commits after later ones were folded', async () => {
    const slow = await createConnection(stack.databaseUrl);
    await slow.beginTransaction();
    await slow.query(`INSERT INTO ledger_recent (day, account, debit, credit) VALUES ('2019-05-01', 'cash', 7, 0)`);
    await announce([{ date: '2019-05-01', amount: 100 }]);
    await stack.relayEvents();
    await stack.pass({ minutes: 1 });
    expect(await stack.sql('SELECT id FROM ledger_recent')).toEqual([]);
    await slow.commit();
    await slow.end();
    await stack.pass({ minutes: 1 });

    expect(await totals('to=2019-12-31')).toContainEqual({ account: 'cash', debit: 107, credit: 0 });
  });

  it('starts a day at midnight in Seoul', async () => {
    const buyer = stack.shop.buyer();
    stack.clock.set('2031-01-31T23:59:59.999+09:00');
    await buyer.grantPoints(100);
    stack.clock.set('2031-02-01T00:00:00+09:00');
    await buyer.grantPoints(20);
    await stack.relayEvents();

    expect(await totals('from=2031-01-01&to=2031-01-31')).toContainEqual({
      account: 'point_expense',
      debit: 100,
      credit: 0,
    });
    expect((await (await finance()).get('/ledger/trial-balance.csv?from=2031-02-01')).body).toContain(
      'account,debit,credit\r\npoints_outstanding,0,20\r\npoint_expense,20,0\r\n',
    );
  });

  it.each([
    ['trial-balance?from=2026-02-02&to=2026-02-01', 'to'],
    ['trial-balance?from=2026-02-30', 'from'],
    ['entries?from=2026-02-02&to=2026-02-01', 'to'],
    ['entries?account=petty_cash', 'account'],
    ['entries?cursor=nonsense', 'cursor'],
  ])('refuses %s', async (path, field) => {
    const reply = await (await finance()).get(`/ledger/${path}`);
    expect([outcome(reply), reply.body.errors[0].field]).toEqual(['400 VALIDATION_FAILED', field]);
  });
});
