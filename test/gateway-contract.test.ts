import { randomBytes, randomUUID } from 'node:crypto';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import type { CancelRequest, GatewayOptions, Outcome } from '../src/modules/payment/gateway/port.js';
import { PortOneGateway } from '../src/modules/payment/gateway/portone/portone-gateway.js';
import { TossGateway } from '../src/modules/payment/gateway/toss/toss-gateway.js';
import { startSandbox, type Sandbox, type SandboxControl, type SandboxInput } from '../src/sandbox/index.js';
import { TestClock } from './support/clock.js';
import { GATEWAYS, type Gateway, type Window } from './support/shop.js';

const ACCOUNT = { bank: '신한은행', number: '110-123-456789', holder: '김하나' };

const clock = new TestClock();
let sandbox: Sandbox;
let control: SandboxControl;
let gateway: TossGateway | PortOneGateway;

beforeAll(async () => {
  sandbox = await startSandbox({ clock });
  control = sandbox.control;
});
afterAll(() => sandbox.close());
afterEach(() => gateway.close());

function adapter(name: Gateway, secret?: string) {
  const { tossSecretKey, portoneApiSecret, portoneStoreId, portoneChannelKey, portoneWebhookSecret } =
    sandbox.credentials;
  const options: GatewayOptions = {
    baseUrl: sandbox.url,
    mode: 'test',
    timeoutMs: 30_000,
    breakerResetMs: 1000,
    clock,
    observer: { called: () => undefined, breakerChanged: () => undefined },
  };
  if (name === 'toss') return new TossGateway({ secretKey: secret ?? tossSecretKey }, options);
  const store = { storeId: portoneStoreId, channelKey: portoneChannelKey, webhookSecrets: [portoneWebhookSecret] };
  return new PortOneGateway({ apiSecret: secret ?? portoneApiSecret, ...store }, options);
}

async function begin(name: Gateway) {
  await control.reset();
  await control.setWebhookTarget({ baseUrl: sandbox.url, deliver: 'manual' });
  // Each test has days of its own in the gateway's lists.
  clock.advance({ days: 14 });
  gateway = adapter(name);
}

function valueOf<T>(outcome: Outcome<T>): T {
  if (outcome.kind !== 'done') throw new Error(`Expected done, but got ${JSON.stringify(outcome)}`);
  return outcome.value;
}

const newOrderId = () => randomBytes(12).toString('hex');

/** A payment of 10,000 won that awaits our approval. The result serves as an approval request and as a reference. */
async function authorized(window: Window = {}) {
  const { orderId = newOrderId(), amount = 10_000, taxFreeAmount = 0 } = window;
  const manualConfirm = gateway.name === 'portone' || undefined;
  const result = await control.pay({ gateway: gateway.name, orderId, amount, manualConfirm, ...window });
  const token = result.paymentKey ?? result.paymentToken ?? null;
  const paymentKey = gateway.paymentKeyFor(orderId, token);
  return { gatewayOrderId: orderId, paymentKey, amount, taxFreeAmount, token, idempotencyKey: randomUUID() };
}
type Payment = Awaited<ReturnType<typeof authorized>>;

async function approved(window?: Window) {
  const payment = await authorized(window);
  valueOf(await gateway.approve(payment));
  return payment;
}

function refund(payment: Payment, fields: Partial<CancelRequest> = {}): CancelRequest {
  const id = randomUUID();
  const expectedBalance = payment.amount;
  return { ...payment, idempotencyKey: id, reason: `환불 🍵 ${id}`, expectedBalance, refundAccount: null, ...fields };
}

const lookUp = async (payment: Payment) => valueOf(await gateway.lookUp(payment));
const record = (payment: Payment) => control.order({ orderId: payment.gatewayOrderId });
const all = async <T>(pages: AsyncIterable<T[]>) => (await Array.fromAsync(pages)).flat();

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
        method: 'CARD',
        approvedAt: clock.now(),
        transactionKey: (await record(payment)).payments[0]!.transactionKey,
        virtualAccount: null,
        cancels: [],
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

    it('never takes a wrong secret for a missing payment', async () => {
      const payment = await approved();
      await gateway.close();
      gateway = adapter(name, 'test_sk_wrong');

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
      valueOf(await gateway.cancel(refund(payment, { refundAccount: ACCOUNT })));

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

  it('reads every webhook about a payment as a hint that names it', async () => {
    const payment = await approved({ method: 'VIRTUAL_ACCOUNT' });
    await control.deposit({ orderId: payment.gatewayOrderId });
    valueOf(await gateway.cancel(refund(payment, { refundAccount: ACCOUNT })));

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

  it('lists what it paid out, with a cancel as negative amounts', async () => {
    await control.setSwitches({ tossPayoutDays: 0 });
    const payment = await approved();
    valueOf(await gateway.cancel(refund(payment, { amount: 3000 })));

    const rows = await all(gateway.payouts(clock.now().toISOString().slice(0, 10)));

    expect(rows.map((row) => row.amount)).toEqual([10_000, -3000]);
    for (const row of rows) expect(row.payoutAmount + row.feeAmount).toBe(row.amount);
  });
});

describe('PortOne alone', () => {
  beforeEach(() => begin('portone'));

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
