import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Database } from '../../../platform/database/database.js';
import { GroupCommit } from '../../../platform/database/group-commit.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { invalid, Refusal } from '../../../platform/errors.js';
import { Answer, Idempotency, type KeyClaim, type RequestKey } from '../../../platform/idempotency.js';
import { Settings } from '../../../platform/settings.js';
import {
  Customers,
  Orders,
  priceCart,
  traitsOf,
  type NewLine,
  type Order,
  type SealedCustomer,
} from '../../order/index.js';
import { descriptorOf, Gateways, type GatewayName, type WindowMethod } from '../../payment/index.js';
import { StoredValue } from '../../point/index.js';
import { Sellers } from '../../settlement/index.js';
import { offeredMethods } from '../offered-methods.js';
import { OrderViews, type OrderView } from '../order-view.js';
import type { OrderRequest, TopUpRequest } from './order-request.js';
import { PreRegistration } from './pre-registration.js';

export class PlaceOrder extends Command<Answer<OrderView>> {
  constructor(
    readonly key: RequestKey,
    readonly request: OrderRequest,
    readonly kind: Order['kind'] = 'PURCHASE',
  ) {
    super();
  }

  static topUp(key: RequestKey, { amount, ...rest }: TopUpRequest): PlaceOrder {
    const items = [{ sku: 'wallet-top-up', name: '지갑 충전', unitPrice: amount, quantity: 1 }];
    return new PlaceOrder(key, { items, ...rest }, 'TOP_UP');
  }
}

type FeeRates = Map<string, number>;

/** Reserves nothing: stock and balances are taken at the confirm. */
@CommandHandler(PlaceOrder)
export class PlaceOrderHandler implements ICommandHandler<PlaceOrder> {
  private readonly placements: GroupCommit<OrderRequest, FeeRates>;

  constructor(
    db: Database,
    private readonly idempotency: Idempotency,
    private readonly orders: Orders,
    private readonly customers: Customers,
    private readonly sellers: Sellers,
    private readonly gateways: Gateways,
    private readonly storedValue: StoredValue,
    private readonly views: OrderViews,
    private readonly preRegistration: PreRegistration,
    private readonly settings: Settings,
  ) {
    this.placements = new GroupCommit(db, (tx, requests) => this.feeRates(tx, requests));
  }

  execute(command: PlaceOrder): Promise<Answer<OrderView>> {
    return this.idempotency.run(command.key, {
      start: async (claim) => {
        const customer = await this.customers.seal(command.request.customer ?? {});
        const answer = await this.placements
          .run(command.request, (tx, rates) => this.place(tx, command, customer, claim, rates))
          .catch((error: unknown) => {
            throw this.orders.explainFailure(error);
          });
        await this.preRegistration.register(answer.body);
        return answer;
      },
    });
  }

  private async place(
    tx: Transaction,
    { key, request, kind }: PlaceOrder,
    customer: SealedCustomer | null,
    claim: KeyClaim,
    rates: FeeRates,
  ): Promise<Answer<OrderView>> {
    const { buyerId } = key;
    const lines = linesOf(request, rates);
    const cart = priceCart(lines, request.pointAmount ?? 0, request.walletAmount ?? 0, request.discounts ?? []);
    const gateway = this.chooseGateway(request.gateway, cart.gatewayAmount > 0);
    if (gateway) this.checkMinimum(gateway, cart.gatewayAmount);
    if (request.methods) this.checkMethods(request.methods, gateway, cart.gatewayAmount);
    if (traitsOf({ kind }).fillsWallet) await this.storedValue.checkTopUp(tx, buyerId, cart.totalAmount);
    const details = { kind, buyerId, gateway, hasCustomer: customer !== null, ...optionsOf(request) };
    const order = this.orders.create(tx, details, cart);
    if (customer) this.customers.add(tx, order.orderNo, customer);
    return claim.answer(tx, new Answer(201, this.views.of({ order, payments: [], refunds: [], holds: [] })));
  }

  private feeRates(tx: Transaction, requests: OrderRequest[]): Promise<FeeRates> {
    const sellerIds = requests.flatMap(({ items }) => items.flatMap((item) => item.sellerId ?? []));
    return this.sellers.feeRates(tx, [...new Set(sellerIds)]);
  }

  private chooseGateway(named: GatewayName | undefined, needed: boolean): GatewayName | null {
    const gateway = named ? this.gateways.find(named) : this.gateways.all()[0];
    if (!gateway && (named || needed))
      throw invalid('gateway', `the server has no secret for ${named ?? 'any gateway'}`);
    return gateway?.name ?? null;
  }

  /** Counts every method of the gateway, because a shop's own page may offer more than the hosted one. */
  private checkMinimum(gateway: GatewayName, amount: number): void {
    const methods = Object.values(descriptorOf(gateway).methods(this.settings));
    const minimumAmount = Math.min(...methods.map((method) => method.minimumAmount));
    if (amount === 0 || amount >= minimumAmount) return;
    const message = `The gateway's share is ${amount} won, but ${gateway} takes no less than ${minimumAmount}.`;
    throw new Refusal('invalid', 'AMOUNT_BELOW_MINIMUM', message, { minimumAmount });
  }

  /** The storefront hears of it at once. Otherwise the buyer would find a page with no way to pay. */
  private checkMethods(methods: WindowMethod[], gateway: GatewayName | null, gatewayAmount: number): void {
    const offered = (asked: WindowMethod[] | null): WindowMethod[] =>
      offeredMethods({ gateway, gatewayAmount, methods: asked }, this.settings);
    if (gatewayAmount === 0 || offered(methods).length > 0) return;
    const choices = offered(null).join(', ') || 'none';
    throw invalid(
      'methods',
      `must name one that HOSTED_PAYMENT_METHODS and ${gateway} allow for this amount: ${choices}`,
    );
  }
}

/** The fields that are stored as they came. */
function optionsOf(request: OrderRequest) {
  const { reference = null, metadata = null, discounts = null, methods = null } = request;
  const { maxInstallmentMonths = null, returnUrl = null, cancelUrl = null, appScheme = null } = request;
  return { reference, metadata, discounts, methods, maxInstallmentMonths, returnUrl, cancelUrl, appScheme };
}

/** Freezes each seller's present rate on the line. */
function linesOf({ items }: OrderRequest, rates: FeeRates): NewLine[] {
  return items.map(({ sellerId = null, taxFree = false, sellerDiscount = 0, platformDiscount = 0, ...item }, index) => {
    const rate = sellerId === null ? 0 : rates.get(sellerId);
    if (rate === undefined) throw invalid(`items.${index}.sellerId`, 'is unknown: put the seller first');
    // The shop charges itself no fee.
    const feeBps = sellerId === null ? 0 : (item.feeBps ?? rate);
    return { ...item, sellerId, taxFree, sellerDiscount, platformDiscount, feeBps };
  });
}
