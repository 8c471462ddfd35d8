import { Injectable } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { conflict, notFound } from '../../../platform/errors.js';
import { Payments, type Payment, type Snapshot } from '../../payment/index.js';
import { paymentIn, type LockedFile, type OrderFile } from '../order-file.js';
import { ENDED_BY_OPERATORS } from '../refund/share-cancel.js';
import { PaymentBook } from './book-payment.js';
import { decidePayment } from './decide-payment.js';
import { PaymentSync } from './sync-payment.js';

/** Ends a payment that no lookup decides, on the operators' word. It is watched until the gateway does answer. */
@Injectable()
export class PaymentEnding {
  constructor(
    private readonly payments: Payments,
    private readonly book: PaymentBook,
    private readonly sync: PaymentSync,
    private readonly clock: Clock,
  ) {}

  /** Refuses whatever `end` would. */
  check(file: OrderFile, paymentId: string): Payment {
    const payment = file.payments.find(({ id }) => id === paymentId);
    if (!payment) throw notFound('PAYMENT_NOT_FOUND', 'The order has no such payment.');
    if (payment.status !== 'UNKNOWN') throw conflict('PAYMENT_NOT_UNKNOWN', `The payment is ${payment.status}.`);
    return payment;
  }

  /** `chargedBy` is how the buyer paid, which decides on a cash receipt. Null says that nothing was charged. */
  async end(tx: Transaction, file: LockedFile, paymentId: string, chargedBy: Payment['method']): Promise<void> {
    const payment = paymentIn(file, this.check(file, paymentId).id);
    if (chargedBy) {
      const snapshot = asCharged(payment, chargedBy);
      await this.book.follow(tx, file, () => decidePayment(file, snapshot, this.sync.timing()));
    } else {
      const failure = { code: ENDED_BY_OPERATORS, message: "The gateway's support found no charge." };
      // The new id keeps the buyer's next try apart from this one, should the gateway show it after all.
      const fate = payment.rejected ? null : 'REOPEN_UNDER_NEW_ID';
      await this.book.follow(tx, file, () => ({ do: 'decline', paymentId, failure, fate }));
    }
    this.payments.change(tx, payment, { endedByOperators: true, retryCount: 0, dueAt: this.clock.now() });
  }
}

function asCharged(payment: Payment, method: Snapshot['method']): Snapshot {
  const { gateway, gatewayOrderId, paymentKey, amount, taxFreeAmount, currency, createdAt } = payment;
  return {
    gateway: gateway ?? '',
    gatewayOrderId,
    paymentKey: paymentKey ?? '',
    state: 'CHARGED',
    amount,
    taxFreeAmount,
    currency,
    wrongChannel: null,
    method,
    details: { card: null, easyPay: null, receiptUrl: null },
    approvedAt: createdAt,
    transactionKey: null,
    virtualAccount: null,
    cancels: [],
    refundRules: null,
    hasCashReceipt: false,
    failure: null,
  };
}
