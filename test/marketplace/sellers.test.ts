import { describe, expect, it } from '@jest/globals';
import { addDays, seoulDate } from '../../src/platform/seoul.js';
import { ok, outcome, useStack, type Json } from '../support/index.js';

const stack = useStack();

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
async function exportFor(sellerId: string, request = {}): Promise<Json> {
  await settle();
  const { body: file } = await (await finance()).post('/payout-files', { date: inDays(7), ...request });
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
    await ok((await finance()).post('/payout-files', { date: inDays(7) }));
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
