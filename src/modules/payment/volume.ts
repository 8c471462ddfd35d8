import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import { invariant } from '../../platform/errors.js';
import { Jobs } from '../../platform/jobs/jobs.js';
import { addDays, datesBetween, seoulDate, seoulDay } from '../../platform/seoul.js';
import { paymentDays, type DayVolume } from './tables.js';

export const VOLUME_DAYS = 14;
const RECOUNT_EVERY_MS = 3_600_000;

/** Both halves read their index alone. */
const ONE_DAY = `
  SELECT ? AS date, paid.*, refunded.* FROM
    (SELECT COUNT(*) AS paidCount, COALESCE(SUM(amount), 0) AS paidAmount FROM payments FORCE INDEX (by_approval)
     WHERE approvedAt >= ? AND approvedAt < ? AND NOT rejected AND amount > 0 AND status <> 'WAITING_FOR_DEPOSIT') paid,
    (SELECT COUNT(*) AS refundedCount, COALESCE(SUM(gatewayAmount), 0) AS refundedAmount
     FROM refunds FORCE INDEX (by_completion)
     WHERE completedAt >= ? AND completedAt < ? AND status = 'DONE' AND cause <> 'COMPENSATION' AND gatewayAmount > 0) refunded`;

/**
 * What went through the gateways for accepted orders. A compensated charge counts in neither direction.
 * Finished days are kept, so that a read does not grow with history, and are counted again every hour,
 * because recovery or a reversed deposit can still change one.
 */
@Injectable()
export class Volume implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
  ) {}

  onModuleInit(): void {
    this.jobs.schedule({
      name: 'count-volume',
      next: (now) => new Date(now.getTime() + RECOUNT_EVERY_MS),
      run: async () => {
        for (const date of this.dates().slice(0, -1)) {
          const day = await this.count(date);
          const set = ['paidCount', 'paidAmount', 'refundedCount', 'refundedAmount'] as const;
          await this.db.transaction(async (tx) => tx.insert(paymentDays, [day], { set }));
        }
      },
    });
  }

  /** Oldest first, up to today in Seoul. */
  async recent(): Promise<DayVolume[]> {
    const dates = this.dates();
    const kept = await this.db.select(paymentDays, { date: { in: dates } });
    const days = [];
    for (const date of dates) days.push(kept.find((day) => day.date === date) ?? (await this.count(date)));
    return days;
  }

  private dates(): string[] {
    const today = seoulDate(this.clock.now());
    return datesBetween(addDays(today, 1 - VOLUME_DAYS), today);
  }

  private async count(date: string): Promise<DayVolume> {
    const { from, until } = seoulDay(date);
    const patient = this.db.within({ timeoutMs: 60_000 });
    const [day] = await patient.query(paymentDays.columns, ONE_DAY, [date, from, until, from, until]);
    invariant(day, 'an aggregate has a row');
    return day;
  }
}
