import { beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import { readXlsx } from 'hucre/xlsx';
import { checkPayouts } from '../../src/cli/doctor/payouts.js';
import { Gateways } from '../../src/modules/payment/index.js';
import { addDays, seoulDate } from '../../src/platform/seoul.js';
import { loadSettings } from '../../src/settings.js';
import { ok, outcome, useStack, type Json } from '../support/index.js';

const stack = useStack({ instances: 2, settings: { PAYOUT_PROVIDER: 'toss' } });

const finance = () => stack.operator('finance');
const inDays = (days: number) => addDays(seoulDate(stack.clock.now()), days);
const settle = async () => ok((await finance()).post('/settlements/run', { date: inDays(0) }));
const put = (sellerId: string, fields: object) =>
  stack.shop.put(`/sellers/${sellerId}`, { name: '보성다원', feeBps: 0, ...fields });
const addSeller = (fields = {}) => stack.shop.addSeller({ feeBps: 0, ...fields });
const balanceOf = (sellerId: string) => ok(stack.shop.get(`/sellers/${sellerId}/balance`));
const listOf = async (sellerId: string, what: string) =>
  (await ok(stack.shop.get(`/sellers/${sellerId}/${what}`))).data;

async function byTwo(path: string, body: object = { reason: '확인' }) {
  const { id } = await ok((await finance()).post(path, body));
  return ok((await stack.operator('finance', 'second')).post(`/approvals/${id}/approve`));
}

async function sell(sellerId: string, unitPrice: number) {
  const buyer = stack.shop.buyer();
  const order = await buyer.paidOrder({ items: [{ sellerId, unitPrice }] });
  await ok(buyer.confirmPurchase(order));
  return { buyer, order };
}

/** Settles, and makes a file of all that is due. Returns the seller's payout in it, or why there is none. */
async function exportFor(sellerId: string, provider = 'file'): Promise<Json> {
  await settle();
  const { body: file } = await (await finance()).post('/payout-files', { date: inDays(7), provider });
  const left = file.leftOut.find((one: Json) => one.sellerId === sellerId);
  return left?.reason ?? (await listOf(sellerId, 'payouts')).find(({ fileId }: Json) => fileId === file.id);
}

async function booksOf(sellerId: string) {
  await stack.relayEvents();
  const books: Record<string, number> = {};
  for (const { lines } of await (await finance()).list(`/ledger/entries?sellerId=${sellerId}`)) {
    for (const { account, debit, credit } of lines) books[account] = (books[account] ?? 0) + debit - credit;
  }
  return books;
}

describe('a seller', () => {
  it('keeps what a later PUT leaves out, and loses only what it sets to null', async () => {
    const profile = {
      businessType: 'SOLE_PROPRIETOR',
      email: 'tea@example.com',
      payoutCycle: 'WEEKLY',
      withholdIncomeTax: true,
    };
    const sellerId = await addSeller({ ...profile, businessNumber: '123-45-67891', phone: '010-1234-5678' });

    const kept = { ...profile, businessNumber: '1234567891', phone: '01012345678', contactChangedAt: null };
    expect(await ok(put(sellerId, {}))).toMatchObject(kept);
    expect(await ok(put(sellerId, { phone: null }))).toMatchObject({
      ...kept,
      phone: null,
      contactChangedAt: expect.any(String),
    });
    expect((await put(sellerId, { businessNumber: '1234567890' })).body.errors).toMatchObject([
      { field: 'businessNumber' },
    ]);
    expect((await put(sellerId, { businessType: 'CORPORATE' })).body.errors).toMatchObject([
      { field: 'withholdIncomeTax' },
    ]);
  });

  it('who is paid monthly is not in a file before the month has ended', async () => {
    const sellerId = await addSeller({ payoutCycle: 'MONTHLY' });
    await sell(sellerId, 10_000);

    expect(await exportFor(sellerId)).toBeUndefined();
    expect(await listOf(sellerId, 'statements')).toMatchObject([{ periodEnd: '2026-03-10', payoutDate: '2026-04-02' }]);
  });

  it('has 3.3% withheld for the tax office, which is undone if the payout comes back', async () => {
    const sellerId = await addSeller({ withholdIncomeTax: true });
    await sell(sellerId, 123_456);

    const payout = await exportFor(sellerId);
    expect(payout).toMatchObject({ amount: 119_386, incomeTax: 3700, localTax: 370 });
    expect(await balanceOf(sellerId)).toEqual({ held: 0, payable: 123_456, inTransit: 123_456 });

    await byTwo(`/payouts/${payout.id}/mark-paid`);
    expect(await booksOf(sellerId)).toMatchObject({ seller_payable: 0, cash: -119_386, withholding_payable: -4070 });
    const withheld = async () =>
      (await ok((await stack.operator()).get('/reports/withholding'))).rows.filter(
        (row: Json) => row.sellerId === sellerId,
      );
    expect(await withheld()).toEqual([{ sellerId, paidAmount: 123_456, incomeTax: 3700, localTax: 370 }]);
    expect((await stack.audit()).violations).toEqual([]);

    await byTwo(`/payouts/${payout.id}/mark-returned`);
    expect(await booksOf(sellerId)).toMatchObject({ seller_payable: -123_456, cash: 0, withholding_payable: 0 });
    expect(await withheld()).toEqual([]);
  });

  it('on hold is left out of payouts until the hold is lifted', async () => {
    const sellerId = await addSeller();
    await sell(sellerId, 10_000);

    await ok((await finance()).post(`/sellers/${sellerId}/hold`, { reason: '위조품 신고' }));
    expect(await ok(put(sellerId, {}))).toMatchObject({ hold: { reason: '위조품 신고' } });
    expect(await exportFor(sellerId)).toBe('ON_HOLD');

    await ok((await finance()).post(`/sellers/${sellerId}/unhold`, { reason: '정품 확인' }));
    expect(await exportFor(sellerId)).toMatchObject({ amount: 10_000 });
  });

  it('is charged once by two operators, and owes the rest from that day until sales cover it', async () => {
    const sellerId = await addSeller();
    const debts = async () =>
      (await (await finance()).list('/seller-debts')).filter((one) => one.sellerId === sellerId);
    await sell(sellerId, 10_000);
    const unknown = await (await finance()).post('/seller-adjustments', { sellerId: 'nobody', amount: 1, reason: '?' });
    expect(outcome(unknown)).toBe('404 SELLER_NOT_FOUND');

    await byTwo('/seller-adjustments', { sellerId, amount: -25_000, reason: '광고비' });
    await settle();
    stack.clock.advance({ days: 35 });
    await sell(sellerId, 5000);
    await settle();

    const [, first] = await listOf(sellerId, 'statements');
    expect(first).toMatchObject({ adjustmentAmount: -25_000, netAmount: -15_000 });
    expect(await listOf(sellerId, `statements/${first.id}/lines`)).toContainEqual(
      expect.objectContaining({ kind: 'ADJUSTMENT', reason: '광고비' }),
    );
    expect(await debts()).toMatchObject([{ amount: 10_000, ageDays: 35 }]);
    expect((await ok((await finance()).get('/seller-debts/by-age'))).ages[1]).toMatchObject({
      sellers: 1,
      amount: 10_000,
    });
    expect(await booksOf(sellerId)).toMatchObject({ seller_adjustments: -25_000, seller_payable: 10_000 });

    await sell(sellerId, 12_000);
    expect([await exportFor(sellerId), await debts()]).toMatchObject([{ amount: 2000 }, []]);
  });
});

describe("a seller's own page", () => {
  const open = (url: string) => stack.anonymous.get(url.replace(stack.url(), ''));
  const linkFor = async (sellerId: string) => (await ok(stack.shop.post(`/sellers/${sellerId}/portal-links`))).url;

  it('shows how each order line adds up to the transfer, until its link expires', async () => {
    const sellerId = await addSeller({ name: '<b>다원</b>', feeBps: 1000, withholdIncomeTax: true });
    const { buyer, order } = await sell(sellerId, 100_000);
    await stack.shop.buyer().paidOrder({ items: [{ sellerId, unitPrice: 7000 }] });
    await settle();
    await ok(buyer.refund(order, { amount: 10_000 }));
    await stack.relayEvents();
    await ok((await finance()).post('/payout-files', { date: inDays(7), provider: 'file' }));
    const [payout] = await listOf(sellerId, 'payouts');
    const url = await linkFor(sellerId);

    expect(await balanceOf(sellerId)).toEqual({ held: 7000, payable: 80_100, inTransit: 80_100 });
    const home = await ok(open(url));
    expect(home).toMatch(/lang="ko"[^]*&lt;b&gt;다원[^]*7,000원[^]*77,460원/);
    expect(await ok(open(`${url}/payouts/${payout.id}?lang=en`))).toMatch(
      /₩89,000[^]*−₩8,900[^]*−₩2,400[^]*−₩240[^]*₩77,460/,
    );
    const statement = `${url}/statements/${payout.settlementId}`;
    expect(await ok(open(statement))).toContain(order.orderNo);
    expect(await ok(open(`${statement}/lines.csv`))).toContain(`${order.orderNo},1,100000,10000,1000,89000`);
    expect(await ok(open(`${statement}/lines.xlsx`))).toMatch(/^PK/);

    stack.clock.advance({ minutes: 31 });
    expect((await open(url)).status).toBe(404);
  });

  it("shows nothing of another seller's, whatever id is asked for", async () => {
    const [mine, other] = [await addSeller(), await addSeller()];
    await sell(other, 10_000);
    const { id, settlementId } = await exportFor(other);
    const url = await linkFor(mine);

    for (const path of [`payouts/${id}`, `statements/${settlementId}`, `statements/${settlementId}/lines.xlsx`]) {
      expect((await open(`${url}/${path}`)).status).toBe(404);
    }
    expect(outcome(await stack.shop.get(`/sellers/${mine}/statements/${settlementId}/lines`))).toBe(
      '404 SETTLEMENT_NOT_FOUND',
    );
    expect([await listOf(mine, 'statements'), await listOf(mine, 'payouts')]).toEqual([[], []]);
  });
});

it("writes the bank file in the operator's columns, as CSV and as a workbook", async () => {
  const operator = await finance();
  const sellerId = await addSeller({ bankAccount: { bank: '국민은행', number: '0012-345-678901', holder: '홍길동' } });
  await sell(sellerId, 10_000);
  const { fileId } = await exportFor(sellerId);
  const [bank, account, amount] = [
    { field: 'BANK_CODE', header: '은행' },
    { field: 'ACCOUNT_DIGITS', header: '계좌' },
    { field: 'AMOUNT', header: '금액' },
  ];

  expect(outcome(await operator.put('/bank-file-layout', { columns: [bank, amount] }))).toBe('400 VALIDATION_FAILED');
  const columns = [amount, bank, account, { field: 'TEXT', header: '적요', text: '정산' }];
  await ok(operator.put('/bank-file-layout', { headerRow: false, columns }));

  expect(await ok(operator.get(`/payout-files/${fileId}/transfers.csv`))).toMatch(
    /^\uFEFF?10000,004,0012345678901,정산\r\n$/,
  );
  const workbook = await fetch(`${stack.url()}/api/v1/admin/payout-files/${fileId}/transfers.xlsx`, {
    headers: { authorization: `Bearer ${operator.token}` },
  });
  const { sheets } = await readXlsx(new Uint8Array(await workbook.arrayBuffer()));
  expect(sheets[0]!.rows).toEqual([[10_000, '004', '0012345678901', '정산']]);
});

describe("Toss's payout service", () => {
  const CORPORATION = {
    businessType: 'CORPORATE',
    businessNumber: '1234567891',
    email: 'tea@example.com',
    phone: '0212345678',
  };
  let accounts = 0;
  const newAccount = () => ({ bank: '88', number: `11000000${1000 + accounts++}`, holder: '보성다원' });
  const sync = () => stack.runDueWork('sync-sellers');
  const work = (duration = {}) => (
    stack.clock.advance(duration),
    stack.runDueWork('send-transfers', 'follow-transfers')
  );
  const send = ({ fileId }: Json) => byTwo(`/payout-files/${fileId}/send`);
  const now = async ({ sellerId, id }: Json) => (await listOf(sellerId, 'payouts')).find((one: Json) => one.id === id);
  const made = async ({ id }: Json) => (await stack.gateway.payouts()).filter(({ refPayoutId }) => refPayoutId === id);
  const ask = async (path: string) => outcome(await (await finance()).post(path, { reason: '확인' }));

  async function owed(amount: number, fields = {}) {
    const bankAccount = newAccount();
    const sellerId = await addSeller({ ...CORPORATION, bankAccount, ...fields });
    await sell(sellerId, amount);
    await sync();
    return { sellerId, accountNumber: bankAccount.number };
  }

  // Each story begins on a Tuesday at 10:00, in weeks without a holiday.
  beforeAll(() => stack.clock.advance({ ms: Date.parse('2026-06-08') - stack.clock.now().getTime() }));
  beforeEach(async () => {
    const tuesday = inDays(((8 - new Date(inDays(0)).getUTCDay()) % 7) + 1);
    stack.clock.advance({ seconds: (Date.parse(`${tuesday}T10:00:00+09:00`) - stack.clock.now().getTime()) / 1000 });
    await stack.gateway.setPayoutBalance({ amount: 100_000_000 });
  });

  it('pays a batch that two operators approved, in business hours, and books a return once', async () => {
    await stack.gateway.addFault({ operation: 'seller', kind: 'dropReply' });
    const { sellerId, accountNumber } = await owed(50_000);
    expect(await exportFor(sellerId, 'toss')).toBe('NOT_REGISTERED');
    stack.clock.advance({ hours: 6 });
    await sync();
    const payout = await exportFor(sellerId, 'toss');
    expect(outcome(await (await finance()).get(`/payout-files/${payout.fileId}/transfers.csv`))).toBe(
      '409 PAYOUT_PROVIDER_DIFFERS',
    );
    expect(await ask(`/payouts/${payout.id}/mark-paid`)).toBe('409 PAYOUT_UNDER_WAY');

    await send(payout);
    expect(await ask(`/payout-files/${payout.fileId}/send`)).toBe('409 PAYOUT_NOT_OPEN');
    await work();
    expect(await made(payout)).toEqual([]);
    await work({ hours: 16 });
    await work({ minutes: 1 });
    expect(await made(payout)).toMatchObject([{ amount: 50_000, accountNumber }]);
    expect(await booksOf(sellerId)).toMatchObject({ seller_payable: 0, cash: -50_000 });

    await stack.gateway.failPayout({ refPayoutId: payout.id });
    await work({ hours: 12 });
    await work({ hours: 12 });
    expect(await now(payout)).toMatchObject({
      status: 'RETURNED',
      returnReason: expect.stringContaining('INVALID_ACCOUNT_INFO'),
    });
    expect(await booksOf(sellerId)).toMatchObject({ seller_payable: -50_000, cash: 0 });
    await ok((await finance()).post(`/sellers/${sellerId}/hold`, { reason: '계좌 확인' }));
  });

  it('is checked by the doctor, down to the security key', async () => {
    const examined = (env = {}) =>
      checkPayouts(loadSettings({ ...stack.env, ...env }), stack.service(Gateways).options);

    expect(await examined()).toMatchObject([{ status: 'ok' }, { status: 'ok' }]);
    expect(await examined({ TOSS_PAYOUT_SECURITY_KEY: '0'.repeat(64) })).toMatchObject([
      { status: 'ok' },
      { status: 'failed' },
    ]);
    expect(await examined({ TOSS_PAYOUT_SECRET_KEY: 'test_sk_wrong' })).toMatchObject([
      { status: 'failed' },
      { status: 'skipped' },
    ]);
  });

  it.each(['dropReply', 'dropRequest'] as const)(
    'transfers once after %s, even where Toss would take it twice',
    async (kind) => {
      await stack.gateway.setSwitches({ ignoreIdempotencyKeys: true, tossReusesPayoutRefs: true });
      const { sellerId } = await owed(50_000);
      const payout = await exportFor(sellerId, 'toss');
      await send(payout);
      await stack.gateway.addFault({ operation: 'payout', kind });
      await work();

      expect(await now(payout)).toMatchObject({ status: 'EXPORTED', transfer: { state: 'SENT' } });
      expect(await ask(`/payouts/${payout.id}/mark-returned`)).toBe('409 PAYOUT_UNDER_WAY');
      expect([await exportFor(sellerId), await exportFor(sellerId, 'toss')]).toEqual([undefined, undefined]);

      for (const minutes of [1, 10, 1]) await work({ minutes });
      expect([await made(payout), await now(payout)]).toMatchObject([[{ amount: 50_000 }], { status: 'PAID' }]);
    },
  );

  it('sends the older of two payouts that the balance does not cover, and the other once it does', async () => {
    const [first, second] = [await owed(200_000), await owed(100_000)];
    const older = await exportFor(first.sellerId, 'toss');
    const [sent, waiting] = [older, ...(await listOf(second.sellerId, 'payouts'))].sort((a, b) =>
      a.id < b.id ? -1 : 1,
    );
    await stack.gateway.setPayoutBalance({ amount: 250_000 });
    await send(older);

    for (let tries = 0; tries < 5; tries++) await work({ minutes: 1 });
    expect([(await made(sent)).length, await made(waiting)]).toEqual([1, []]);
    expect(await (await finance()).list('/payouts?only=STUCK')).toMatchObject([
      { id: waiting.id, transfer: { state: 'QUEUED', problem: expect.stringContaining('50000 won short') } },
    ]);

    await stack.gateway.setPayoutBalance({ amount: 250_000 });
    await ok((await finance()).post(`/payouts/${waiting.id}/retry`));
    await work();
    expect(await made(waiting)).toHaveLength(1);
  });

  it("follows a seller's identity checks, and never passes the weekly limit", async () => {
    const { sellerId, accountNumber } = await owed(6_000_000, { businessType: 'INDIVIDUAL' });
    const passes = async (status: 'PARTIALLY_APPROVED' | 'APPROVED') => {
      await stack.gateway.setSellerStatus({ accountNumber, status });
      await ok((await finance()).post(`/sellers/${sellerId}/recheck`));
      await sync();
    };
    expect(await exportFor(sellerId, 'toss')).toBe('NOT_VERIFIED');
    await sell(sellerId, 4_000_000);

    await passes('PARTIALLY_APPROVED');
    expect(await exportFor(sellerId, 'toss')).toMatchObject({ amount: 6_000_000 });
    expect(await exportFor(sellerId, 'toss')).toBe('OVER_LIMIT');

    await passes('APPROVED');
    const payout = await exportFor(sellerId, 'toss');
    await send(payout);
    await ok((await finance()).post(`/sellers/${sellerId}/hold`, { reason: '위조품 신고' }));
    await work();
    expect([await made(payout), await now(payout)]).toMatchObject([[], { amount: 4_000_000, status: 'RETURNED' }]);
  });

  it("is given a changed account only once an operator has confirmed it, knowing the bank's name for it", async () => {
    const { sellerId } = await owed(50_000);
    const bankAccount = newAccount();
    await stack.runDueWork('check-holders');
    await stack.gateway.setAccountHolder({ accountNumber: bankAccount.number, name: '보성다원' });
    await ok(put(sellerId, { bankAccount }));
    await stack.runDueWork('check-holders', 'sync-sellers');
    expect(await exportFor(sellerId, 'toss')).toBe('ACCOUNT_UNCONFIRMED');

    const confirmed = await ok((await finance()).post(`/sellers/${sellerId}/confirm-account`));
    expect(confirmed.holderCheck).toEqual({ result: 'MATCHES', holder: '보성다원', problem: null });
    expect(await exportFor(sellerId, 'toss')).toBe('NOT_REGISTERED');
    await sync();
    const payout = await exportFor(sellerId, 'toss');
    await send(payout);
    await work();
    expect(await made(payout)).toMatchObject([{ accountNumber: bankAccount.number }]);

    const impostor = await addSeller({ bankAccount: { ...bankAccount, holder: '낯선이' } });
    await stack.runDueWork('check-holders');
    expect(await ok(stack.shop.get(`/sellers/${impostor}`))).toMatchObject({
      accountConfirmed: false,
      holderCheck: { result: 'DIFFERS', holder: '보성다원' },
    });
  });
});
