import { Injectable } from '@nestjs/common';
import { Cipher } from '../../platform/cipher.js';
import { Clock } from '../../platform/clock.js';
import type { Locked } from '../../platform/database/locked.js';
import type { Sql, Transaction } from '../../platform/database/transaction.js';
import { invariant, notFound } from '../../platform/errors.js';
import { withStep } from '../../platform/history.js';
import { newId } from '../../platform/ids.js';
import { Log } from '../../platform/log.js';
import { markSent, unsentCall } from '../../platform/outside-call.js';
import { NEWEST, type PageQuery } from '../../platform/schemas.js';
import type { RefundAccount, CancelRequest } from './gateway/port.js';
import { balanceOf, type Payment } from './payment.js';
import { cancelKeyOf, cancelReasonOf } from './refund.js';
import { refunds, type Refund, type RefundStatus } from './tables.js';

type Amounts = 'amount' | 'pointAmount' | 'walletAmount' | 'gatewayAmount' | 'taxFreeAmount' | 'items';

type Revisable = 'cause' | 'amount' | 'pointAmount' | 'walletAmount' | 'items' | 'bearer' | 'review';

export type NewRefund = Pick<Refund, Amounts | 'cause' | 'reason' | 'dueAt'> & {
  bearer?: Refund['bearer'];
  refundAccount?: RefundAccount | undefined;
  /** The caller sends the cancel as soon as this has committed. */
  sent?: boolean;
  /** For money that has gone back already. It is recorded as done, beside any refund of ours that is in flight. */
  made?: { transactionKey: string | null; at: Date };
  cancelAmount?: number | null;
  overpaidAmount?: number;
};

/** Every change expects the refund's order to be locked, and changes the refund in memory too. */
@Injectable()
export class Refunds {
  /** For a job that works on the refunds whose `dueAt` has passed. */
  readonly due = { table: refunds };

  constructor(
    private readonly cipher: Cipher,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  /** Oldest first. */
  ofOrders(sql: Sql, orderNos: string[]): Promise<Refund[]> {
    return sql.select(refunds, { orderNo: { in: orderNos } }, { orderBy: ['id'] });
  }

  async get(sql: Sql, id: string): Promise<Refund> {
    const [refund] = await sql.select(refunds, { id });
    if (!refund) throw notFound('REFUND_NOT_FOUND', 'There is no such refund or compensation.');
    return refund;
  }

  /** Newest first, with one row more than the limit. */
  compensations(sql: Sql, status: RefundStatus | undefined, page: PageQuery): Promise<Refund[]> {
    return sql.select(
      refunds,
      { ...(status && { status }), cause: 'COMPENSATION', id: { lt: page.cursor ?? NEWEST } },
      { orderBy: ['id'], descending: true, limit: page.limit + 1 },
    );
  }

  /** Refunds of orders that the gateway has yet to answer. Oldest first, with one row more than the limit. */
  pending(sql: Sql, page: PageQuery): Promise<Refund[]> {
    return sql.select(
      refunds,
      { status: 'PENDING', cause: { not: 'COMPENSATION' }, id: { gt: page.cursor ?? '' } },
      { index: 'by_status', orderBy: ['id'], limit: page.limit + 1 },
    );
  }

  /** The pending refunds that wait for an operator. Oldest first, with one row more than the limit. */
  inDoubt(sql: Sql, page: PageQuery): Promise<Refund[]> {
    return sql.select(
      refunds,
      { status: 'PENDING', doubt: { not: null }, id: { gt: page.cursor ?? '' } },
      { index: 'by_status', orderBy: ['id'], limit: page.limit + 1 },
    );
  }

  /** The cancels made at the gateway that wait for an operator. Oldest first, with one row more than the limit. */
  underReview(sql: Sql, page: PageQuery): Promise<Refund[]> {
    return sql.select(
      refunds,
      { review: { not: null }, id: { gt: page.cursor ?? '' } },
      { index: 'under_review', orderBy: ['id'], limit: page.limit + 1 },
    );
  }

  /** Oldest first, with one row more than the limit. */
  inQueue(sql: Sql, queue: NonNullable<Refund['queue']>, page: PageQuery): Promise<Refund[]> {
    const options = { index: 'by_queue', orderBy: ['id'], limit: page.limit + 1 } as const;
    return sql.select(refunds, { queue, id: { gt: page.cursor ?? '' } }, options);
  }

  /** Makes every refund that has been tried in vain due now, with its backoff begun anew. */
  async resetBackoff(sql: Sql): Promise<void> {
    await sql.run(
      `UPDATE refunds FORCE INDEX (by_status) SET retryCount = 0, dueAt = ?
       WHERE status = 'PENDING' AND cause <> 'COMPENSATION' AND retryCount > 0`,
      [this.clock.now()],
    );
  }

  open(
    tx: Transaction,
    payment: Locked<Payment>,
    { refundAccount, made, sent, bearer = 'SELLER', ...details }: NewRefund,
  ): Locked<Refund> {
    const { cause, amount } = details;
    const status = made ? 'DONE' : 'PENDING';
    const facts = { cause: cause === 'COMPENSATION' ? null : cause };
    const refund = tx.create(refunds, {
      id: newId(),
      orderNo: payment.orderNo,
      paymentId: payment.id,
      gateway: payment.gateway,
      gatewayOrderId: payment.gatewayOrderId,
      currency: payment.currency,
      cancelAmount: null,
      overpaidAmount: 0,
      ...details,
      bearer,
      review: null,
      status,
      history: withStep(null, this.clock.now(), { status, amount, facts }),
      sealedRefundAccount: refundAccount ? this.seal(refundAccount) : null,
      expectedBalance: balanceOf(payment),
      callState: sent ? markSent(unsentCall(), this.clock.now()) : unsentCall(),
      doubt: null,
      transferReference: null,
      transfer: null,
      queue: null,
      failureCode: null,
      lastError: null,
      retryCount: 0,
      transactionKey: made?.transactionKey ?? null,
      createdAt: this.clock.now(),
      completedAt: made?.at ?? null,
    });
    this.report(tx, refund);
    return refund;
  }

  change(tx: Transaction, refund: Locked<Refund>, changes: Partial<Refund>): void {
    const from = refund.status;
    // Only a compensation comes back from failure: its money is still owed.
    const open = from === 'PENDING' || (from === 'FAILED' && refund.cause === 'COMPENSATION');
    invariant(open, `a ${from} refund cannot change`);
    const { status, amount, lastError: error } = { ...refund, ...changes };
    // Of the tries that fail in a row, only the first is a step, so that an outage cannot fill the row.
    const isStep = status !== from || amount !== refund.amount || (error !== null && refund.lastError === null);
    const step = { status, amount, facts: { error } };
    tx.change(refunds, refund, {
      ...changes,
      ...(isStep && { history: withStep(refund.history, this.clock.now(), step) }),
    });
    if (refund.status !== from) this.report(tx, refund);
  }

  /** Changes what a cancel made at the gateway is taken to be for. What the gateway returned stays as it is. */
  revise(tx: Transaction, refund: Locked<Refund>, changes: Partial<Pick<Refund, Revisable>>): void {
    invariant(refund.cause === 'GATEWAY', 'only a cancel made at the gateway is revised');
    const step = { status: 'REASSIGNED', amount: changes.amount ?? refund.amount } as const;
    const history = changes.items ? withStep(refund.history, this.clock.now(), step) : refund.history;
    tx.change(refunds, refund, { ...changes, history });
  }

  /** What can still change about a refund that has ended. */
  note(tx: Transaction, refund: Locked<Refund>, changes: Partial<Pick<Refund, 'queue' | 'transfer'>>): void {
    tx.change(refunds, refund, changes);
  }

  reverse(tx: Transaction, refund: Locked<Refund>): void {
    invariant(refund.status === 'DONE', `a ${refund.status} refund cannot be reversed`);
    const history = withStep(refund.history, this.clock.now(), { status: 'REVERSED', amount: refund.amount });
    tx.change(refunds, refund, { status: 'REVERSED', history });
    this.report(tx, refund);
  }

  seal(account: RefundAccount): string {
    return this.cipher.seal(JSON.stringify(account));
  }

  cancelRequest(payment: Payment, refund: Refund): CancelRequest {
    const sealed = refund.sealedRefundAccount;
    return {
      gatewayOrderId: payment.gatewayOrderId,
      paymentKey: payment.paymentKey,
      idempotencyKey: cancelKeyOf(refund),
      amount: refund.gatewayAmount,
      taxFreeAmount: refund.taxFreeAmount,
      expectedBalance: refund.expectedBalance,
      reason: cancelReasonOf(refund),
      refundAccount: sealed === null ? null : (JSON.parse(this.cipher.open(sealed)) as RefundAccount),
    };
  }

  private report(
    tx: Transaction,
    { id: refundId, orderNo, gateway, gatewayOrderId, cause, status, amount, failureCode }: Refund,
  ): void {
    const fields = { orderNo, refundId, gateway, gatewayOrderId, cause, status, amount, failureCode };
    tx.afterCommit(() => this.log.info('refund changed', fields));
  }
}
