import { Injectable } from '@nestjs/common';
import { Counter } from 'prom-client';
import { Clock } from '../../platform/clock.js';
import type { Locked } from '../../platform/database/locked.js';
import type { Sql, Transaction } from '../../platform/database/transaction.js';
import { notFound } from '../../platform/errors.js';
import { newId } from '../../platform/ids.js';
import { Log } from '../../platform/log.js';
import { Metrics } from '../../platform/metrics.js';
import type { PageQuery } from '../../platform/schemas.js';
import { Settings } from '../../platform/settings.js';
import { checkTransition } from './payment.js';
import { PAYMENT_STATUSES, payments, type Payment, type PaymentStatus } from './tables.js';

export type NewPayment = Pick<
  Payment,
  'orderNo' | 'gateway' | 'gatewayOrderId' | 'paymentKey' | 'amount' | 'taxFreeAmount'
> &
  Partial<Pick<Payment, 'id' | 'token' | 'billingMethodId' | 'callState' | 'reviewReason' | 'rejected'>>;

const UNDECIDED: PaymentStatus[] = ['IN_PROGRESS', 'UNKNOWN'];
const DECIDED = PAYMENT_STATUSES.filter((status) => !UNDECIDED.includes(status));

const OUTCOMES: Partial<Record<PaymentStatus, string>> = {
  DONE: 'paid',
  UNKNOWN: 'unknown',
  WAITING_FOR_DEPOSIT: 'waiting_for_deposit',
  ABORTED: 'failed',
  EXPIRED: 'expired',
};

/** Every change expects the payment's order to be locked, and changes the payment in memory too. */
@Injectable()
export class Payments {
  /** For the two jobs that work on the payments whose `dueAt` has passed. */
  readonly dueUndecided = { table: payments, where: { status: { in: UNDECIDED } } };
  readonly dueDecided = { table: payments, where: { status: { in: DECIDED } } };
  private readonly outcomes: Counter<'gateway' | 'outcome'>;

  constructor(
    private readonly clock: Clock,
    private readonly settings: Settings,
    private readonly log: Log,
    metrics: Metrics,
  ) {
    this.outcomes = new Counter({
      name: 'tongbo_payments_total',
      help: 'Payments that reached an outcome. One that was unknown counts again when it is resolved.',
      labelNames: ['gateway', 'outcome'],
      registers: [metrics],
    });
  }

  async get(sql: Sql, id: string): Promise<Payment> {
    const [payment] = await sql.select(payments, { id });
    if (!payment) throw notFound('PAYMENT_NOT_FOUND', 'There is no such payment.');
    return payment;
  }

  /** Oldest first. */
  async ofOrders(sql: Sql, orderNos: string[]): Promise<Payment[]> {
    const rows = await sql.select(payments, { orderNo: { in: orderNos } });
    return rows.sort((a, b) => (a.id < b.id ? -1 : 1));
  }

  /** Those whose outcome we should know by now and do not. Oldest first, with one row more than the limit. */
  unknown(sql: Sql, page: PageQuery): Promise<Payment[]> {
    return sql.query(
      payments.columns,
      `SELECT * FROM payments FORCE INDEX (due)
       WHERE dueAt IS NOT NULL AND (status = 'UNKNOWN' OR (status = 'IN_PROGRESS' AND createdAt <= ?)) AND id > ?
       ORDER BY id LIMIT ?`,
      [this.clock.after(-this.settings.GATEWAY_TIMEOUT_MS), page.cursor ?? '', page.limit + 1],
    );
  }

  /** Whether a charge of that card is undecided. Such a payment always has a due time, whose index finds it. */
  async isCharging(sql: Sql, billingMethodId: string): Promise<boolean> {
    const where = { dueAt: { not: null }, status: { in: UNDECIDED }, billingMethodId };
    return (await sql.select(payments, where, { limit: 1 })).length > 0;
  }

  /** Makes every unknown payment due now, with its backoff begun anew. */
  async resetBackoff(sql: Sql): Promise<void> {
    const reset = `UPDATE payments FORCE INDEX (due) SET retryCount = 0, dueAt = ? WHERE dueAt > ? AND status = 'UNKNOWN'`;
    await sql.run(reset, [this.clock.now(), this.clock.now()]);
  }

  /** If nobody has decided it by the time that the gateway's answer is overdue, it comes due for recovery. */
  open(tx: Transaction, details: NewPayment): Locked<Payment> {
    const payment = tx.create(payments, {
      id: newId(),
      token: null,
      billingMethodId: null,
      callState: null,
      reviewReason: null,
      rejected: false,
      ...details,
      status: 'IN_PROGRESS',
      currency: 'KRW',
      canceledAmount: 0,
      canceledTaxFreeAmount: 0,
      outsideAmount: 0,
      outsideTaxFreeAmount: 0,
      awaitedAmount: 0,
      disputedAmount: 0,
      disputeFeeAmount: 0,
      endedByOperators: false,
      method: null,
      approvedAt: null,
      transactionKey: null,
      virtualAccount: null,
      closeRequested: false,
      depositNo: 0,
      reversedTransactionKeys: [],
      details: null,
      hasCashReceipt: false,
      refundRules: null,
      failureCode: null,
      failureMessage: null,
      version: 1,
      retryCount: 0,
      lastError: null,
      createdAt: this.clock.now(),
      endedAt: null,
      dueAt: this.clock.after(this.settings.GATEWAY_TIMEOUT_MS),
    });
    return payment;
  }

  change(tx: Transaction, payment: Locked<Payment>, changes: Partial<Payment>): void {
    const [from, status] = [payment.status, changes.status ?? payment.status];
    checkTransition(from, status);
    const ends = status !== from && (status === 'ABORTED' || status === 'EXPIRED');
    tx.change(payments, payment, {
      ...changes,
      ...(ends && { endedAt: this.clock.now() }),
      version: payment.version + 1,
    });
    if (status === from) return;
    const { id: paymentId, orderNo, gateway, gatewayOrderId, paymentKey, rejected, failureCode } = payment;
    const outcome = rejected && status === 'DONE' ? 'rejected' : OUTCOMES[status];
    tx.afterCommit(() => {
      if (outcome) this.outcomes.inc({ gateway: gateway ?? 'none', outcome });
      this.log.info('payment changed', {
        orderNo,
        paymentId,
        gateway,
        gatewayOrderId,
        paymentKey,
        from,
        status,
        failureCode,
      });
    });
  }

  /** Leaves the version alone: when we next ask changes nothing about the answer. */
  schedule(
    tx: Transaction,
    payment: Locked<Payment>,
    next: Pick<Payment, 'dueAt'> & Partial<Pick<Payment, 'retryCount' | 'lastError'>>,
  ): void {
    tx.change(payments, payment, next);
  }
}
