import { hash } from 'node:crypto';
import { Command, CommandHandler, QueryBus, type ICommandHandler } from '@nestjs/cqrs';
import { phoneDigits, type Customer } from '../../../platform/customer.js';
import { conflict, invalid, Refusal } from '../../../platform/errors.js';
import type { Language } from '../../../platform/http/pages.js';
import { Settings } from '../../../platform/settings.js';
import { Customers } from '../../order/index.js';
import { descriptorOf, Gateways, type GatewayName } from '../../payment/index.js';
import { OrderViews } from '../order-view.js';
import { PreRegistration } from '../orders/pre-registration.js';
import { CheckOrder } from '../pay/check-order.js';
import { installmentLimitOf, offersFor, requireDetails } from './offer.js';
import { noticeFor } from './texts.js';
import { Visits } from './visit.js';

/** What the page passes to the gateway's script. The other members are the gateway's own. */
export interface WindowRequest {
  gateway: GatewayName;
}

export class OpenWindow extends Command<WindowRequest> {
  constructor(
    readonly token: string,
    readonly method: string,
    /** What the buyer typed on the page. It goes to the window and is not stored. */
    readonly typed: Customer,
    readonly language: Language,
  ) {
    super();
  }
}

@CommandHandler(OpenWindow)
export class OpenWindowHandler implements ICommandHandler<OpenWindow> {
  constructor(
    private readonly visits: Visits,
    private readonly views: OrderViews,
    private readonly customers: Customers,
    private readonly preRegistration: PreRegistration,
    private readonly gateways: Gateways,
    private readonly queries: QueryBus,
    private readonly settings: Settings,
  ) {}

  async execute({ token, method: chosen, typed, language }: OpenWindow): Promise<WindowRequest> {
    const visit = await this.visits.open(token);
    const order = await this.views.withCustomer(visit.order);
    if (visit.stage !== 'pay' || !order.gateway || order.gatewayAmount === 0) {
      throw conflict('ORDER_NOT_PAYABLE', 'This order needs no payment window now.');
    }
    // Any other gateway charges only after the confirm, which makes the same checks.
    if (this.gateways.find(order.gateway)?.chargesUnasked) {
      const { obstacle } = await this.queries.execute(new CheckOrder(order.buyerId, order.orderNo));
      if (obstacle)
        throw new Refusal('conflict', obstacle.code, obstacle.message, { notice: noticeFor(obstacle.code) });
    }
    const offers = offersFor(order, this.settings);
    const offer = offers.find(({ method }) => method === chosen);
    if (!offer) {
      const offered = offers.map(({ method }) => method).join(', ') || 'none';
      throw invalid('method', `must be one that is offered for this order: ${offered}`);
    }
    requireDetails(offer.asks, typed);

    await this.preRegistration.register(order);
    const customer = { ...typed, ...order.customer };
    const { appScheme } = order;
    const purchase = {
      ...order.checkout,
      method: offer.method,
      language,
      customer: { ...customer, phone: customer.phone && phoneDigits(customer.phone) },
      customerId: (await this.pseudonym(order.buyerId, token)).slice(0, 20),
      maxInstallmentMonths: installmentLimitOf(order, this.settings),
      appScheme: appScheme && (appScheme.includes('://') ? appScheme : `${appScheme}://`),
    };
    return { gateway: order.gateway, ...descriptorOf(order.gateway).window.request(purchase, this.settings) };
  }

  /** A server without `ENCRYPTION_KEY` can keep no secret for this, so there each order counts as a new buyer's. */
  private async pseudonym(buyerId: string, token: string): Promise<string> {
    return this.settings.ENCRYPTION_KEY.length > 0 ? this.customers.pseudonymOf(buyerId) : hash('sha256', token);
  }
}
