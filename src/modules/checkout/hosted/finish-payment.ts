import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Refusal } from '../../../platform/errors.js';
import { descriptorOf } from '../../payment/index.js';
import { OrderViews, type OrderView } from '../order-view.js';
import { PaymentFlow } from '../pay/confirm-payment.js';
import { noticeFor, type Notice } from './texts.js';
import { Visits, type Visit } from './visit.js';

const WINDOW_NOTICES = { left: 'canceled', failed: 'declined', already_paid: 'checking' } as const;

export class FinishPayment extends Command<Visit> {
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
    private readonly views: OrderViews,
    private readonly visits: Visits,
    private readonly paymentFlow: PaymentFlow,
  ) {}

  async execute({ token, query }: FinishPayment): Promise<Visit> {
    // Even if the link expired while the window was open: the window may have charged the buyer by now.
    const order = await this.views.byPayToken(token);
    const notice = order ? await this.finish(order, query) : undefined;
    return this.visits.open(token, notice);
  }

  /** Returns the notice to propose. `Visits` checks it with the gateway before the buyer sees it. */
  private async finish(order: OrderView, query: object): Promise<Notice | undefined> {
    const { gateway, gatewayAmount } = order;
    if (gateway === null || gatewayAmount === 0) return this.confirm(order, gatewayAmount);
    const result = descriptorOf(gateway).window.result.safeParse(query).data;
    if (!result) return 'mismatch';
    if (result.kind !== 'completed') return WINDOW_NOTICES[result.kind];
    if (result.gatewayOrderId !== order.checkout.gatewayOrderId) return 'mismatch';
    return this.confirm(order, result.amount ?? gatewayAmount, result.token);
  }

  private async confirm({ buyerId, orderNo }: OrderView, amount: number, token?: string): Promise<Notice | undefined> {
    try {
      await this.paymentFlow.confirm({ buyerId, orderNo, amount, token });
      return undefined;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // A window that brings back no token has charged the buyer by itself, so the page need only keep looking.
      const chargedInWindow = amount > 0 && token === undefined;
      // Any other payment still needs this confirm, so the error page asks the buyer to repeat the request.
      if (error.kind === 'unavailable' && !chargedInWindow) throw error;
      if (!error.final) return 'unpaid';
      if (chargedInWindow && error.extra.declineCode === 'NOT_PAID') return 'checking';
      return noticeFor(error.code);
    }
  }
}
