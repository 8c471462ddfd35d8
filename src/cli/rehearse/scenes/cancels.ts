import type { CancelRequest, GatewayCancel, GatewayTransaction, PaymentRef } from '../../../modules/payment/index.js';
import { newId } from '../../../platform/ids.js';
import { sum } from '../../../platform/money.js';
import type { Outcome } from '../../../platform/outside-call.js';
import { AMOUNT, expectThat, REASON, valueOf, type Scene, type Stage } from '../stage.js';

const PART = 500;

/** Confirms twice, then cancels behind Tongbo's back in the ways that Tongbo itself avoids, to see what the gateway does. */
export const cancels: Scene = {
  name: 'cancels',
  questions: {
    needsConfirm: 'Does the gateway wait for a confirm before it charges?',
    echoesCancelReasons: 'Does a cancel come back with the reason that it was given?',
    honoursIdempotencyKeys: 'Is a repeated request answered from its idempotency key?',
    honoursBalanceGuard: 'Is a cancel refused if it expects another balance?',
    replaysRefusals: 'Is a 4xx replayed under its idempotency key?',
    replaysServerErrors: 'Is a 5xx replayed under its idempotency key?',
    listsNewestFirst: 'Does the list of transactions begin with the newest?',
  },

  async play(stage) {
    const order = await stage.placeOrder();
    const payment = await stage.passWindow(
      order,
      'CARD',
      'Pay by card. The rehearsal confirms it, and cancels it in parts.',
    );
    stage.answer('needsConfirm', payment.token !== null);
    for (const step of ['confirm', 'repeated-confirm']) {
      const { status } = await stage.confirm(order, payment);
      expectThat(status === 'PAID', `After the ${step}, order ${order.orderNo} is ${status}.`);
      await stage.expectBalance(payment, AMOUNT);
      stage.passed(step, `Order ${order.orderNo} is paid, and the gateway holds ${AMOUNT} won.`);
    }
    await stage.ask('paid', payment);

    const canceler = new Canceler(stage, payment);
    await repeatCancel(stage, canceler);
    await expectWrongBalance(stage, canceler);
    await repeatAfterServerError(stage, canceler);

    const canceled = AMOUNT - canceler.balance;
    await stage.expectBalance(payment, canceler.balance);
    await stage.sync(payment);
    const { refundedAmount } = await stage.until(
      () => stage.reread(order),
      (now) => now.refundedAmount === canceled,
    );
    expectThat(
      refundedAmount === canceled,
      `Tongbo booked ${refundedAmount} of the ${canceled} won canceled at the gateway.`,
    );
    stage.passed('adopt', `Tongbo booked the ${canceled} won that were canceled at the gateway.`);

    await stage.pause();
    await stage.buyerOf(order).cancel(order.orderNo, { reason: REASON });
    const emptied = await stage.expectBalance(payment, 0);
    const expected = 1 + emptied.cancels.filter(({ state }) => state === 'DONE').length;
    const rows = await stage.until(
      () => listed(stage, payment),
      ({ length }) => length >= expected,
    );
    const net = sum(rows, ({ amount }) => amount);
    if (rows.length > 1) stage.answer('listsNewestFirst', rows.at(-1)!.amount > 0);
    await stage.ask('emptied', payment);
    expectThat(
      rows.length === expected && net === 0,
      `The gateway lists ${rows.length} of ${expected} transactions, which add up to ${net} won.`,
    );
    stage.passed('list', `The gateway lists the charge and its ${expected - 1} cancels.`);
  },
};

/** Sends small cancels, and keeps count of what they have left. */
class Canceler {
  private readonly made = new Set<string>();

  constructor(
    private readonly stage: Stage,
    readonly payment: PaymentRef,
  ) {}

  get balance(): number {
    return AMOUNT - this.made.size * PART;
  }

  request(expectedBalance = this.balance): CancelRequest {
    const { gatewayOrderId, paymentKey } = this.payment;
    const idempotencyKey = newId();
    const reason = `${REASON} ${idempotencyKey}`;
    return {
      gatewayOrderId,
      paymentKey,
      idempotencyKey,
      reason,
      amount: PART,
      taxFreeAmount: 0,
      expectedBalance,
      refundAccount: null,
    };
  }

  async send(request: CancelRequest, probe = this.stage.props.probe): Promise<Outcome<GatewayCancel>> {
    await this.stage.pause();
    const outcome = await probe.gateway.cancel(request);
    if (outcome.kind === 'done' && outcome.value.state !== 'FAILED') {
      this.made.add(outcome.value.transactionKey);
      await this.stage.expectBalance(this.payment, this.balance);
    }
    return outcome;
  }
}

async function repeatCancel(stage: Stage, canceler: Canceler): Promise<void> {
  const request = canceler.request();
  const first = valueOf(await canceler.send(request), 'cancel');
  stage.answer('echoesCancelReasons', first.reason === request.reason);
  // A gateway that carries the repeat out either cancels again, or refuses it because the balance has moved.
  const second = await canceler.send(request);
  if (second.kind === 'unknown') return;
  stage.answer(
    'honoursIdempotencyKeys',
    second.kind === 'done' && second.value.transactionKey === first.transactionKey,
  );
}

/** The same request is wrong at first and right after one more cancel, so only a replay can refuse it twice. */
async function expectWrongBalance(stage: Stage, canceler: Canceler): Promise<void> {
  const early = canceler.request(canceler.balance - PART);
  const first = await canceler.send(early);
  if (first.kind === 'unknown') return;
  stage.answer('honoursBalanceGuard', first.kind === 'refused');
  if (first.kind === 'done') return;
  valueOf(await canceler.send(canceler.request()), 'cancel');
  const second = await canceler.send(early);
  if (second.kind !== 'unknown') stage.answer('replaysRefusals', second.kind === 'refused');
}

async function repeatAfterServerError(stage: Stage, canceler: Canceler): Promise<void> {
  const { descriptor, probe, payer } = stage.props;
  const headers = descriptor.probes.failWith?.serverError;
  if (!headers && !payer.breakNextCancel) return;
  if (!headers) await payer.breakNextCancel?.(canceler.payment.gatewayOrderId);
  const request = canceler.request();
  const first = await canceler.send(request, headers && probe.withHeaders(headers));
  if (first.kind !== 'unknown' || first.cause !== 'gateway_error') return;
  const second = await canceler.send(request);
  if (second.kind === 'done') stage.answer('replaysServerErrors', false);
  else if (second.message === first.message) stage.answer('replaysServerErrors', true);
}

async function listed(stage: Stage, { gatewayOrderId }: PaymentRef): Promise<GatewayTransaction[]> {
  const rows: GatewayTransaction[] = [];
  for await (const page of stage.props.probe.gateway.transactions(stage.period())) {
    rows.push(...page.filter((row) => row.gatewayOrderId === gatewayOrderId));
  }
  return rows;
}
