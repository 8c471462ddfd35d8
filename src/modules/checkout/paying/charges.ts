import { Injectable } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { Escrow } from '../../escrow/index.js';
import { Fraud } from '../../fraud/index.js';
import { Orders, remainingPlatformDiscount, remainingPrice, remainingTenders } from '../../order/index.js';
import { ChargeRejected, PaymentConfirmed, PaymentReversed } from '../../payment/events.js';
import { Payments, Refunds, type Payment, type Snapshot } from '../../payment/index.js';
import { StoredValue } from '../../point/index.js';
import { usesStoredValue, type OrderFile } from '../order-file.js';
import { RefundOutcomes } from '../refunding/refund-outcomes.js';
import { claimOf, tendersOf } from './tenders.js';

/** Banks take a deposit back within minutes, and the webhook that says so may be lost. */
const REVERSAL_CHECK_MS = 5 * 60_000;

/** Money that has come in: accepted for its order, owed back to the buyer, or taken back by the bank. */
@Injectable()
export class Charges {
  constructor(
    private readonly orders: Orders,
    private readonly payments: Payments,
    private readonly refunds: Refunds,
    private readonly outcomes: RefundOutcomes,
    private readonly storedValue: StoredValue,
    private readonly escrow: Escrow,
    private readonly fraud: Fraud,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  /** The only place where an order becomes `PAID`. Without a snapshot, points and wallet cover it. */
  async accept(tx: Transaction, file: OrderFile, payment: Payment, snapshot: Snapshot | null): Promise<void> {
    const { order } = file;
    const approvedAt = this.record(tx, payment, snapshot);
    if (usesStoredValue(order)) await this.storedValue.settle(tx, claimOf(order, payment.id));
    this.orders.markPaid(tx, order);

    const frozen = payment.reviewReason !== null;
    if (order.kind === 'PURCHASE') {
      const lines = order.items.map((line) => {
        const { lineNo, sellerId, feeBps } = line;
        return { lineNo, sellerId, feeBps, amount: remainingPrice(line) + remainingPlatformDiscount(line) };
      });
      file.holds = this.escrow.hold(tx, order.orderNo, lines, { approvedAt, frozen });
    }
    if (frozen) {
      const { orderNo, buyerId, totalAmount: amount } = order;
      this.fraud.openReview(tx, { orderNo, buyerId, amount, reason: payment.reviewReason });
    }
    const data = { ...describe(file, payment), approvedAt: approvedAt.toISOString() };
    this.outbox.publish(tx, PaymentConfirmed, order, data);
  }

  /** Books a rejected payment's charge as owed, with the compensation that will return it. */
  oweBack(tx: Transaction, file: OrderFile, payment: Payment, snapshot: Snapshot): void {
    const chargedAt = this.record(tx, payment, snapshot).toISOString();
    const { id: paymentId, depositNo, amount, taxFreeAmount } = payment;
    this.outbox.publish(tx, ChargeRejected, file.order, { paymentId, depositNo, amount, chargedAt });
    file.refunds.push(
      this.refunds.open(tx, payment, {
        amount,
        pointAmount: 0,
        walletAmount: 0,
        gatewayAmount: amount,
        taxFreeAmount,
        items: [],
        cause: 'COMPENSATION',
        // The buyer may see it on the card statement, so it is in Korean.
        reason: `주문에 반영할 수 없는 결제 (${payment.failureCode})`,
        dueAt: this.clock.now(),
      }),
    );
  }

  /** The bank took the deposit back, and the account waits again. */
  async reverse(tx: Transaction, file: OrderFile, payment: Payment): Promise<void> {
    const { order } = file;
    await this.outcomes.withdraw(tx, file, payment);
    if (!payment.rejected) {
      // Before the reversal itself, so that what was released is back in escrow when the payment leaves the books.
      this.escrow.undo(tx, order, file.holds);
      file.holds = [];
      this.outbox.publish(tx, PaymentReversed, order, describe(file, payment));
      if (usesStoredValue(order)) await this.storedValue.unsettle(tx, claimOf(order, payment.id));
      this.orders.awaitDeposit(tx, order);
    }
    this.payments.change(tx, payment, {
      status: 'WAITING_FOR_DEPOSIT',
      ...withTransactionKey(payment, null),
      approvedAt: null,
      retryCount: 0,
      dueAt: this.clock.now(),
    });
  }

  /** Takes over what the gateway may report later than the charge itself. */
  refresh(tx: Transaction, payment: Payment, { transactionKey, hasCashReceipt }: Snapshot): void {
    // A deposit under a new key was reversed and made again between two of our looks. The books end the same.
    const newKey = transactionKey !== null && transactionKey !== payment.transactionKey;
    if (newKey && (payment.transactionKey === null || payment.method === 'VIRTUAL_ACCOUNT')) {
      this.payments.change(tx, payment, withTransactionKey(payment, transactionKey));
    }
    if (hasCashReceipt && !payment.hasCashReceipt) this.payments.change(tx, payment, { hasCashReceipt });
  }

  private record(tx: Transaction, payment: Payment, snapshot: Snapshot | null): Date {
    const approvedAt = snapshot?.approvedAt ?? this.clock.now();
    this.payments.change(tx, payment, {
      status: 'DONE',
      approvedAt,
      depositNo: payment.depositNo + 1,
      closeRequested: false,
      token: null,
      lastError: null,
      retryCount: 0,
      dueAt: snapshot?.method === 'VIRTUAL_ACCOUNT' ? this.clock.after(REVERSAL_CHECK_MS) : null,
      ...(snapshot && {
        amount: snapshot.amount,
        taxFreeAmount: snapshot.taxFreeAmount,
        method: snapshot.method,
        transactionKey: snapshot.transactionKey,
        virtualAccount: snapshot.virtualAccount ?? payment.virtualAccount,
        hasCashReceipt: snapshot.hasCashReceipt,
      }),
    });
    return approvedAt;
  }
}

function describe({ order }: OrderFile, { id, depositNo, gateway, paymentKey, method }: Payment) {
  return { paymentId: id, depositNo, ...tendersOf(order, remainingTenders(order)), gateway, paymentKey, method };
}

/** The former key is kept, because the gateway's list still shows that deposit. */
function withTransactionKey(payment: Payment, transactionKey: string | null): Partial<Payment> {
  const former = payment.transactionKey === null ? [] : [payment.transactionKey];
  return { transactionKey, reversedTransactionKeys: [...payment.reversedTransactionKeys, ...former] };
}
