import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Database } from '../../../platform/database/database.js';
import { Refusal } from '../../../platform/errors.js';
import { Orders } from '../../order/index.js';
import { descriptorOf } from '../../payment/index.js';
import { OrderViews, type OrderView } from '../order-view.js';
import { Confirmer } from '../paying/confirmer.js';
import { PaymentSync } from '../paying/payment-sync.js';
import type { Notice } from './texts.js';
import { Visits, type Visit } from './visit.js';

const NOTICES: Record<string, Notice> = {
  PAYMENT_DECLINED: 'declined',
  OUT_OF_STOCK: 'stock',
  INSUFFICIENT_POINTS: 'balance',
  INSUFFICIENT_WALLET: 'balance',
  AMOUNT_MISMATCH: 'mismatch',
  VALIDATION_FAILED: 'mismatch',
};

export class FinishPayment extends Command<Visit & { notice?: Notice }> {
  constructor(
    readonly token: string,
    /** What the gateway's window sent the browser back with. Empty when points and wallet cover the order. */
    readonly query: object,
  ) {
    super();
  }
}

/** Runs the same confirm as the API. That takes a payment once, so a refresh or the back button may repeat this. */
@CommandHandler(FinishPayment)
export class FinishPaymentHandler implements ICommandHandler<FinishPayment> {
  constructor(
    private readonly db: Database,
    private readonly orders: Orders,
    private readonly views: OrderViews,
    private readonly visits: Visits,
    private readonly confirmer: Confirmer,
    private readonly sync: PaymentSync,
  ) {}

  async execute({ token, query }: FinishPayment): Promise<Visit & { notice?: Notice }> {
    // Even if the link expired while the window was open: the window may have charged the buyer by now.
    const order = await this.views.byPayToken(token);
    const notice = order ? await this.finish(order, query).catch(explain) : undefined;
    return { ...(await this.visits.open(token)), notice };
  }

  private async finish(order: OrderView, query: object): Promise<Notice | undefined> {
    const { buyerId, orderNo, gateway, gatewayAmount } = order;
    if (gateway === null || gatewayAmount === 0) {
      await this.confirmer.confirm({ buyerId, orderNo, amount: gatewayAmount });
      return undefined;
    }
    const result = descriptorOf(gateway).window.result.safeParse(query).data;
    if (!result) return 'mismatch';
    if (result.kind !== 'completed') {
      // The window also fails when an earlier visit paid and never came back, so the gateway has the last word.
      await this.sync.syncOrder(await this.orders.get(this.db, orderNo));
      return result.kind === 'left' ? 'canceled' : 'declined';
    }
    if (result.gatewayOrderId !== order.checkout.gatewayOrderId) return 'mismatch';
    await this.confirmer.confirm({ buyerId, orderNo, amount: result.amount ?? gatewayAmount, token: result.token });
    return undefined;
  }
}

/** An outage is passed on, so that the buyer is asked to repeat this request and not to pay again. */
function explain(error: unknown): Notice {
  if (!(error instanceof Refusal) || error.kind === 'unavailable') throw error;
  return NOTICES[error.code] ?? 'refused';
}
