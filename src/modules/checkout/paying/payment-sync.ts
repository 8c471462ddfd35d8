import { Injectable } from '@nestjs/common';
import { Database } from '../../../platform/database/database.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { Log } from '../../../platform/log.js';
import { sum } from '../../../platform/money.js';
import { gatewayOrderIdOf, Orders, parseGatewayOrderId, type Order } from '../../order/index.js';
import {
  Gateways,
  isCharged,
  isOpen,
  Payments,
  type Done,
  type Gateway,
  type Payment,
  type PaymentRef,
  type Snapshot,
  type Unknown,
} from '../../payment/index.js';
import { OrderFiles, type OrderFile } from '../order-file.js';
import { Applier } from './applier.js';

const MAX_LOOKS = 4;

/** Null if the gateway has no such payment. */
export type Looked = Done<Snapshot | null> | Unknown;

/** Runs in the transaction that has applied the snapshot. One that names another order was applied there. */
export type AfterLook = (tx: Transaction, file: OrderFile, snapshot: Snapshot | null) => void | Promise<void>;

/** Looks a payment up at its gateway, and applies the answer. */
@Injectable()
export class PaymentSync {
  constructor(
    private readonly db: Database,
    private readonly orders: Orders,
    private readonly payments: Payments,
    private readonly gateways: Gateways,
    private readonly files: OrderFiles,
    private readonly applier: Applier,
    private readonly log: Log,
  ) {}

  /** The order that gave a gateway this id, if any did. */
  async orderOf(gatewayOrderId: string): Promise<Order | null> {
    const named = parseGatewayOrderId(gatewayOrderId);
    const order = named && (await this.orders.find(this.db, named.orderNo));
    return named && order && named.generation <= order.generation ? order : null;
  }

  async sync(order: Order, gateway: Gateway, ref: PaymentRef, afterLook?: AfterLook): Promise<Looked> {
    for (let look = 1; look <= MAX_LOOKS; look++) {
      // Gateways give no usable version. If ours moves during the lookup, the answer may be older than what we know.
      const version = versionOf(await this.payments.ofOrders(this.db, [order.orderNo]));
      const looked = await gateway.lookUp(ref);
      if (looked.kind === 'unknown') return looked;

      const snapshot = looked.value;
      const ours = snapshot && parseGatewayOrderId(snapshot.gatewayOrderId)?.orderNo === order.orderNo;
      if (snapshot && !ours) await this.handOver(gateway, snapshot);
      if (!ours && !afterLook) return looked;

      const current = await this.files.change(order, async (tx, file) => {
        if (versionOf(file.payments) !== version) return false;
        if (ours) await this.applier.apply(tx, file, snapshot);
        await afterLook?.(tx, file, snapshot);
        return true;
      });
      if (current) return looked;
    }
    return { kind: 'unknown', cause: 'no_answer', message: 'The payment kept changing while it was looked up' };
  }

  /** Asks for whatever stands under the order's id, and for each payment that we know and that was not the answer. */
  async syncOrder(
    order: Order,
    gateway = this.gateways.find(order.gateway),
    gatewayOrderId = gatewayOrderIdOf(order),
  ): Promise<Unknown | null> {
    if (!gateway) return null;
    const byId = gateway.findsByOrderId ? await this.sync(order, gateway, { gatewayOrderId, paymentKey: null }) : null;
    if (byId?.kind === 'unknown') return byId;

    for (const payment of await this.payments.ofOrders(this.db, [order.orderNo])) {
      const answered = payment.paymentKey === byId?.value?.paymentKey;
      if (answered || payment.gateway !== gateway.name || !(isOpen(payment) || isCharged(payment))) continue;
      const byKey = await this.sync(order, gateway, payment);
      if (byKey.kind === 'unknown') return byKey;
    }
    return null;
  }

  /** A snapshot belongs to the order that it names. That order's version was not noted, so it is looked up anew. */
  private async handOver(gateway: Gateway, { gatewayOrderId, paymentKey, state }: Snapshot): Promise<void> {
    const owner = await this.orderOf(gatewayOrderId);
    if (owner) await this.sync(owner, gateway, { gatewayOrderId, paymentKey: null });
    // It may be another system's payment at the same gateway, so it is left for reconciliation to list.
    else this.log.warn('payment names no order of ours', { gateway: gateway.name, gatewayOrderId, paymentKey, state });
  }
}

function versionOf(payments: Payment[]): number {
  return sum(payments, (payment) => payment.version);
}
