import { Injectable } from '@nestjs/common';
import { Database } from '../../../platform/database/database.js';
import { Log } from '../../../platform/log.js';
import { Orders } from '../../order/index.js';
import { Gateways, type Snapshot } from '../../payment/index.js';
import type { OrderView } from '../order-view.js';
import { waitAtMost } from '../wait-at-most.js';
import { PaymentSync } from '../pay/sync-payment.js';

/** A gateway that hangs must not leave the buyer with a blank page. */
const MAX_WAIT_MS = 5000;

const MAY_TAKE_MONEY: Record<Snapshot['state'], boolean> = {
  PROCESSING: true,
  WAITING_FOR_DEPOSIT: true,
  CHARGED: true,
  OPEN: false,
  FAILED: false,
  EXPIRED: false,
  CLOSED: false,
};

/** Asks the gateway about an order that we hold as unpaid. Its window may have charged the buyer without our knowing. */
@Injectable()
export class ChargeCheck {
  constructor(
    private readonly db: Database,
    private readonly orders: Orders,
    private readonly gateways: Gateways,
    private readonly sync: PaymentSync,
    private readonly log: Log,
  ) {}

  /** True only if it is known that the buyer has not paid. A charge that is found is booked, even after the wait. */
  async showsNoCharge(order: OrderView): Promise<boolean> {
    if (order.gatewayAmount === 0) return true;
    const looking = this.lookUp(order).catch((error: unknown) => {
      this.log.error('check for a charge failed', { orderNo: order.orderNo, error });
      return false;
    });
    return (await waitAtMost(MAX_WAIT_MS, looking)) ?? false;
  }

  private async lookUp({ orderNo, gateway: name, checkout }: OrderView): Promise<boolean> {
    const gateway = this.gateways.find(name);
    if (!gateway) return false;
    // Such a gateway charges only when we ask, and an order stays unpaid only once each of our requests has failed.
    if (!gateway.findsByOrderId) return true;
    const looked = await gateway.lookUp({ gatewayOrderId: checkout.gatewayOrderId, paymentKey: null });
    if (looked.kind === 'unknown') return false;
    if (!looked.value || !MAY_TAKE_MONEY[looked.value.state]) return true;
    await this.sync.syncOrder(await this.orders.get(this.db, orderNo));
    return false;
  }
}
