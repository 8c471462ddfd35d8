import { describe, expect, it } from '@jest/globals';
import { nextSeoulHour } from '../../src/platform/seoul.js';
import { GATEWAYS, ok, outcome, useStack, type Buyer, type Json } from '../support/index.js';
import { timelineOf } from '../support/operators.js';

const stack = useStack({ settings: { PORTONE_BUSINESS_NUMBER: '123-45-67890' } });
const TRANSFER = { method: 'TRANSFER' } as const;

const request = (buyer: Buyer, order: Json, key?: string) =>
  buyer.post(`/orders/${order.orderNo}/cash-receipt`, { type: 'PERSONAL', identityNumber: '010-9876-5432' }, { key });

/** What each receipt that still stands is for. */
async function standing(order: Json) {
  await stack.runDueWork();
  // A gateway that takes an id only once gets the next receipt under another.
  const records = await Promise.all(
    ['', 'R0', 'R1'].map((suffix) => stack.gateway.order({ orderId: order.orderNo + suffix })),
  );
  const receipts = records.flatMap((record) => record.cashReceipts).filter(({ rejected }) => !rejected);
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
      expect((await timelineOf(stack, order, 'CASH_RECEIPT')).join(', ')).toBe(
        'RECEIVED, ISSUED 30000, CANCELED 30000, ISSUED 20000, CANCELED 20000',
      );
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

describe('a cash receipt through the provider behind PortOne', () => {
  it.each(['nice', 'galaxia', 'welcome'] as const)(
    'is filed as %s wants it, and follows a refund',
    async (portoneProvider) => {
      await stack.gateway.setSwitches({ portoneProvider });
      const buyer = stack.shop.buyer();
      const order = await buyer.paidOrder({ gateway: 'portone', items: [{ name: '[특가] 1+1 T-셔츠' }] }, TRANSFER);

      expect(outcome(await request(buyer, order))).toBe('201 ISSUED');
      await ok(buyer.refund(order, { amount: 10_000 }));

      expect(await standing(order)).toEqual([20_000]);
    },
  );

  it('is not filed on top of one from the window that has no number', async () => {
    await stack.gateway.setSwitches({ portoneProvider: 'nice', portoneNumbersReceipts: false });
    const buyer = stack.shop.buyer();
    const order = await buyer.paidOrder({ gateway: 'portone' }, { ...TRANSFER, cashReceipt: true });

    expect([outcome(await request(buyer, order)), await standing(order)]).toEqual([
      '409 CASH_RECEIPT_EXISTS',
      [30_000],
    ]);
  });

  it("that KSNET's window issued for a deposit follows the refunds too", async () => {
    await stack.gateway.setSwitches({ portoneProvider: 'ksnet' });
    stack.clock.set(nextSeoulHour(stack.clock.now(), 12));
    const buyer = stack.shop.buyer();
    const order = await buyer.placeOrder({ gateway: 'portone' });
    await ok(buyer.pay(order, { method: 'VIRTUAL_ACCOUNT', cashReceipt: true }));
    await stack.gateway.deposit({ orderId: order.orderNo });
    await stack.gateway.deliverWebhooks();
    expect(await standing(order)).toEqual([30_000]);
    const refundAccount = { bank: '88', number: '110123456789', holder: '김보성' };

    await ok(buyer.refund(order, { amount: 10_000, refundAccount }));
    expect(await standing(order)).toEqual([20_000]);

    await ok(buyer.cancel(order, { refundAccount }));
    expect(await standing(order)).toEqual([]);
  });
});

it('a receipt that errors have sent under a second key is filed under another id if the first is spent', async () => {
  await stack.gateway.setSwitches({ reissueCashReceipts: false });
  const buyer = stack.shop.buyer();
  const order = await buyer.paidOrder({}, TRANSFER);
  await ok(request(buyer, order));
  // The first fault lets the cancel of the old receipt through, so that the errors strike the new one.
  const calls = { operation: 'receipt', orderId: order.orderNo } as const;
  await stack.gateway.addFault({ ...calls, kind: 'delay', delayMs: 1 });
  await stack.gateway.addFault({ ...calls, kind: 'serverError', times: 2 });
  await ok(buyer.refund(order, { amount: 10_000 }));
  await stack.relayEvents();

  for (let hours = 0; hours < 4; hours++) {
    await stack.runDueWork('cash-receipts');
    stack.clock.advance({ hours: 1 });
  }

  expect(await standing(order)).toEqual([20_000]);
});

it('a Toss receipt that the tax office rejects later is listed as failed, and can be asked for again', async () => {
  // The receipts of the stories above are checked first, so that only one day's list is left to read.
  await stack.pass({ days: 2 });
  const [buyer, support] = [stack.shop.buyer(), await stack.operator('support')];
  const [rejected, accepted] = [await buyer.paidOrder({}, TRANSFER), await buyer.paidOrder({}, TRANSFER)];
  for (const order of [rejected, accepted]) await ok(request(buyer, order));
  await stack.gateway.rejectCashReceipt({ orderId: rejected.orderNo });
  await stack.runDueWork();
  await stack.gateway.reset();

  await stack.pass({ days: 2 });

  expect(await support.list('/cash-receipts?status=FAILED')).toMatchObject([
    { orderNo: rejected.orderNo, amount: 0, lastError: expect.stringContaining('REJECTED_BY_TAX_OFFICE') },
  ]);
  expect((await ok(support.get('/overview'))).queues.failedCashReceipts).toBe(1);
  expect(await stack.gateway.calls({ operation: 'receipt' })).toHaveLength(1);
  expect(await stack.sql('SELECT status, dueAt FROM cash_receipts WHERE orderNo = ?', [accepted.orderNo])).toEqual([
    { status: 'ISSUED', dueAt: null },
  ]);
  expect([outcome(await request(buyer, rejected)), await standing(rejected)]).toEqual(['201 ISSUED', [30_000]]);
});
