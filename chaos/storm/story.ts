import { setTimeout as sleep } from 'node:timers/promises';
import type { Json, Reply } from '../../test/support/client.js';
import type { Cluster } from '../support/cluster.js';
import type { Call } from '../support/history.js';
import type { Storefront } from '../support/storefront.js';
import type { Dice } from '../support/dice.js';

/** Few of each, so that stories meet on the same rows. */
const BUYERS = Array.from({ length: 40 }, (_, index) => `buyer-${index}`);
const SELLERS = ['boseong', 'hadong', 'jeju'];
const STOCK = { tea: 10_000_000, cups: 10_000_000, 'first-flush': 15 };
const SKUS = [...Object.keys(STOCK), 'tea', 'cups', 'uncounted', 'uncounted', 'uncounted'];

export async function openShop(shop: Storefront): Promise<void> {
  for (const [index, seller] of SELLERS.entries()) await shop.addSeller(seller, 270 + 333 * index);
  for (const [sku, available] of Object.entries(STOCK)) await shop.addStock(sku, available);
  for (const buyer of BUYERS) await shop.grant(buyer, 20_000);
}

/** One visit of one buyer. It ends early at a refusal, and at an answer that stays open. */
export class Story {
  private readonly shop: Storefront;
  private readonly buyerId: string;

  constructor(
    private readonly cluster: Cluster,
    private readonly dice: Dice,
  ) {
    this.shop = cluster.shop;
    this.buyerId = dice.pick(BUYERS);
  }

  /** Returns whether the storefront was told that the order is paid. */
  async tell(): Promise<boolean> {
    const { dice, shop } = this;
    if (dice.percent(8)) await shop.grant(this.buyerId, dice.int(1000, 20_000));
    const placed = await this.ask(dice.percent(7) ? this.topUp() : this.purchase());
    if (placed.status !== 201) return false;
    const order = placed.body;
    const paid = order.gatewayAmount === 0 ? await this.ask(shop.confirm(order)) : await this.pay(order);
    if (paid?.body.status !== 'PAID') return false;
    while (dice.percent(35)) await this.afterSale(order);
    return true;
  }

  private topUp(): Call {
    const body = { amount: this.dice.int(5000, 50_000), gateway: this.dice.pick(['toss', 'portone']) };
    return this.shop.call('order', this.buyerId, '/wallet/top-ups', body);
  }

  private purchase(): Call {
    const { dice } = this;
    const items = Array.from({ length: dice.pick([1, 1, 2, 3]) }, () => ({
      ...{ sku: dice.pick(SKUS), name: '녹차', unitPrice: dice.int(1000, 9999), quantity: dice.int(1, 3) },
      ...{ sellerId: dice.pick([...SELLERS, null]), taxFree: dice.percent(15) },
      ...{ sellerDiscount: dice.pick([0, 0, 101]), platformDiscount: dice.pick([0, 0, 333]) },
    }));
    const price = items.reduce((sum, l) => sum + l.unitPrice * l.quantity - l.sellerDiscount - l.platformDiscount, 0);
    const pointAmount = dice.percent(3) ? price : dice.percent(30) ? dice.int(1, 300) : 0;
    const walletAmount = dice.percent(10) ? dice.pick([price - pointAmount, Math.min(price - pointAmount, 200)]) : 0;
    const body = { items, pointAmount, walletAmount, gateway: dice.pick(['toss', 'portone']) };
    return this.shop.call('order', this.buyerId, '/orders', body);
  }

  private async pay(order: Json): Promise<Reply | void> {
    const { dice, shop } = this;
    const manualConfirm = dice.percent(40);
    const confirm = async (window = {}) => this.ask(await shop.authorize(order, { manualConfirm, ...window }));
    const roll = dice.int(1, 100);
    if (roll > 25) return confirm({ method: dice.pick(['CARD', 'CARD', 'CARD', 'TRANSFER']) });

    // The browser is closed. PortOne has charged by then, and its webhook may come only after the order's deadline.
    if (roll <= 6) return void (await shop.window(order, { webhookDelayMs: dice.pick([0, 600_000, 600_000]) }));
    // The browser names another amount.
    if (roll <= 8) return confirm({ amount: order.gatewayAmount + 100, ignorePreRegistration: true });
    // Two tabs pay at once.
    if (roll <= 11) return (await Promise.all([confirm(), confirm()])).find(({ status }) => status === 200);
    // The storefront cancels while the buyer pays.
    if (roll <= 14) return void (await Promise.all([confirm(), this.ask(shop.cancel(order))]));
    // A card is declined, and the buyer takes another.
    if (roll <= 19) {
      await confirm({ decline: true });
      order = await shop.read(order);
      return confirm();
    }

    const issued = await confirm({ method: 'VIRTUAL_ACCOUNT', validHours: 1 });
    if (issued.body.status !== 'WAITING_FOR_DEPOSIT') return;
    const [deposits, cancels] = [dice.percent(75), dice.percent(30)];
    await Promise.all([deposits && this.atGateway(order, 'deposit'), cancels && this.ask(shop.cancel(order))]);
  }

  private async afterSale(order: Json): Promise<unknown> {
    const { dice, shop, cluster } = this;
    const part = () => dice.int(1, Math.ceil(order.totalAmount * 0.6));
    const refund = (scope: object = { amount: part() }) => this.ask(shop.refund(order, scope));
    const release = () => this.ask(shop.confirmPurchase(order));
    const autoReleaseAt = cluster.clock.now().toISOString();
    return dice.pick<() => Promise<unknown>>([
      ...[release, release, release, refund],
      () => refund({ items: [{ lineNo: dice.int(1, order.items.length), quantity: 1 }] }),
      () => this.ask(shop.cancel(order)),
      () => Promise.all([refund(), dice.pick([refund, release])()]),
      () => Promise.all([refund(), this.atGateway(order, 'cancelInConsole', { amount: part() })]),
      () => this.atGateway(order, 'cancelInConsole', { amount: part() }),
      () => this.ask(shop.cashReceipt(order)),
      () => shop.put(`/orders/${order.orderNo}/escrow-schedule`, { autoReleaseAt }),
    ])();
  }

  /** The sandbox refuses what a gateway would, such as a deposit into a closed account. The story goes on. */
  private async atGateway(order: Json, action: 'deposit' | 'cancelInConsole', input = {}): Promise<void> {
    const named = { gateway: order.gateway, orderId: order.checkout.gatewayOrderId };
    try {
      await this.cluster.gateway[action]({ ...named, ...input });
      if (action === 'cancelInConsole') this.cluster.history.canceledInConsole.add(named.orderId);
    } catch (error) {
      if (!String(error).includes('The sandbox refused')) throw error;
    }
  }

  /** Some requests go out twice at once, and some again after their answer. */
  private async ask(call: Call): Promise<Reply> {
    const [doubled, repeated] = [this.dice.percent(5), this.dice.percent(5)];
    const [reply] = await Promise.all([this.shop.insist(call), doubled && this.shop.insist(call)]);
    if (call.finals.length > 0 && !repeated) return reply;
    if (call.finals.length === 0) await sleep(300);
    return this.shop.insist(call);
  }
}
