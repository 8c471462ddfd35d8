import { hash } from 'node:crypto';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { conflict, invalid } from '../../../platform/errors.js';
import { Settings } from '../../../platform/settings.js';
import { descriptorOf, type GatewayName } from '../../payment/index.js';
import { PreRegistration } from '../orders/pre-registration.js';
import { methodsFor } from './methods.js';
import type { Language } from './texts.js';
import { Visits } from './visit.js';

/** What the page passes to the gateway's script. The other members are the gateway's own. */
export interface WindowRequest {
  gateway: GatewayName;
}

export class OpenWindow extends Command<WindowRequest> {
  constructor(
    readonly token: string,
    readonly method: string,
    readonly language: Language,
  ) {
    super();
  }
}

@CommandHandler(OpenWindow)
export class OpenWindowHandler implements ICommandHandler<OpenWindow> {
  constructor(
    private readonly visits: Visits,
    private readonly preRegistration: PreRegistration,
    private readonly settings: Settings,
  ) {}

  async execute({ token, method: chosen, language }: OpenWindow): Promise<WindowRequest> {
    const { order, stage } = await this.visits.open(token);
    if (stage !== 'pay' || !order.gateway || order.gatewayAmount === 0) {
      throw conflict('ORDER_NOT_PAYABLE', 'This order needs no payment window now.');
    }
    const offered = methodsFor(order, this.settings);
    const method = offered.find((name) => name === chosen);
    if (!method)
      throw invalid('method', `must be one that is offered for this amount: ${offered.join(', ') || 'none'}`);

    await this.preRegistration.register(order);
    const { window } = descriptorOf(order.gateway);
    const purchase = {
      ...order.checkout,
      method,
      language,
      customer: {},
      customerId: hash('sha256', order.orderNo).slice(0, 20),
      maxInstallmentMonths: null,
      appScheme: null,
    };
    return { gateway: order.gateway, ...window.request(purchase, this.settings) };
  }
}
