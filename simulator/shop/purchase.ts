import { OrderFiles, OrderViews } from '../../src/modules/checkout/index.js';
import type { OrderView } from '../../src/modules/checkout/order-view.js';
import { CancelOrder, CancelOrderHandler } from '../../src/modules/checkout/orders/cancel-order.js';
import { PlaceOrder, PlaceOrderHandler } from '../../src/modules/checkout/orders/place-order.js';
import { ConfirmPayment, PaymentFlow } from '../../src/modules/checkout/pay/confirm-payment.js';
import { RequestRefund, RequestRefundHandler } from '../../src/modules/checkout/refund/request-refund.js';
import type { RefundScope } from '../../src/modules/order/index.js';
import { Answer, type RequestKey } from '../../src/platform/idempotency.js';
import type { Input } from '../../src/sandbox/control/inputs.js';
import { balanceOf, type Payment } from '../../src/sandbox/state/records.js';
import type { Window } from '../gateway/gateways.js';
import type { Instance } from '../server/instance.js';
import type { World } from '../world.js';
import { toRequest, totalOf, type Cart } from './cart.js';
import type { Shop } from './shop.js';
import type { Told } from './storefront.js';

export const REFUND_ACCOUNT = { bank: '신한은행', number: '110-123-456789', holder: '김하나' };

/** Money off the whole order, or off one line, or units of one line for all or part of their price. */
export type Asked = Pick<RefundScope, 'bearer' | 'tenderOrder'> &
  ({ amount: number; item?: never } | { item: NonNullable<RefundScope['items']>[number] });

/** One order from the buyer's side: what can be done to it, and what was asked and answered, for the checks. */
export class Purchase {
  readonly world: World;
  readonly orderNo: string;
  /** A confirm was answered with `PAID`. */
  toldPaid = false;
  /** The attempts that a confirm was answered about with 402. */
  readonly toldDeclined: number[] = [];
  /** A cancel was answered with 200. */
  toldCanceled = false;
  /** The refunds that were answered with 201, and the amount in each answer. */
  readonly toldRefunded: { asked: Asked; amount: number }[] = [];
  /** What the shop has refunded from its own bank, and the gateway therefore still holds. */
  sentByBank = 0;
  /** A story has given Tongbo cause to report that the gateway contradicts its books. */
  mayBeContradicted = false;

  private constructor(
    readonly shop: Shop,
    readonly cart: Cart,
    private checkout: OrderView['checkout'],
    orderNo: string,
  ) {
    this.world = shop.world;
    this.orderNo = orderNo;
  }

  /** Null if the order is refused. */
  static async place(shop: Shop, cart: Cart): Promise<Purchase | null> {
    const { buyerId, gateway, kind } = cart;
    const { body: order } = await shop.storefront.send(`an order of ${buyerId}`, buyerId, (server, key) =>
      server
        .get(PlaceOrderHandler)
        .execute(
          kind === 'TOP_UP'
            ? PlaceOrder.topUp(key, { amount: totalOf(cart), gateway })
            : new PlaceOrder(key, toRequest(cart)),
        ),
    );
    if (!order) return null;
    shop.world.trace?.add(`${order.orderNo} is ${JSON.stringify(cart)}`);
    const purchase = new Purchase(shop, cart, order.checkout, order.orderNo);
    shop.purchases.set(order.orderNo, purchase);
    return purchase;
  }

  /** What the buyer owes the gateway. */
  get due(): number {
    return totalOf(this.cart) - this.cart.points - this.cart.wallet;
  }

  send<Body>(what: string, work: (server: Instance, key: RequestKey) => Promise<Answer<Body>>): Promise<Told<Body>> {
    return this.shop.storefront.send(`${what} of ${this.orderNo}`, this.cart.buyerId, work);
  }

  /** Also learns the id that the gateway is to know the order by. */
  async status(): Promise<OrderView['status']> {
    const { body } = await this.send('a read', async (server) => {
      return new Answer(200, server.get(OrderViews).of(await server.get(OrderFiles).read(this.orderNo)));
    });
    this.checkout = body!.checkout;
    return body!.status;
  }

  /** `choices` overrides what the page hands the gateway, as a buyer can. */
  openWindow(choices: Partial<Input<'pay'>> = {}): Window {
    if (this.due === 0) return { attemptId: null, token: undefined };
    const { gatewayOrderId: orderId, amount, taxFreeAmount } = this.checkout;
    return this.world.gateways.openWindow({ gateway: this.cart.gateway, orderId, amount, taxFreeAmount, ...choices });
  }

  /** Returns the order's status, or the code of the refusal. */
  async confirm({ attemptId, token }: Window): Promise<string> {
    const confirmation = { buyerId: this.cart.buyerId, orderNo: this.orderNo, amount: this.due, token };
    const { body, code } = await this.send(`the confirm of attempt ${attemptId}`, (server, key) =>
      server.get(PaymentFlow).execute(new ConfirmPayment(key, confirmation)),
    );
    if (body?.status === 'PAID') this.toldPaid = true;
    if (code === 'PAYMENT_DECLINED' && attemptId !== null) this.toldDeclined.push(attemptId);
    return code ?? body.status;
  }

  async refund(asked: Asked): Promise<void> {
    const { item, ...rest } = asked;
    const scope = { ...rest, ...(item && { items: [item] }) };
    const request = { ...scope, reason: 'Asked for', refundAccount: REFUND_ACCOUNT };
    const { body } = await this.send(`a refund ${JSON.stringify(scope)}`, (server, key) =>
      server.get(RequestRefundHandler).execute(new RequestRefund(key, this.orderNo, request)),
    );
    if (body) this.toldRefunded.push({ asked, amount: body.amount });
  }

  async cancel(): Promise<void> {
    const request = { reason: 'Not wanted', refundAccount: REFUND_ACCOUNT };
    const { body } = await this.send('a cancel', (server, key) =>
      server.get(CancelOrderHandler).execute(new CancelOrder(key, this.orderNo, request)),
    );
    if (body) this.toldCanceled = true;
  }

  /** The order's latest attempt that is in this state at its gateway. */
  attempt(state: Payment['state']): Payment | undefined {
    return this.world.gateways.attemptsOf(this.orderNo).findLast((attempt) => attempt.state === state);
  }

  /** Somebody at the shop cancels up to that much of the order's charge in the gateway's own console. */
  cancelInConsole(wanted: number): void {
    const charge = this.attempt('PAID');
    const left = charge && balanceOf(charge);
    if (!left?.amount) return;
    const amount = Math.min(wanted, left.amount);
    const taxFreeAmount = Math.max(amount - (left.amount - left.taxFreeAmount), 0);
    this.world.webhooks.neverLose(this.orderNo);
    const cancel = { amount, taxFreeAmount, reason: 'By hand', refundAccount: null };
    this.world.gateways.cancel(charge!, { ...cancel, state: 'DONE', trigger: 'CONSOLE' });
  }
}
