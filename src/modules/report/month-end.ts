import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import type { Transaction } from '../../platform/database/transaction.js';
import { Outbox } from '../../platform/outbox/outbox.js';
import { NEWEST, toPage, type Page, type PageQuery } from '../../platform/schemas.js';
import { addDays, endOfMonth, seoulDate, seoulDay } from '../../platform/seoul.js';
import { LEDGER_LISTENER, Periods, type Closing } from '../ledger/index.js';
import { GATEWAY_NAMES, PaymentFigures } from '../payment/index.js';
import { Auditor, DailyReconciliation, Mismatches } from '../reconciliation/index.js';
import { SETTLEMENT_LISTENER } from '../settlement/index.js';
import { BusinessNumbers } from './business-numbers.js';

export const monthParam = z.strictObject({
  month: z.string().regex(/^2\d{3}-(0[1-9]|1[0-2])$/, 'must be a month, as YYYY-MM'),
});

export const periodView = z
  .object({
    month: z.string().describe('As `YYYY-MM`.'),
    lastDay: z.iso.date(),
    status: z.enum(['OPEN', 'CLOSED']),
    ended: z.boolean(),
    closedAt: z.iso.datetime().nullable(),
    note: z.string().nullable().describe('Of its own closing, or of the later month that it was closed with.'),
  })
  .meta({ id: 'Period' });
export type PeriodView = z.output<typeof periodView>;

export const obstaclesView = z
  .object({
    unreconciledDays: z.array(z.object({ gateway: z.enum(GATEWAY_NAMES), date: z.iso.date() })),
    openMismatches: z.int(),
    unknownPayments: z.int().describe('All of them, if the oldest began before the month ended.'),
    pendingRefunds: z.int().describe('Likewise.'),
    undeliveredEvents: z.int().describe('Facts of any day that have yet to reach the books, dead letters included.'),
    audit: z
      .enum(['PASSED', 'FAILED', 'NOT_RUN'])
      .describe('The latest. `NOT_RUN` unless it ran after the month ended.'),
  })
  .meta({ id: 'ClosingObstacles' });
export type ObstaclesView = z.output<typeof obstaclesView>;

/** Obstacles are shown and not enforced: two people may close over one, and what it later brings is posted late. */
@Injectable()
export class MonthEnd {
  constructor(
    private readonly db: Database,
    private readonly periods: Periods,
    private readonly businessNumbers: BusinessNumbers,
    private readonly daily: DailyReconciliation,
    private readonly mismatches: Mismatches,
    private readonly payments: PaymentFigures,
    private readonly auditor: Auditor,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  /** From the present month back to the first that has an entry or was closed. */
  async list({ cursor = NEWEST, limit }: PageQuery): Promise<Page<PeriodView>> {
    const closings = await this.periods.closings(this.db);
    const [first = ''] = [await this.periods.firstMonth(this.db), closings[0]?.month ?? NEWEST].sort();
    const today = seoulDate(this.clock.now());
    const months = [];
    for (let month = today.slice(0, 7); month >= first; month = addDays(`${month}-01`, -1).slice(0, 7)) {
      if (month < cursor) months.push(month);
    }
    return toPage(months, limit, String, (month): PeriodView => {
      const closing = closings.find((one) => one.month >= month);
      const lastDay = endOfMonth(month);
      const closed = { closedAt: closing?.closedAt.toISOString() ?? null, note: closing?.note ?? null };
      return { month, lastDay, status: closing ? 'CLOSED' : 'OPEN', ended: lastDay < today, ...closed };
    });
  }

  /** For that month and the open ones before it, which close with it. */
  async obstacles(month: string): Promise<ObstaclesView> {
    const to = endOfMonth(month);
    const end = seoulDay(to).until;
    const closed = (await this.periods.closings(this.db)).findLast((closing) => closing.month < month);
    const from = closed && addDays(endOfMonth(closed.month), 1);
    const begunBefore = ({ count, oldestAt }: { count: number; oldestAt: Date | null }): number =>
      oldestAt && oldestAt < end ? count : 0;
    const audit = await this.auditor.latest(this.db);
    return {
      unreconciledDays: await this.daily.unreconciled({ from, to }),
      openMismatches: await this.mismatches.countOpen(this.db, to),
      unknownPayments: begunBefore(await this.payments.unknownPayments(this.db)),
      pendingRefunds: begunBefore(await this.payments.pendingRefunds(this.db)),
      undeliveredEvents: await this.outbox.countUndelivered(this.db),
      audit: audit?.ok === false ? 'FAILED' : audit && new Date(audit.checkedAt) >= end ? 'PASSED' : 'NOT_RUN',
    };
  }

  /** Posts what the relay has in hand, so that no fact is late only because of its queue. */
  async catchUp(): Promise<void> {
    await this.outbox.catchUp(SETTLEMENT_LISTENER);
    await this.outbox.catchUp(LEDGER_LISTENER);
  }

  async close(tx: Transaction, closing: Pick<Closing, 'month' | 'note' | 'approvalId'>): Promise<void> {
    await this.periods.close(tx, closing);
    await this.businessNumbers.keep(tx, closing.month);
  }
}
