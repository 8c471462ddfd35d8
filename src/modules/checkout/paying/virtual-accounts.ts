import { Injectable } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { invariant } from '../../../platform/errors.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { Orders, remainingTenders } from '../../order/index.js';
import { PaymentWaitingForDeposit } from '../../payment/events.js';
import { Payments, type Payment, type VirtualAccount } from '../../payment/index.js';
import type { OrderFile } from '../order-file.js';
import { Attempts } from './attempts.js';
import { tendersOf } from './tenders.js';

export function deadlineOf({ virtualAccount }: Payment): Date {
  invariant(virtualAccount, 'a payment that waits for a deposit has an account');
  return new Date(virtualAccount.dueAt);
}

/** A virtual account with no money in it, from its issue to its end. Every step expects a locked file. */
@Injectable()
export class VirtualAccounts {
  constructor(
    private readonly orders: Orders,
    private readonly payments: Payments,
    private readonly attempts: Attempts,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  wait(tx: Transaction, { order }: OrderFile, payment: Payment, virtualAccount: VirtualAccount): void {
    const waiting = { status: 'WAITING_FOR_DEPOSIT', method: 'VIRTUAL_ACCOUNT', virtualAccount } as const;
    this.payments.change(tx, payment, { ...waiting, token: null, retryCount: 0, dueAt: this.clock.now() });
    if (payment.rejected) return;
    // It is polled until its deadline, in case the deposit's webhook never comes.
    this.attempts.askAgainLater(tx, payment, null, deadlineOf(payment));
    this.orders.awaitDeposit(tx, order);
    const tenders = tendersOf(order, remainingTenders(order));
    this.outbox.publish(tx, PaymentWaitingForDeposit, order, { paymentId: payment.id, ...tenders, virtualAccount });
  }

  isToBeClosed(payment: Payment): boolean {
    return payment.rejected || payment.closeRequested || this.isOverdue(payment);
  }

  isOverdue(payment: Payment): boolean {
    return deadlineOf(payment) <= this.clock.now();
  }

  /** Call only once the account takes no more money: this lets the order's stock and points go. */
  async end(tx: Transaction, file: OrderFile, payment: Payment): Promise<void> {
    if (payment.rejected) return this.payments.change(tx, payment, { status: 'ABORTED', dueAt: null });
    const failure = { code: 'ACCOUNT_CLOSED', message: 'The virtual account was closed with no deposit in it.' };
    if (payment.closeRequested) return this.attempts.abort(tx, file, payment, failure, 'CANCELED');
    // An order that was paid once may have been partly refunded, so it cannot simply be paid again.
    const over = this.isOverdue(payment) || payment.depositNo > 0;
    return this.attempts.abort(tx, file, payment, failure, over ? 'EXPIRED' : 'REOPEN_UNDER_NEW_ID');
  }
}
