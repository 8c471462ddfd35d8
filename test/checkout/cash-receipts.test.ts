import { describe, expect, it } from '@jest/globals';
import { GATEWAYS, ok, outcome, useStack, type Buyer, type Json } from '../support/index.js';

const stack = useStack();
const TRANSFER = { method: 'TRANSFER' } as const;

const request = (buyer: Buyer, order: Json, key?: string) =>
  buyer.post(`/orders/${order.orderNo}/cash-receipt`, { type: 'PERSONAL', identityNumber: '010-9876-5432' }, { key });

/** What each receipt that still stands is for. */
async function standing(order: Json) {
  await stack.runDueWork();
  // A gateway that takes an id only once gets the next receipt under another.
  const records = await Promise.all(
    ['', 'R1'].map((suffix) => stack.gateway.order({ orderId: order.orderNo + suffix })),
  );
  const receipts = records.flatMap((record) => record.cashReceipts);
  return receipts.map(({ amount, canceledAmount }) => amount - canceledAmount).filter((amount) => amount > 0);
}

describe.each(GATEWAYS)('a cash receipt at %s', (gateway) => {
  it('is issued once after a transfer, for the cash alone, and its number is kept sealed', async () => {
    const buyer = stack.shop.buyer();
    await buyer.grantPoints(1000);
    const order = await buyer.paidOrder({ gateway, pointAmount: 1000 }, TRANSFER);

    const { status, body } = await request(buyer, order);
    await request(buyer, order);

    expect([status, body]).toMatchObject([201, { status: 'ISSUED', amount: 29_000, identityLast4: '5432' }]);
    expect(await standing(order)).toEqual([29_000]);
    expect(JSON.stringify(await stack.sql('SELECT * FROM cash_receipts'))).not.toContain('9876');
  });

  it('that was asked for before the deposit is issued by it', async () => {
    const buyer = stack.shop.buyer();
    const order = await ok(buyer.pay(await buyer.placeOrder({ gateway }), { method: 'VIRTUAL_ACCOUNT' }));
    expect(outcome(await request(buyer, order, 'k'))).toBe('202 WAITING_FOR_PAYMENT');
    expect(await standing(order)).toEqual([]);

    await stack.gateway.deposit({ orderId: order.orderNo });
    await stack.gateway.deliverWebhooks({ copies: 2 });

    expect(await standing(order)).toEqual([30_000]);
    expect(outcome(await request(buyer, order, 'k'))).toBe('201 ISSUED');
  });

  it.each([true, false])(
    'follows refunds down to nothing (one order id takes a second receipt: %s)',
    async (reissueCashReceipts) => {
      await stack.gateway.setSwitches({ reissueCashReceipts });
      const buyer = stack.shop.buyer();
      const order = await buyer.paidOrder({ gateway }, TRANSFER);
      await ok(request(buyer, order));

      await ok(buyer.refund(order, { amount: 10_000 }));
      await stack.pass({ minutes: 1 });
      await stack.pass({ minutes: 2 });
      expect(await standing(order)).toEqual([20_000]);

      await ok(buyer.cancel(order));
      expect(await standing(order)).toEqual([]);
    },
  );

  it('is issued once when the reply is lost', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.paidOrder({ gateway }, TRANSFER);
    await stack.gateway.addFault({ operation: 'receipt', kind: 'dropReply' });

    expect((await request(buyer, order, 'k')).status).toBe(202);
    await stack.pass({ minutes: 5 });

    expect([outcome(await request(buyer, order, 'k')), await standing(order)]).toEqual(['201 ISSUED', [30_000]]);
  });

  it("is listed after five tries in vain, and issued once by an operator's retry", async () => {
    const [buyer, support] = [stack.shop.buyer(), await stack.operator('support')];
    const order = await buyer.paidOrder({ gateway }, TRANSFER);
    await stack.gateway.addFault({ operation: 'receipt', kind: 'dropRequest', times: 'always' });
    await request(buyer, order);
    for (let hours = 0; hours < 5; hours++) await stack.pass({ hours: 1 });
    expect(await support.list('/cash-receipts?status=FAILED')).toMatchObject([
      { orderNo: order.orderNo, retryCount: 5 },
    ]);

    await stack.gateway.clearFaults();
    await ok(support.post(`/cash-receipts/${order.orderNo}/retry`));

    expect(await standing(order)).toEqual([30_000]);
  });

  it("is never issued on top of the gateway's own, nor for a card", async () => {
    const buyer = stack.shop.buyer();
    const [withOwn, byCard] = [
      await buyer.paidOrder({ gateway }, { ...TRANSFER, cashReceipt: true }),
      await buyer.paidOrder({ gateway }),
    ];

    expect(outcome(await request(buyer, withOwn))).toBe('409 CASH_RECEIPT_EXISTS');
    expect(outcome(await request(buyer, byCard))).toBe('409 CASH_RECEIPT_NOT_AVAILABLE');
    expect([await standing(withOwn), await standing(byCard)]).toEqual([[30_000], []]);
  });
});
