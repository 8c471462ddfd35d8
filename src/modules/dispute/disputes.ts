import { Injectable } from '@nestjs/common';
import { Clock } from '../../platform/clock.js';
import type { Keys } from '../../platform/database/key-ranges.js';
import type { Locked } from '../../platform/database/locked.js';
import { column } from '../../platform/database/table.js';
import type { Sql, Transaction } from '../../platform/database/transaction.js';
import { notFound } from '../../platform/errors.js';
import { withStep } from '../../platform/history.js';
import { newId } from '../../platform/ids.js';
import { sum } from '../../platform/money.js';
import { Outbox } from '../../platform/outbox/outbox.js';
import { NEWEST, type PageQuery } from '../../platform/schemas.js';
import { DAY_MS } from '../../platform/seoul.js';
import { DisputedMoney, type LockedFile } from '../checkout/index.js';
import { DisputeOpened } from './events.js';
import { disputes, type Dispute } from './tables.js';

/** Time enough to get a proof of delivery from a seller. */
const DUE_SOON_MS = 3 * DAY_MS;

type NewDispute = Pick<Dispute, 'amount' | 'reason' | 'gatewayReference' | 'respondBy' | 'openedBy'> &
  Partial<Pick<Dispute, 'reportKey' | 'resolvedAtGateway'>>;

export type DisputeFilter = PageQuery & { status?: Dispute['status'] | undefined; orderNo?: string | undefined };

/** Every change is made in memory too. */
@Injectable()
export class Disputes {
  constructor(
    private readonly money: DisputedMoney,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  async get(sql: Sql, id: string): Promise<Dispute> {
    const [dispute] = await sql.select(disputes, { id });
    if (!dispute) throw notFound('DISPUTE_NOT_FOUND', 'There is no such dispute.');
    return dispute;
  }

  /** Oldest first. */
  ofOrders(sql: Sql, orderNos: string[]): Promise<Dispute[]> {
    return sql.select(disputes, { orderNo: { in: orderNos } }, { orderBy: ['id'] });
  }

  /** For the audit. */
  among(sql: Sql, orderNos: Keys): Promise<Dispute[]> {
    return sql.select(disputes, { orderNo: orderNos }, { index: 'once_per_report' });
  }

  /** All of a locked order's, oldest first. */
  lockAll(tx: Transaction, { order }: LockedFile): Promise<Locked<Dispute>[]> {
    return tx.lock(disputes, { orderNo: order.orderNo }, { orderBy: ['id'], index: 'once_per_report' });
  }

  /** Newest first, with one row more than the limit. */
  list(sql: Sql, { status, orderNo, cursor = NEWEST, limit }: DisputeFilter): Promise<Dispute[]> {
    const where = { ...(status && { status }), ...(orderNo && { orderNo }), id: { lt: cursor } };
    return sql.select(disputes, where, { orderBy: ['id'], descending: true, limit: limit + 1 });
  }

  /** `due` counts the open ones whose deadline is near, past or not yet known. */
  async countOpen(sql: Sql): Promise<{ open: number; due: number }> {
    const [counts] = await sql.query(
      { open: column.bigint(), due: column.bigint() },
      `SELECT COUNT(*) AS open, COUNT(IF(respondBy > ?, NULL, 1)) AS due FROM disputes WHERE status = 'OPEN'`,
      [this.clock.after(DUE_SOON_MS)],
    );
    return counts ?? { open: 0, due: 0 };
  }

  async open(tx: Transaction, file: LockedFile, details: NewDispute): Promise<Dispute> {
    const { orderNo, buyerId } = file.order;
    const dispute = tx.create(disputes, {
      id: newId(),
      orderNo,
      status: 'OPEN',
      reportKey: null,
      resolvedAtGateway: false,
      ...details,
      refundId: null,
      bearer: null,
      fee: 0,
      note: null,
      history: withStep(null, this.clock.now(), {
        status: 'OPEN',
        amount: details.amount,
        facts: { reason: details.reason },
      }),
      createdAt: this.clock.now(),
      closedAt: null,
    });
    await this.restate(tx, file);
    const { id: disputeId, amount, reason } = dispute;
    const respondBy = dispute.respondBy?.toISOString() ?? null;
    this.outbox.publish(tx, DisputeOpened, file.order, { disputeId, buyerId, amount, reason, respondBy });
    return dispute;
  }

  async change(tx: Transaction, file: LockedFile, dispute: Locked<Dispute>, changes: Partial<Dispute>): Promise<void> {
    const { status = dispute.status, amount = dispute.amount, note = null } = changes;
    const moved = status !== dispute.status || amount !== dispute.amount;
    const history = moved
      ? withStep(dispute.history, this.clock.now(), { status, amount, facts: { note } })
      : dispute.history;
    tx.change(disputes, dispute, { ...changes, history });
    if ('status' in changes || 'amount' in changes) await this.restate(tx, file);
  }

  private async restate(tx: Transaction, file: LockedFile): Promise<void> {
    await this.money.contest(tx, file, openAmountOf(await this.ofOrders(tx, [file.order.orderNo])));
  }
}

export function openAmountOf(all: Dispute[]): number {
  return sum(all, ({ status, amount }) => (status === 'OPEN' ? amount : 0));
}
