import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Database } from '../../../platform/database/database.js';
import { Refusal } from '../../../platform/errors.js';
import { text } from '../../../platform/schemas.js';
import { Orders } from '../../order/index.js';
import { OrderViews, type OrderView } from '../order-view.js';
import { Confirmer } from '../paying/confirmer.js';
import { PaymentSync } from '../paying/payment-sync.js';
import type { Notice } from './texts.js';
import { Visits, type Visit } from './visit.js';

/** What either gateway's window sends the browser back with. They add further parameters as they please. */
export const windowResult = z.object({
  /** Present only after a failure. */
  code: z.string().optional(),
  /** PortOne passes on the code of the gateway behind it. */
  pgCode: z.string().optional(),
  orderId: z.string().optional(),
  amount: z.coerce.number().int().optional(),
  paymentKey: text(200).optional(),
  paymentId: z.string().optional(),
  paymentToken: text(200).optional(),
});
export type WindowResult = z.output<typeof windowResult>;

const BUYER_LEFT = ['PAY_PROCESS_CANCELED', 'USER_CANCEL', 'FAILURE_TYPE_STOPPED'];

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
    /** Empty when points and wallet cover the order. */
    readonly result: WindowResult,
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

  async execute({ token, result }: FinishPayment): Promise<Visit & { notice?: Notice }> {
    // Even if the link expired while the window was open: PortOne has charged the buyer by now.
    const order = await this.views.byPayToken(token);
    const notice = order ? await this.finish(order, result).catch(explain) : undefined;
    return { ...(await this.visits.open(token)), notice };
  }

  private async finish(order: OrderView, result: WindowResult): Promise<Notice | undefined> {
    const { buyerId, orderNo } = order;
    if (result.code !== undefined) {
      // The window also fails when an earlier visit paid and never came back, so the gateway has the last word.
      await this.sync.syncOrder(await this.orders.get(this.db, orderNo));
      return BUYER_LEFT.some((code) => code === result.code || code === result.pgCode) ? 'canceled' : 'declined';
    }
    const gatewayOrderId = result.orderId ?? result.paymentId;
    if (order.gatewayAmount > 0 && gatewayOrderId !== order.checkout.gatewayOrderId) return 'mismatch';

    const amount = result.amount ?? order.gatewayAmount;
    await this.confirmer.confirm({ buyerId, orderNo, amount, token: result.paymentKey ?? result.paymentToken });
    return undefined;
  }
}

/** An outage is passed on, so that the buyer is asked to repeat this request and not to pay again. */
function explain(error: unknown): Notice {
  if (!(error instanceof Refusal) || error.kind === 'unavailable') throw error;
  return NOTICES[error.code] ?? 'refused';
}
