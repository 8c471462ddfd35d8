import { randomBytes } from 'node:crypto';
import type { SandboxControl, SandboxInput } from '../../src/sandbox/index.js';
import { Client, ok, type CallOptions, type Json, type Reply } from './client.js';

export const GATEWAYS = ['toss', 'portone'] as const;
export type Gateway = (typeof GATEWAYS)[number];

export const REFUND_ACCOUNT = { bank: '신한은행', number: '110-123-456789', holder: '김하나' };

/** The stories of a file share a database, so each makes up its own buyers, sellers and skus. */
export function unique(prefix: string): string {
  return `${prefix}-${randomBytes(6).toString('hex')}`;
}

export interface Line {
  sku?: string;
  name?: string;
  unitPrice?: number;
  quantity?: number;
  sellerId?: string;
  taxFree?: boolean;
  sellerDiscount?: number;
  platformDiscount?: number;
  feeBps?: number;
}

export interface OrderDraft {
  /** Short for one line at this price. */
  amount?: number;
  items?: Line[];
  pointAmount?: number;
  walletAmount?: number;
  gateway?: Gateway;
  reference?: string;
  customer?: { name?: string; email?: string; phone?: string };
  metadata?: Record<string, string>;
  discounts?: { name: string; amount: number; bearer: string; lineNos?: number[] }[];
  methods?: string[];
  maxInstallmentMonths?: number;
  returnUrl?: string;
  cancelUrl?: string;
  appScheme?: string;
}

/** What the buyer does in the gateway's window, where it is not to pay the order's amount by card. */
export type Window = Partial<SandboxInput<'pay'>>;

type CardDraft = Pick<OrderDraft, 'gateway' | 'customer'> & Pick<SandboxInput<'registerCard'>, 'decline'>;

/** The body of `POST /orders`. By default: one line of 30,000 won of the shop's own goods, paid through Toss. */
export function orderBody({ amount = 30_000, items = [{}], ...rest }: OrderDraft = {}): Json {
  const lines = items.map((line) => ({ sku: 'tea', name: '녹차', unitPrice: amount, quantity: 1, ...line }));
  return { gateway: 'toss', items: lines, ...rest };
}

/** The storefront's server. Paths are relative to `/api/v1`. */
export class Shop extends Client {
  constructor(
    baseUrl: (instance: number) => string,
    storeKey: string,
    private readonly gateway: () => SandboxControl,
  ) {
    super(baseUrl, { authorization: `Bearer ${storeKey}` });
  }

  buyer(id = unique('buyer')): Buyer {
    return new Buyer(this.baseUrl, this.headers, id, this.gateway);
  }

  /** Returns the new seller's id. */
  async addSeller(fields: object = {}): Promise<string> {
    const id = unique('seller');
    const bankAccount = { bank: '88', number: '110-123-456789', holder: '보성다원' };
    await ok(this.put(`/sellers/${id}`, { name: '보성다원', feeBps: 270, bankAccount, ...fields }));
    return id;
  }

  /** Returns the new sku. */
  async addStock(available: number): Promise<string> {
    const sku = unique('sku');
    await ok(this.put(`/stock/${sku}`, { available }));
    return sku;
  }

  async stock(sku: string): Promise<number> {
    return (await ok(this.get(`/stock/${sku}`))).available;
  }
}

/**
 * The storefront acting for one buyer, and that buyer in the gateway's window. Steps that only set a story up return
 * the body and throw on a refusal; the others return the whole reply.
 */
export class Buyer extends Client {
  constructor(
    baseUrl: (instance: number) => string,
    headers: Client['headers'],
    readonly id: string,
    private readonly gateway: () => SandboxControl,
  ) {
    super(baseUrl, { ...headers, 'buyer-id': id });
  }

  grantPoints(amount: number, fields: object = {}): Promise<Json> {
    return ok(this.post('/points/grants', { amount, reason: 'Welcome', ...fields }));
  }

  async points(): Promise<number> {
    return (await ok(this.get('/points'))).balance;
  }

  async wallet(): Promise<number> {
    return (await ok(this.get('/wallet'))).balance;
  }

  placeOrder(draft?: OrderDraft): Promise<Json> {
    return ok(this.post('/orders', orderBody(draft)));
  }

  async paidOrder(draft?: OrderDraft, window?: Window): Promise<Json> {
    const reply = await this.pay(await this.placeOrder(draft), window);
    if (reply.body.status !== 'PAID') throw new Error(`Expected a paid order, but got ${JSON.stringify(reply.body)}`);
    return reply.body;
  }

  /** The order as it stands now. */
  order({ orderNo }: { orderNo: string }): Promise<Json> {
    return ok(this.get(`/orders/${orderNo}`));
  }

  /**
   * Goes through the gateway's window, and returns the key to confirm with. Toss charges at the confirm. PortOne
   * charges at once and gives no key, unless `manualConfirm` is set.
   */
  async authorize(order: Json, window: Window = {}): Promise<string | undefined> {
    const { gatewayOrderId: orderId, amount, taxFreeAmount } = order.checkout;
    const result = await this.gateway().pay({ gateway: order.gateway, orderId, amount, taxFreeAmount, ...window });
    return result.paymentKey ?? result.paymentToken;
  }

  confirm(order: Json, paymentKey?: string, options?: CallOptions): Promise<Reply> {
    return this.post('/payments/confirm', { orderNo: order.orderNo, amount: order.gatewayAmount, paymentKey }, options);
  }

  /** The window, if the gateway has a share, and then the confirm. */
  async pay(order: Json, window?: Window, options?: CallOptions): Promise<Reply> {
    return this.confirm(order, order.gatewayAmount > 0 ? await this.authorize(order, window) : undefined, options);
  }

  /**
   * Registers a card, and returns its billing method with the `customerKey` that `gateway.setCard` and `deleteCard` take.
   * `decline` makes its charges fail: `soft`, `hard`, or with a code.
   */
  async addCard({ gateway = 'toss', decline = false, customer }: CardDraft = {}): Promise<Json> {
    const { id: setupId, customerKey } = await ok(this.post('/billing-setups', { gateway, customer }));
    const proof = await this.gateway().registerCard({ gateway, customerKey, decline });
    return { ...(await ok(this.post('/billing-methods', { setupId, ...proof }))), customerKey };
  }

  refund(order: Json, fields: object, options?: CallOptions): Promise<Reply> {
    return this.post(`/orders/${order.orderNo}/refunds`, { reason: '단순 변심', ...fields }, options);
  }

  cancel(order: Json, fields: object = {}, options?: CallOptions): Promise<Reply> {
    return this.post(`/orders/${order.orderNo}/cancel`, { reason: '단순 변심', ...fields }, options);
  }

  confirmPurchase(order: Json, fields: object = {}, options?: CallOptions): Promise<Reply> {
    return this.post(`/orders/${order.orderNo}/confirm-purchase`, fields, options);
  }
}
