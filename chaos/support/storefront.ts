import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, ok, outcome, type Json, type Reply } from '../../test/support/client.js';
import type { Cluster } from './cluster.js';
import type { Call } from './history.js';

const PATIENCE_MS = 120_000;
const NO_ANSWER: Reply = { status: 599, headers: {}, body: { code: 'NO_ANSWER' } };

export const REFUND_ACCOUNT = { bank: '88', number: '110-123-456789', holder: '김하나' };

/** Where a usual order stands. */
export const UNPAID = { status: 'PENDING_PAYMENT', points: 5000, stock: 10, charged: 0, canceled: 0 };
export const PAID_ONCE = { status: 'PAID', points: 2000, stock: 8, charged: 27_000, canceled: 0 };
/** After a refund of 10,000 won. */
export const REFUNDED_ONCE = { ...PAID_ONCE, points: 5000, canceled: 7000 };

/** 202, 5xx and "in progress" promise nothing yet: the same request is to be sent again. */
function isFinal({ status, body }: Reply): boolean {
  return status !== 202 && status < 500 && !(status === 409 && body.code.endsWith('_IN_PROGRESS'));
}

/** A storefront that keeps to the API's rules, and writes down all that it is told. */
export class Storefront {
  readonly api: Client;
  private turn = 0;

  constructor(private readonly cluster: Cluster) {
    this.api = new Client((instance) => `${cluster.instances[instance]!.url}/api/v1`, {
      authorization: `Bearer ${cluster.storeKey}`,
    });
  }

  /** Sends nothing yet. */
  call(action: Call['action'], buyerId: string, path: string, body: Json, orderNo?: string): Call {
    const call = { action, buyerId, path, body, orderNo, key: randomUUID(), tries: [], finals: [] };
    this.cluster.history.calls.push(call);
    return call;
  }

  confirm({ buyerId, orderNo, gatewayAmount: amount }: Json, paymentKey?: string): Call {
    return this.call('confirm', buyerId, '/payments/confirm', { orderNo, amount, paymentKey }, orderNo);
  }

  refund(order: Json, scope: object): Call {
    return this.about(order, 'refund', 'refunds', { reason: '단순 변심', refundAccount: REFUND_ACCOUNT, ...scope });
  }

  cancel(order: Json): Call {
    return this.about(order, 'cancel', 'cancel', { reason: '단순 변심', refundAccount: REFUND_ACCOUNT });
  }

  confirmPurchase(order: Json): Call {
    return this.about(order, 'confirm-purchase', 'confirm-purchase', {});
  }

  cashReceipt(order: Json): Call {
    return this.about(order, 'cash-receipt', 'cash-receipt', { type: 'PERSONAL', identityNumber: '010-1234-5678' });
  }

  /** Sends it once. A broken connection counts as 599. */
  async send(call: Call, instance = this.nextInstance()): Promise<Reply> {
    const options = { key: call.key, instance, headers: { 'buyer-id': call.buyerId } };
    const reply = await this.api.post(call.path, call.body, options).catch(() => NO_ANSWER);
    call.tries.push(this.cluster.history.stamp(`i${instance} ${outcome(reply)}`));
    call.orderNo ??= reply.body.orderNo;
    const { status, body, headers } = reply;
    if (isFinal(reply)) call.finals.push({ status, body, replayed: 'idempotent-replayed' in headers });
    return reply;
  }

  /** Sends it to one instance after another, until one answers with less than 500. */
  insist(call: Call): Promise<Reply> {
    return this.persist((instance) => this.send(call, instance));
  }

  /** For requests that need no key, and so are no part of the history. */
  persist(request: (instance: number) => Promise<Reply>): Promise<Reply> {
    const deadline = Date.now() + PATIENCE_MS;
    const attempt = async (pauseMs: number): Promise<Reply> => {
      const reply = await request(this.nextInstance()).catch(() => NO_ANSWER);
      if (reply.status <= 500) return reply;
      if (Date.now() > deadline) throw new Error(`No instance answers: ${outcome(reply)}`);
      await sleep(pauseMs);
      return attempt(Math.min(2 * pauseMs, 400));
    };
    return attempt(10);
  }

  read({ buyerId, orderNo }: Json): Promise<Json> {
    const headers = { 'buyer-id': buyerId };
    return ok(this.persist((instance) => this.api.get(`/orders/${orderNo}`, { instance, headers })));
  }

  put(path: string, body: object): Promise<Reply> {
    return this.persist((instance) => this.api.put(path, body, { instance }));
  }

  async addSeller(id: string, feeBps: number): Promise<void> {
    const business = {
      businessType: 'CORPORATE',
      businessNumber: '1234567891',
      email: 'a@example.com',
      phone: '0212345678',
    };
    await ok(this.put(`/sellers/${id}`, { name: id, feeBps, bankAccount: REFUND_ACCOUNT, ...business }));
  }

  async addStock(sku: string, available: number): Promise<void> {
    await ok(this.put(`/stock/${sku}`, { available }));
    this.cluster.history.stock.set(sku, available);
  }

  grant(buyerId: string, amount: number): Promise<Json> {
    return ok(this.insist(this.call('grant', buyerId, '/points/grants', { amount, reason: 'Welcome' })));
  }

  /** An order of 30,000 won with a seller, counted stock and 3,000 in points, for a new buyer. */
  async usualOrder(gateway = 'toss'): Promise<Json> {
    const name = randomUUID();
    await Promise.all([this.grant(name, 5000), this.addStock(name, 10), this.addSeller(name, 270)]);
    const items = [{ sku: name, name: '녹차', unitPrice: 15_000, quantity: 2, sellerId: name }];
    return ok(this.insist(this.call('order', name, '/orders', { gateway, items, pointAmount: 3000 })));
  }

  /** The state of a usual order, its buyer's points, its stock, and its charge at the gateway. */
  async standing(order: Json): Promise<object> {
    const headers = { 'buyer-id': order.buyerId };
    const get = (path: string) => ok(this.persist((instance) => this.api.get(path, { instance, headers })));
    const { charged, canceled } = await this.cluster.gateway.order({ orderId: order.checkout.gatewayOrderId });
    const [{ status }, { balance: points }] = [await this.read(order), await get('/points')];
    return { status, points, stock: (await get(`/stock/${order.items[0].sku}`)).available, charged, canceled };
  }

  /** The buyer goes through the gateway's window. Returns the confirm that the storefront would send next. */
  async authorize(order: Json, window: object = {}): Promise<Call> {
    return this.confirm(order, await this.window(order, window));
  }

  /** Returns the key that the browser brings back, if the gateway gives one. */
  async window({ gateway, checkout }: Json, choices: object = {}): Promise<string | undefined> {
    const { gatewayOrderId: orderId, amount, taxFreeAmount } = checkout;
    const result = await this.cluster.gateway.pay({ gateway, orderId, amount, taxFreeAmount, ...choices });
    return result.paymentKey ?? result.paymentToken;
  }

  async paidOrder(gateway?: string): Promise<Json> {
    const order = await this.usualOrder(gateway);
    const reply = await this.insist(await this.authorize(order));
    if (reply.status !== 200) throw new Error(`Expected a paid order, but got ${outcome(reply)}`);
    return reply.body;
  }

  private about({ buyerId, orderNo }: Json, action: Call['action'], route: string, body: object): Call {
    return this.call(action, buyerId, `/orders/${orderNo}/${route}`, body, orderNo);
  }

  private nextInstance(): number {
    return this.turn++ % this.cluster.instances.length;
  }
}
