import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { groupBy } from '../../../platform/group-by.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { DAY_MS, nextSeoulHour, type Period } from '../../../platform/seoul.js';
import { LIMITS, tooLarge } from '../files/limits.js';
import { BULK } from '../bulk.js';
import { restated, type Movement } from '../matching/matching.js';
import { fileTransactions } from '../tables.js';
import { dayOf, type Run } from './run.js';
import { Staging } from './staging.js';

const KEPT_DAYS = 400;

/**
 * Remembers what files have shown, because a file may hold only a part of a day, such as one payment method.
 * A later file adds rows and corrects rows. It never takes one away by lacking it.
 */
@Injectable()
export class FileHistory implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly staging: Staging,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
  ) {}

  onModuleInit(): void {
    this.jobs.schedule({
      name: 'purge-file-transactions',
      next: (now) => nextSeoulHour(now, 5),
      run: async () => {
        const purge = 'DELETE FROM file_transactions WHERE filedAt < ? LIMIT 10000';
        while ((await this.db.run(purge, [this.clock.after(-KEPT_DAYS * DAY_MS)], BULK)) > 0);
      },
    });
  }

  /** Keeps the run's `count` staged rows, and stages beside them the other rows of its days. Returns how many those are. */
  async merge(run: Run, period: Period, count: number): Promise<number> {
    const crowded = await this.staging.idWithMoreRowsThan(run.id, LIMITS.rowsOfOneOrder);
    if (crowded !== null) throw tooManyRows(crowded);
    for await (const groups of this.staging.groups(run.id)) await this.keep(run, groups);
    return this.db.run(
      `INSERT INTO reconciliation_rows
       SELECT ?, gatewayOrderId, ? + ROW_NUMBER() OVER (ORDER BY id), transactionKey, amount, at, \`row\`
       FROM file_transactions
       WHERE gateway = ? AND runId <> ? AND (day BETWEEN ? AND ? OR (at >= ? AND at < ?))`,
      [run.id, count, run.gateway, run.id, run.firstDay, run.lastDay, period.from.getTime(), period.until.getTime()],
      BULK,
    );
  }

  private async keep(run: Run, groups: Map<string, Movement[]>): Promise<void> {
    const kept = await this.db.within(BULK).select(
      fileTransactions,
      { gateway: run.gateway, gatewayOrderId: { in: [...groups.keys()] } },
      {
        columns: ['id', 'gatewayOrderId', 'transactionKey', 'amount', 'at', 'day'],
        index: 'by_order',
        orderBy: ['id'],
      },
    );
    const earlier = groupBy(
      kept.map((row) => ({ ...row, at: new Date(row.at) })),
      (row) => row.gatewayOrderId,
    );
    const [replaced, filedAt] = [[] as number[], this.clock.now()];
    const rows = [...groups].flatMap(([gatewayOrderId, movements]) => {
      const before = earlier.get(gatewayOrderId) ?? [];
      const pairs = restated(movements, before);
      if (before.length + movements.length - pairs.size > LIMITS.rowsOfOneOrder) throw tooManyRows(gatewayOrderId);
      replaced.push(...[...pairs.values()].map(({ id }) => id));
      return movements.map((movement) => ({
        gateway: run.gateway,
        gatewayOrderId,
        transactionKey: movement.transactionKey,
        amount: movement.amount,
        at: movement.at.getTime(),
        row: movement.row ?? null,
        // A row stays with the day that its mismatch was filed under, so that each run of that day judges it.
        day: pairs.get(movement)?.day ?? dayOf(run, movement.at),
        runId: run.id,
        filedAt,
      }));
    });
    await this.db.transaction(async (tx) => {
      if (replaced.length > 0) tx.delete(fileTransactions, replaced);
      tx.insert(fileTransactions, rows);
    }, BULK);
  }
}

function tooManyRows(gatewayOrderId: string): Error {
  return tooLarge(`The order id ${JSON.stringify(gatewayOrderId)} has more than ${LIMITS.rowsOfOneOrder} rows.`);
}
