import { describe, expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { sum } from '../../src/platform/money.js';
import { addDays, seoulDate } from '../../src/platform/seoul.js';
import { atEveryCrashPoint, crashes } from '../support/crash.js';
import { ok, orderBody, outcome, unique, useStack, type Json } from '../support/index.js';

const stack = useStack({ instances: 2 });

const finance = () => stack.operator('finance');
const inDays = (days: number) => addDays(seoulDate(stack.clock.now()), days);
const settle = async (date = inDays(0), instance = 0) =>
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

/** Exports all that is settled, and returns this seller's part of the file. `file` is the refusal if it has no rows. */
async function exportFor(sellerId: string) {
  const operator = await finance();
  const { status, body: file } = await operator.post('/payout-files', { date: inDays(14) });
  if (status !== 201) expect(file.code).toBe('NOTHING_TO_PAY');
  const payouts = status === 201 ? await operator.list(`/payouts?fileId=${file.id}&sellerId=${sellerId}`) : [];
  expect(payouts.length).toBeLessThanOrEqual(1);
  const reason = file.leftOut.find((one: Json) => one.sellerId === sellerId)?.reason;
  return { file, payout: payouts[0], reason };
}

const second = () => stack.operator('finance', 'second');
const ask = async (path: string) => ok((await finance()).post(path, { reason: '은행 확인' }));
const approve = async ({ id }: Json, body?: object) => (await second()).post(`/approvals/${id}/approve`, body);
const markPaid = async (path: string) => approve(await ask(`${path}/mark-paid`));
const markReturned = async ({ id }: Json) => ok(approve(await ask(`/payouts/${id}/mark-returned`)));

async function settledSeller(fields = {}) {
  const sellerId = await stack.shop.addSeller(fields);
  const sale = await sell(sellerId);
  await settle();
  return { sellerId, ...sale };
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

  it('is not made for a day that has not come', async () => {
    expect(outcome(await (await finance()).post('/settlements/run', { date: inDays(1) }))).toBe(
      '400 VALIDATION_FAILED',
    );
  });

  it('takes each item once when two instances settle at once', async () => {
    const sellers = await Promise.all([1, 2, 3].map(() => stack.shop.addSeller()));
    for (const sellerId of sellers) await sell(sellerId, 31);
    await stack.relayEvents();

    await Promise.all([settle(undefined, 0), settle(undefined, 1), settle(inDays(-1), 1)]);

    for (const sellerId of sellers)
      expect(await statementsOf(sellerId)).toMatchObject([{ lineCount: 31, netAmount: 31 * 29_109 }]);
  });

  it('takes each item once wherever a run dies', async () => {
    const operator = await finance();
    await atEveryCrashPoint(async (point) => {
      const sellers = [await stack.shop.addSeller(), await stack.shop.addSeller()];
      for (const sellerId of sellers) await sell(sellerId);

      const crashed = await crashes(point, () => operator.post('/settlements/run', { date: inDays(0) }));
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
    expect(outcome(await operator.post('/payout-files', { date: inDays(15) }))).toBe('400 VALIDATION_FAILED');

    const exports = await Promise.all(
      [0, 1].map((instance) => operator.post('/payout-files', { date: inDays(14) }, { instance })),
    );
    expect(exports.map(({ status }) => status).sort()).toEqual([201, 409]);
    const [first] = await operator.list(`/payouts?sellerId=${sellerId}`);
    expect(await payable(sellerId)).toBe(29_109);

    await ok(markPaid(`/payout-files/${first.fileId}`));
    expect(await payable(sellerId)).toBe(0);
    const approval = await ask(`/payouts/${first.id}/mark-returned`);
    expect(outcome(await operator.post(`/approvals/${approval.id}/approve`))).toBe('403 SELF_APPROVAL');
    expect([await payable(sellerId), (await exportFor(sellerId)).payout]).toEqual([0, undefined]);
    await ok(approve(approval));
    expect(outcome(await operator.post(`/payouts/${first.id}/mark-returned`, { reason: '또' }))).toBe(
      '409 PAYOUT_NOT_OPEN',
    );
    expect(await payable(sellerId)).toBe(29_109);

    const { payout: again } = await exportFor(sellerId);
    expect(again).toMatchObject({ settlementId: first.settlementId, amount: 29_109, status: 'EXPORTED' });
    expect(await rowsOf({ id: first.fileId })).toEqual([]);
    expect((await operator.list('/payout-files')).slice(0, 2)).toMatchObject([
      { id: again.fileId, openCount: 1 },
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
    await markReturned(payout);

    expect(outcome(await (await stack.operator()).post(`/approvals/${approval.id}/approve`))).toBe(
      '409 PAYOUT_NOT_OPEN',
    );
    expect(await payable(sellerId)).toBe(29_109);
  });

  it("of a file is approved at today's sum when another came back meanwhile, and that sum is kept", async () => {
    await exportFor('nobody');
    const [{ sellerId }, other] = [await settledSeller(), await settledSeller()];
    const { file, payout } = await exportFor(sellerId);
    const asked = await ask(`/payout-files/${file.id}/mark-paid`);
    await markReturned(payout);

    expect(outcome(await approve(asked))).toBe('409 APPROVAL_CHANGED');
    expect(outcome(await approve(asked, { version: asked.version }))).toBe('409 APPROVAL_CHANGED');
    const shown = (await (await second()).list('/approvals')).find(({ id }) => id === asked.id);
    const destinations = [{ owner: other.sellerId, amount: 29_109, bankAccount: { number: '****6789' } }];
    expect(shown).toMatchObject({ amount: 29_109, requestedAmount: 58_218, changed: true, destinations });
    await ok(approve(asked, { version: shown.version }));

    const [record] = await (
      await second()
    )
      .list('/approvals?status=APPROVED')
      .then((all) => all.filter(({ id }) => id === asked.id));
    expect(record).toMatchObject({ amount: 29_109, destinations, details: { payoutIds: [expect.any(String)] } });
  });

  it('is one transfer for all that is due, less a later refund, which is not deducted again', async () => {
    const { sellerId, buyer, order } = await settledSeller({ feeBps: 1000 });
    await sell(sellerId);
    await settle();
    await ok(buyer.refund(order, { amount: 1000 }));

    const { payout } = await exportFor(sellerId);
    const settlementIds = (await statementsOf(sellerId)).map(({ id }) => id).reverse();
    expect(payout).toMatchObject({ amount: 2 * 26_700 - 890, setOffAmount: 890, settlementIds });
    await ok(markPaid(`/payouts/${payout.id}`));
    expect(await payable(sellerId)).toBe(0);

    await sell(sellerId);
    await settle();
    expect(await statementsOf(sellerId)).toMatchObject([
      { netAmount: 26_700, adjustmentAmount: 0, returnedFeeAmount: 100 },
      { status: 'PAID', payoutId: payout.id },
      { status: 'PAID', payoutId: payout.id },
    ]);
    expect((await exportFor(sellerId)).payout).toMatchObject({ amount: 26_700, setOffAmount: 0 });
  });

  it('is not made for a seller who is owed nothing', async () => {
    const { sellerId, buyer, order } = await settledSeller();
    await ok(buyer.cancel(order));

    expect(await exportFor(sellerId)).toMatchObject({
      payout: undefined,
      reason: 'NOTHING_OWED',
      file: { indebted: [sellerId] },
    });
    expect(outcome(await (await finance()).post('/payout-files', { includeIndebted: true }))).toBe(
      '400 VALIDATION_FAILED',
    );
  });

  it('counts a refund whose event is a dead letter', async () => {
    const { sellerId, buyer, order } = await settledSeller({ feeBps: 0 });
    await ok(buyer.refund(order, { amount: 1000 }));
    await stack.sql(`UPDATE outbox_deliveries SET dueAt = NULL WHERE listener = 'settlement'`);

    expect((await exportFor(sellerId)).payout).toMatchObject({ amount: 29_000 });

    await ok((await finance()).post('/dead-letters/retry'));
    expect(await payable(sellerId)).toBe(29_000);
  });

  it.each([
    { state: 'DONE', rest: undefined },
    { state: 'FAILED', rest: 15_000 - 1650 },
  ] as const)('keeps back a pending refund, and pays it after all only if it fails: $state', async (ending) => {
    const [buyer, sellerId] = [stack.shop.buyer(), await stack.shop.addSeller({ feeBps: 1000 })];
    const line = { sellerId, unitPrice: 15_000, quantity: 2, platformDiscount: 10_000 };
    const order = await buyer.paidOrder({ gateway: 'portone', items: [line, line] });
    await ok(buyer.confirmPurchase(order, { lineNos: [1] }));
    await settle();
    await stack.gateway.addFault({ operation: 'cancel', kind: 'cancelPending' });
    const items = [1, 2].map((lineNo) => ({ lineNo, quantity: 1 }));
    expect(outcome(await buyer.refund(order, { items }))).toBe('202 PENDING');

    // The second line is still in escrow, so its part of the refund takes nothing from this payout.
    const { payout } = await exportFor(sellerId);
    expect(payout).toMatchObject({ amount: 13_350, setOffAmount: 13_350 });

    await ok(markPaid(`/payouts/${payout.id}`));
    await stack.gateway.finishCancel({ orderId: order.orderNo, outcome: ending.state });
    stack.clock.advance({ hours: 1 });
    await stack.runDueWork('send-cancels');
    await settle();
    expect((await exportFor(sellerId)).payout?.amount).toBe(ending.rest);
  });

  it('never passes what is owed, and in the end the seller has exactly that, whatever happens in between', async () => {
    const step = fc.tuple(
      fc.constantFrom('sell', 'refund', 'refund', 'settle', 'export', 'export', 'paid', 'returned'),
      fc.integer({ min: 1, max: 20 }),
    );
    const story = async (steps: [string, number][]) => {
      // At 10%, and 1% of VAT, each 1,000 won that the buyer keeps paid is worth 890 to the seller.
      const { sellerId, ...first } = await settledSeller({ feeBps: 1000 });
      const sales = [{ ...first, thousands: 30 }];
      let payouts: Json[] = [];
      const owed = () => 890 * sum(sales, ({ thousands }) => thousands) - sum(payouts, ({ amount }) => amount);
      const act = async (name: string, n: number) => {
        const [sale, payout] = [sales[n % sales.length], payouts[n % payouts.length]];
        if (name === 'sell') sales.push({ ...(await sell(sellerId)), thousands: 30 });
        if (name === 'settle') await settle();
        if (name === 'refund' && sale.thousands > 0) {
          const thousands = Math.min(n, sale.thousands);
          await ok(sale.buyer.refund(sale.order, { amount: 1000 * thousands }));
          sale.thousands -= thousands;
        }
        if (name === 'paid' && payout?.status === 'EXPORTED') {
          await ok(markPaid(`/payouts/${payout.id}`));
          payout.status = 'PAID';
        }
        if (name === 'returned' && payout) {
          await markReturned(payout);
          payouts = payouts.filter((one) => one !== payout);
        }
        if (name === 'export') {
          const unpaid = (await statementsOf(sellerId)).filter(({ status }) =>
            ['PENDING', 'RETURNED'].includes(status),
          );
          const expected = Math.max(
            0,
            Math.min(
              sum(unpaid, ({ netAmount }) => netAmount),
              owed(),
            ),
          );
          const made = (await exportFor(sellerId)).payout;
          expect(made?.amount ?? 0).toBe(expected);
          if (made) payouts.push(made);
        }
      };

      for (const [name, n] of steps) await act(name, n);
      while (owed() < 0) await act('sell', 0);
      await act('settle', 0);
      await act('export', 0);

      const open = payouts.filter(({ status }) => status === 'EXPORTED');
      expect([owed(), await payable(sellerId)]).toEqual([0, sum(open, ({ amount }) => amount)]);
    };
    const setOffThenReturned = [
      'refund',
      'export',
      'settle',
      'paid',
      'returned',
      'export',
      'refund',
      'returned',
      'export',
    ];

    await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 14, maxLength: 14 }), story), {
      seed: 20_260_310,
      numRuns: 5,
      endOnFailure: true,
      examples: [[setOffThenReturned.map((name) => [name, 7])]],
    });
  });

  it('reaches the bank on one line, whatever is stored', async () => {
    const { sellerId } = await settledSeller();
    await stack.sql(`UPDATE sellers SET name = ?, account = JSON_SET(account, '$.holder', ?) WHERE id = ?`, [
      '보성\r\n다원\u0007',
      ' \t',
      sellerId,
    ]);

    const { file, payout } = await exportFor(sellerId);

    expect((await rowsOf(file)).find((row) => row.지급ID === payout.id)).toMatchObject({
      예금주: '보성 다원',
      판매자명: '보성 다원',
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

describe("a seller's account", () => {
  const FIRST = { bank: '88', number: '110-123-456789', holder: '보성다원' };
  const OTHER = { bank: '미래에셋증권', number: '999-000-111222', holder: '낯선이' };
  const put = (sellerId: string, fields: object) =>
    stack.shop.put(`/sellers/${sellerId}`, { name: '보성다원', feeBps: 270, ...fields });
  const confirm = async (sellerId: string, body?: object) =>
    (await finance()).post(`/sellers/${sellerId}/confirm-account`, body);
  const logOf = async (sellerId: string) => (await finance()).list(`/audit-log?target=${sellerId}`);

  it('that was changed is logged, and paid only once confirmed, while an open payout keeps the old one', async () => {
    const { sellerId } = await settledSeller();
    const { file } = await exportFor(sellerId);
    await sell(sellerId);
    await settle();

    expect(await ok(put(sellerId, { bankAccount: OTHER }))).toMatchObject({ accountConfirmed: false });

    expect(await logOf(sellerId)).toMatchObject([
      {
        action: 'seller.account_changed',
        details: { from: '신한은행 ****6789 보성다원', to: '미래에셋증권 ****1222 낯선이' },
      },
    ]);
    expect(await ok((await finance()).get(`/payout-files/${file.id}/transfers.csv`))).not.toContain(OTHER.number);
    await ok(put(sellerId, { bankAccount: OTHER }));
    expect(await exportFor(sellerId)).toMatchObject({ payout: undefined, reason: 'ACCOUNT_UNCONFIRMED' });
    expect(await (await finance()).list('/sellers?account=UNCONFIRMED')).toMatchObject([{ sellerId }]);
    expect(outcome(await (await stack.operator('support')).post(`/sellers/${sellerId}/confirm-account`))).toBe(
      '403 ROLE_NOT_ALLOWED',
    );

    expect((await confirm(sellerId)).status).toBe(200);
    expect((await exportFor(sellerId)).payout).toMatchObject({ bankAccount: { number: '****1222' } });
  });

  it('is not changed by being the first, or by being sent again in another spelling', async () => {
    const sellerId = await stack.shop.addSeller({ bankAccount: undefined });

    for (const bankAccount of [null, FIRST, { ...FIRST, bank: '신한', number: '110123456789' }, undefined]) {
      await ok(put(sellerId, { bankAccount }));
    }

    expect(await ok(stack.shop.get(`/sellers/${sellerId}`))).toMatchObject({
      accountConfirmed: true,
      accountVersion: 1,
    });
    expect(await logOf(sellerId)).toEqual([]);
  });

  it('is changed by removing it and adding another, and only the one that was seen can be confirmed', async () => {
    const sellerId = await stack.shop.addSeller();
    await ok(put(sellerId, { bankAccount: null }));
    const seen = await ok(put(sellerId, { bankAccount: { ...FIRST, holder: '새 대표' } }));
    const present = await ok(put(sellerId, { bankAccount: OTHER }));

    expect(seen.accountConfirmed).toBe(false);
    expect(outcome(await confirm(sellerId, { accountVersion: seen.accountVersion }))).toBe('409 ACCOUNT_CHANGED');
    expect(outcome(await confirm(sellerId))).toBe('409 ACCOUNT_CHANGED');
    expect(await ok(confirm(sellerId, { accountVersion: present.accountVersion }))).toMatchObject({
      accountConfirmed: true,
    });
  });

  it.each([
    ['bankAccount.bank', { bankAccount: { ...FIRST, bank: '없는은행' } }],
    ['bankAccount.holder', { bankAccount: { ...FIRST, holder: '\u3164 ' } }],
    ['bankAccount.holder', { bankAccount: { ...FIRST, holder: '보성\n다원' } }],
    ['name', { name: '  ' }],
    ['name', { name: '보성\u202e다원' }],
    ['feeBps', { feeBps: 9091 }],
  ])('is refused for its %s (%#)', async (field, fields) => {
    expect((await put(unique('seller'), fields)).body).toMatchObject({ status: 400, errors: [{ field }] });
  });

  it('is refused under a new id with a line break', async () => {
    expect((await put('a%0Ab', {})).body).toMatchObject({ status: 400, errors: [{ field: 'sellerId' }] });
  });
});

it("takes the highest fee rate without leaving the seller in debt, and refuses a higher one on an order's line", async () => {
  const sellerId = await stack.shop.addSeller({ feeBps: 9090 });
  await sell(sellerId);

  expect(await payable(sellerId)).toBe(3);
  const refused = await stack.shop.buyer().post('/orders', orderBody({ items: [{ sellerId, feeBps: 9091 }] }));
  expect(refused.body).toMatchObject({ status: 400, errors: [{ field: 'items.0.feeBps' }] });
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
