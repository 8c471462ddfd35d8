import { describe, expect, it } from '@jest/globals';
import { seoulDate } from '../../src/platform/seoul.js';
import { ok, outcome, REFUND_ACCOUNT, useStack, type Json } from '../support/index.js';

const stack = useStack({ instances: 2 });

const asker = () => stack.operator('support', 'asker');
const second = () => stack.operator('support', 'second');
const forceCancel = async (order: Json, fields = {}) =>
  (await asker()).post('/force-cancels', { orderNo: order.orderNo, reason: '판매자 연락 두절', ...fields });
const approve = async ({ id }: Json, body?: object) => (await second()).post(`/approvals/${id}/approve`, body);
const shown = async ({ id }: Json, status = 'PENDING') =>
  (await (await second()).list(`/approvals?status=${status}`)).find((one) => one.id === id);

describe('a forced cancel', () => {
  it('moves nothing until another operator approves, and acts once when two do', async () => {
    const order = await stack.shop.buyer().paidOrder();
    const { status, body: approval } = await forceCancel(order, { amount: 10_000 });
    const approve = `/approvals/${approval.id}/approve`;

    expect([status, outcome(await (await asker()).post(approve))]).toEqual([201, '403 SELF_APPROVAL']);
    expect(outcome(await (await stack.operator('viewer')).post(approve))).toBe('403 ROLE_NOT_ALLOWED');
    await stack.expectNetCharge(order, 30_000);

    const approvers = [await second(), await stack.operator()];
    const replies = await Promise.all(approvers.map((approver, instance) => approver.post(approve, {}, { instance })));
    expect(replies.map(outcome).sort()).toEqual(['200 APPROVED', '409 APPROVAL_ALREADY_DECIDED']);
    await stack.expectNetCharge(order, 20_000);
  });

  it('of everything is approved for what remains by then, even when the reply is lost', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.paidOrder();
    const approval = await ok(forceCancel(order));
    await ok(buyer.refund(order, { amount: 1000 }));
    await stack.gateway.addFault({ operation: 'cancel', kind: 'dropReply' });

    expect(outcome(await approve(approval))).toBe('409 APPROVAL_CHANGED');
    const today = await shown(approval);
    expect(today).toMatchObject({
      amount: 29_000,
      changed: true,
      destinations: [{ to: 'PAYMENT_METHOD', amount: 29_000 }],
    });
    await ok(approve(approval, { version: today.version }));
    await stack.pass({ minutes: 1 });

    expect(await shown(approval, 'APPROVED')).toMatchObject({ amount: 29_000, requestedAmount: 30_000 });
    expect(await buyer.order(order)).toMatchObject({
      status: 'CANCELED',
      refunds: [{}, { cause: 'OPERATOR', amount: 29_000 }],
    });
  });

  it.each([
    ['reject', second],
    ['withdraw', asker],
  ])('does nothing after a %s, and can be asked for again', async (verdict, by) => {
    const order = await stack.shop.buyer().paidOrder();
    const approval = await ok(forceCancel(order));
    expect(outcome(await forceCancel(order))).toBe('409 APPROVAL_PENDING');

    await ok((await by()).post(`/approvals/${approval.id}/${verdict}`));

    expect(outcome(await (await second()).post(`/approvals/${approval.id}/approve`))).toBe(
      '409 APPROVAL_ALREADY_DECIDED',
    );
    expect((await forceCancel(order)).status).toBe(201);
    await stack.expectNetCharge(order, 30_000);
  });

  it('is refused when its amount would go somewhere else, and says when it cannot be carried out', async () => {
    const buyer = stack.shop.buyer();
    await buyer.grantPoints(5000);
    const order = await buyer.paidOrder({ pointAmount: 5000 });
    const approval = await ok(forceCancel(order, { amount: 5000 }));
    expect(approval.destinations).toMatchObject([{ to: 'POINTS', owner: buyer.id, amount: 5000 }]);

    await ok(buyer.refund(order, { amount: 5000 }));
    expect(outcome(await approve(approval))).toBe('409 APPROVAL_CHANGED');

    await ok(buyer.cancel(order));
    expect(await shown(approval)).toMatchObject({
      amount: 0,
      version: null,
      obstacle: { code: 'ORDER_NOT_REFUNDABLE' },
    });
  });

  it('that the gateway refuses says so, and keeps its refund account until a later try succeeds', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.placeOrder();
    await buyer.pay(order, { method: 'VIRTUAL_ACCOUNT' });
    await stack.gateway.deposit({ orderId: order.orderNo });
    await stack.gateway.deliverWebhooks();
    await stack.runDueWork();
    const approval = await ok(forceCancel(order, { refundAccount: REFUND_ACCOUNT }));
    await stack.gateway.addFault({ operation: 'cancel', kind: 'refuse', code: 'NOT_CANCELABLE_PAYMENT' });

    expect(outcome(await approve(approval))).toBe('409 REFUND_REFUSED');
    expect(await shown(approval)).toMatchObject({
      gatewayRefusal: { code: 'NOT_CANCELABLE_PAYMENT' },
      destinations: [{ to: 'BANK_ACCOUNT', bankAccount: { number: '****6789', holder: '김하나' } }],
    });

    expect(await ok(approve(approval))).toMatchObject({ status: 'APPROVED', gatewayRefusal: null });
    await stack.expectNetCharge(order, 0);
    await stack.relayEvents();
    expect(await stack.sql('SELECT sealedAccount FROM approvals WHERE id = ?', [approval.id])).toEqual([
      { sealedAccount: null },
    ]);
  });

  it('that could never be carried out is refused when it is asked for', async () => {
    const buyer = stack.shop.buyer();

    expect(outcome(await forceCancel(await buyer.placeOrder()))).toBe('409 ORDER_NOT_REFUNDABLE');
    expect(outcome(await forceCancel(await buyer.paidOrder(), { amount: 30_001 }))).toBe('409 REFUND_EXCEEDS_BALANCE');
    expect(outcome(await forceCancel({ orderNo: 'none' }))).toBe('404 ORDER_NOT_FOUND');
  });

  it('is in the audit log with who, what and why, refused tries too', async () => {
    const order = await stack.shop.buyer().paidOrder();
    const approval = await ok(forceCancel(order));
    await (await asker()).post(`/approvals/${approval.id}/approve`);
    await ok((await second()).post(`/approvals/${approval.id}/approve`, { note: '확인함' }));

    expect((await ok((await asker()).get('/audit-log?limit=3'))).data).toMatchObject([
      { operator: 'second', action: 'POST /approvals/:id/approve', target: approval.id, reason: '확인함' },
      { operator: 'asker', action: 'POST /approvals/:id/approve' },
      { operator: 'asker', action: 'POST /force-cancels', target: order.orderNo, reason: '판매자 연락 두절' },
    ]);
  });
});

it("adjusts a buyer's balance only with a second operator", async () => {
  const buyer = stack.shop.buyer();
  const adjust = async (amount: number) =>
    (await asker()).post('/balance-adjustments', {
      buyerId: buyer.id,
      kind: 'POINTS',
      amount,
      reason: '배송 지연 보상',
    });

  const approval = await ok(adjust(500));
  expect(await buyer.points()).toBe(0);
  await ok((await second()).post(`/approvals/${approval.id}/approve`));

  expect([await buyer.points(), outcome(await adjust(-501))]).toEqual([500, '409 INSUFFICIENT_POINTS']);
});

it('tells both operators that a buyer has never been seen', async () => {
  const [stranger, customer, member] = [stack.shop.buyer(), stack.shop.buyer(), stack.shop.buyer()];
  await customer.placeOrder();
  await member.grantPoints(100);
  const operator = await asker();

  const answers = [];
  for (const { id: buyerId } of [stranger, customer, member]) {
    const asked = await ok(
      operator.post('/balance-adjustments', { buyerId, kind: 'POINTS', amount: 1, reason: '보상' }),
    );
    answers.push([(await ok(operator.get(`/buyers/${buyerId}`))).seen, asked.unseenBuyer]);
  }

  expect(answers).toEqual([
    [false, true],
    [true, false],
    [true, false],
  ]);
});

describe('a payout', () => {
  async function inFile() {
    const [sellerId, buyer] = [await stack.shop.addSeller({ name: '보성다원' }), stack.shop.buyer()];
    const finance = await stack.operator('finance');
    await ok(buyer.confirmPurchase(await buyer.paidOrder({ items: [{ sellerId }] })));
    const { payoutDate: date } = await ok(finance.post('/settlements/run', { date: seoulDate(stack.clock.now()) }));
    const file = await ok(finance.post('/payout-files', { date }));
    const [payout] = await finance.list(`/payouts?sellerId=${sellerId}`);
    return { finance, sellerId, file, payout };
  }

  it("is traced from its file to who made, downloaded and approved it, with the bank's reference", async () => {
    const { finance, file, payout } = await inFile();
    await ok(finance.get(`/payout-files/${file.id}/transfers.csv`));
    const asked = await ok(finance.post(`/payouts/${payout.id}/mark-paid`, { reason: '7345234567890' }));
    await ok((await stack.operator()).post(`/approvals/${asked.id}/approve`));

    expect((await finance.list(`/audit-log?about=${file.id}`)).reverse()).toMatchObject([
      { operator: 'the-finance', action: 'POST /payout-files' },
      { operator: 'the-finance', action: 'GET /payout-files/:id/transfers.csv' },
      { operator: 'the-finance', action: 'POST /payouts/:id/mark-paid', reason: '7345234567890' },
      {
        operator: 'the-admin',
        action: 'POST /approvals/:id/approve',
        approval: { kind: 'PAYOUT', subject: payout.id },
      },
    ]);
  });

  it("is named by its seller, and is not asked for again while its file's request waits", async () => {
    const { finance, sellerId, file, payout } = await inFile();
    const asked = await ok(finance.post(`/payout-files/${file.id}/mark-paid`, { reason: '이체 완료' }));

    const again = await finance.post(`/payouts/${payout.id}/mark-paid`, { reason: '이체 완료' });

    expect(outcome(again)).toBe('409 APPROVAL_PENDING');
    expect((await ok(finance.get('/approvals/waiting'))).data).toContainEqual(
      expect.objectContaining({ id: asked.id, subjects: [file.id, payout.id] }),
    );
    await ok(finance.post(`/payouts/${payout.id}/mark-returned`, { reason: '해지 계좌' }));
    expect(await finance.list(`/approvals?subject=${payout.id}`)).toMatchObject([
      { file: { id: file.id, date: file.date }, payout: { sellerId, sellerName: '보성다원', status: 'EXPORTED' } },
    ]);
    expect(await finance.list(`/settlements?sellerId=${sellerId}`)).toMatchObject([{ sellerName: '보성다원' }]);
  });
});

it('logs each export and each run of the audit, and finds them by action and by day', async () => {
  const [clerk, viewer] = [await stack.operator('finance', 'clerk'), await stack.operator('viewer')];
  const logged = async (query = '') => (await clerk.list(`/audit-log?operator=clerk&${query}`)).reverse();
  const firstDay = seoulDate(stack.clock.now());
  for (const path of ['/orders', '/sellers?format=xlsx', `/orders?format=csv&from=${firstDay}`])
    await ok(clerk.get(path));
  stack.clock.advance({ days: 1 });
  for (const path of ['/ledger/entries.csv', '/audit']) await ok(clerk.get(path));
  await ok(viewer.get('/audit'));

  expect(await logged(`to=${firstDay}`)).toMatchObject([
    { action: 'GET /sellers', outcome: 'SUCCEEDED' },
    { action: 'GET /orders', details: { format: 'csv', from: firstDay } },
  ]);
  expect(await logged(`from=${seoulDate(stack.clock.now())}`)).toMatchObject([
    { action: 'GET /ledger/entries.csv' },
    { action: 'GET /audit' },
  ]);
  expect(await logged('action=GET /sellers')).toHaveLength(1);
  // A viewer only reads the latest report.
  expect(await clerk.list('/audit-log?operator=the-viewer&action=GET /audit')).toEqual([]);
});

it('logs an audit that a HEAD request has started', async () => {
  const prober = await stack.operator('finance', 'prober');

  expect((await prober.call('HEAD', '/audit')).status).toBe(200);

  expect(await prober.list('/audit-log?operator=prober')).toMatchObject([
    { action: 'HEAD /audit', outcome: 'SUCCEEDED' },
  ]);
});
