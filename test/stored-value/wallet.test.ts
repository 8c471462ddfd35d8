import { describe, expect, it } from '@jest/globals';
import { GATEWAYS, ok, outcome, useStack, type Buyer, type Gateway } from '../support/index.js';

const stack = useStack({ instances: 2 });

const order = (buyer: Buyer, amount: number, gateway: Gateway = 'toss') =>
  ok(buyer.post('/wallet/top-ups', { amount, gateway }));
const topUp = async (...args: Parameters<typeof order>) => ok(args[0].pay(await order(...args)));

describe.each(GATEWAYS)('a wallet topped up through %s', (gateway) => {
  it('pays with points and a card, and is refunded between them', async () => {
    const buyer = stack.shop.buyer();
    await buyer.grantPoints(1000);
    expect(await topUp(buyer, 50_000, gateway)).toMatchObject({ kind: 'TOP_UP', status: 'PAID', escrow: [] });

    const purchase = await buyer.paidOrder({ gateway, pointAmount: 1000, walletAmount: 9000 });
    expect(await buyer.wallet()).toBe(41_000);

    expect(await ok(buyer.refund(purchase, { amount: 12_000 }))).toMatchObject({
      pointAmount: 1000,
      walletAmount: 9000,
      gatewayAmount: 2000,
    });
    expect(await buyer.wallet()).toBe(50_000);
  });

  it('makes no money by being spent and then canceled', async () => {
    const buyer = stack.shop.buyer();
    const paid = await topUp(buyer, 50_000, gateway);
    await buyer.paidOrder({ walletAmount: 30_000 });

    const refused = await buyer.cancel(paid);
    expect([outcome(refused), refused.body.detail]).toEqual([
      '409 REFUND_EXCEEDS_BALANCE',
      expect.stringContaining('20000'),
    ]);
    await ok(buyer.refund(paid, { amount: 20_000 }));

    expect(await buyer.wallet()).toBe(0);
    await stack.expectNetCharge(paid, 30_000);
  });

  it('cannot be spent while its refund is undecided', async () => {
    const buyer = stack.shop.buyer();
    const paid = await topUp(buyer, 30_000, gateway);
    await stack.gateway.addFault({ operation: 'cancel', kind: 'dropReply' });
    await buyer.cancel(paid);

    expect(outcome(await buyer.pay(await buyer.placeOrder({ walletAmount: 30_000 })))).toBe('409 INSUFFICIENT_WALLET');
    await stack.pass({ minutes: 1 });
    await stack.expectNetCharge(paid, 0);
  });

  it("leaves a debt when it is spent and then canceled in the gateway's console", async () => {
    const buyer = stack.shop.buyer();
    const paid = await topUp(buyer, 50_000, gateway);
    await buyer.paidOrder({ walletAmount: 30_000 });
    await stack.gateway.cancelInConsole({ orderId: paid.orderNo });
    await stack.gateway.deliverWebhooks();
    expect(await buyer.wallet()).toBe(0);

    await topUp(buyer, 40_000, gateway);

    expect(await buyer.wallet()).toBe(10_000);
  });
});

it('lets exactly two of five debits of 200,000 through from 500,000', async () => {
  const buyer = stack.shop.buyer();
  await topUp(buyer, 500_000);
  const orders = await Promise.all(
    [1, 2, 3, 4, 5].map(() => buyer.placeOrder({ amount: 200_000, walletAmount: 200_000 })),
  );

  const replies = await Promise.all(orders.map((one, n) => buyer.confirm(one, undefined, { instance: n % 2 })));

  expect(replies.map(outcome).sort()).toEqual(['200 PAID', '200 PAID', ...Array(3).fill('409 INSUFFICIENT_WALLET')]);
  expect(await buyer.wallet()).toBe(100_000);
});

it('holds no more than its cap, also when two top-ups are confirmed together', async () => {
  const buyer = stack.shop.buyer();
  expect(outcome(await buyer.post('/wallet/top-ups', { amount: 2_000_001 }))).toBe('409 WALLET_CAP_EXCEEDED');
  const orders = [await order(buyer, 1_500_000), await order(buyer, 1_500_000)];

  const replies = await Promise.all(orders.map((one, instance) => buyer.pay(one, {}, { instance })));

  expect(replies.map(outcome).sort()).toEqual(['200 PAID', '409 WALLET_CAP_EXCEEDED']);
  expect(await buyer.wallet()).toBe(1_500_000);
});

it('is topped up through a gateway alone', async () => {
  expect(outcome(await stack.shop.buyer().post('/wallet/top-ups', { amount: 1000, pointAmount: 1000 }))).toBe(
    '400 VALIDATION_FAILED',
  );
});
