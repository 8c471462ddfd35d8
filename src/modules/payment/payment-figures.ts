import { Injectable } from '@nestjs/common';
import { Clock } from '../../platform/clock.js';
import type { Sql } from '../../platform/database/transaction.js';
import { invariant } from '../../platform/errors.js';
import { seoulDay } from '../../platform/seoul.js';
import { Settings } from '../../platform/settings.js';

export interface DayVolume {
  date: string;
  paidCount: number;
  paidAmount: number;
  refundedCount: number;
  refundedAmount: number;
}

/** How many are waiting, and since when. */
export interface Waiting {
  count: number;
  oldestAt: Date | null;
}

/** Both halves read their index alone. A range for each day spares MySQL grouping every row by its date. */
const ONE_DAY = `
  SELECT ? AS date, paid.*, refunded.* FROM
    (SELECT COUNT(*) AS paidCount, COALESCE(SUM(amount), 0) AS paidAmount FROM payments FORCE INDEX (by_approval)
     WHERE approvedAt >= ? AND approvedAt < ? AND NOT rejected AND amount > 0 AND status <> 'WAITING_FOR_DEPOSIT') paid,
    (SELECT COUNT(*) AS refundedCount, COALESCE(SUM(gatewayAmount), 0) AS refundedAmount
     FROM refunds FORCE INDEX (by_completion)
     WHERE completedAt >= ? AND completedAt < ? AND status = 'DONE' AND cause <> 'COMPENSATION' AND gatewayAmount > 0) refunded`;

/** Reads across many payments, for operators. */
@Injectable()
export class PaymentFigures {
  constructor(
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  /** What went through the gateways for accepted orders. A compensated charge counts in neither direction. */
  volume(sql: Sql, dates: string[]): Promise<DayVolume[]> {
    return sql.all(
      `${dates.map(() => ONE_DAY).join(' UNION ALL ')} ORDER BY date`,
      dates.flatMap((date) => {
        const { from, until } = seoulDay(date);
        return [date, from, until, from, until];
      }),
    );
  }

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

  failedCompensations(sql: Sql): Promise<Waiting> {
    return waiting(sql, `refunds FORCE INDEX (by_status) WHERE status = 'FAILED' AND cause = 'COMPENSATION'`);
  }

  /** Payments, refunds and compensations whose money is neither here nor there yet. */
  async countUnresolved(sql: Sql): Promise<number> {
    const payments = `payments FORCE INDEX (due) WHERE dueAt IS NOT NULL AND status IN ('IN_PROGRESS', 'UNKNOWN')`;
    const refunds = `refunds WHERE status = 'PENDING' OR (status = 'FAILED' AND cause = 'COMPENSATION')`;
    return (await waiting(sql, payments)).count + (await waiting(sql, refunds)).count;
  }

  async ordersPaidWith(sql: Sql, paymentKey: string): Promise<string[]> {
    const rows = await sql.all<{ orderNo: string }>('SELECT orderNo FROM payments WHERE paymentKey = ?', [paymentKey]);
    return rows.map(({ orderNo }) => orderNo);
  }
}

async function waiting(sql: Sql, rows: string, params: Date[] = []): Promise<Waiting> {
  const found = await sql.one<Waiting>(`SELECT COUNT(*) AS count, MIN(createdAt) AS oldestAt FROM ${rows}`, params);
  invariant(found, 'an aggregate has a row');
  return found;
}
