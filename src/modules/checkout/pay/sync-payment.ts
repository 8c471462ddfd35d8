import { Injectable } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { clip } from '../../../platform/errors.js';
import { Log } from '../../../platform/log.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import type { Unknown } from '../../../platform/outside-call.js';
import { Settings } from '../../../platform/settings.js';
import { gatewayOrderIdOf, Orders, parseGatewayOrderId, type Order } from '../../order/index.js';
import { ChargeDisputed } from '../../payment/events.js';
import { cardOf, Gateways, isCharged, isOpen, Payments } from '../../payment/index.js';
import type { Gateway, Payment, PaymentRef, Snapshot } from '../../payment/index.js';
import { Contradictions } from '../contradictions.js';
import { OrderFiles, type LockedFile } from '../order-file.js';
import { RefundBook } from '../refund/book-refund.js';
import { TransferBook } from '../refund/book-transfer.js';
import { decideCancels } from '../refund/decide-refund.js';
import { PaymentBook } from './book-payment.js';
import { contradictionOf } from './decide-contradiction.js';
import {
  decideAbsence,
  decidePayment,
  describes,
  type Looked,
  type PaymentDecision,
  type Timing,
} from './decide-payment.js';
import { decideUnbooked } from './decide-watch.js';

/** What else a caller has to decide about the file, once the gateway's answer is booked. */
type FollowUp = (file: LockedFile, looked: Looked, timing: Timing) => PaymentDecision;

/**
 * Looks a payment up at its gateway, and books what that shows. A confirm, a webhook, recovery, the check before expiry,
 * an operator and reconciliation all come through here, so they leave the same books. Doing it twice changes nothing.
 */
@Injectable()
export class PaymentSync {
  constructor(
    private readonly db: Database,
    private readonly orders: Orders,
    private readonly payments: Payments,
    private readonly gateways: Gateways,
    private readonly files: OrderFiles,
    private readonly book: PaymentBook,
    private readonly refundBook: RefundBook,
    private readonly transfers: TransferBook,
    private readonly contradictions: Contradictions,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  async sync(
    order: Order,
    gateway: Gateway,
    ref: PaymentRef,
    followUp: FollowUp = () => ({ do: 'nothing' }),
  ): Promise<{ looked: Looked; decision: PaymentDecision }> {
    const isOurs = ({ gatewayOrderId }: Snapshot): boolean =>
      parseGatewayOrderId(gatewayOrderId)?.orderNo === order.orderNo;
    const ask = async (): Promise<{ looked: Looked; timing: Timing }> => {
      const timing = this.timing();
      const looked = await gateway.lookUp(ref);
      if (looked.kind === 'done' && looked.value && !isOurs(looked.value)) await this.handOver(gateway, looked.value);
      return { looked, timing };
    };

    const synced = await this.files.changeAfter(order, ask, async (tx, file, { looked, timing }) => {
      const snapshot = looked.kind === 'done' ? looked.value : undefined;
      if (snapshot === null) await this.book.follow(tx, file, () => decideAbsence(file, gateway.name, ref));
      if (snapshot && isOurs(snapshot)) {
        await this.book.follow(tx, file, () => decidePayment(file, snapshot, timing));
        await this.bookCancels(tx, file, snapshot);
        this.bookAftermath(tx, file, snapshot);
      }
      for (const payment of snapshot === undefined ? [] : file.payments) {
        const found = payment.gateway === gateway.name && contradictionOf(file, payment, ref, snapshot ?? null);
        if (found) this.contradictions.report(tx, file.order, payment, found);
      }
      return { looked, decision: await this.book.follow(tx, file, () => followUp(file, looked, timing)) };
    });
    const message = 'The payment kept changing while it was looked up';
    return synced?.result ?? { looked: { kind: 'unknown', cause: 'no_answer', message }, decision: { do: 'nothing' } };
  }

  /** Asks for whatever stands under the order's id, and for each payment that we know and that was not the answer. */
  async syncOrder(
    order: Order,
    named = this.gateways.find(order.gateway),
    gatewayOrderId = gatewayOrderIdOf(order),
  ): Promise<Unknown | null> {
    if (!named) return null;
    const gateway = await this.adapterFor(order, named);
    const ref = { gatewayOrderId, paymentKey: null };
    const byId = gateway.findsByOrderId ? (await this.sync(order, gateway, ref)).looked : null;
    if (byId?.kind === 'unknown') return byId;

    for (const payment of await this.payments.ofOrders(this.db, [order.orderNo])) {
      const answered = payment.paymentKey === byId?.value?.paymentKey;
      if (answered || payment.gateway !== gateway.name || !(isOpen(payment) || isCharged(payment))) continue;
      const { looked: byKey } = await this.sync(order, gateway, payment);
      if (byKey.kind === 'unknown') return byKey;
    }
    return null;
  }

  /** The gateway's adapter that can see this order's payments. A registered card may be charged under another key. */
  async adapterFor({ orderNo }: Order, gateway: Gateway): Promise<Gateway> {
    const forCards = gateway.billing?.gateway ?? gateway;
    if (forCards === gateway) return gateway;
    return cardOf(await this.payments.ofOrders(this.db, [orderNo])) === null ? gateway : forCards;
  }

  /** Books the cancels that the snapshot shows, once its charge is booked. */
  async bookCancels(tx: Transaction, file: LockedFile, snapshot: Snapshot): Promise<void> {
    const charged = file.payments.find((payment) => describes(snapshot, payment) && isCharged(payment));
    if (!charged) return;
    await this.refundBook.follow(tx, file, () => decideCancels(file, charged, snapshot.cancels));
    await this.book.follow(tx, file, () => decideUnbooked(charged, snapshot));
  }

  /** The order that gave a gateway this id, if any did. */
  async orderOf(gatewayOrderId: string): Promise<Order | null> {
    const named = parseGatewayOrderId(gatewayOrderId);
    const order = named && (await this.orders.find(this.db, named.orderNo));
    return named && order && named.generation <= order.generation ? order : null;
  }

  timing(): Timing {
    const windowMsOf = ({ gateway }: Payment): number =>
      this.settings.GATEWAY_TIMEOUT_MS + this.gateways.get(gateway).approvalWindowMs;
    return { now: this.clock.now(), windowMsOf };
  }

  /** What a lookup shows beyond money: how the transfers of refunds have gone, and the disputes. */
  private bookAftermath(tx: Transaction, file: LockedFile, snapshot: Snapshot): void {
    const charged = file.payments.find((payment) => describes(snapshot, payment) && isCharged(payment));
    if (!charged) return;
    this.transfers.review(tx, file, charged, snapshot);
    for (const { reference, reason, openedAt, resolved } of charged.rejected ? [] : (snapshot.disputes ?? [])) {
      const named = reference ? clip(reference, 200) : null;
      const report = { reportKey: named ?? openedAt.toISOString(), reference: named, reason: clip(reason, 500) };
      this.outbox.publish(tx, ChargeDisputed, file.order, { ...report, resolved, takenAmount: null });
    }
  }

  /** A snapshot belongs to the order that it names. That order's version was not noted, so it is looked up anew. */
  private async handOver(gateway: Gateway, { gatewayOrderId, paymentKey, state }: Snapshot): Promise<void> {
    const owner = await this.orderOf(gatewayOrderId);
    if (owner) await this.sync(owner, gateway, { gatewayOrderId, paymentKey: null });
    // It may be another system's payment at the same gateway, so it is left for reconciliation to list.
    else this.log.warn('payment names no order of ours', { gateway: gateway.name, gatewayOrderId, paymentKey, state });
  }
}
