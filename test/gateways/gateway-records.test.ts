import { randomUUID } from 'node:crypto';
import { beforeEach, describe, expect, it } from '@jest/globals';
import type { SandboxInput } from '../../src/sandbox/index.js';
import {
  all,
  approved,
  authorized,
  begin,
  clock,
  control,
  gateway,
  lookUp,
  newOrderId,
  record,
  refund,
  useAdapters,
  valueOf,
  warnings,
  type Payment,
} from '../support/adapters.js';
import { GATEWAYS } from '../support/shop.js';

useAdapters();

describe.each(GATEWAYS)('the records that %s keeps', (name) => {
  beforeEach(() => begin(name));

  describe('a cash receipt', () => {
    const request = (payment: Payment, amount = payment.amount) => ({
      ...payment,
      amount,
      idempotencyKey: randomUUID(),
      orderName: '녹차',
      type: 'PERSONAL' as const,
      identityNumber: '010-1234-5678',
    });

    it('is issued once, also under a new key', async () => {
      const payment = await approved({ method: 'TRANSFER' });

      const receipt = valueOf(await gateway.issueCashReceipt(request(payment)));

      expect(valueOf(await gateway.issueCashReceipt(request(payment)))).toEqual(receipt);
      expect((await record(payment)).cashReceipts).toMatchObject([{ amount: 10_000, identityNumber: '01012345678' }]);
    });

    it('is canceled without touching the one that replaces it', async () => {
      const payment = await approved({ method: 'TRANSFER' });
      const { receiptKey } = valueOf(await gateway.issueCashReceipt(request(payment)));
      const cancel = () => gateway.cancelCashReceipt({ ...payment, receiptKey, idempotencyKey: randomUUID() });

      expect(await cancel()).toMatchObject({ kind: 'done' });
      valueOf(await gateway.issueCashReceipt(request(payment, 7000)));
      expect(await cancel()).toMatchObject({ kind: 'done' });

      expect((await record(payment)).cashReceipts).toMatchObject([{ canceledAmount: 10_000 }, { canceledAmount: 0 }]);
    });

    it('shows when the gateway issued its own', async () => {
      const payment = await approved({ method: 'TRANSFER', cashReceipt: true });

      expect(await lookUp(payment)).toMatchObject({ method: 'TRANSFER', hasCashReceipt: true });
    });
  });

  it('tells the card, its instalments, the easy-pay app and the receipt', async () => {
    const card = { issuer: '신한카드', number: '43301234****123*', approvalNo: expect.stringMatching(/^\d{8}$/) };
    const receiptUrl = expect.stringMatching(/^https:/);
    const shown = async (window) => {
      const { method, details } = await lookUp(await approved({ amount: 60_000, ...window }));
      return { method, ...details };
    };

    expect([
      await shown({ installmentMonths: 3 }),
      await shown({ method: 'EASY_PAY', easyPayProvider: 'KAKAOPAY' }),
      await shown({ method: 'MOBILE' }),
    ]).toEqual([
      { method: 'CARD', card: { ...card, installmentMonths: 3 }, easyPay: null, receiptUrl },
      { method: 'EASY_PAY', card: { ...card, installmentMonths: 0 }, easyPay: { provider: '카카오페이' }, receiptUrl },
      { method: 'MOBILE', card: null, easyPay: null, receiptUrl },
    ]);
  });

  describe('the transaction list', () => {
    it.each<SandboxInput<'setSwitches'>>([
      {},
      { listNewestFirst: true, tossNegativeCancelRows: true, tossListsUnpaidRows: true },
      { portoneFromInclusive: false, portoneUntilInclusive: false },
    ])('has the money movements of a half-open period, with %j', async (switches) => {
      await control.setSwitches(switches);
      await approved({ amount: 1111 });
      clock.advance({ seconds: 1 });
      const from = clock.now();
      const payment = await approved();
      await gateway.closeVirtualAccount(await approved({ method: 'VIRTUAL_ACCOUNT' }), randomUUID());
      clock.advance({ hours: 1 });
      const cancel = valueOf(await gateway.cancel(refund(payment, { amount: 3000 })));
      clock.advance({ seconds: 1 });
      await approved({ amount: 2222 });

      const rows = await all(gateway.transactions({ from, until: clock.now() }));

      const { gatewayOrderId, paymentKey } = payment;
      const { transactionKey } = (await record(payment)).payments[0]!;
      expect(rows.toSorted((a, b) => b.amount - a.amount)).toEqual([
        { gatewayOrderId, paymentKey, transactionKey, amount: 10_000, at: from },
        { gatewayOrderId, paymentKey, transactionKey: cancel.transactionKey, amount: -3000, at: cancel.at },
      ]);
    });

    it('is read over all its pages, and throws rather than end early', async () => {
      const at = clock.now().toISOString();
      const payments = Array.from({ length: 5001 }, () => ({ orderId: newOrderId(), amount: 100, at }));
      await control.seed({ gateway: name, payments });
      const period = { from: clock.now(), until: clock.after(1000) };

      expect(new Set((await all(gateway.transactions(period))).map((row) => row.transactionKey)).size).toBe(5001);

      await control.addFault({ operation: 'list', kind: 'serverError', page: 2, times: 'always' });
      await expect(all(gateway.transactions(period))).rejects.toThrow('Page 2');
    });
  });
});

describe('Toss alone', () => {
  beforeEach(() => begin('toss'));

  it('says when an order id is spent', async () => {
    const first = await authorized();
    const second = await authorized({ orderId: first.gatewayOrderId });
    valueOf(await gateway.approve(first));

    expect(await gateway.approve(second)).toMatchObject({ kind: 'refused', orderIdSpent: true });
  });

  it('refuses an approval after its window', async () => {
    const payment = await authorized();
    clock.advance({ ms: gateway.approvalWindowMs + 1 });

    expect(await gateway.approve(payment)).toMatchObject({ kind: 'refused' });
    expect(await lookUp(payment)).toMatchObject({ state: 'EXPIRED' });
  });

  it('does not list a withdrawn account as a refund when its payment is not shown', async () => {
    await control.setSwitches({ tossListsUnpaidRows: true });
    const period = { from: clock.after(-60_000), until: clock.after(60_000) };
    const payment = await approved({ method: 'VIRTUAL_ACCOUNT' });
    valueOf(await gateway.closeVirtualAccount(payment, randomUUID()));
    await control.addFault({ kind: 'refuse', operation: 'lookup', code: 'NOT_FOUND_PAYMENT' });

    await expect(all(gateway.transactions(period))).rejects.toThrow('does not show the payment');
  });

  it('lists what it paid out, with a cancel as negative amounts', async () => {
    await control.setSwitches({ tossPayoutDays: 0, tossSumsFees: false });
    const payment = await approved();
    valueOf(await gateway.cancel(refund(payment, { amount: 3000 })));

    const rows = await all(gateway.payouts(clock.now().toISOString().slice(0, 10)));

    expect(rows.map((row) => row.amount)).toEqual([10_000, -3000]);
    expect(rows.map((row) => row.payoutAmount)).toEqual([9800, -2940]);
  });
});

describe('PortOne alone', () => {
  beforeEach(() => begin('portone'));

  it('does not call a paid account closed when its payment is not shown', async () => {
    const payment = await approved({ method: 'VIRTUAL_ACCOUNT' });
    await control.deposit({ orderId: payment.gatewayOrderId });
    await control.addFault({ kind: 'refuse', operation: 'lookup', code: 'PAYMENT_NOT_FOUND' });

    expect(await gateway.closeVirtualAccount(payment, randomUUID())).toMatchObject({ kind: 'unknown' });
  });

  it('only looks, under automatic approval', async () => {
    const payment = await authorized({ manualConfirm: false });

    expect(valueOf(await gateway.approve(payment))).toMatchObject({ state: 'CHARGED' });
    expect(await gateway.approve({ ...payment, gatewayOrderId: newOrderId() })).toMatchObject({ kind: 'refused' });
    expect(await control.callCounts()).toMatchObject({ approve: 0 });
  });

  it('keeps the browser from naming another amount than we registered', async () => {
    const orderId = newOrderId();
    valueOf(await gateway.preRegister({ gatewayOrderId: orderId, amount: 10_000, taxFreeAmount: 0 }));

    expect(await control.pay({ gateway: 'portone', orderId, amount: 100 })).toHaveProperty('code');
  });

  it('tells of a payment through a channel of the other mode', async () => {
    const payment = await authorized({ manualConfirm: false, channelType: 'LIVE' });

    expect(await lookUp(payment)).toMatchObject({ wrongChannel: expect.stringContaining('LIVE') });
  });

  it('knows a webhook that was changed or is unsigned', async () => {
    await approved();
    const { body, headers } = (await control.webhooks())[0]!;

    expect(gateway.readWebhook(Buffer.from(`${body} `), headers)).toMatchObject({ kind: 'forged' });
    expect(gateway.readWebhook(Buffer.from(body), {})).toMatchObject({ kind: 'forged' });
  });
});

it('reads the accounts and files the receipts of a Toss key on an old API version, and warns once', async () => {
  await begin('toss');
  await control.setSwitches({ tossApiVersion: '2022-06-08' });

  const account = valueOf(await gateway.approve(await authorized({ method: 'VIRTUAL_ACCOUNT' }))).virtualAccount;
  const transfer = await approved({ method: 'TRANSFER' });
  const receipt = { ...transfer, orderName: '녹차', type: 'PERSONAL', identityNumber: '01012345678' } as const;

  expect(account.bank).toBe('신한은행');
  expect(await gateway.issueCashReceipt(receipt)).toMatchObject({ kind: 'done' });
  expect(warnings).toEqual([expect.stringContaining('2022-06-08')]);
});
