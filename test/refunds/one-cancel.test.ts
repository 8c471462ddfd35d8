/** One refund never causes more than one cancel, however little the gateway does to help. */
import { describe, expect, it } from '@jest/globals';
import { nextSeoulHour } from '../../src/platform/seoul.js';
import { GATEWAYS, ok, outcome, useStack, type Json } from '../support/index.js';

const stack = useStack();

const CARELESS = { echoCancelReasons: false, ignoreBalanceGuard: true, ignoreIdempotencyKeys: true };

const passHours = async (hours: number) => {
  for (let hour = 0; hour < hours; hour++) {
    stack.clock.advance({ hours: 1 });
    await stack.runDueWork('send-cancels');
  }
};
const cancelsOf = async (order: Json) => (await stack.atGateway(order)).cancels.map(({ amount }) => amount);
const refundsOf = async (order: Json) =>
  (await stack.shop.buyer(order.buyerId).order(order)).refunds.map(
    ({ cause, status, amount }) => `${cause} ${status} ${amount}`,
  );
const doubtAbout = async (order: Json) =>
  (await (await stack.operator()).list('/refunds/in-doubt')).find(({ orderNo }) => orderNo === order.orderNo);

async function askToSettle(order: Json, transactionKey: string | null) {
  const path = `/refunds/${(await doubtAbout(order)).id}/settle-doubt`;
  return (await stack.operator('support')).post(path, { transactionKey, reason: 'Asked the gateway' });
}

async function settle(order: Json, transactionKey: string | null) {
  const { id } = await ok(askToSettle(order, transactionKey));
  await ok((await stack.operator('finance')).post(`/approvals/${id}/approve`));
}

it("takes from a wallet what really went back, when a top-up's refund was a won short", async () => {
  const buyer = stack.shop.buyer();
  const order = await ok(buyer.pay(await ok(buyer.post('/wallet/top-ups', { amount: 10_000 }))));
  await stack.gateway.addFault({ operation: 'cancel', kind: 'cancelShort' });
  await buyer.refund(order, { amount: 5000 });

  await settle(order, (await doubtAbout(order)).doubt.cancels[0].transactionKey);

  expect(await buyer.wallet()).toBe(5001);
});

describe.each(GATEWAYS)('a refund of 5,000 won on %s', (gateway) => {
  const ERROR = { operation: 'cancel', kind: 'serverError' } as const;
  const REFUSAL = {
    operation: 'cancel',
    kind: 'refuse',
    code: gateway === 'toss' ? 'NOT_CANCELABLE_PAYMENT' : 'FORBIDDEN',
  } as const;

  async function refunded(...faults: Json[]) {
    const buyer = stack.shop.buyer();
    const order = await buyer.paidOrder({ gateway });
    for (const fault of faults) await stack.gateway.addFault({ operation: 'cancel', orderId: order.orderNo, ...fault });
    return { buyer, order, reply: await buyer.refund(order, { amount: 5000 }) };
  }

  it('is known by its reply when the gateway drops the reason', async () => {
    await stack.gateway.setSwitches(CARELESS);

    const { order, reply } = await refunded();
    await stack.gateway.deliverWebhooks();

    expect([outcome(reply), await refundsOf(order)]).toEqual(['201 DONE', ['CUSTOMER DONE 5000']]);
    await stack.expectNetCharge(order, 25_000);
  });

  it.each(['dropReply', 'errorAfterActing'])(
    'goes to an operator when %s leaves a cancel that cannot be told apart',
    async (kind) => {
      await stack.gateway.setSwitches(CARELESS);

      const { order } = await refunded({ kind, times: 'always' });
      await stack.gateway.deliverWebhooks();
      await passHours(3);

      expect([await cancelsOf(order), await refundsOf(order)]).toEqual([[5000], ['CUSTOMER PENDING 5000']]);
      expect((await doubtAbout(order)).doubt).toMatchObject({ kind: 'LOOKALIKE', cancels: [{ amount: 5000 }] });
    },
  );

  it('is done when only the reply has another amount', async () => {
    const { order, reply } = await refunded({ kind: 'alter', replyAmount: 4999 });

    expect([outcome(reply), await refundsOf(order)]).toEqual(['201 DONE', ['CUSTOMER DONE 5000']]);
    await stack.expectNetCharge(order, 25_000);
  });

  it('goes to an operator when the gateway has canceled another amount', async () => {
    const { order } = await refunded({ kind: 'cancelShort' });
    await passHours(2);

    expect([await cancelsOf(order), await refundsOf(order)]).toEqual([[4999], ['CUSTOMER PENDING 5000']]);
    const [{ transactionKey }] = (await doubtAbout(order)).doubt.cancels;
    expect(outcome(await askToSettle(order, null))).toBe('409 REFUND_NOT_IN_DOUBT');

    await settle(order, transactionKey);

    expect([await refundsOf(order), await doubtAbout(order)]).toEqual([['CUSTOMER DONE 4999'], undefined]);
    await stack.expectNetCharge(order, 25_001);
  });

  it("leaves a lookalike from the gateway's console to be booked once operators have named its own cancel", async () => {
    await stack.gateway.setSwitches(CARELESS);
    const { order } = await refunded({ kind: 'dropReply' });
    await stack.gateway.cancelInConsole({ orderId: order.orderNo, amount: 5000 });
    await passHours(1);

    await settle(order, (await doubtAbout(order)).doubt.cancels[0].transactionKey);
    await stack.runDueWork('watch-payments');

    expect(await refundsOf(order)).toEqual(['CUSTOMER DONE 5000', 'GATEWAY DONE 5000']);
    await stack.expectNetCharge(order, 20_000);
  });

  it('does not hide a lookalike whose webhook came while its own reply was on the way', async () => {
    await stack.gateway.setSwitches(CARELESS);
    const buyer = stack.shop.buyer();
    const order = await buyer.paidOrder({ gateway });
    await stack.gateway.addFault({ operation: 'cancel', orderId: order.orderNo, kind: 'hold' });
    const reply = buyer.refund(order, { amount: 5000 });
    await stack.gateway.waitForHeld({ orderId: order.orderNo });
    await stack.gateway.cancelInConsole({ orderId: order.orderNo, amount: 5000 });
    await stack.gateway.deliverWebhooks({ orderId: order.orderNo });
    await stack.gateway.release({ orderId: order.orderNo });
    await reply;

    stack.clock.advance({ minutes: 1 });
    await stack.runDueWork('watch-payments');

    expect(await refundsOf(order)).toEqual(['CUSTOMER DONE 5000', 'GATEWAY DONE 5000']);
  });

  it("is not failed when it came out short and the gateway's console then took the rest", async () => {
    const { order } = await refunded({ kind: 'cancelShort' });
    await stack.gateway.cancelInConsole({ orderId: order.orderNo });
    await stack.gateway.deliverWebhooks({ orderId: order.orderNo });
    expect(await refundsOf(order)).toEqual(['CUSTOMER PENDING 5000']);

    await settle(order, (await doubtAbout(order)).doubt.cancels[0].transactionKey);
    stack.clock.advance({ minutes: 1 });
    await stack.runDueWork('watch-payments');

    expect(await refundsOf(order)).toEqual(['CUSTOMER DONE 4999', 'GATEWAY DONE 25001']);
  });

  it("is sent anew once two operators have said that the lookalike was somebody else's", async () => {
    const { order } = await refunded({ kind: 'dropRequest' });
    await stack.gateway.cancelInConsole({ orderId: order.orderNo, amount: 5000 });
    await passHours(1);

    await settle(order, null);
    await stack.runDueWork('send-cancels');

    expect(await refundsOf(order)).toEqual(['CUSTOMER DONE 5000', 'GATEWAY DONE 5000']);
    await stack.expectNetCharge(order, 20_000);
  });

  it('is not failed by errors while a request that timed out may land, and is done when it does', async () => {
    await stack.gateway.setSwitches({ ignoreIdempotencyKeys: true });
    const { order } = await refunded(ERROR, { kind: 'actAfterRelease' }, { ...ERROR, times: 'always' });
    await passHours(8);
    expect(await refundsOf(order)).toEqual(['CUSTOMER PENDING 5000']);

    await stack.gateway.clearFaults();
    await passHours(1);

    expect([await cancelsOf(order), await refundsOf(order)]).toEqual([[5000], ['CUSTOMER DONE 5000']]);
  });

  it('goes to an operator, and not to a new key, when errors follow a request that got no answer', async () => {
    const { order } = await refunded({ kind: 'dropRequest' }, { ...ERROR, times: 'always' });
    await passHours(5);

    const calls = await stack.gateway.calls({ operation: 'cancel', orderId: order.orderNo });
    expect(new Set(calls.map((call) => call.idempotencyKey)).size).toBe(1);
    expect((await doubtAbout(order)).doubt).toEqual({ kind: 'NO_ANSWER', cancels: [] });
  });

  it('is failed by a refusal only once an earlier request can no longer land', async () => {
    const { order } = await refunded({ kind: 'dropRequest' }, REFUSAL);

    await stack.pass({ minutes: 1 });
    expect(await refundsOf(order)).toEqual(['CUSTOMER PENDING 5000']);

    await passHours(1);
    expect(await refundsOf(order)).toEqual(['CUSTOMER FAILED 5000']);
  });

  it("still goes through beside a cancel of another amount in the gateway's console", async () => {
    const { order } = await refunded({ kind: 'dropRequest' });
    await stack.gateway.cancelInConsole({ orderId: order.orderNo, amount: 3000 });

    await passHours(2);

    expect(await refundsOf(order)).toEqual(['CUSTOMER DONE 5000', 'GATEWAY DONE 3000']);
    await stack.expectNetCharge(order, 22_000);
  });
});

it("takes the units back when a cancel finds that the gateway's console has returned all the money", async () => {
  const buyer = stack.shop.buyer();
  const order = await buyer.paidOrder();
  await stack.gateway.cancelInConsole({ orderId: order.orderNo });

  const { status, items } = await ok(buyer.post(`/orders/${order.orderNo}/cancel`, { reason: 'Not wanted' }));

  expect([status, items[0].refundedQuantity]).toEqual(['CANCELED', items[0].quantity]);
});

it("returns the last won when a compensation's cancel was one short", async () => {
  const order = await stack.shop.buyer().placeOrder({ gateway: 'portone' });
  await stack.gateway.addFault({ operation: 'cancel', orderId: order.orderNo, kind: 'cancelShort' });
  await stack.gateway.pay({ gateway: 'portone', orderId: order.orderNo, amount: 1000, ignorePreRegistration: true });
  await stack.gateway.deliverWebhooks({ orderId: order.orderNo });

  await passHours(2);

  expect(await cancelsOf(order)).toEqual([999, 1]);
});

describe('one idempotency key has one final answer', () => {
  it('on a cancel that found the balance changed after it had answered 202', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.paidOrder();
    const cancel = async () => outcome(await buyer.cancel(order, {}, { key: 'k' }));
    await stack.gateway.addFault({ operation: 'cancel', kind: 'dropRequest' });
    expect(await cancel()).toBe('202 PAID');
    await stack.gateway.cancelInConsole({ orderId: order.orderNo, amount: 5000 });
    await stack.gateway.deliverWebhooks();

    expect([await cancel(), await cancel()]).toEqual(['200 CANCELED', '200 CANCELED']);
    await stack.expectNetCharge(order, 0);
  });

  it('on a cancel whose two sends overlap while the balance changes', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.paidOrder();
    const cancel = async () => outcome(await buyer.cancel(order, {}, { key: 'k' }));
    await stack.gateway.addFault({ operation: 'cancel', kind: 'hold' });
    const first = cancel();
    await stack.gateway.waitForHeld();
    await stack.gateway.cancelInConsole({ orderId: order.orderNo, amount: 5000 });
    await stack.gateway.deliverWebhooks();

    const second = await cancel();
    await stack.gateway.release();

    expect([await first, second, await cancel()]).toEqual(Array(3).fill('200 CANCELED'));
    await stack.expectNetCharge(order, 0);
  });

  it('when the order has moved on by the time that the slower send answers', async () => {
    const buyer = stack.shop.buyer();
    const order = await buyer.placeOrder();
    const paymentKey = await buyer.authorize(order);
    const confirm = () => buyer.confirm(order, paymentKey, { key: 'k' });
    await stack.gateway.addFault({ operation: 'approve', kind: 'hang' });
    const slow = confirm();
    await stack.gateway.waitForHeld();
    await stack.gateway.deliverWebhooks();
    const stored = await ok(confirm());
    await ok(buyer.cancel(order));

    await stack.gateway.release();

    expect((await slow).body).toEqual(stored);
  });
});

describe('the way back that a method allows', () => {
  const refundAccount = { bank: '88', number: '110123456789', holder: '김보성' };
  const goToHour = (hour: number) => stack.clock.set(nextSeoulHour(stack.clock.now(), hour));
  const cancelsOf = async ({ orderNo }) => (await stack.gateway.order({ orderId: orderNo })).cancels;

  async function deposited(draft: object, window: object = {}) {
    const buyer = stack.shop.buyer();
    const order = await ok(buyer.pay(await buyer.placeOrder(draft), { method: 'VIRTUAL_ACCOUNT', ...window }));
    await stack.gateway.deposit({ orderId: order.orderNo });
    await stack.gateway.deliverWebhooks();
    await stack.runDueWork();
    return { buyer, order };
  }

  const preview = async (order: Json, body: object) => {
    const reply = await stack.shop.buyer(order.buyerId).post(`/orders/${order.orderNo}/refunds/preview`, body);
    return reply.body.declineCode ?? reply.status;
  };

  it.each([true, false])("is only in full while Toss's escrow holds it (Toss says so: %s)", async (tossFlagsEscrow) => {
    await stack.gateway.setSwitches({ tossFlagsEscrow });
    const buyer = stack.shop.buyer();
    const inEscrow = () => buyer.paidOrder({}, { method: 'TRANSFER', escrow: true });
    const [kept, returned] = [await inEscrow(), await inEscrow()];
    expect(kept.payment).toMatchObject({ gatewayEscrow: true, partlyCancelable: !tossFlagsEscrow });

    for (const order of [kept, returned]) {
      expect((await buyer.refund(order, { amount: 1000 })).body).toMatchObject({
        declineCode: 'PARTIAL_REFUND_NOT_ALLOWED',
        detail: expect.stringContaining('Register the shipment'),
      });
    }
    expect(await stack.gateway.calls({ operation: 'cancel' })).toHaveLength(tossFlagsEscrow ? 0 : 2);
    expect(outcome(await buyer.cancel(returned))).toBe('200 CANCELED');
    expect(await preview(kept, { amount: 1000 })).toBe(tossFlagsEscrow ? 'PARTIAL_REFUND_NOT_ALLOWED' : 200);
    await stack.gateway.confirmEscrow({ orderId: kept.orderNo });
    expect(await preview(kept, { amount: 1000 })).toBe(200);
    expect(outcome(await buyer.refund(kept, { amount: 1000 }))).toBe('201 DONE');
  });

  it('for a phone payment is the carrier within its month, and a bank account after it', async () => {
    await stack.gateway.setSwitches({ portoneProvider: 'ksnet' });
    const buyer = stack.shop.buyer();
    const byPhone = () => buyer.paidOrder({ gateway: 'portone' }, { method: 'MOBILE' });
    const [early, late] = [await byPhone(), await byPhone()];

    expect((await buyer.refund(early, { amount: 1000 })).body.declineCode).toBe('PARTIAL_REFUND_NOT_ALLOWED');
    await ok(buyer.cancel(early, { refundAccount }));
    stack.clock.advance({ days: 31 });
    const queued = async () =>
      (await (await stack.operator('support')).list('/refunds/refused')).filter((one) => one.orderNo === late.orderNo);
    expect(await preview(late, { amount: 30_000 })).toBe('PHONE_REFUND_TOO_LATE');
    expect(await preview(late, { amount: 30_000, refundAccount })).toBe(200);
    expect((await buyer.cancel(late)).body.declineCode).toBe('PHONE_REFUND_TOO_LATE');
    expect(await queued()).toMatchObject([{ gatewayAmount: 30_000 }]);
    await ok(buyer.cancel(late, { refundAccount }));
    expect(await queued()).toEqual([]);

    expect([await cancelsOf(early), await cancelsOf(late)]).toMatchObject([
      [{ refundAccount: null }],
      [{ refundAccount: { bank: 'SHINHAN' } }],
    ]);
  });

  it("for a deposit at Smartro needs the holder's phone, or else the customer's", async () => {
    await stack.gateway.setSwitches({ portoneProvider: 'smartro' });
    const { buyer, order } = await deposited({ gateway: 'portone' });

    expect((await buyer.cancel(order, { refundAccount })).body.declineCode).toBe('HOLDER_PHONE_REQUIRED');
    await ok(buyer.cancel(order, { refundAccount: { ...refundAccount, phone: '010-1111-2222' } }));

    expect(await cancelsOf(order)).toMatchObject([{ refundAccount: { phone: '01011112222' } }]);

    const known = await deposited({ gateway: 'portone', customer: { phone: '010-3333-4444' } });
    await ok(known.buyer.cancel(known.order, { refundAccount }));
    expect(await cancelsOf(known.order)).toMatchObject([{ refundAccount: { phone: '01033334444' } }]);

    const typed = await deposited({ gateway: 'portone' }, { phone: '01055556666' });
    await ok(typed.buyer.cancel(typed.order, { refundAccount }));
    expect(await cancelsOf(typed.order)).toMatchObject([{ refundAccount: { phone: '01055556666' } }]);
  });

  it('for a deposit at KSNET waits out the night', async () => {
    await stack.gateway.setSwitches({ portoneProvider: 'ksnet' });
    const { buyer, order } = await deposited({ gateway: 'portone' });
    goToHour(23);

    await buyer.refund(order, { amount: 1000, refundAccount });
    for (let hours = 0; hours < 6; hours++) {
      stack.clock.advance({ hours: 1 });
      await stack.runDueWork('send-cancels');
    }
    expect((await buyer.order(order)).refunds).toMatchObject([{ status: 'PENDING' }]);
    goToHour(7);
    await stack.runDueWork('send-cancels');

    expect((await buyer.order(order)).refunds).toMatchObject([{ status: 'DONE' }]);
    expect(await cancelsOf(order)).toHaveLength(1);
  });

  it.each([
    [1, 'DONE'],
    ['always', 'FAILED'],
  ] as const)('for a deposit at Toss is tried once more when the bank is closed (times: %s)', async (times, status) => {
    const { buyer, order } = await deposited({});
    await stack.gateway.addFault({ operation: 'cancel', kind: 'refuse', code: 'NOT_AVAILABLE_BANK', times });

    expect(outcome(await buyer.refund(order, { amount: 1000, refundAccount }))).toBe('202 PENDING');
    goToHour(7);
    await stack.runDueWork('send-cancels');

    expect((await buyer.order(order)).refunds).toMatchObject([{ status }]);
    expect(await stack.gateway.calls({ operation: 'cancel' })).toHaveLength(2);
  });
});
