import { Injectable } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { clip } from '../../../platform/errors.js';
import { newId } from '../../../platform/ids.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { Fraud } from '../../fraud/index.js';
import { Orders, remainingTenders, Stock } from '../../order/index.js';
import { PaymentFailed } from '../../payment/events.js';
import { Payments, type NewPayment, type Payment, type Unknown } from '../../payment/index.js';
import { StoredValue } from '../../point/index.js';
import { usesStoredValue, type OrderFile } from '../order-file.js';
import { claimOf, tendersOf } from './tenders.js';

/** Why a payment did not pay its order. The code is the gateway's, or one of ours. */
export interface Failure {
  code: string;
  message: string;
}

/** What becomes of an order whose attempt has ended without paying it. */
export type Sequel = 'REOPEN' | 'REOPEN_UNDER_NEW_ID' | 'EXPIRED' | 'CANCELED' | 'FAILED';

const SHORTFALLS = {
  INSUFFICIENT_POINTS: 'The buyer no longer has the points that this order uses.',
  INSUFFICIENT_WALLET: "The buyer's wallet no longer holds what this order uses.",
  WALLET_CAP_EXCEEDED: "This top-up would take the buyer's wallet past its cap.",
};

/** The start of an attempt, and its ends other than being paid. Every step expects a locked file. */
@Injectable()
export class Attempts {
  constructor(
    private readonly orders: Orders,
    private readonly stock: Stock,
    private readonly payments: Payments,
    private readonly storedValue: StoredValue,
    private readonly fraud: Fraud,
    private readonly outbox: Outbox,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
  ) {}

  /** Records the intent and reserves what the order needs. On a failure nothing is reserved. */
  async begin(
    tx: Transaction,
    file: OrderFile,
    details: Pick<NewPayment, 'gateway' | 'gatewayOrderId' | 'paymentKey' | 'token'>,
  ): Promise<Payment | Failure> {
    const { order } = file;
    const { buyerId, orderNo } = order;
    const { verdict, reason } = await this.fraud.screen(tx, { buyerId, orderNo, amount: order.totalAmount });
    // The rule stays unnamed, because this message may reach the buyer.
    if (verdict === 'BLOCK') return { code: 'FRAUD_BLOCKED', message: 'The shop does not accept this payment.' };

    const { counted, short } =
      order.kind === 'PURCHASE' ? await this.stock.lock(tx, order) : { counted: [], short: [] };
    if (short.length > 0) return { code: 'OUT_OF_STOCK', message: `Too few are left of: ${short.join(', ')}` };

    const id = newId();
    const shortfall = await this.storedValue.reserve(tx, {
      ...claimOf(order, id),
      points: order.pointAmount,
      wallet: order.walletAmount,
      topUp: order.kind === 'TOP_UP' ? order.totalAmount : 0,
    });
    if (shortfall) return { code: shortfall, message: SHORTFALLS[shortfall] };

    this.orders.beginPayment(tx, order, counted);
    const payment = this.payments.open(tx, {
      id,
      orderNo,
      ...details,
      amount: order.gatewayAmount,
      taxFreeAmount: order.taxFreeAmount,
      reviewReason: verdict === 'REVIEW' ? clip(reason ?? verdict, 500) : null,
    });
    file.payments.push(payment);
    return payment;
  }

  /** For an attempt that took no money. */
  async abort(tx: Transaction, file: OrderFile, payment: Payment, failure: Failure, sequel: Sequel): Promise<void> {
    const status = sequel === 'EXPIRED' ? 'EXPIRED' : 'ABORTED';
    this.payments.change(tx, payment, { status, ...failureFields(failure), token: null, dueAt: null });
    await this.letGo(tx, file, payment, failure, sequel);
  }

  /** Gives back what the attempt reserved, and tells the storefront. */
  async letGo(tx: Transaction, file: OrderFile, payment: Payment, failure: Failure, sequel: Sequel): Promise<void> {
    const { order } = file;
    if (sequel === 'REOPEN' || sequel === 'REOPEN_UNDER_NEW_ID') {
      this.orders.reopen(tx, order, { newGatewayOrderId: sequel === 'REOPEN_UNDER_NEW_ID' });
    } else {
      this.orders.close(tx, order, sequel);
    }
    if (usesStoredValue(order)) await this.storedValue.release(tx, claimOf(order, payment.id));
    const tenders = tendersOf(order, remainingTenders(order));
    this.outbox.publish(tx, PaymentFailed, order, { paymentId: payment.id, ...tenders, ...failure });
  }

  /** Nothing was decided: its reservations stay, and recovery asks again, at the latest at `deadline`. */
  askAgainLater(tx: Transaction, payment: Payment, trouble: Unknown | null, deadline?: Date): void {
    if (payment.status === 'IN_PROGRESS') this.payments.change(tx, payment, { status: 'UNKNOWN' });
    // An outage is no fault of this payment, which must not be left waiting an hour once the gateway is back.
    const counts = trouble?.cause !== 'circuit_open';
    const retryCount = payment.retryCount + (counts ? 1 : 0);
    const backedOff = this.jobs.retryAt(counts ? retryCount : 1);
    const dueAt = deadline && deadline > this.clock.now() && deadline < backedOff ? deadline : backedOff;
    this.payments.schedule(tx, payment, { dueAt, retryCount, lastError: trouble && clip(trouble.message, 500) });
  }
}

export function failureFields({ code, message }: Failure): Pick<Payment, 'failureCode' | 'failureMessage'> {
  return { failureCode: clip(code, 100), failureMessage: clip(message, 500) };
}
