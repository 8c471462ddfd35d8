import { randomUUID } from 'node:crypto';
import { request } from 'undici';
import type { BodyOf, Schemas } from '../../../client/types.js';
import type { Jobs } from '../../../platform/jobs/jobs.js';
import { addDays, seoulDate, seoulDay } from '../../../platform/seoul.js';
import type { SandboxControl, SandboxInput } from '../../../sandbox/index.js';
import type { ShiftedClock } from '../clock.js';

export type Order = Schemas['Order'];
type Draft = BodyOf<'POST /api/v1/orders'>;
type Window = Partial<SandboxInput<'pay'>>;
type Caller = 'store' | 'demo' | 'approver';

const MINUTE_MS = 60_000;

interface Parts {
  url: string;
  tokens: Record<Caller, string>;
  gateway: SandboxControl;
  clock: ShiftedClock;
  jobs: Jobs;
  signal: AbortSignal;
}

/** What the sample's stories are played with: the server's HTTP API, the sandbox's controls and the time. */
export class Stage {
  readonly gateway: SandboxControl;
  private readonly start = new Date();
  private placed = 0;

  constructor(private readonly parts: Parts) {
    this.gateway = parts.gateway;
  }

  date(daysAgo: number): string {
    return addDays(seoulDate(this.start), -daysAgo);
  }

  /** Moves to an hour of that day in Seoul. */
  goTo(daysAgo: number, hour: number): void {
    this.parts.clock.set(new Date(seoulDay(this.date(daysAgo)).from.getTime() + hour * 60 * MINUTE_MS));
  }

  goToMinutesAgo(minutes: number): void {
    this.parts.clock.set(new Date(this.start.getTime() - minutes * MINUTE_MS));
  }

  /** Lets time pass, and runs those of the named jobs that have come due. */
  async wait(minutes: number, ...jobs: [string, ...string[]]): Promise<void> {
    this.parts.clock.set(this.parts.clock.after(minutes * MINUTE_MS));
    await this.parts.jobs.runDue(...jobs);
  }

  /** `route` is a method and a path under `/api/v1`. Throws on a refusal, unless it is the one `expected`. */
  async call<T>(caller: Caller, route: string, body?: object, { buyerId = '', expected = '' } = {}): Promise<T> {
    this.parts.signal.throwIfAborted();
    const [method, path] = route.split(' ');
    const reply = await request(`${this.parts.url}/api/v1${path}`, {
      method,
      headers: {
        authorization: `Bearer ${this.parts.tokens[caller]}`,
        'buyer-id': buyerId || undefined,
        'content-type': body && 'application/json',
        'idempotency-key': randomUUID(),
      },
      body: JSON.stringify(body),
    });
    const answer = (await reply.body.json()) as T & Schemas['Problem'];
    if (reply.statusCode >= 300 && answer.code !== expected) throw new Error(`${route}: ${answer.detail}`);
    return answer;
  }

  place(buyerId: string, draft: Draft): Promise<Order> {
    const reference = `sample-order-${++this.placed}`;
    return this.call('store', 'POST /orders', { gateway: 'toss', reference, ...draft }, { buyerId });
  }

  /** Goes through the gateway's window, and confirms. */
  async pay(order: Order, window: Window = {}, expected?: string): Promise<void> {
    const { gatewayOrderId: orderId, amount, taxFreeAmount, orderName } = order.checkout;
    const gateway = order.gateway!;
    const { paymentKey } = await this.gateway.pay({ gateway, orderId, amount, taxFreeAmount, orderName, ...window });
    const body = { orderNo: order.orderNo, amount, paymentKey };
    await this.call('store', 'POST /payments/confirm', body, { buyerId: order.buyerId, expected });
  }

  async buy(buyerId: string, draft: Draft, window?: Window): Promise<Order> {
    const order = await this.place(buyerId, draft);
    await this.pay(order, window);
    return order;
  }

  /** One of the storefront's routes under an order, such as `refunds`. */
  async act({ orderNo, buyerId }: Order, action: string, body: object = {}): Promise<void> {
    await this.call('store', `POST /orders/${orderNo}/${action}`, body, { buyerId });
  }
}
