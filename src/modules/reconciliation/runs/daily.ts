import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { describeError } from '../../../platform/errors.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { Log } from '../../../platform/log.js';
import { addDays, datesBetween, seoulDate, seoulDay, type Days } from '../../../platform/seoul.js';
import { ordersAfter } from '../../order/index.js';
import { Gateways, type GatewayName } from '../../payment/index.js';
import { reconciliationRuns } from '../tables.js';
import { Reconciler } from './reconciler.js';

const HOUR_MS = 3_600_000;
/** Gives the gateways' lists time to catch up with the end of the day. */
const WAIT_AFTER_MIDNIGHT_MS = 3 * HOUR_MS;
const DAYS_LOOKED_BACK = 7;

/** Reconciles each finished day once. Looking every hour for days that lack a run also makes up for outages. */
@Injectable()
export class DailyReconciliation implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly gateways: Gateways,
    private readonly reconciler: Reconciler,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  onModuleInit(): void {
    this.jobs.schedule({
      name: 'reconcile',
      next: (now) => new Date((Math.floor(now.getTime() / HOUR_MS) + 1) * HOUR_MS),
      run: async () => {
        for (const { gateway, date } of await this.missing()) {
          await this.reconciler
            .reconcile({ gateway, from: date, to: date })
            .catch((error: unknown) =>
              this.log.error('daily reconciliation failed', { gateway, date, reason: describeError(error) }),
            );
        }
      },
    });
  }

  /** The recent days that still lack a whole run. */
  async missing(): Promise<{ gateway: GatewayName; date: string }[]> {
    const missing = [];
    for (const date of await this.finishedDays()) {
      for (const { name } of this.gateways.all())
        if (!(await this.isCovered(name, date))) missing.push({ gateway: name, date });
    }
    return missing;
  }

  /** The days that no pull and no file has covered since they ended, from the first order on. */
  async unreconciled({ from = '', to }: Days & { to: string }): Promise<{ gateway: GatewayName; date: string }[]> {
    const [first] = await ordersAfter(this.db, '', 1);
    if (!first) return [];
    const today = seoulDate(this.clock.now());
    const dates = datesBetween(seoulDate(first.createdAt), to < today ? to : today).filter((date) => date >= from);
    const runs = await this.db.select(
      reconciliationRuns,
      { status: 'DONE', lastDay: { gte: dates[0] ?? to }, firstDay: { lte: to } },
      { columns: ['gateway', 'firstDay', 'lastDay', 'startedAt'] },
    );
    return this.gateways.all().flatMap(({ name: gateway }) => {
      const covered = new Set(
        runs
          .filter((run) => run.gateway === gateway)
          .flatMap((run) => datesBetween(run.firstDay, run.lastDay).filter((date) => date < seoulDate(run.startedAt))),
      );
      return dates.filter((date) => !covered.has(date)).map((date) => ({ gateway, date }));
    });
  }

  /** None from before the first order: what the gateway lists there was never ours. */
  private async finishedDays(): Promise<string[]> {
    const [first] = await ordersAfter(this.db, '', 1);
    const last = addDays(seoulDate(this.clock.after(-WAIT_AFTER_MIDNIGHT_MS)), -1);
    return datesBetween(addDays(last, 1 - DAYS_LOOKED_BACK), last).filter(
      (date) => first && date >= seoulDate(first.createdAt),
    );
  }

  private async isCovered(gateway: GatewayName, date: string): Promise<boolean> {
    const runs = await this.db.query(
      reconciliationRuns.pick('id'),
      `SELECT id FROM reconciliation_runs
         WHERE gateway = ? AND lastDay >= ? AND firstDay <= ? AND source = 'GATEWAY' AND startedAt >= ?
           AND (status = 'RUNNING' OR (status = 'DONE' AND payoutsBooked IS NOT NULL)) LIMIT 1`,
      [gateway, date, date, new Date(seoulDay(date).until.getTime() + WAIT_AFTER_MIDNIGHT_MS)],
    );
    return runs.length > 0;
  }
}
