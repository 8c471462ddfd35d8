import { setTimeout as sleep } from 'node:timers/promises';
import type { INestApplicationContext } from '@nestjs/common';
import { RefusedError, type Buyer, type Order, type Tongbo } from '../../client/index.js';
import { PaymentSync } from '../../modules/checkout/index.js';
import type {
  Answer,
  GatewayDescriptor,
  Moment,
  PaymentRef,
  Probe,
  Snapshot,
  WindowMethod,
} from '../../modules/payment/index.js';
import { failed, passed, skipped, type CheckResult, type Finding } from '../../platform/checks.js';
import { describeError } from '../../platform/errors.js';
import { newId } from '../../platform/ids.js';
import { sum } from '../../platform/money.js';
import type { Outcome } from '../../platform/outside-call.js';
import type { Period } from '../../platform/seoul.js';
import { formatResult } from '../results.js';
import { CUSTOMER, type Payer } from './payer.js';
import { asCode } from './report.js';

export const AMOUNT = 10_000;
export const REASON = '리허설';
const TAX_FREE_AMOUNT = 4000;
/** For the difference between the gateway's clock and ours. */
const MARGIN_MS = 5 * 60_000;
const REPORT_IT =
  "Compare the order's timeline in Tongbo's console with the gateway's. If Tongbo is at fault, send this report with the bug.";

/** A real gateway takes its time over lists and webhooks, and refuses requests that follow each other too closely. */
const TIMING = { real: { patienceMs: 60_000, pauseMs: 1000 }, sandbox: { patienceMs: 5000, pauseMs: 20 } };

/** One story of the rehearsal. A step that fails ends its scene, and the next scene goes on. */
export interface Scene {
  name: string;
  /** By id. Those that it does not get to answer are reported as not shown. */
  questions: Record<string, string>;
  play(stage: Stage): Promise<void>;
}

/** A step did not end as it must. The message goes into the report, and `detail` only to the terminal. */
class Unexpected extends Error {
  constructor(
    message: string,
    readonly detail?: string,
  ) {
    super(message);
  }
}

/** A scene cannot be played here, through no fault of anybody's. */
export class Skipped extends Error {}

export function expectThat(condition: unknown, otherwise: string): asserts condition {
  if (!condition) throw new Unexpected(otherwise);
}

export function valueOf<T>(outcome: Outcome<T>, call: string): T {
  if (outcome.kind === 'done') return outcome.value;
  const ending =
    outcome.kind === 'refused' ? `was refused with ${asCode(outcome.code)}` : `ended unknown (${outcome.cause})`;
  throw new Unexpected(`The ${call} ${ending}.`, outcome.message);
}

/** What the gateway still holds of a payment. A cancel that is pending has not lowered it yet. */
export function balanceOf({ state, amount, cancels }: Snapshot): number {
  return state === 'CHARGED' ? amount - sum(cancels, (one) => (one.state === 'DONE' ? one.amount : 0)) : 0;
}

/** One pass through the gateway's window. */
export interface Attempt extends PaymentRef {
  token: string | null;
}

export interface Props {
  app: INestApplicationContext;
  shop: Tongbo;
  descriptor: GatewayDescriptor;
  probe: Probe;
  payer: Payer;
  taxFree: boolean;
  signal: AbortSignal;
  say(line: string): void;
}

/** What the scenes act with, and what they have found. Every payment belongs to an order, so the books stay whole. */
export class Stage {
  readonly steps: CheckResult[] = [];
  readonly answers = new Map<string, Answer>();
  readonly orders: Order[] = [];
  /** Every payment that may have taken money, by its key. */
  readonly payments = new Map<string | null, PaymentRef>();
  readonly startedAt: Date;
  private readonly timing: (typeof TIMING)['real'];
  private scene = '';

  constructor(readonly props: Props) {
    this.startedAt = props.probe.clock.now();
    this.timing = props.probe.isReal ? TIMING.real : TIMING.sandbox;
  }

  /** Returns whether it was played to its end. */
  async play(scene: Scene): Promise<boolean> {
    this.scene = scene.name;
    try {
      await scene.play(this);
      return true;
    } catch (error) {
      const finding = findingOf(error);
      this.note({ name: scene.name, ...finding });
      const detail = error instanceof Unexpected ? error.detail : describeError(error);
      if (detail && finding.status === 'failed') this.props.say(`      ${detail}`);
      return false;
    }
  }

  passed(step: string, found: string): void {
    this.record(step, passed(found));
  }

  record(step: string, finding: Finding): void {
    this.note({ name: `${this.scene}.${step}`, ...finding });
  }

  private note(result: CheckResult): void {
    this.steps.push(result);
    this.props.say(formatResult(result));
  }

  answer(id: string, answer: Answer): void {
    this.answers.set(id, typeof answer === 'string' ? asCode(answer) : answer);
  }

  /** Asks the gateway's own questions about a payment that has reached this moment. */
  async ask(moment: Moment, { gatewayOrderId, paymentKey }: PaymentRef): Promise<void> {
    const asked = { gatewayOrderId, paymentKey: paymentKey ?? gatewayOrderId, period: this.period() };
    for (const question of this.props.descriptor.probes.questions.filter(({ at }) => at === moment)) {
      await this.pause();
      this.answer(question.id, await question.ask(this.props.probe, asked));
    }
  }

  period(): Period {
    return { from: new Date(this.startedAt.getTime() - MARGIN_MS), until: this.props.probe.clock.after(MARGIN_MS) };
  }

  /** Each has a buyer of its own, so that no fraud rule sees a series. */
  async placeOrder(): Promise<Order> {
    const { shop, descriptor, probe, taxFree, signal } = this.props;
    signal.throwIfAborted();
    const line = { sku: 'tongbo-rehearsal', name: '리허설 상품', quantity: 1 };
    const order = await shop.buyer(`rehearsal-${newId()}`).placeOrder({
      gateway: descriptor.name as NonNullable<Order['gateway']>,
      customer: CUSTOMER,
      items: [
        { ...line, unitPrice: AMOUNT - TAX_FREE_AMOUNT },
        { ...line, unitPrice: TAX_FREE_AMOUNT, taxFree },
      ],
    });
    this.orders.push(order);
    // Such a gateway can charge a buyer who never comes back from its window.
    if (probe.gateway.chargesUnasked) this.watch(order, null);
    return order;
  }

  buyerOf(order: Order): Buyer {
    return this.props.shop.buyer(order.buyerId);
  }

  reread(order: Order): Promise<Order> {
    return this.buyerOf(order).getOrder(order.orderNo);
  }

  /** Null if the window refused the payment. */
  async tryWindow(order: Order, method: WindowMethod, instruction: string): Promise<Attempt | null> {
    const result = await this.props.payer.payInWindow(order, method, instruction);
    if (!result) throw new Skipped('You skipped it.');
    if (result.kind !== 'completed') return null;
    return this.watch(order, result.token ?? null);
  }

  private watch({ checkout: { gatewayOrderId } }: Order, token: string | null): Attempt {
    const payment = { gatewayOrderId, paymentKey: this.props.probe.gateway.paymentKeyFor(gatewayOrderId, token) };
    this.payments.set(payment.paymentKey, payment);
    return { ...payment, token };
  }

  async passWindow(order: Order, method: WindowMethod, instruction: string): Promise<Attempt> {
    const attempt = await this.tryWindow(order, method, instruction);
    expectThat(attempt, `The window reported a failure for ${method}.`);
    return attempt;
  }

  /** Through Tongbo's API, as a storefront with its own page does. An unknown outcome is waited for. */
  async confirm(order: Order, { token }: Attempt): Promise<Order> {
    await this.buyerOf(order).confirmPayment({
      orderNo: order.orderNo,
      amount: order.gatewayAmount,
      paymentKey: token,
    });
    return this.until(
      () => this.reread(order),
      ({ status }) => status !== 'PAYMENT_IN_PROGRESS',
    );
  }

  /** Straight at the gateway, under a new key, so that Tongbo evens nothing out. */
  async approve(
    order: Order,
    { token }: Attempt,
    { amount = order.gatewayAmount, probe = this.props.probe } = {},
  ): Promise<Outcome<Snapshot>> {
    await this.pause();
    const { gatewayOrderId, taxFreeAmount } = order.checkout;
    return probe.gateway.approve({ gatewayOrderId, amount, taxFreeAmount, token, idempotencyKey: newId() });
  }

  async lookUp(payment: PaymentRef): Promise<Snapshot | null> {
    return valueOf(await this.props.probe.gateway.lookUp(payment), 'lookup');
  }

  /** The gateway must come to show this balance. */
  async expectBalance(payment: PaymentRef, won: number): Promise<Snapshot> {
    const shown = await this.until(
      () => this.lookUp(payment),
      (snapshot) => snapshot !== null && balanceOf(snapshot) === won,
    );
    expectThat(shown, 'The gateway does not show the payment.');
    expectThat(balanceOf(shown) === won, `The gateway holds ${balanceOf(shown)} won, and not ${won}.`);
    return shown;
  }

  /** Has Tongbo look the payment up, as a webhook would. */
  async sync(payment: PaymentRef): Promise<void> {
    const sync = this.props.app.get(PaymentSync);
    const order = await sync.orderOf(payment.gatewayOrderId);
    if (order) await sync.sync(order, this.props.probe.gateway, payment);
  }

  /** Reads until the value will do, or the patience ends. Returns the last value either way. */
  async until<T>(
    read: () => Promise<T>,
    willDo: (value: T) => boolean,
    patienceMs = this.timing.patienceMs,
  ): Promise<T> {
    for (const deadline = performance.now() + patienceMs; ; await this.pause()) {
      const value = await read();
      if (willDo(value) || performance.now() > deadline) return value;
    }
  }

  pause(): Promise<void> {
    return sleep(this.timing.pauseMs);
  }
}

function findingOf(error: unknown): Finding {
  if (error instanceof Skipped) return skipped(error.message);
  if (error instanceof Unexpected) return failed(error.message, REPORT_IT);
  if ((error as Error).name === 'AbortError') return skipped('It was interrupted.');
  if (!(error instanceof RefusedError)) return failed('It broke off with an error.', REPORT_IT);
  const { declineCode } = error.problem;
  return failed(
    `Tongbo answered ${error.code}${typeof declineCode === 'string' ? ` (${asCode(declineCode)})` : ''}.`,
    REPORT_IT,
  );
}
