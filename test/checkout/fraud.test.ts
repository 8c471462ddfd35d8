import { afterEach, describe, expect, it } from '@jest/globals';
import { MAX_WINDOW_SECONDS } from '../../src/modules/fraud/rules.js';
import { ok, outcome, useStack, type Json } from '../support/index.js';

const stack = useStack();
const support = () => stack.operator('support');

const addRule = async (action: string, condition: object) =>
  ok((await support()).post('/fraud-rules', { name: 'A rule', action, condition }));

afterEach(async () => {
  for (const { id } of await (await support()).list('/fraud-rules'))
    await ok((await support()).delete(`/fraud-rules/${id}`));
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
  });
});

describe('a review', () => {
  async function underReview() {
    const buyer = stack.shop.buyer();
    await addRule('REVIEW', { kind: 'BLOCKLIST', buyerId: buyer.id });
    const order = await buyer.paidOrder();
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

  it('refunds the order when it is rejected, and opens again if the gateway refuses that', async () => {
    const { order, decide } = await underReview();
    await stack.gateway.addFault({ operation: 'cancel', kind: 'refuse', code: 'NOT_CANCELABLE_PAYMENT' });

    expect([outcome(await decide('reject')), outcome(await decide('reject'))]).toEqual(['200 OPEN', '200 REJECTED']);
    await stack.expectNetCharge(order, 0);
  });
});
