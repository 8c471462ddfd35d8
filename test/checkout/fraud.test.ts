import { afterEach, describe, expect, it } from '@jest/globals';
import { MAX_WINDOW_SECONDS } from '../../src/modules/fraud/rules.js';
import { ok, outcome, REFUND_ACCOUNT, useStack, type Json } from '../support/index.js';
import { byTwo, listed } from '../support/operators.js';

const stack = useStack();
const support = () => stack.operator('support');

const addRule = async (action: string, condition: object) =>
  ok((await support()).post('/fraud-rules', { name: 'A rule', action, condition }));

afterEach(async () => {
  for (const { id } of await (await support()).list('/fraud-rules'))
    await ok((await support()).delete(`/fraud-rules/${id}`));
});

it('keeps one rule when the same is sent several times at once', async () => {
  const rules = await Promise.all([1, 2, 3].map(() => addRule('BLOCK', { kind: 'AMOUNT', maxAmount: 30_000 })));

  expect(await (await support()).list('/fraud-rules')).toEqual([rules[0]]);
});

describe('a rule that blocks', () => {
  it('refuses before the charge, without naming itself', async () => {
    const buyer = stack.shop.buyer();
    await addRule('BLOCK', { kind: 'AMOUNT', maxAmount: 30_000 });
    await buyer.paidOrder();
    const order = await buyer.placeOrder({ amount: 30_001 });

    const { body } = await buyer.pay(order);

    expect(body).toMatchObject({ code: 'PAYMENT_DECLINED', declineCode: 'FRAUD_BLOCKED' });
    expect(body.detail).not.toContain('A rule');
    expect(await stack.gateway.calls({ orderId: order.orderNo })).toEqual([]);
  });

  it('returns a charge that a webhook tells us of', async () => {
    const buyer = stack.shop.buyer();
    await addRule('BLOCK', { kind: 'BLOCKLIST', buyerId: buyer.id });
    const order = await buyer.placeOrder({ gateway: 'portone' });
    await buyer.authorize(order);

    await stack.gateway.deliverWebhooks();
    await stack.runDueWork();

    expect(await stack.atGateway(order)).toMatchObject({ charged: 30_000, net: 0 });
  });

  it("counts a buyer's orders even when they come at once, and forgets them after its window", async () => {
    const buyer = stack.shop.buyer();
    await addRule('BLOCK', { kind: 'VELOCITY', windowSeconds: 60, maxOrders: 2 });
    const orders = await Promise.all([1, 2, 3, 4].map(() => buyer.placeOrder()));

    const replies = await Promise.all(orders.map((order) => buyer.pay(order)));

    expect(replies.map(({ status }) => status).sort()).toEqual([200, 200, 402, 402]);
    stack.clock.advance({ minutes: 1 });
    await buyer.paidOrder();
  });

  it('keeps what it has counted for the longest window that a rule can have, and no longer', async () => {
    const buyer = stack.shop.buyer();
    await addRule('BLOCK', { kind: 'VELOCITY', windowSeconds: 60, maxOrders: 2 });
    await buyer.paidOrder();
    const kept = () => stack.sql('SELECT amount FROM fraud_screenings WHERE buyerId = ?', [buyer.id]);

    await stack.pass({ seconds: MAX_WINDOW_SECONDS - 1 });
    expect(await kept()).toEqual([{ amount: 30_000 }]);
    await stack.pass({ hours: 1 });
    expect(await kept()).toEqual([]);
    expect(await stack.sql('SELECT * FROM fraud_buyer_locks')).toEqual([]);
  });
});

describe('a review', () => {
  async function underReview({ topUp = 0, buyer = stack.shop.buyer() } = {}) {
    await addRule('REVIEW', { kind: 'BLOCKLIST', buyerId: buyer.id });
    const order = topUp
      ? await ok(buyer.pay(await ok(buyer.post('/wallet/top-ups', { amount: topUp }))))
      : await buyer.paidOrder();
    const review = (await (await support()).list('/fraud-reviews')).find(({ orderNo }) => orderNo === order.orderNo);
    const decide = async (verdict: string): Promise<Json> =>
      (await support()).post(`/fraud-reviews/${review.id}/${verdict}`);
    return { buyer, order, decide };
  }

  it('freezes the escrow until it is approved', async () => {
    await stack.restart({ ESCROW_AUTO_RELEASE_ENABLED: true });
    const { buyer, order, decide } = await underReview();
    await stack.pass({ days: 8 });
    expect(outcome(await buyer.confirmPurchase(order))).toBe('409 ESCROW_FROZEN');

    expect([outcome(await decide('approve')), outcome(await decide('reject'))]).toEqual([
      '200 APPROVED',
      '409 REVIEW_ALREADY_DECIDED',
    ]);
    await stack.runDueWork();

    expect((await buyer.order(order)).escrow).toMatchObject([{ status: 'RELEASED', frozen: false }]);
  });

  it('closes when its order is canceled, and not for a part of it', async () => {
    const { buyer, order, decide } = await underReview();
    await ok(buyer.refund(order, { amount: 1000 }));
    expect(await listed(stack, '/fraud-reviews', order)).toHaveLength(1);

    await ok(buyer.cancel(order));

    expect(await listed(stack, '/fraud-reviews?status=CANCELED', order)).toMatchObject([{ decidedBy: null }]);
    expect(outcome(await decide('approve'))).toBe('409 REVIEW_ALREADY_DECIDED');
  });

  it('opens again if its order is paid again, because the escrow is still frozen', async () => {
    const { buyer, order, decide } = await underReview();
    const dispute = await ok(
      (await support()).post('/disputes', { orderNo: order.orderNo, amount: 30_000, reason: '도난 카드' }),
    );
    await ok(byTwo(stack, `/disputes/${dispute.id}/close`, { outcome: 'LOST', note: '패소' }));
    expect(await listed(stack, '/fraud-reviews', order)).toEqual([]);

    await ok(byTwo(stack, `/disputes/${dispute.id}/close`, { outcome: 'WON', note: '번복' }));

    expect(await listed(stack, '/fraud-reviews', order)).toMatchObject([{ decidedAt: null }]);
    await ok(decide('approve'));
    await ok(buyer.confirmPurchase(order));
  });

  it('keeps a top-up from being spent until it is approved, and leaves the rest of the wallet', async () => {
    const buyer = stack.shop.buyer();
    await ok(buyer.pay(await ok(buyer.post('/wallet/top-ups', { amount: 1000 }))));
    const { decide } = await underReview({ topUp: 50_000, buyer });
    const spend = async (amount: number) =>
      outcome(await buyer.pay(await buyer.placeOrder({ amount, walletAmount: amount })));

    expect([await spend(1001), await spend(1000)]).toEqual(['409 INSUFFICIENT_WALLET', '200 PAID']);
    expect((await ok((await support()).get(`/buyers/${buyer.id}/balances`))).wallet).toEqual({
      balance: 0,
      reserved: 50_000,
      debt: 0,
    });

    await ok(decide('approve'));
    expect(await spend(50_000)).toBe('200 PAID');
  });

  it.each([
    ['approve', 50_000, { balance: 40_000, reserved: 0, debt: 0 }],
    ['reject', 0, { balance: 0, reserved: 0, debt: 10_000 }],
  ])('lets a top-up repay a debt only once it is approved (%s)', async (verdict, charged, wallet) => {
    const buyer = stack.shop.buyer();
    const first = await ok(buyer.pay(await ok(buyer.post('/wallet/top-ups', { amount: 10_000 }))));
    await buyer.paidOrder({ amount: 10_000, walletAmount: 10_000 });
    await stack.gateway.cancelInConsole({ orderId: first.orderNo });
    await stack.gateway.deliverWebhooks();
    const { order, decide } = await underReview({ topUp: 50_000, buyer });
    await stack.gateway.addFault({ operation: 'cancel', kind: 'refuse', code: 'NOT_CANCELABLE_PAYMENT' });
    expect(outcome(await decide('reject'))).toBe('200 OPEN');

    await ok(decide(verdict));

    expect((await ok((await support()).get(`/buyers/${buyer.id}/balances`))).wallet).toEqual(wallet);
    await stack.expectNetCharge(order, charged);
  });

  it('takes two people to reject if the refund goes to an account that an operator names', async () => {
    const buyer = stack.shop.buyer();
    await addRule('REVIEW', { kind: 'BLOCKLIST', buyerId: buyer.id });
    const order = await buyer.placeOrder();
    await ok(buyer.pay(order, { method: 'VIRTUAL_ACCOUNT' }));
    await stack.gateway.deposit({ orderId: order.orderNo });
    await stack.gateway.deliverWebhooks();
    const { id } = (await listed(stack, '/fraud-reviews', order))[0];

    const asked = await (await support()).post(`/fraud-reviews/${id}/reject`, { refundAccount: REFUND_ACCOUNT });

    await stack.expectNetCharge(order, 30_000);
    expect(asked).toMatchObject({ status: 202, body: { destinations: [{ to: 'BANK_ACCOUNT', amount: 30_000 }] } });
    const approve = async () => (await stack.operator('finance')).post(`/approvals/${asked.body.id}/approve`);
    await stack.gateway.addFault({ operation: 'cancel', kind: 'refuse', code: 'INVALID_REFUND_ACCOUNT_NUMBER' });
    expect((await approve()).body.code).toBe('REFUND_REFUSED');
    expect(await listed(stack, '/fraud-reviews', order)).toMatchObject([{ status: 'OPEN' }]);

    await ok(approve());

    await stack.expectNetCharge(order, 0);
    expect(await listed(stack, '/fraud-reviews?status=REJECTED', order)).toMatchObject([{ decidedBy: 'the-support' }]);
    expect(await stack.sql('SELECT id FROM approvals WHERE sealedAccount IS NOT NULL')).toEqual([]);
  });

  it('returns what a seller kept from a return too, when it is rejected', async () => {
    const { buyer, order, decide } = await underReview();
    await ok(buyer.refund(order, { items: [{ lineNo: 1, quantity: 1, amount: 24_000 }] }));

    await ok(decide('reject'));

    await stack.expectNetCharge(order, 0);
  });

  it('refunds the order when it is rejected, and opens again if the gateway refuses that', async () => {
    const { order, decide } = await underReview();
    await stack.gateway.addFault({ operation: 'cancel', kind: 'refuse', code: 'NOT_CANCELABLE_PAYMENT' });

    expect([outcome(await decide('reject')), outcome(await decide('reject'))]).toEqual(['200 OPEN', '200 REJECTED']);
    await stack.expectNetCharge(order, 0);
  });
});
