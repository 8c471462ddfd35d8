import { randomUUID } from 'node:crypto';
import { beforeEach, describe, expect, it } from '@jest/globals';
import type { SandboxInput } from '../../src/sandbox/index.js';
import {
  approved,
  authorized,
  begin,
  clock,
  control,
  gateway,
  lookUp,
  record,
  refund,
  useAdapters,
  useSecret,
  valueOf,
} from '../support/adapters.js';
import { GATEWAYS, REFUND_ACCOUNT } from '../support/shop.js';

useAdapters();

describe.each(GATEWAYS)('the gateway port on %s', (name) => {
  beforeEach(() => begin(name));

  describe('approving', () => {
    it('charges, and tells what a later lookup tells', async () => {
      const payment = await authorized({ taxFreeAmount: 4000 });
      expect(await lookUp(payment)).toMatchObject({ state: 'OPEN', approvedAt: null });

      const snapshot = valueOf(await gateway.approve(payment));

      expect(snapshot).toEqual({
        gateway: name,
        gatewayOrderId: payment.gatewayOrderId,
        paymentKey: payment.paymentKey,
        state: 'CHARGED',
        amount: 10_000,
        taxFreeAmount: 4000,
        currency: 'KRW',
        wrongChannel: null,
        details: expect.any(Object),
        method: 'CARD',
        approvedAt: clock.now(),
        transactionKey: (await record(payment)).payments[0]!.transactionKey,
        virtualAccount: null,
        cancels: [],
        refundRules: { gatewayEscrow: false, partlyCancelable: true, unattendedReceipt: null },
        hasCashReceipt: false,
        failure: null,
      });
      expect(await lookUp(payment)).toEqual(snapshot);
      expect(await lookUp({ ...payment, paymentKey: null })).toEqual(snapshot);
    });

    it('reports a decline as a refusal', async () => {
      const payment = await authorized({ decline: true });

      expect(await gateway.approve(payment)).toMatchObject({ kind: 'refused', code: expect.any(String) });
      expect(await lookUp(payment)).toMatchObject({ state: 'FAILED', failure: { code: expect.any(String) } });
    });

    it('refuses another amount than the buyer agreed to', async () => {
      const payment = await authorized();

      expect(await gateway.approve({ ...payment, amount: 9999 })).toMatchObject({ kind: 'refused' });
      expect(await record(payment)).toMatchObject({ charged: 0 });
    });

    it.each([
      ['dropReply', 10_000],
      ['badGateway', 10_000],
      ['dropRequest', 0],
      ['serverError', 0],
    ] as const)('is unknown after %s, and the same request then charges once', async (kind, charged) => {
      const payment = await authorized();
      await control.addFault({ operation: 'approve', kind });

      expect(await gateway.approve(payment)).toMatchObject({ kind: 'unknown' });
      expect(await record(payment)).toMatchObject({ charged });

      expect(valueOf(await gateway.approve(payment))).toMatchObject({ state: 'CHARGED' });
      expect(await record(payment)).toMatchObject({ charged: 10_000 });
    });

    it('is unknown while the same request is still running', async () => {
      const payment = await authorized();
      await control.addFault({ operation: 'approve', kind: 'hold' });
      const first = gateway.approve(payment);
      await control.waitForHeld();

      expect(await gateway.approve(payment)).toMatchObject({ kind: 'unknown', cause: 'no_answer' });

      await control.release();
      expect(await first).toMatchObject({ kind: 'done' });
    });

    it('never reports a paid payment as refused, under whatever key', async () => {
      const payment = await approved();

      expect((await gateway.approve({ ...payment, idempotencyKey: randomUUID() })).kind).not.toBe('refused');
      expect(await record(payment)).toMatchObject({ charged: 10_000 });
    });
  });

  describe('looking up', () => {
    it.each(['nobody-knows', '../transactions?x=#', '한글'])('finds nothing under the id %s', async (id) => {
      expect(await gateway.lookUp({ gatewayOrderId: id, paymentKey: id })).toEqual({ kind: 'done', value: null });
    });

    it('never takes a key that may not look up by order id for a missing payment', async () => {
      const { gatewayOrderId } = await approved();
      await useSecret('test_gsk_widget');

      expect(await gateway.lookUp({ gatewayOrderId, paymentKey: null })).toMatchObject({ kind: 'unknown' });
    });

    it('never takes a wrong secret for a missing payment', async () => {
      const payment = await approved();
      await useSecret('test_sk_wrong');

      expect(await gateway.lookUp(payment)).toMatchObject({ kind: 'unknown' });
    });
  });

  describe('canceling', () => {
    it.each<SandboxInput<'setSwitches'>>([{}, { portoneEmptiedStatus: 'PARTIAL_CANCELLED', tossLanguage: 'english' }])(
      'keeps each cancel apart, and the charge as it was, with %j',
      async (switches) => {
        await control.setSwitches(switches);
        const payment = await approved({ taxFreeAmount: 4000 });
        const half = refund(payment, { amount: 5000, taxFreeAmount: 3000 });

        const first = valueOf(await gateway.cancel(half));
        const rest = refund(payment, { amount: 5000, taxFreeAmount: 1000, expectedBalance: 5000 });
        const second = valueOf(await gateway.cancel(rest));

        expect(first).toMatchObject({ state: 'DONE', amount: 5000, taxFreeAmount: 3000, reason: half.reason });
        expect(second.transactionKey).not.toBe(first.transactionKey);
        expect(await lookUp(payment)).toMatchObject({
          state: 'CHARGED',
          method: 'CARD',
          amount: 10_000,
          taxFreeAmount: 4000,
          cancels: [first, second],
        });
      },
    );

    it('cancels once when a lost reply is followed by the same request', async () => {
      const payment = await approved();
      const request = refund(payment, { amount: 3000 });
      await control.addFault({ operation: 'cancel', kind: 'dropReply' });

      expect(await gateway.cancel(request)).toMatchObject({ kind: 'unknown' });
      expect(valueOf(await gateway.cancel(request))).toMatchObject({ state: 'DONE', amount: 3000 });
      expect(await record(payment)).toMatchObject({ canceled: 3000 });
    });

    it('is refused on another balance than we expect, and above the balance', async () => {
      const payment = await approved();
      await control.cancelInConsole({ orderId: payment.gatewayOrderId, amount: 1000 });

      expect(await gateway.cancel(refund(payment, { amount: 3000 }))).toMatchObject({ kind: 'refused' });
      expect(await gateway.cancel(refund(payment, { expectedBalance: 9000 }))).toMatchObject({ kind: 'refused' });
      expect(await record(payment)).toMatchObject({ canceled: 1000 });
    });

    it.each(['DONE', 'FAILED'] as const)('follows a pending cancel until it is %s', async (outcome) => {
      const payment = await approved({ taxFreeAmount: 4000 });
      await control.addFault({ operation: 'cancel', kind: 'cancelPending' });

      expect(valueOf(await gateway.cancel(refund(payment)))).toMatchObject({ state: 'PENDING' });
      await control.finishCancel({ orderId: payment.gatewayOrderId, outcome });

      expect(await lookUp(payment)).toMatchObject({ taxFreeAmount: 4000, cancels: [{ state: outcome }] });
    });

    it('does not take a 200 with a failed cancel for a refund', async () => {
      const payment = await approved();
      await control.addFault({ operation: 'cancel', kind: 'cancelFailed' });

      expect(valueOf(await gateway.cancel(refund(payment)))).toMatchObject({ state: 'FAILED' });
    });
  });

  describe('a virtual account', () => {
    const issued = () => approved({ method: 'VIRTUAL_ACCOUNT', validHours: 24 });

    it('waits for its deposit, and is refunded to a bank account', async () => {
      const payment = await issued();
      expect(await lookUp(payment)).toMatchObject({
        state: 'WAITING_FOR_DEPOSIT',
        method: 'VIRTUAL_ACCOUNT',
        virtualAccount: { bank: expect.stringMatching(/은행$/), dueAt: clock.after(86_400_000).toISOString() },
      });

      await control.deposit({ orderId: payment.gatewayOrderId });
      expect((await gateway.cancel(refund(payment))).kind).not.toBe('done');
      valueOf(await gateway.cancel(refund(payment, { refundAccount: REFUND_ACCOUNT })));

      expect(await lookUp(payment)).toMatchObject({ state: 'CHARGED', cancels: [{ amount: 10_000 }] });
      expect((await record(payment)).cancels[0]!.refundAccount).toEqual({
        bank: { toss: '88', portone: 'SHINHAN' }[name],
        number: '110123456789',
        holder: '김하나',
      });
    });

    it.each(['FAILED', 'CANCELLED', 'VIRTUAL_ACCOUNT_ISSUED'] as const)(
      'can be closed twice, and never passes for a charge (PortOne then says %s)',
      async (portoneClosedStatus) => {
        await control.setSwitches({ portoneClosedStatus });
        const payment = await issued();

        expect(await gateway.closeVirtualAccount(payment, randomUUID())).toMatchObject({ kind: 'done' });
        expect(await gateway.closeVirtualAccount(payment, randomUUID())).toMatchObject({ kind: 'done' });

        expect((await lookUp(payment))?.state).not.toBe('CHARGED');
        expect((await record(payment)).payments[0]).toMatchObject({ state: 'CLOSED' });
      },
    );

    it('is not refunded by a close that crosses the deposit', async () => {
      const payment = await issued();
      await control.addFault({ kind: 'hold', operation: 'close' });
      const closing = gateway.closeVirtualAccount(payment, randomUUID());
      await control.waitForHeld();

      await control.deposit({ orderId: payment.gatewayOrderId });
      await control.release();

      expect(await closing).toMatchObject({ kind: 'refused' });
      expect(await record(payment)).toMatchObject({ net: 10_000 });
    });
  });

  it('reads every webhook about a payment as a hint that names it', async () => {
    const payment = await approved({ method: 'VIRTUAL_ACCOUNT' });
    await control.deposit({ orderId: payment.gatewayOrderId });
    valueOf(await gateway.cancel(refund(payment, { refundAccount: REFUND_ACCOUNT })));

    const messages = await control.webhooks();

    expect(messages.length).toBeGreaterThanOrEqual(3);
    for (const { body, headers } of messages) {
      expect(gateway.readWebhook(Buffer.from(body), headers)).toMatchObject({
        kind: 'hint',
        ref: { gatewayOrderId: payment.gatewayOrderId },
      });
    }
  });
});
