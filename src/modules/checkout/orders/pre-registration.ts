import { Injectable } from '@nestjs/common';
import { Log } from '../../../platform/log.js';
import { Gateways } from '../../payment/index.js';
import type { OrderView } from '../order-view.js';
import { waitAtMost } from '../wait-at-most.js';

const MAX_WAIT_MS = 5000;

/**
 * Tells the gateway an order's amount, so that it refuses a browser that names another. This spares a compensation and
 * no more: every charge is compared with its order anyway. So an order never fails or waits long for it.
 */
@Injectable()
export class PreRegistration {
  constructor(
    private readonly gateways: Gateways,
    private readonly log: Log,
  ) {}

  async register({ orderNo, gateway: name, checkout }: OrderView): Promise<void> {
    const gateway = this.gateways.find(name);
    if (!gateway?.chargesUnasked || checkout.amount === 0) return;
    const { gatewayOrderId, amount, taxFreeAmount } = checkout;
    const registering = gateway.preRegister({ gatewayOrderId, amount, taxFreeAmount }).then((outcome) => {
      if (outcome.kind !== 'done') this.log.warn('amount not pre-registered', { orderNo, reason: outcome.message });
    });
    await waitAtMost(MAX_WAIT_MS, registering);
  }
}
