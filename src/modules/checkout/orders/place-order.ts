import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Database } from '../../../platform/database/database.js';
import { GroupCommit } from '../../../platform/database/group-commit.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { invalid, Refusal } from '../../../platform/errors.js';
import { Answer, Idempotency, type KeyClaim, type RequestKey } from '../../../platform/idempotency.js';
import { feeRate, positiveWon, won } from '../../../platform/money.js';
import { text } from '../../../platform/schemas.js';
import { Settings } from '../../../platform/settings.js';
import { Orders, priceCart, traitsOf, type NewLine, type Order } from '../../order/index.js';
import { descriptorOf, GATEWAY_NAMES, Gateways, type GatewayName } from '../../payment/index.js';
import { StoredValue } from '../../point/index.js';
import { Sellers } from '../../settlement/index.js';
import { OrderViews, type OrderView } from '../order-view.js';
import { MAX_LINES, quantity } from '../limits.js';
import { PreRegistration } from './pre-registration.js';

const line = z.strictObject({
  sku: text(128),
  name: text(200),
  unitPrice: won,
  quantity,
  sellerId: text(128).nullish().describe("Left out for the shop's own goods."),
  taxFree: z.boolean().optional(),
  sellerDiscount: won.optional().describe('For the whole line, borne by the seller.'),
  platformDiscount: won.optional().describe('For the whole line, borne by the shop.'),
  feeBps: feeRate.optional().describe("Overrides the seller's rate, as 0 does for shipping."),
});

const common = {
  gateway: z.enum(GATEWAY_NAMES).optional().describe('By default the first of these that is set up.'),
  reference: text(128).nullish().describe("The storefront's own id. No two open or paid orders share one."),
  returnUrl: text(2048)
    .pipe(z.url({ protocol: /^https?$/, error: 'must be an http(s) URL' }))
    .nullish()
    .describe('Where the hosted page sends the buyer afterwards, with `orderNo` added.'),
};

export const orderRequest = z.strictObject({
  items: z.array(line).min(1).max(MAX_LINES),
  pointAmount: won.optional(),
  walletAmount: won.optional(),
  ...common,
});
export type OrderRequest = z.output<typeof orderRequest>;

export const topUpRequest = z.strictObject({ amount: positiveWon, ...common });
export type TopUpRequest = z.output<typeof topUpRequest>;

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
        const answer = await this.placements
          .run(command.request, (tx, rates) => this.place(tx, command, claim, rates))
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
    claim: KeyClaim,
    rates?: FeeRates,
  ): Promise<Answer<OrderView>> {
    const { buyerId } = key;
    const lines = linesOf(request, rates ?? (await this.feeRates(tx, [request])));
    const cart = priceCart(lines, request.pointAmount ?? 0, request.walletAmount ?? 0);
    const gateway = this.chooseGateway(request.gateway, cart.gatewayAmount > 0);
    if (gateway) this.checkMinimum(gateway, cart.gatewayAmount);
    if (traitsOf({ kind }).fillsWallet) await this.storedValue.checkTopUp(tx, buyerId, cart.totalAmount);
    const { reference = null, returnUrl = null } = request;
    const order = this.orders.create(tx, { kind, buyerId, reference, gateway, returnUrl }, cart);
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
