import { SubscriptionCalls, type Subscription } from './subscription.js';
import { checkHeader, Transport, type Call, type CallOptions, type ClientOptions } from './transport.js';
import type { AnswerOf, BodyOf, QueryOf, Route, Schemas } from './types.js';

export type Order = Schemas['Order'];
export type Refund = Schemas['Refund'];
export type OrderRequest = BodyOf<'POST /api/v1/orders'>;
export type RefundRequest = BodyOf<'POST /api/v1/orders/{orderNo}/refunds'>;

/** The calls that concern no one buyer. `buyer` gives the rest. */
export class Tongbo {
  readonly #transport: Transport;

  constructor(options: ClientOptions) {
    this.#transport = new Transport(options);
  }

  /** Acts for one of your users, by your own id for them. Take it from your session, never from the browser. */
  buyer(id: string): Buyer {
    return new Buyer(this.#transport, id);
  }

  /** Acts on any order by its number, as a back office does. The key needs the scope `any-buyer`. */
  anyBuyer(): OrderCalls {
    return new OrderCalls(this.#transport);
  }

  putSeller(
    sellerId: string,
    body: BodyOf<'PUT /api/v1/sellers/{sellerId}'>,
    options?: CallOptions,
  ): Promise<Schemas['Seller']> {
    return this.#transport.send('PUT /api/v1/sellers/{sellerId}', { ...options, path: { sellerId }, body });
  }

  getSeller(sellerId: string, options?: CallOptions): Promise<Schemas['Seller']> {
    return this.#transport.send('GET /api/v1/sellers/{sellerId}', { ...options, path: { sellerId } });
  }

  getSellerBalance(sellerId: string, options?: CallOptions): Promise<Schemas['SellerBalance']> {
    return this.#transport.send('GET /api/v1/sellers/{sellerId}/balance', { ...options, path: { sellerId } });
  }

  listStatements(
    sellerId: string,
    query?: QueryOf<'GET /api/v1/sellers/{sellerId}/statements'>,
    options?: CallOptions,
  ): Promise<AnswerOf<'GET /api/v1/sellers/{sellerId}/statements'>> {
    return this.#transport.send('GET /api/v1/sellers/{sellerId}/statements', { ...options, path: { sellerId }, query });
  }

  listStatementLines(
    sellerId: string,
    id: string,
    query?: QueryOf<'GET /api/v1/sellers/{sellerId}/statements/{id}/lines'>,
    options?: CallOptions,
  ): Promise<AnswerOf<'GET /api/v1/sellers/{sellerId}/statements/{id}/lines'>> {
    return this.#transport.send('GET /api/v1/sellers/{sellerId}/statements/{id}/lines', {
      ...options,
      path: { sellerId, id },
      query,
    });
  }

  listPayouts(
    sellerId: string,
    query?: QueryOf<'GET /api/v1/sellers/{sellerId}/payouts'>,
    options?: CallOptions,
  ): Promise<AnswerOf<'GET /api/v1/sellers/{sellerId}/payouts'>> {
    return this.#transport.send('GET /api/v1/sellers/{sellerId}/payouts', { ...options, path: { sellerId }, query });
  }

  /** A short-lived link to the seller's own page. Take `sellerId` from your session, never from the browser. */
  createSellerLink(
    sellerId: string,
    options?: CallOptions,
  ): Promise<AnswerOf<'POST /api/v1/sellers/{sellerId}/portal-links'>> {
    return this.#transport.send('POST /api/v1/sellers/{sellerId}/portal-links', { ...options, path: { sellerId } });
  }

  putStock(sku: string, body: BodyOf<'PUT /api/v1/stock/{sku}'>, options?: CallOptions): Promise<Schemas['Stock']> {
    return this.#transport.send('PUT /api/v1/stock/{sku}', { ...options, path: { sku }, body });
  }

  getStock(sku: string, options?: CallOptions): Promise<Schemas['Stock']> {
    return this.#transport.send('GET /api/v1/stock/{sku}', { ...options, path: { sku } });
  }

  /** Adds to the stock, or takes from it. Pass an `idempotencyKey` of your own, such as the delivery note's number. */
  adjustStock(
    sku: string,
    body: BodyOf<'POST /api/v1/stock/{sku}/adjustments'>,
    options?: CallOptions,
  ): Promise<Schemas['Stock']> {
    return this.#transport.send('POST /api/v1/stock/{sku}/adjustments', { ...options, path: { sku }, body });
  }

  listStockAdjustments(
    sku: string,
    query?: QueryOf<'GET /api/v1/stock/{sku}/adjustments'>,
    options?: CallOptions,
  ): Promise<AnswerOf<'GET /api/v1/stock/{sku}/adjustments'>> {
    return this.#transport.send('GET /api/v1/stock/{sku}/adjustments', { ...options, path: { sku }, query });
  }

  /** A new price is for new subscribers only. */
  putPlan(planId: string, body: BodyOf<'PUT /api/v1/plans/{planId}'>, options?: CallOptions): Promise<Schemas['Plan']> {
    return this.#transport.send('PUT /api/v1/plans/{planId}', { ...options, path: { planId }, body });
  }

  getPlan(planId: string, options?: CallOptions): Promise<Schemas['Plan']> {
    return this.#transport.send('GET /api/v1/plans/{planId}', { ...options, path: { planId } });
  }

  listPlans(query?: QueryOf<'GET /api/v1/plans'>, options?: CallOptions): Promise<AnswerOf<'GET /api/v1/plans'>> {
    return this.#transport.send('GET /api/v1/plans', { ...options, query });
  }

  /**
   * Events as the webhooks carry them, oldest first. Handle a page, store its `nextCursor`, and ask from that next
   * time: at once while `hasMore` is true.
   */
  listEvents(query?: QueryOf<'GET /api/v1/events'>, options?: CallOptions): Promise<AnswerOf<'GET /api/v1/events'>> {
    return this.#transport.send('GET /api/v1/events', { ...options, query });
  }

  /** Set the time on delivery. `null` pauses the release during a return. */
  scheduleRelease(
    orderNo: string,
    body: BodyOf<'PUT /api/v1/orders/{orderNo}/escrow-schedule'>,
    options?: CallOptions,
  ): Promise<Order> {
    const route = 'PUT /api/v1/orders/{orderNo}/escrow-schedule';
    return this.#transport.send(route, { ...options, path: { orderNo }, body });
  }
}

/** The calls that name an order. */
export class OrderCalls {
  readonly #transport: Transport;
  readonly #buyerId: string | undefined;

  constructor(transport: Transport, buyerId?: string) {
    this.#transport = transport;
    this.#buyerId = buyerId;
  }

  getOrder(orderNo: string, options?: CallOptions): Promise<Order> {
    return this.#send('GET /api/v1/orders/{orderNo}', { ...options, path: { orderNo } });
  }

  /** What would stop a payment at this moment. Ask just before you open the gateway's window. */
  checkOrder(orderNo: string, options?: CallOptions): Promise<Schemas['OrderCheck']> {
    return this.#send('GET /api/v1/orders/{orderNo}/check', { ...options, path: { orderNo } });
  }

  /** Check the order's `status`: `PAYMENT_IN_PROGRESS` and `WAITING_FOR_DEPOSIT` are neither paid nor failed. */
  confirmPayment(body: BodyOf<'POST /api/v1/payments/confirm'>, options?: CallOptions): Promise<Order> {
    return this.#send('POST /api/v1/payments/confirm', { ...options, body });
  }

  /** A `PENDING` refund ends by itself, with the event `payment.canceled` or `refund.failed`. */
  refund(orderNo: string, body: RefundRequest, options?: CallOptions): Promise<Refund> {
    return this.#send('POST /api/v1/orders/{orderNo}/refunds', { ...options, path: { orderNo }, body });
  }

  /** What `refund` would return to each tender at this moment. Changes nothing. */
  previewRefund(
    orderNo: string,
    body: BodyOf<'POST /api/v1/orders/{orderNo}/refunds/preview'>,
    options?: CallOptions,
  ): Promise<Schemas['RefundPreview']> {
    return this.#send('POST /api/v1/orders/{orderNo}/refunds/preview', { ...options, path: { orderNo }, body });
  }

  /** Closes an unpaid order, or refunds all that remains of a paid one. */
  cancel(orderNo: string, body: BodyOf<'POST /api/v1/orders/{orderNo}/cancel'>, options?: CallOptions): Promise<Order> {
    return this.#send('POST /api/v1/orders/{orderNo}/cancel', { ...options, path: { orderNo }, body });
  }

  /** Releases the money in escrow to the sellers. */
  confirmPurchase(
    orderNo: string,
    body: BodyOf<'POST /api/v1/orders/{orderNo}/confirm-purchase'> = {},
    options?: CallOptions,
  ): Promise<Order> {
    return this.#send('POST /api/v1/orders/{orderNo}/confirm-purchase', { ...options, path: { orderNo }, body });
  }

  requestCashReceipt(
    orderNo: string,
    body: BodyOf<'POST /api/v1/orders/{orderNo}/cash-receipt'>,
    options?: CallOptions,
  ): Promise<Schemas['CashReceipt']> {
    return this.#send('POST /api/v1/orders/{orderNo}/cash-receipt', { ...options, path: { orderNo }, body });
  }

  /** Refused with `CASH_RECEIPT_NOT_FOUND` if none was requested. */
  getCashReceipt(orderNo: string, options?: CallOptions): Promise<Schemas['CashReceipt']> {
    return this.#send('GET /api/v1/orders/{orderNo}/cash-receipt', { ...options, path: { orderNo } });
  }

  #send<R extends Route>(route: R, call: Call<R>): Promise<AnswerOf<R>> {
    return this.#transport.send(route, { ...call, buyerId: this.#buyerId });
  }
}

export class Buyer extends OrderCalls {
  readonly #transport: Transport;

  constructor(
    transport: Transport,
    readonly id: string,
  ) {
    super(transport, id);
    this.#transport = transport;
    checkHeader("The buyer's id", id);
  }

  /** Reserves nothing. Send the browser to `checkout.url`, or open the gateway's window with `checkout`. */
  placeOrder(body: OrderRequest, options?: CallOptions): Promise<Order> {
    return this.#send('POST /api/v1/orders', { ...options, body });
  }

  listOrders(query?: QueryOf<'GET /api/v1/orders'>, options?: CallOptions): Promise<AnswerOf<'GET /api/v1/orders'>> {
    return this.#send('GET /api/v1/orders', { ...options, query });
  }

  grantPoints(
    body: BodyOf<'POST /api/v1/points/grants'>,
    options?: CallOptions,
  ): Promise<AnswerOf<'POST /api/v1/points/grants'>> {
    return this.#send('POST /api/v1/points/grants', { ...options, body });
  }

  getPoints(options?: CallOptions): Promise<AnswerOf<'GET /api/v1/points'>> {
    return this.#send('GET /api/v1/points', { ...options });
  }

  listPointHistory(
    query?: QueryOf<'GET /api/v1/points/history'>,
    options?: CallOptions,
  ): Promise<AnswerOf<'GET /api/v1/points/history'>> {
    return this.#send('GET /api/v1/points/history', { ...options, query });
  }

  /** Erases what no law makes the shop keep. Refused with `BUYER_HAS_OPEN_BUSINESS` while something is open. */
  erasePersonalData(
    body: BodyOf<'POST /api/v1/personal-data/erase'> = {},
    options?: CallOptions,
  ): Promise<Schemas['Erasure']> {
    return this.#send('POST /api/v1/personal-data/erase', { ...options, body });
  }

  /** Makes an order, which is paid like any other. */
  topUpWallet(body: BodyOf<'POST /api/v1/wallet/top-ups'>, options?: CallOptions): Promise<Order> {
    return this.#send('POST /api/v1/wallet/top-ups', { ...options, body });
  }

  getWallet(options?: CallOptions): Promise<AnswerOf<'GET /api/v1/wallet'>> {
    return this.#send('GET /api/v1/wallet', { ...options });
  }

  listWalletHistory(
    query?: QueryOf<'GET /api/v1/wallet/history'>,
    options?: CallOptions,
  ): Promise<AnswerOf<'GET /api/v1/wallet/history'>> {
    return this.#send('GET /api/v1/wallet/history', { ...options, query });
  }

  /** Send the browser to `url`, or open the gateway's window with `customerKey` and then call `addBillingMethod`. */
  createBillingSetup(
    body: BodyOf<'POST /api/v1/billing-setups'> = {},
    options?: CallOptions,
  ): Promise<Schemas['BillingSetup']> {
    return this.#send('POST /api/v1/billing-setups', { ...options, body });
  }

  /** Takes what the gateway's window gave your page. The hosted page does this by itself. */
  addBillingMethod(
    body: BodyOf<'POST /api/v1/billing-methods'>,
    options?: CallOptions,
  ): Promise<Schemas['BillingMethod']> {
    return this.#send('POST /api/v1/billing-methods', { ...options, body });
  }

  listBillingMethods(
    query?: QueryOf<'GET /api/v1/billing-methods'>,
    options?: CallOptions,
  ): Promise<AnswerOf<'GET /api/v1/billing-methods'>> {
    return this.#send('GET /api/v1/billing-methods', { ...options, query });
  }

  /** A subscription that uses the card then waits for a new one. */
  removeBillingMethod(id: string, options?: CallOptions): Promise<Schemas['BillingMethod']> {
    return this.#send('DELETE /api/v1/billing-methods/{id}', { ...options, path: { id } });
  }

  /** Check its `status`: `INCOMPLETE` says that the first charge is neither paid nor failed. */
  subscribe(body: BodyOf<'POST /api/v1/subscriptions'>, options?: CallOptions): Promise<Subscription> {
    return this.#send('POST /api/v1/subscriptions', { ...options, body });
  }

  listSubscriptions(
    query?: QueryOf<'GET /api/v1/subscriptions'>,
    options?: CallOptions,
  ): Promise<AnswerOf<'GET /api/v1/subscriptions'>> {
    return this.#send('GET /api/v1/subscriptions', { ...options, query });
  }

  subscription(id: string): SubscriptionCalls {
    return new SubscriptionCalls(this.#transport, this.id, id);
  }

  #send<R extends Route>(route: R, call: Call<R>): Promise<AnswerOf<R>> {
    return this.#transport.send(route, { ...call, buyerId: this.id });
  }
}
