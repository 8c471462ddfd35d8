import { describe, expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { seoulDate } from '../../src/platform/seoul.js';
import { atEveryCrashPoint, crashes } from '../support/crash.js';
import { ok, outcome, unique, useStack, type Json } from '../support/index.js';

const stack = useStack({ instances: 2 });

const finance = () => stack.operator('finance');
const settle = async (date = seoulDate(stack.clock.now()), instance = 0) =>
  ok((await finance()).post('/settlements/run', { date }, { instance }));
/** Newest first. */
const statementsOf = async (sellerId: string) => (await finance()).list(`/settlements?sellerId=${sellerId}`);
const payable = async (sellerId: string) => {
  await stack.relayEvents();
  return (await ok((await finance()).get(`/sellers/${sellerId}/balance`))).payable;
};

async function sell(sellerId: string, lines = 1) {
  const buyer = stack.shop.buyer();
  const order = await buyer.paidOrder({ items: Array(lines).fill({ sellerId }) });
  await ok(buyer.confirmPurchase(order));
  return { buyer, order };
}

/** Exports all that is settled, and returns this seller's part of the file. */
async function exportFor(sellerId: string) {
  const operator = await finance();
  const file = await ok(operator.post('/payout-files', { date: '2030-01-01' }));
  const [payout] = await operator.list(`/payouts?fileId=${file.id}&sellerId=${sellerId}`);
  return { file, payout };
}

async function markPaid(path: string) {
  const approval = await ok((await finance()).post(`${path}/mark-paid`, { reason: '이체 확인' }));
  return (await stack.operator('finance', 'second')).post(`/approvals/${approval.id}/approve`);
}

describe('a statement', () => {
  it('nets 29,109 of 30,000 at 270 bps, and is made once', async () => {
    const sellerId = await stack.shop.addSeller();
    const { order } = await sell(sellerId);

    await settle();
    await settle();

    const [statement, ...more] = await statementsOf(sellerId);
    expect([statement, more]).toMatchObject([
      {
        grossAmount: 30_000,
        feeAmount: 810,
        feeVatAmount: 81,
        adjustmentAmount: 0,
        netAmount: 29_109,
        status: 'PENDING',
      },
      [],
    ]);
    expect(statement).toMatchObject({ periodEnd: '2026-03-10', payoutDate: '2026-03-12' });
    const operator = await finance();
    expect(await operator.list(`/settlements/${statement.id}/lines`)).toMatchObject([
      { kind: 'SALE', orderNo: order.orderNo, netAmount: 29_109 },
    ]);
    expect(await ok(operator.get(`/settlements/${statement.id}/lines.csv`))).toContain(
      `,SALE,${order.orderNo},1,270,30000,810,81,29109`,
    );
  });

  it('is made by the daily job for the day before, and leaves what was released since', async () => {
    const sellerId = await stack.shop.addSeller();
    await sell(sellerId);
    const day = seoulDate(stack.clock.now());
    stack.clock.advance({ hours: 14 });
    await sell(sellerId);

    await stack.pass({ hours: 1 });

    expect(await statementsOf(sellerId)).toMatchObject([{ periodEnd: day, grossAmount: 30_000 }]);
    expect(await payable(sellerId)).toBe(2 * 29_109);
    stack.clock.advance({ hours: 9 });
  });

  it('sweeps up an event that comes after its own day was settled', async () => {
    const sellerId = await stack.shop.addSeller();
    await sell(sellerId);
    await stack.sql(`UPDATE outbox_deliveries SET dueAt = NULL WHERE listener = 'settlement'`);
    await settle();
    stack.clock.advance({ days: 3 });

    await ok((await finance()).post('/dead-letters/retry'));
    await settle();

    expect(await statementsOf(sellerId)).toMatchObject([{ grossAmount: 30_000 }]);
  });

  it.each([
    ['2026-09-23', '2026-09-29', true, 'Chuseok and a weekend'],
    ['2026-12-24', '2026-12-29', true, 'Christmas and a weekend'],
    ['2027-02-05', '2027-02-11', true, 'Seollal and its substitute day'],
    ['2099-12-31', '2100-01-04', false, 'only a weekend, past the last known year'],
  ])('for %s is paid on %s (holidays known: %s), after %s', async (date, payoutDate, holidaysKnown) => {
    await settle();

    expect(await settle(date)).toMatchObject({ periodEnd: date, payoutDate, holidaysKnown, statements: 0 });
  });

  it('takes each item once when two instances settle at once', async () => {
    const sellers = await Promise.all([1, 2, 3].map(() => stack.shop.addSeller()));
    for (const sellerId of sellers) await sell(sellerId, 31);
    await stack.relayEvents();

    await Promise.all([settle(undefined, 0), settle(undefined, 1), settle('2026-12-31', 1)]);

    for (const sellerId of sellers)
      expect(await statementsOf(sellerId)).toMatchObject([{ lineCount: 31, netAmount: 31 * 29_109 }]);
  });

  it('takes each item once wherever a run dies', async () => {
    const operator = await finance();
    await atEveryCrashPoint(async (point) => {
      const sellers = [await stack.shop.addSeller(), await stack.shop.addSeller()];
      for (const sellerId of sellers) await sell(sellerId);

      const crashed = await crashes(point, () => operator.post('/settlements/run', { date: '2026-12-31' }));
      await settle();

      for (const sellerId of sellers) expect(await statementsOf(sellerId)).toMatchObject([{ netAmount: 29_109 }]);
      return crashed;
    });
  });

  it("takes the seller's share and the fee back once for a refund at any stage, and carries a debt forward", async () => {
    const sellerId = await stack.shop.addSeller();
    const { buyer, order } = await sell(sellerId, 3);
    await ok(buyer.refund(order, { items: [{ lineNo: 1, quantity: 1 }] }));
    await settle();
    await ok(markPaid(`/payouts/${(await exportFor(sellerId)).payout.id}`));
    expect(await payable(sellerId)).toBe(0);

    await ok(buyer.refund(order, { amount: 777 }));
    await ok(buyer.cancel(order));
    await settle();
    await settle();
    expect(await payable(sellerId)).toBe(-2 * 29_109);

    await sell(sellerId, 3);
    await settle();
    expect(await statementsOf(sellerId)).toMatchObject([
      { grossAmount: 90_000, adjustmentAmount: -58_218, netAmount: 29_109, status: 'PENDING' },
      {
        grossAmount: 0,
        adjustmentAmount: -58_218,
        returnedFeeAmount: 1620,
        netAmount: -58_218,
        status: 'CARRIED_FORWARD',
      },
      { grossAmount: 90_000, adjustmentAmount: -29_109, netAmount: 58_218, status: 'PAID' },
    ]);
  });
});

describe('a payout', () => {
  const download = async (file: Json) => (await finance()).get(`/payout-files/${file.id}/transfers.csv`);
  const rowsOf = async (file: Json): Promise<Json[]> =>
    parse((await download(file)).body, { columns: true, bom: true });

  it("is exported for Korean Excel, with the seller's text kept as text", async () => {
    const bankAccount = { bank: '004', number: '00123456789012', holder: '@홍, "길동"' };
    const sellerId = await stack.shop.addSeller({ name: '=HYPERLINK("x")', bankAccount });
    await sell(sellerId);
    await settle();

    const { file, payout } = await exportFor(sellerId);

    expect((await rowsOf(file)).find((row) => row.지급ID === payout.id)).toMatchObject({
      입금은행: '국민은행',
      입금계좌번호: '0012-3456-7890-12',
      이체금액: '29109',
      예금주: `'@홍, "길동"`,
      판매자명: `'=HYPERLINK("x")`,
    });
    expect(payout.bankAccount.number).toBe('****9012');
    expect(
      JSON.stringify([await stack.sql('SELECT * FROM sellers'), await stack.sql('SELECT * FROM payouts')]),
    ).not.toContain('00123456789012');
    expect(outcome(await (await stack.operator('viewer')).get(`/payout-files/${file.id}/transfers.csv`))).toBe(
      '403 ROLE_NOT_ALLOWED',
    );
  });

  it('is in one file, however many exports run at once or later, until it is returned', async () => {
    const [sellerId, operator] = [await stack.shop.addSeller(), await finance()];
    await sell(sellerId);
    await settle();
    expect(outcome(await operator.post('/payout-files'))).toBe('409 NOTHING_TO_PAY');

    const exports = await Promise.all(
      [0, 1].map((instance) => operator.post('/payout-files', { date: '2030-01-01' }, { instance })),
    );
    expect(exports.map(({ status }) => status).sort()).toEqual([201, 409]);
    const [first] = await operator.list(`/payouts?sellerId=${sellerId}`);
    expect(await payable(sellerId)).toBe(29_109);

    await ok(markPaid(`/payout-files/${first.fileId}`));
    expect(await payable(sellerId)).toBe(0);
    for (let repeat = 0; repeat < 2; repeat++)
      await ok(operator.post(`/payouts/${first.id}/mark-returned`, { reason: '해지 계좌' }));
    expect(await payable(sellerId)).toBe(29_109);

    const { payout: second } = await exportFor(sellerId);
    expect(second).toMatchObject({ settlementId: first.settlementId, amount: 29_109, status: 'EXPORTED' });
    expect(await rowsOf({ id: first.fileId })).toEqual([]);
    expect((await operator.list('/payout-files')).slice(0, 2)).toMatchObject([
      { id: second.fileId, openCount: 1 },
      { id: first.fileId, openCount: 0 },
    ]);
    const entries = await operator.list(`/ledger/entries?sellerId=${sellerId}`);
    expect(entries.map(({ type }) => type)).toEqual(['payout.returned', 'payout.paid', 'sale.accrued']);
  });

  it('that came back while its approval was pending is not marked as paid', async () => {
    const [sellerId, operator] = [await stack.shop.addSeller(), await finance()];
    await sell(sellerId);
    await settle();
    const { payout } = await exportFor(sellerId);
    const approval = await ok(operator.post(`/payouts/${payout.id}/mark-paid`, { reason: '이체 확인' }));
    await ok(operator.post(`/payouts/${payout.id}/mark-returned`, { reason: '해지 계좌' }));

    expect(outcome(await (await stack.operator()).post(`/approvals/${approval.id}/approve`))).toBe(
      '409 PAYOUT_NOT_OPEN',
    );
    expect(await payable(sellerId)).toBe(29_109);
  });

  it('is held back from a seller whom a refund has put in debt since, unless finance insists', async () => {
    const [sellerId, operator] = [await stack.shop.addSeller(), await finance()];
    const { buyer, order } = await sell(sellerId);
    await sell(await stack.shop.addSeller());
    await settle();
    await ok(buyer.cancel(order));

    const { file, payout } = await exportFor(sellerId);
    expect([file.indebted, payout]).toEqual([[sellerId], undefined]);

    expect(await ok(operator.post('/payout-files', { date: '2030-01-01', includeIndebted: true }))).toMatchObject({
      amount: 29_109,
    });
  });

  it('waits for a seller who has no account, and names that seller', async () => {
    const sellerId = await stack.shop.addSeller({ bankAccount: undefined });
    await sell(sellerId);
    await sell(await stack.shop.addSeller());
    await settle();

    const { file, payout } = await exportFor(sellerId);

    expect([file.withoutAccount, payout]).toEqual([[sellerId], undefined]);
  });
});

it('refuses only the storing of an account while there is no encryption key', async () => {
  await stack.restart({ ENCRYPTION_KEY: undefined });
  const [path, seller] = [`/sellers/${unique('seller')}`, { name: '보성다원', feeBps: 270 }];
  const bankAccount = { bank: '88', number: '110-123-456789', holder: '보성다원' };

  expect(outcome(await stack.shop.put(path, { ...seller, bankAccount }))).toBe('409 ENCRYPTION_KEY_MISSING');
  expect((await stack.shop.put(path, seller)).status).toBe(200);
});

it('lists sellers for operators, with their accounts masked', async () => {
  const sellerId = await stack.shop.addSeller();

  const sellers = await (await finance()).list('/sellers');

  expect(sellers.find((seller) => seller.sellerId === sellerId)).toMatchObject({ bankAccount: { number: '****6789' } });
});
