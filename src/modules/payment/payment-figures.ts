import { Injectable } from '@nestjs/common';
import { Clock } from '../../platform/clock.js';
import { column } from '../../platform/database/table.js';
import type { Sql } from '../../platform/database/transaction.js';
import { invariant } from '../../platform/errors.js';
import { NEWEST, type PageQuery } from '../../platform/schemas.js';
import { Settings } from '../../platform/settings.js';
import { payments } from './tables.js';

/** How many are waiting, and since when. */
export interface Waiting {
  count: number;
  oldestAt: Date | null;
}

/** Reads across many payments, for operators. */
@Injectable()
export class PaymentFigures {
  constructor(
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  unknownPayments(sql: Sql): Promise<Waiting> {
    return waiting(
      sql,
      `payments FORCE INDEX (due)
       WHERE dueAt IS NOT NULL AND (status = 'UNKNOWN' OR (status = 'IN_PROGRESS' AND createdAt <= ?))`,
      [this.clock.after(-this.settings.GATEWAY_TIMEOUT_MS)],
    );
  }

  pendingRefunds(sql: Sql): Promise<Waiting> {
    return waiting(sql, `refunds FORCE INDEX (by_status) WHERE status = 'PENDING' AND cause <> 'COMPENSATION'`);
  }

  refundsInDoubt(sql: Sql): Promise<Waiting> {
    return waiting(sql, `refunds FORCE INDEX (by_status) WHERE status = 'PENDING' AND doubt IS NOT NULL`);
  }

  cancelsToReview(sql: Sql): Promise<Waiting> {
    return waiting(sql, 'refunds FORCE INDEX (under_review) WHERE review IS NOT NULL');
  }

  failedCompensations(sql: Sql): Promise<Waiting> {
    return waiting(sql, `refunds FORCE INDEX (by_status) WHERE status = 'FAILED' AND cause = 'COMPENSATION'`);
  }

  failedCashReceipts(sql: Sql): Promise<Waiting> {
    return waiting(sql, `cash_receipts FORCE INDEX (by_status) WHERE status = 'FAILED'`);
  }

  refundsIn(sql: Sql, queue: 'REFUSED' | 'BOUNCED'): Promise<Waiting> {
    return waiting(sql, `refunds FORCE INDEX (by_queue) WHERE queue = ?`, [queue]);
  }

  /** Payments, refunds and compensations whose money is neither here nor there yet. */
  async countUnresolved(sql: Sql): Promise<number> {
    const undecided = `payments FORCE INDEX (due) WHERE dueAt IS NOT NULL AND status IN ('IN_PROGRESS', 'UNKNOWN')`;
    const refunds = `refunds WHERE status = 'PENDING' OR (status = 'FAILED' AND cause = 'COMPENSATION')`;
    return (await waiting(sql, undecided)).count + (await waiting(sql, refunds)).count;
  }

  /** The orders whose payment we have asked for, and have not heard the result of. */
  async undecidedOrders(sql: Sql): Promise<string[]> {
    const where = { dueAt: { not: null }, status: { in: ['IN_PROGRESS', 'UNKNOWN'] as const } };
    const rows = await sql.select(payments, where, { index: 'due', columns: ['orderNo'] });
    return rows.map(({ orderNo }) => orderNo);
  }

  async ordersPaidWith(sql: Sql, paymentKey: string): Promise<string[]> {
    const rows = await sql.select(payments, { paymentKey }, { columns: ['orderNo'] });
    return rows.map(({ orderNo }) => orderNo);
  }

  /** Card issuers reuse approval numbers, so this gives only the newest `limit + 1` orders before the cursor. */
  async ordersApprovedUnder(sql: Sql, approvalNo: string, { cursor = NEWEST, limit }: PageQuery): Promise<string[]> {
    const rows = await sql.query(
      payments.pick('orderNo'),
      `SELECT DISTINCT orderNo FROM payments FORCE INDEX (by_approval_no) WHERE approvalNo = ? AND orderNo < ?
       ORDER BY orderNo DESC LIMIT ?`,
      [approvalNo, cursor, limit + 1],
    );
    return rows.map(({ orderNo }) => orderNo);
  }
}

async function waiting(sql: Sql, rows: string, params: (Date | string)[] = []): Promise<Waiting> {
  const columns = { count: column.bigint(), oldestAt: column.datetime().orNull() };
  const [found] = await sql.query(columns, `SELECT COUNT(*) AS count, MIN(createdAt) AS oldestAt FROM ${rows}`, params);
  invariant(found, 'an aggregate has a row');
  return found;
}
