/** Money that goes back without a cancel of ours, or that a cancel fails to bring back. */
import { describe, expect, it } from '@jest/globals';
import { addDays, seoulDate } from '../../src/platform/seoul.js';
import { GATEWAYS, ok, outcome, REFUND_ACCOUNT, useStack, type Json } from '../support/index.js';
import { booksOf, byTwo, listed, lookUp, timelineOf } from '../support/operators.js';

const stack = useStack();

const support = () => stack.operator('support');
const now = (order: Json) => stack.shop.buyer(order.buyerId).order(order);
const refundsOf = async (order: Json) =>
  (await now(order)).refunds.map((one) => `${one.cause} ${one.status} ${one.amount}`);
const mismatchesOf = async (order: Json) =>
  (await listed(stack, '/reconciliations/mismatches', order)).map((one) => one.detail ?? one.kind);
const eventsOf = async ({ orderNo }: Json, type: string) =>
  stack.sql('SELECT id FROM outbox_events WHERE orderNo = ? AND type = ?', [orderNo, type]);
const cancelThere = async (order: Json, fields: object) => {
  await stack.gateway.cancelInConsole({ orderId: order.orderNo, ...fields });
  await lookUp(stack, order);
  await stack.relayEvents();
};
const reconcile = async (order: Json) => {
  await ok(
    (await stack.operator('finance')).post('/reconciliations/run', {
      gateway: order.gateway,
      date: seoulDate(stack.clock.now()),
    }),
  );
  return mismatchesOf(order);
};

describe('a refund that the gateway will not make', () => {
  const transfer = ({ orderNo }: Json, fields: object) =>
    byTwo(stack, '/manual-refunds', { orderNo, reason: '취소 기한 경과', transferReference: 'KB-1', ...fields });

  it('waits in a queue until two operators record their transfer, and is then not refunded again', async () => {
    const buyer = stack.shop.buyer();
    await buyer.grantPoints(5000);
    const order = await buyer.paidOrder({ pointAmount: 5000 });
    await stack.gateway.addFault({ operation: 'cancel', kind: 'refuse', code: 'EXCEED_MAX_REFUND_DUE', times: 2 });
    await buyer.cancel(order);
    await buyer.cancel(order);
    const queue = await listed(stack, '/refunds/refused', order);
    expect(queue).toMatchObject([{ gatewayAmount: 25_000, failure: { code: 'EXCEED_MAX_REFUND_DUE' } }]);

    await ok(transfer(order, { refundId: queue[0].id }));

    expect(await listed(stack, '/refunds/refused', order)).toEqual([]);
    expect([(await now(order)).status, await buyer.points()]).toEqual(['CANCELED', 5000]);
    expect(await booksOf(stack, order)).toEqual({ cash: -25_000, gateway_receivable: 25_000 });
    expect(outcome(await buyer.refund(order, { amount: 1000 }))).toBe('409 ORDER_NOT_REFUNDABLE');
    expect([(await stack.atGateway(order)).net, await reconcile(order)]).toEqual([25_000, []]);
  });

  it('leaves the rest refundable, lowers the cash receipt, and reports a cancel that pays the buyer twice', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.paidOrder({}, { method: 'TRANSFER' });
    await ok(buyer.post(`/orders/${order.orderNo}/cash-receipt`, { type: 'PERSONAL', identityNumber: '01098765432' }));

    await ok(transfer(order, { amount: 10_000 }));
    await stack.relayEvents();
    await stack.runDueWork('cash-receipts');

    expect((await stack.atGateway(order)).cashReceipts.at(-1)).toMatchObject({ amount: 20_000, canceledAmount: 0 });
    expect(outcome(await transfer(order, { amount: 1000 }))).toBe('409 TRANSFER_ALREADY_RECORDED');
    expect(outcome(await buyer.refund(order, { amount: 20_001 }))).toBe('409 REFUND_EXCEEDS_BALANCE');
    expect(outcome(await buyer.refund(order, { amount: 5000 }))).toBe('201 DONE');

    await cancelThere(order, {});

    expect(await refundsOf(order)).toEqual(['OPERATOR DONE 10000', 'CUSTOMER DONE 5000', 'GATEWAY DONE 15000']);
    expect(await booksOf(stack, order)).toEqual({ cash: -10_000, refunds_overpaid: 10_000 });
    expect(await reconcile(order)).toEqual([expect.stringContaining('10000 won more than they paid')]);
  });

  it('is not booked as it stands with another bearer, nor once a reassignment has changed its price', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.paidOrder({ items: [{ unitPrice: 10_000 }, { unitPrice: 30_000 }] });
    const line = (lineNo: number) => ({ items: [{ lineNo, quantity: 1 }] });
    await cancelThere(order, { amount: 10_000 });
    await stack.gateway.addFault({ operation: 'cancel', kind: 'refuse', code: 'EXCEED_MAX_REFUND_DUE' });
    const { refundId } = (await buyer.refund(order, line(2))).body;
    expect(outcome(await transfer(order, { refundId, bearer: 'PLATFORM' }))).toMatch(/^400/);

    await ok(byTwo(stack, `/refunds/${(await now(order)).refunds[0].id}/reassign`, { reason: '반품', ...line(1) }));

    expect(outcome(await transfer(order, { refundId }))).toBe('409 REFUND_OUTDATED');
    await ok(transfer(order, line(2)));
    expect(await booksOf(stack, order)).toEqual({ cash: -30_000, gateway_receivable: 30_000 });
  });

  it('stays in the queue when other units of the same price are refused, or refunded', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.paidOrder({ items: [1, 2, 3].map(() => ({ unitPrice: 10_000 })) });
    await stack.gateway.addFault({ operation: 'cancel', kind: 'refuse', code: 'EXCEED_MAX_REFUND_DUE', times: 2 });

    for (const lineNo of [1, 2, 3]) await buyer.refund(order, { items: [{ lineNo, quantity: 1 }] });

    expect((await listed(stack, '/refunds/refused', order)).map(({ items }) => items[0].lineNo)).toEqual([1, 2]);
  });

  it('may be a compensation', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.placeOrder({ gateway: 'portone' });
    await ok(buyer.cancel(order));
    await stack.gateway.pay({ gateway: 'portone', orderId: order.orderNo, amount: 30_000, method: 'VIRTUAL_ACCOUNT' });
    await stack.gateway.deposit({ orderId: order.orderNo });
    await lookUp(stack, order);
    await stack.runDueWork('send-cancels');
    const [{ id: refundId }] = await listed(stack, '/compensations?status=FAILED', order);

    await ok(transfer(order, { refundId }));
    expect(await booksOf(stack, order)).toEqual({ cash: -30_000, gateway_receivable: 30_000 });

    await cancelThere(order, {});
    expect(await booksOf(stack, order)).toEqual({ cash: -30_000, refunds_overpaid: 30_000 });
  });
});

describe('what stays unknown', () => {
  const reason = '토스 고객센터 확인';
  const silence = () =>
    stack.gateway.addFault({ operation: 'lookup', kind: 'refuse', code: 'UNAUTHORIZED_KEY', times: 'always' });
  const gatewayAnswers = async () => {
    await stack.gateway.clearFaults();
    stack.clock.advance({ minutes: 1 });
    await stack.runDueWork('watch-payments');
  };

  it.each([
    ['CHARGED', 'dropReply', 30_000, []],
    ['CHARGED', 'serverError', 30_000, [expect.stringContaining('shows no such charge')]],
    ['NOT_CHARGED', 'serverError', 0, []],
    ['NOT_CHARGED', 'dropReply', 30_000, [expect.stringContaining('the gateway has charged it')]],
  ])('is ended as %s after %s, and booked at most once', async (word, kind, booked, mismatches) => {
    const buyer = stack.shop.buyer();
    const order = await buyer.placeOrder();
    await stack.gateway.addFault({ operation: 'approve', kind });
    await silence();
    const { id } = (await buyer.pay(order)).body.payment;

    await ok(byTwo(stack, `/payments/${id}/end`, { outcome: word, method: 'CARD', reason }));
    expect((await now(order)).status).toBe(word === 'CHARGED' ? 'PAID' : 'PENDING_PAYMENT');
    await gatewayAnswers();

    expect((await booksOf(stack, order)).gateway_receivable ?? 0).toBe(booked);
    expect(await mismatchesOf(order)).toEqual(mismatches);
    expect(outcome(await byTwo(stack, `/payments/${id}/end`, { outcome: 'NOT_CHARGED', reason }))).toBe(
      '409 PAYMENT_NOT_UNKNOWN',
    );
  });

  it.each([
    ['MADE', 'dropReply', ['CUSTOMER DONE 5000'], []],
    ['MADE', 'serverError', ['CUSTOMER DONE 5000'], [expect.stringContaining('shows no such cancel')]],
    ['NOT_MADE', 'dropReply', ['CUSTOMER FAILED 5000', 'GATEWAY DONE 5000'], [expect.stringContaining('as not made')]],
  ])('is ended as a refund %s after %s, and booked once', async (word, kind, refunds, mismatches) => {
    const buyer = stack.shop.buyer();
    const order = await buyer.paidOrder();
    await stack.gateway.addFault({ operation: 'cancel', kind });
    await silence();
    const { id } = (await buyer.refund(order, { amount: 5000 })).body;

    await ok(byTwo(stack, `/refunds/${id}/settle-doubt`, { outcome: word, reason }));
    await gatewayAnswers();

    expect([await refundsOf(order), await mismatchesOf(order)]).toEqual([refunds, mismatches]);
    expect(await listed(stack, '/refunds/refused', order)).toEqual([]);
    expect(outcome(await buyer.cancel(order))).toBe('200 CANCELED');
  });
});

describe.each(GATEWAYS)("a virtual account's refund at %s", (gateway) => {
  it('is owed again when the bank bounces it, until it is sent to another account', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.placeOrder({ gateway });
    await buyer.pay(order, { method: 'VIRTUAL_ACCOUNT' });
    await stack.gateway.deposit({ orderId: order.orderNo });
    await lookUp(stack, order);
    await ok(buyer.cancel(order, { refundAccount: REFUND_ACCOUNT }));
    const bankSays = async (state: string) => {
      await stack.gateway.setRefundTransfer({ orderId: order.orderNo, state });
      stack.clock.advance({ hours: 2 });
      await stack.runDueWork('watch-payments');
      return (await now(order)).refunds[0].transferStatus;
    };

    expect([await bankSays('PENDING'), await bankSays('FAILED')]).toEqual(['PENDING', 'BOUNCED']);
    await lookUp(stack, order);
    const [{ id }] = await listed(stack, '/refunds/bounced', order);
    expect(await eventsOf(order, 'refund.transfer_failed')).toHaveLength(1);
    expect(await booksOf(stack, order)).toEqual({ gateway_receivable: 30_000, refunds_payable: -30_000 });

    const transferReference = gateway === 'toss' ? null : 'KB-2';
    const resend = () =>
      byTwo(stack, `/refunds/${id}/resend`, { reason: '계좌 정정', refundAccount: REFUND_ACCOUNT, transferReference });
    await ok(resend());

    expect(outcome(await resend())).toBe('409 REFUND_NOT_BOUNCED');
    expect(await timelineOf(stack, order, 'TRANSFER')).toEqual([
      'PENDING 30000',
      'BOUNCED 30000',
      transferReference ? 'SENT_BY_SHOP 30000' : 'PENDING 30000',
    ]);
    if (transferReference) {
      expect(await booksOf(stack, order)).toEqual({ gateway_receivable: 30_000, cash: -30_000 });
    } else {
      expect([await bankSays('FAILED'), await bankSays('COMPLETED')]).toEqual(['PENDING', 'ARRIVED']);
      expect(await booksOf(stack, order)).toEqual({});
    }
  });
});

describe('a dispute', () => {
  const open = async ({ orderNo }: Json, amount: number) =>
    (await support()).post('/disputes', { orderNo, amount, reason: '미배송', respondBy: '2099-01-31' });
  const close = ({ id }: Json, outcome: string, fields: object = {}) =>
    byTwo(stack, `/disputes/${id}/close`, { outcome, note: '카드사 통보', ...fields });

  async function sale(gateway = 'toss') {
    const [buyer, sellerId] = [stack.shop.buyer(), await stack.shop.addSeller({ feeBps: 1000 })];
    return { buyer, sellerId, order: await buyer.paidOrder({ gateway, items: [{ sellerId, unitPrice: 50_000 }] }) };
  }

  it('can be raised by one operator, and lowered only by two', async () => {
    const { order } = await sale();
    const { id } = await ok(open(order, 20_000));
    const amend = async (amount: number) =>
      outcome(await (await support()).call('PATCH', `/disputes/${id}`, { amount }));
    const lower = async (amount: number) =>
      outcome(await byTwo(stack, `/disputes/${id}/lower`, { amount, reason: '카드사 정정' }));

    expect([await amend(1), await amend(30_000)]).toEqual(['409 APPROVAL_REQUIRED', '200 OPEN']);
    expect([await lower(30_000), await lower(10_000)]).toEqual(['409 DISPUTE_NOT_LOWER', '200 APPROVED']);

    expect(await listed(stack, '/disputes?status=OPEN', order)).toMatchObject([{ amount: 10_000 }]);
    expect(await timelineOf(stack, order, 'DISPUTE')).toEqual(['OPEN 20000', 'OPEN 30000', 'OPEN 10000']);
    await ok(close(await ok(open(order, 40_000)), 'WON'));
    await ok(close({ id }, 'WON'));
    expect(await lower(1)).toBe('409 DISPUTE_CLOSED');
  });

  it('stops refunds and releases, and a partial loss leaves the rest refundable', async () => {
    const { buyer, order } = await sale();
    const dispute = await ok(open(order, 20_000));

    expect(dispute).toMatchObject({ status: 'OPEN', respondBy: '2099-01-31T14:59:59.000Z' });
    expect(outcome(await buyer.confirmPurchase(order))).toBe('409 ESCROW_FROZEN');
    expect(outcome(await buyer.refund(order, { amount: 1000 }))).toBe('409 ORDER_DISPUTED');
    expect(outcome(await open(order, 30_001))).toBe('409 DISPUTE_EXCEEDS_BALANCE');
    expect(await ok((await support()).get(`/disputes/${dispute.id}/evidence`))).toMatchObject({
      order: { orderNo: order.orderNo, checkout: { url: '' }, escrow: [{ frozen: true }] },
    });

    await ok(close(dispute, 'LOST', { fee: 3000 }));

    expect(await booksOf(stack, order)).toEqual({
      gateway_receivable: 27_000,
      escrow_held: -30_000,
      dispute_losses: 3000,
    });
    expect(outcome(await buyer.refund(order, { amount: 30_001 }))).toBe('409 REFUND_EXCEEDS_BALANCE');
    expect(outcome(await buyer.refund(order, { amount: 30_000 }))).toBe('201 DONE');
    expect(await reconcile(order)).toEqual([]);
  });

  it('and a refund at the same instant never return more than was paid', async () => {
    const { buyer, order } = await sale();

    const [opened, refunded] = await Promise.all([open(order, 50_000), buyer.refund(order, { amount: 50_000 })]);
    if (opened.status === 201) await ok(close(opened.body, 'LOST'));

    expect([opened.status, refunded.status].sort()).toEqual([201, 409]);
    expect(await booksOf(stack, order)).toEqual({});
  });

  it.each([
    ['before it is opened', 'SELLER', { escrow_held: -30_000 }],
    ['before it is opened', 'PLATFORM', { escrow_held: -50_000, dispute_losses: 20_000 }],
    ['while it is open', 'PLATFORM', { escrow_held: -50_000, dispute_losses: 20_000 }],
    ['after it is closed', 'SELLER', { escrow_held: -30_000 }],
  ])("is booked once when the gateway's cancel is seen %s", async (when, bearer, books) => {
    const { order } = await sale();
    const cancelIf = (moment: string) => when === moment && cancelThere(order, { amount: 20_000 });

    await cancelIf('before it is opened');
    const dispute = await ok(open(order, 20_000));
    await cancelIf('while it is open');
    await ok(close(dispute, 'LOST', { bearer }));
    await cancelIf('after it is closed');

    expect(await now(order)).toMatchObject({ refundedAmount: 20_000, refunds: [{ amount: 20_000, bearer }] });
    expect(await booksOf(stack, order)).toEqual({ gateway_receivable: 30_000, ...books });
    expect(await reconcile(order)).toEqual([]);

    await ok(close(dispute, 'WON'));
    await lookUp(stack, order);
    expect(await booksOf(stack, order)).toEqual({ gateway_receivable: 50_000, escrow_held: -50_000 });
    expect(await timelineOf(stack, order, 'DISPUTE')).toEqual(['OPEN 20000', 'LOST 20000', 'WON 20000']);
    expect(await timelineOf(stack, order, 'REFUND')).toEqual(expect.arrayContaining(['DONE 20000', 'REVERSED 20000']));
  });

  it('stops a cancel from being reassigned, and its loss takes that cancel over after the release', async () => {
    const { buyer, order } = await sale();
    await ok(buyer.confirmPurchase(order));
    await cancelThere(order, { amount: 20_000 });
    const dispute = await ok(open(order, 20_000));
    const reassignment = { reason: '상품 지정', items: [{ lineNo: 1, quantity: 0, amount: 20_000 }] };
    const reassign = async () => byTwo(stack, `/refunds/${(await now(order)).refunds[0].id}/reassign`, reassignment);
    expect(outcome(await reassign())).toBe('409 ORDER_DISPUTED');

    await ok(close(dispute, 'LOST', { bearer: 'PLATFORM' }));

    expect(await refundsOf(order)).toEqual(['DISPUTE DONE 20000']);
    expect(await booksOf(stack, order)).toMatchObject({ seller_payable: -44_500, dispute_losses: 20_000 });
    expect(outcome(await reassign())).toBe('409 REFUND_NOT_REASSIGNABLE');
  });

  it("of a top-up gives the wallet back what an earlier cancel took, if the loss is the platform's", async () => {
    const buyer = stack.shop.buyer();
    const order = await ok(buyer.post('/wallet/top-ups', { amount: 50_000, gateway: 'toss' }));
    await ok(buyer.pay(order));
    await cancelThere(order, { amount: 20_000 });

    await ok(close(await ok(open(order, 20_000)), 'LOST', { bearer: 'PLATFORM' }));

    expect(await buyer.wallet()).toBe(50_000);
    expect(await booksOf(stack, order)).toMatchObject({ wallet_outstanding: -50_000, dispute_losses: 20_000 });
  });

  it('that is lost and then won, twice, is reversed once, and the order can be refunded', async () => {
    const { buyer, order } = await sale();
    const dispute = await ok(open(order, 50_000));
    await ok(close(dispute, 'LOST'));
    expect((await now(order)).status).toBe('CANCELED');

    await ok(close(dispute, 'WON'));

    expect(outcome(await close(dispute, 'WON'))).toBe('409 DISPUTE_CLOSED');
    expect(await now(order)).toMatchObject({ status: 'PAID', refundedAmount: 0, escrow: [{ status: 'HELD' }] });
    expect(await booksOf(stack, order)).toEqual({ gateway_receivable: 50_000, escrow_held: -50_000 });
    expect(outcome(await buyer.cancel(order))).toBe('200 CANCELED');
    await stack.expectNetCharge(order, 0);
  });

  it.each(['SELLER', 'PLATFORM'])(
    'that the %s lost and that is won after a return pays no seller for it',
    async (bearer) => {
      const { buyer, order } = await sale();
      const dispute = await ok(open(order, 20_000));
      await ok(close(dispute, 'LOST', { bearer }));
      await ok(buyer.cancel(order));

      await ok(close(dispute, 'WON'));
      stack.clock.advance({ minutes: 5 });
      await stack.runDueWork('send-cancels');

      expect([(await stack.atGateway(order)).net, await booksOf(stack, order)]).toEqual([0, {}]);
    },
  );

  it('that is won after the shop has canceled at the gateway leaves that cancel a refund', async () => {
    const { order } = await sale();
    const dispute = await ok(open(order, 50_000));
    await cancelThere(order, {});

    await ok(close(dispute, 'WON'));

    expect([await refundsOf(order), await booksOf(stack, order)]).toEqual([['GATEWAY DONE 50000'], {}]);
  });

  it("keeps the seller's share of a released sale out of payouts until it is won", async () => {
    const { buyer, sellerId, order } = await sale();
    const finance = await stack.operator('finance');
    const settle = () => ok(finance.post('/settlements/run', { date: seoulDate(stack.clock.now()) }));
    const payOut = async () => {
      const file = await ok(finance.post('/payout-files', { date: addDays(seoulDate(stack.clock.now()), 14) }));
      return (await finance.list(`/payouts?fileId=${file.id}&sellerId=${sellerId}`))[0].amount;
    };
    await ok(buyer.confirmPurchase(order));
    await settle();

    const dispute = await ok(open(order, 20_000));
    expect(await payOut()).toBe(26_700);
    expect((await stack.audit()).violations).toEqual([]);

    await ok(close(dispute, 'LOST'));
    await ok(close(dispute, 'WON'));
    await settle();
    expect(await payOut()).toBe(17_800);
  });

  it('of a top-up freezes what is left of it, takes it back, and gives it back', async () => {
    const buyer = stack.shop.buyer();
    const order = await ok(buyer.post('/wallet/top-ups', { amount: 50_000, gateway: 'toss' }));
    await ok(buyer.pay(order));
    const dispute = await ok(open(order, 50_000));
    const spend = async () => outcome(await buyer.pay(await buyer.placeOrder({ amount: 1000, walletAmount: 1000 })));
    expect(await spend()).toBe('409 INSUFFICIENT_WALLET');

    await ok(close(dispute, 'LOST'));
    expect(await buyer.wallet()).toBe(0);

    await ok(close(dispute, 'WON'));
    expect([await spend(), await buyer.wallet()]).toEqual(['200 PAID', 49_000]);
  });

  it('is opened once from what PortOne reports, and only operators close it', async () => {
    const { order } = await sale('portone');
    const orderId = order.orderNo;
    await stack.gateway.openDispute({ orderId, reason: 'Not received' });
    await stack.gateway.deliverWebhooks();
    await stack.gateway.resolveDispute({ orderId });
    await stack.gateway.deliverWebhooks();
    await cancelThere(order, { amount: 20_000, chargeback: true });
    const all = await listed(stack, '/disputes', order);

    expect(all).toMatchObject([{ status: 'OPEN', amount: 50_000, reason: 'Not received', resolvedAtGateway: true }]);
    await ok(close(all[0], 'LOST', { amount: 20_000 }));
    expect([await refundsOf(order), await reconcile(order)]).toEqual([['DISPUTE DONE 20000'], []]);

    await cancelThere(order, { amount: 5000, chargeback: true });
    expect(await listed(stack, '/disputes?status=OPEN', order)).toMatchObject([{ amount: 5000 }]);
  });
});
