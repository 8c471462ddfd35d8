import { Injectable } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { clip, invariant } from '../../../platform/errors.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { Escrow } from '../../escrow/index.js';
import { applyRefund, Orders } from '../../order/index.js';
import { ChargeReturned, PaymentCanceled, RefundFailed } from '../../payment/events.js';
import { Payments, Refunds, type GatewayCancel, type Payment, type Refund } from '../../payment/index.js';
import { StoredValue } from '../../point/index.js';
import { paymentIn, type OrderFile } from '../order-file.js';
import type { Failure } from '../paying/attempts.js';
import { claimOf, tendersOf } from '../paying/tenders.js';

/** The payment's refund whose money has yet to go back. A failed compensation is still owed. */
export function openRefundOf({ refunds }: OrderFile, payment: Payment): Refund | undefined {
  return refunds.find(
    ({ paymentId, status, cause }) =>
      paymentId === payment.id && (status === 'PENDING' || (status === 'FAILED' && cause === 'COMPENSATION')),
  );
}

const ENDED = { sealedRefundAccount: null, dueAt: null };

/** The third step of a refund: what its end does to the order, its holds, the buyer's balances and the books. */
@Injectable()
export class RefundOutcomes {
  constructor(
    private readonly orders: Orders,
    private readonly payments: Payments,
    private readonly refunds: Refunds,
    private readonly storedValue: StoredValue,
    private readonly escrow: Escrow,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  /** Without a cancel, the gateway has no share in it. */
  async complete(tx: Transaction, file: OrderFile, refund: Refund, cancel: GatewayCancel | null): Promise<void> {
    this.refunds.change(tx, refund, {
      status: 'DONE',
      items: refund.cause === 'COMPENSATION' ? [] : applyRefund(file.order, refund).items,
      transactionKey: cancel?.transactionKey ?? null,
      completedAt: cancel?.at ?? this.clock.now(),
      failureCode: null,
      lastError: null,
      ...ENDED,
    });
    await this.book(tx, file, refund);
  }

  /** For a refund that has just become `DONE`. */
  async book(tx: Transaction, file: OrderFile, refund: Refund): Promise<void> {
    const { order } = file;
    const payment = paymentIn(file, refund.paymentId);
    const { id: refundId, paymentId, cause, reason, gatewayAmount, taxFreeAmount } = refund;
    const at = (refund.completedAt ?? this.clock.now()).toISOString();
    const canceledAmount = payment.canceledAmount + gatewayAmount;
    invariant(canceledAmount <= payment.amount, 'no more is canceled than was charged');
    const lower = (whole: boolean): void =>
      this.payments.change(tx, payment, {
        status: whole ? 'CANCELED' : 'PARTIAL_CANCELED',
        canceledAmount,
        canceledTaxFreeAmount: payment.canceledTaxFreeAmount + taxFreeAmount,
      });

    if (payment.rejected || cause === 'COMPENSATION') {
      lower(canceledAmount === payment.amount);
      const returned = { paymentId, returnId: refundId, amount: gatewayAmount, returnedAt: at };
      return this.outbox.publish(tx, ChargeReturned, order, returned);
    }

    const { holdChanges, platformDiscount } = this.orders.refund(tx, order, refund);
    const fullyCanceled = order.status === 'CANCELED';
    lower(fullyCanceled);
    this.escrow.reduce(tx, order, file.holds, holdChanges);
    await this.moveStoredValue(tx, file, refund);
    this.outbox.publish(tx, PaymentCanceled, order, {
      paymentId,
      refundId,
      ...tendersOf(order, refund, platformDiscount),
      taxFreeAmount,
      fullyCanceled,
      cause,
      reason,
      canceledAt: at,
    });
  }

  /** Call only when the gateway is known not to have made the cancel, and never will. */
  async fail(tx: Transaction, { order }: OrderFile, refund: Refund, { code, message }: Failure): Promise<void> {
    this.refunds.change(tx, refund, {
      status: 'FAILED',
      failureCode: clip(code, 100),
      lastError: clip(message, 500),
      ...ENDED,
    });
    if (order.kind === 'TOP_UP') await this.storedValue.release(tx, claimOf(order, refund.id));
    const { id: refundId, paymentId, amount, pointAmount, walletAmount, gatewayAmount } = refund;
    const amounts = { amount, pointAmount, walletAmount, gatewayAmount };
    this.outbox.publish(tx, RefundFailed, order, { paymentId, refundId, ...amounts, code, message });
  }

  /** The bank took the payment's deposit back, which leaves nothing to refund or to compensate. */
  async withdraw(tx: Transaction, file: OrderFile, payment: Payment): Promise<void> {
    const refund = openRefundOf(file, payment);
    if (!refund) return;
    const failure = { code: 'DEPOSIT_REVERSED', message: 'The bank took the deposit back.' };
    if (refund.cause !== 'COMPENSATION') return this.fail(tx, file, refund, failure);

    const now = this.clock.now();
    const returned = { paymentId: payment.id, returnId: refund.id, amount: refund.amount };
    this.outbox.publish(tx, ChargeReturned, file.order, { ...returned, returnedAt: now.toISOString() });
    const nothing = { amount: 0, gatewayAmount: 0, taxFreeAmount: 0, lastError: failure.message };
    this.refunds.change(tx, refund, { status: 'DONE', ...nothing, completedAt: now, ...ENDED });
  }

  private moveStoredValue(tx: Transaction, { order }: OrderFile, refund: Refund): Promise<void> {
    const { paymentId, amount, pointAmount: points, walletAmount: wallet } = refund;
    const claim = claimOf(order, refund.id);
    if (order.kind === 'PURCHASE') return this.storedValue.restore(tx, { ...claim, paymentId, points, wallet });
    if (refund.cause === 'GATEWAY') return this.storedValue.takeBackTopUp(tx, { ...claim, paymentId, amount });
    return this.storedValue.settle(tx, claim);
  }
}
