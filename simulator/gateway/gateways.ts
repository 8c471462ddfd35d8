import { pay } from '../../src/sandbox/control/buyer.js';
import { INPUTS, type GatewayName, type Input } from '../../src/sandbox/control/inputs.js';
import { Book } from '../../src/sandbox/state/book.js';
import { newIdentity, type Credentials } from '../../src/sandbox/state/identity.js';
import { Processor, type Change } from '../../src/sandbox/state/processor.js';
import type { Cancel, Payment } from '../../src/sandbox/state/records.js';
import { MINUTE, SECOND } from '../time/scheduler.js';
import type { World } from '../world.js';
import { drawSwitches } from './switches.js';

const API_KEYS = newIdentity().credentials;
/** Under the payment widget's secret, Toss finds no payment by its order id, and cards need a merchant id of their own. */
const WIDGET_KEYS = {
  ...API_KEYS,
  tossSecretKey: API_KEYS.tossSecretKey.replace('_sk_', '_gsk_'),
  tossBillingSecretKey: API_KEYS.tossSecretKey,
};

/** What a buyer has after the payment window. */
export interface Window {
  /** Null if the window took no payment. */
  attemptId: number | null;
  /** For the confirm. */
  token: string | undefined;
}

/** An order's number begins every id that a gateway knows it by. */
export const orderNoOf = (gatewayOrderId: string): string => gatewayOrderId.slice(0, 26);

/** Both gateways: the sandbox's rules and records on the virtual clock, and the truth that they show no client. */
export class GatewayModel extends Processor {
  /** Called after each change of a payment. */
  readonly watchers: ((change: Change) => void)[];
  private readonly attemptIds = new Map<string, number[]>();
  private readonly refundIds = new Map<number, string>();

  constructor(private readonly world: World) {
    const watchers: GatewayModel['watchers'] = [];
    const credentials: Credentials = world.dice.percent(15) ? WIDGET_KEYS : API_KEYS;
    super(new Book(undefined), credentials, world.clock, (change) => watchers.forEach((watch) => watch(change)));
    this.watchers = watchers;
    this.switches = drawSwitches(world.dice);
    watchers.push((change) => this.note(change));
  }

  get usesWidgetSecret(): boolean {
    return this.credentials === WIDGET_KEYS;
  }

  /** The buyer goes through the payment window. */
  openWindow(input: Input<'pay'>): Window {
    const attemptId = this.book.payments.nextId;
    const { paymentKey, paymentToken } = pay(this, INPUTS.pay.parse(input));
    return { attemptId: this.book.payments.nextId > attemptId ? attemptId : null, token: paymentKey ?? paymentToken };
  }

  attempt(id: number): Payment {
    return this.book.payments.get(id);
  }

  /** At either gateway, and under any of the order's ids. */
  attemptsOf(orderNo: string): Payment[] {
    return this.attemptIds.get(orderNo)?.map((id) => this.attempt(id)) ?? [];
  }

  /** The attempt that Tongbo's record of a charge refers to. */
  chargeUnder(gateway: string | null, paymentKey: string | null): Payment | undefined {
    if (paymentKey === null) return undefined;
    return this.find(gateway as GatewayName, paymentKey) ?? this.current(gateway as GatewayName, paymentKey);
  }

  /** The refund whose request made the cancel, even where the gateway drops the reason. */
  refundIdOf({ transactionId }: Cancel): string | undefined {
    return this.refundIds.get(transactionId);
  }

  override cancel(payment: Payment, request: Parameters<Processor['cancel']>[1]): Payment {
    const refundId = /^\[(\w{26})-/.exec(request.reason)?.[1];
    if (refundId) this.refundIds.set(this.book.transactions.nextId, refundId);
    return super.cancel(payment, request);
  }

  private note({ kind, payment, cancel }: Change): void {
    const { dice, scheduler, trace } = this.world;
    const orderNo = orderNoOf(payment.orderId);
    const details = cancel ? ` of ${cancel.amount} by ${cancel.trigger} ${cancel.state}` : ` for ${payment.amount}`;
    trace?.add(`${payment.gateway} ${payment.orderId} attempt ${payment.id}: ${kind}${details}`);
    if (kind === 'opened') this.attemptIds.set(orderNo, [...(this.attemptIds.get(orderNo) ?? []), payment.id]);
    if (cancel?.state !== 'PENDING') return;
    scheduler.after(dice.int(SECOND, 20 * MINUTE), () =>
      this.finishCancel(this.attempt(payment.id), cancel, dice.percent(70) ? 'DONE' : 'FAILED'),
    );
  }
}
