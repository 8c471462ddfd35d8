import { describe, expect, it } from '@jest/globals';
import { seoulDate } from '../../src/platform/seoul.js';
import { GATEWAYS, ok, outcome, REFUND_ACCOUNT, useStack, type Gateway, type Json } from '../support/index.js';
import { timelineOf } from '../support/operators.js';

const stack = useStack();

async function waiting(gateway: Gateway) {
  const [buyer, sku] = [stack.shop.buyer(), await stack.shop.addStock(1)];
  await buyer.grantPoints(1000);
  const placed = await buyer.placeOrder({ gateway, items: [{ sku }], pointAmount: 1000 });
  const order = await ok(buyer.pay(placed, { method: 'VIRTUAL_ACCOUNT', validHours: 24 }));
  await stack.gateway.dropWebhooks();
  const account = { orderId: order.orderNo };
  /** Its status, and what is left of the points and the stock. */
  const state = async () => [(await buyer.order(order)).status, await buyer.points(), await stack.shop.stock(sku)];
  return { buyer, order, account, state };
}

async function entriesOf(order: Json) {
  await stack.relayEvents();
  return (await (await stack.operator()).list(`/ledger/entries?orderNo=${order.orderNo}`))
    .map(({ type }) => type)
    .sort();
}

describe.each(GATEWAYS)('a virtual account at %s', (gateway) => {
  it("waits past the order's lifetime, and is paid on the deposit's webhook", async () => {
    const { order, account, state } = await waiting(gateway);
    expect(order.payment).toMatchObject({
      status: 'WAITING_FOR_DEPOSIT',
      virtualAccount: {
        bank: expect.any(String),
        number: expect.any(String),
        dueAt: stack.clock.after(86_400_000).toISOString(),
      },
    });
    await stack.pass({ hours: 3 });
    expect(await state()).toEqual(['WAITING_FOR_DEPOSIT', 0, 0]);

    await stack.gateway.deposit(account);
    await stack.gateway.deliverWebhooks();

    await stack.expectNetCharge(order, 29_000);
  });

  it.each([1, 24])('is paid when no webhook comes, and we next look %d hours later', async (hours) => {
    const { order, account } = await waiting(gateway);
    await stack.gateway.deposit(account);

    await stack.pass({ hours });

    await stack.expectNetCharge(order, 29_000);
  });

  it('is closed at its deadline, and only then are its stock and points let go', async () => {
    const { order, state } = await waiting(gateway);
    await stack.gateway.addFault({ operation: 'lookup', orderId: order.orderNo, kind: 'outage' });
    await stack.pass({ hours: 24 });
    expect(await state()).toEqual(['WAITING_FOR_DEPOSIT', 0, 0]);

    await stack.gateway.clearFaults();
    await stack.pass({ hours: 1 });

    expect(await state()).toEqual(['EXPIRED', 1000, 1]);
    expect((await stack.atGateway(order)).payments[0].state).not.toBe('WAITING_FOR_DEPOSIT');
  });

  it('expires although the gateway will not close it past its deadline', async () => {
    const { state } = await waiting(gateway);
    await stack.gateway.addFault({
      operation: 'close',
      kind: 'refuse',
      code: 'PG_PROVIDER',
      status: 502,
      times: 'always',
    });

    await stack.pass({ hours: 24 });

    expect(await state()).toEqual(['EXPIRED', 1000, 1]);
  });

  it.each([true, false])(
    'whose reversal we missed is found by reconciliation (listed: %s)',
    async (tossListsUnpaidRows) => {
      await stack.gateway.setSwitches({ tossListsUnpaidRows });
      const { account, state } = await waiting(gateway);
      const date = seoulDate(stack.clock.now());
      await stack.gateway.deposit(account);
      await stack.gateway.deliverWebhooks();
      await stack.pass({ minutes: 5 });
      await stack.gateway.reverseDeposit(account);

      await ok((await stack.operator()).post('/reconciliations/run', { gateway, date }));

      expect(await state()).toEqual(['WAITING_FOR_DEPOSIT', 0, 0]);
    },
  );

  it('is closed by a cancel, which waits for the gateway', async () => {
    const { buyer, order, account, state } = await waiting(gateway);
    await stack.gateway.addFault({ operation: 'close', kind: 'dropRequest' });

    expect(outcome(await buyer.cancel(order, {}, { key: 'k' }))).toBe('202 WAITING_FOR_DEPOSIT');
    await stack.pass({ minutes: 1 });

    expect(outcome(await buyer.cancel(order, {}, { key: 'k' }))).toBe('200 CANCELED');
    expect(await state()).toEqual(['CANCELED', 1000, 1]);
    await expect(stack.gateway.deposit(account)).rejects.toThrow();
  });

  it('keeps a deposit that came just before the cancel, and refunds it only to an account', async () => {
    const { buyer, order, account } = await waiting(gateway);
    await stack.gateway.deposit(account);

    expect(outcome(await buyer.cancel(order))).toBe('409 ORDER_ALREADY_PAID');
    expect((await buyer.cancel(order)).body.errors[0].field).toBe('refundAccount');
    expect(outcome(await buyer.cancel(order, { refundAccount: REFUND_ACCOUNT }))).toBe('200 CANCELED');

    expect((await stack.atGateway(order)).cancels).toMatchObject([{ refundAccount: { number: '110123456789' } }]);
    expect(await stack.sql('SELECT id FROM refunds WHERE sealedRefundAccount IS NOT NULL')).toEqual([]);
  });

  it('waits again when the bank reverses the deposit, even after a release, and takes a second one', async () => {
    const { buyer, order, account, state } = await waiting(gateway);
    await stack.gateway.deposit(account);
    await stack.gateway.deliverWebhooks();
    await ok(buyer.confirmPurchase(order));

    await stack.gateway.reverseDeposit(account);
    await stack.gateway.dropWebhooks();
    await stack.pass({ minutes: 5 });
    expect([await state(), (await buyer.order(order)).escrow]).toEqual([['WAITING_FOR_DEPOSIT', 0, 0], []]);
    expect(await stack.audit()).toMatchObject({ ok: true });

    await stack.gateway.deposit(account);
    await stack.gateway.deliverWebhooks();
    expect((await buyer.order(order)).escrow).toMatchObject([{ status: 'HELD', amount: 30_000 }]);
    expect((await entriesOf(order)).filter((type) => type.startsWith('payment'))).toEqual([
      'payment.confirmed',
      'payment.confirmed',
      'payment.reversed',
    ]);
    expect((await timelineOf(stack, order, 'PAYMENT')).join(', ')).toBe(
      'IN_PROGRESS 29000, WAITING_FOR_DEPOSIT 29000, DONE 29000, REVERSED 29000, DONE 29000',
    );
    await stack.expectNetCharge(order, 29_000);
  });

  it('leaves one payment in the books after a deposit, a reversal and a deposit, in any order of webhooks', async () => {
    // Each bit says whether the webhooks so far arrive after that step. Those held back come last, and backwards.
    for (let timing = 0; timing < 4; timing++) {
      const { order, account } = await waiting(gateway);
      await stack.gateway.deposit(account);
      if (timing & 1) await stack.gateway.deliverWebhooks();
      await stack.gateway.reverseDeposit(account);
      if (timing & 2) await stack.gateway.deliverWebhooks({ reversed: true });
      await stack.gateway.deposit(account);
      const all = await stack.gateway.webhooks(account);
      await stack.gateway.deliverWebhooks({ ids: all.map(({ id }) => id), reversed: true });
      await stack.pass({ seconds: 2 });

      const entries = await entriesOf(order);
      expect(entries.length - 2 * entries.filter((type) => type === 'payment.reversed').length).toBe(1);
      await stack.expectNetCharge(order, 29_000);
    }
  });

  it('expires with everything given back when no second deposit follows a reversal', async () => {
    const { account, state } = await waiting(gateway);
    await stack.gateway.deposit(account);
    await stack.gateway.deliverWebhooks();
    await stack.gateway.reverseDeposit(account);

    await stack.pass({ hours: 1 });
    await stack.pass({ hours: 24 });

    expect(await state()).toEqual(['EXPIRED', 1000, 1]);
  });
});

it("is paid by Toss's flat DEPOSIT_CALLBACK alone", async () => {
  const { order, account } = await waiting('toss');
  await stack.gateway.deposit(account);

  await ok(
    stack.anonymous.post('/api/v1/webhooks/toss', { ...account, status: 'DONE', secret: 'x', transactionKey: 'y' }),
  );

  await stack.expectNetCharge(order, 29_000);
});

describe('a virtual account that its order cannot accept', () => {
  async function issuedInVain() {
    const buyer = stack.shop.buyer();
    const order = await buyer.placeOrder({ gateway: 'portone', items: [{ sku: await stack.shop.addStock(0) }] });
    expect(outcome(await buyer.pay(order, { method: 'VIRTUAL_ACCOUNT' }))).toBe('409 OUT_OF_STOCK');
    return order;
  }

  it('is closed', async () => {
    const order = await issuedInVain();

    await stack.runDueWork();

    expect((await stack.atGateway(order)).payments[0].state).toBe('CLOSED');
  });

  it('and was paid meanwhile is listed until two operators give a refund account', async () => {
    const [order, support] = [await issuedInVain(), await stack.operator('support')];
    await stack.gateway.deposit({ orderId: order.orderNo });
    await stack.runDueWork();

    const [failed] = await support.list('/compensations?status=FAILED');
    expect(failed.lastError).toContain('refundAccount');
    const asked = await support.post(`/compensations/${failed.id}/retry`, { refundAccount: REFUND_ACCOUNT });
    await ok(support.post(`/compensations/${failed.id}/retry`));

    expect((await stack.atGateway(order)).net).toBe(30_000);
    expect(asked).toMatchObject({ status: 202, body: { destinations: [{ to: 'BANK_ACCOUNT', amount: 30_000 }] } });
    expect(outcome(await support.post(`/approvals/${asked.body.id}/approve`))).toBe('403 SELF_APPROVAL');
    await ok((await stack.operator('finance')).post(`/approvals/${asked.body.id}/approve`));
    await stack.runDueWork();

    expect(await stack.sql('SELECT id FROM approvals WHERE sealedAccount IS NOT NULL')).toEqual([]);
    await stack.expectNetCharge(order, 0);
    expect(JSON.stringify(await support.list('/audit-log'))).not.toContain(REFUND_ACCOUNT.number);
  });
});
