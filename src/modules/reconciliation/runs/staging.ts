import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { groupBy } from '../../../platform/group-by.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { BULK } from '../bulk.js';
import type { Movement } from '../matching/matching.js';
import { reconciliationRuns, stagedRows } from '../tables.js';
import type { Run } from './run.js';

const PAGE_SIZE = 2000;
const MAX_REPEATED_KEYS = 100_000;

/** `position` counts the gateway's transactions in the order in which they came. */
export type Staged = Movement & { position: number };

/** Holds the gateway's side until all of it has been read, so that half a list never becomes mismatches. */
@Injectable()
export class Staging implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
  ) {}

  onModuleInit(): void {
    this.jobs.queue({
      name: 'clear-reconciliation-rows',
      table: reconciliationRuns,
      concurrency: 1,
      leaseMs: 3_600_000,
      handle: (run) => this.clear(run),
    });
  }

  /** Returns how many there were. */
  async load(runId: string, pages: AsyncIterable<Movement[]>, onProgress: (count: number) => void): Promise<number> {
    let position = 0;
    // MySQL writes one page while the next is being read.
    let writing: Promise<unknown> = Promise.resolve();
    try {
      for await (const page of pages) {
        const rows = page.map((one) => [
          runId,
          one.gatewayOrderId,
          ++position,
          one.transactionKey,
          one.amount,
          one.at.getTime(),
          one.row ?? null,
        ]);
        await writing;
        if (rows.length > 0) writing = this.db.run('INSERT INTO reconciliation_rows VALUES ?', [rows], BULK);
        // Its failure surfaces at the next await, and must not count as unhandled until then.
        writing.catch(() => undefined);
        onProgress(position);
      }
    } finally {
      await writing;
    }
    return position;
  }

  /** All of the rows, grouped by gateway order id, a page of whole groups at a time. */
  async *groups(runId: string): AsyncGenerator<Map<string, Staged[]>> {
    for (let after = ''; ;) {
      const rows = await this.db.within(BULK).query(
        stagedRows.pick('gatewayOrderId', 'position', 'transactionKey', 'amount', 'at', 'row'),
        `SELECT gatewayOrderId, position, transactionKey, amount, at, \`row\` FROM reconciliation_rows
         WHERE runId = ? AND gatewayOrderId > ? AND gatewayOrderId <= (
           SELECT MAX(gatewayOrderId) FROM (
             SELECT gatewayOrderId FROM reconciliation_rows WHERE runId = ? AND gatewayOrderId > ?
             ORDER BY gatewayOrderId LIMIT ?) page)
         ORDER BY gatewayOrderId, position`,
        [runId, after, runId, after, PAGE_SIZE],
      );
      const last = rows.at(-1);
      if (!last) return;
      yield groupBy(
        rows.map((row) => ({ ...row, at: new Date(row.at) })),
        (row) => row.gatewayOrderId,
      );
      after = last.gatewayOrderId;
    }
  }

  async absent(runId: string, gatewayOrderIds: string[]): Promise<string[]> {
    // One probe for each id. Given an IN list, MySQL trusts statistics from before the load, and reads the whole run.
    const rows = await this.db.within(BULK).query(
      { id: stagedRows.columns.gatewayOrderId },
      `SELECT id FROM JSON_TABLE(?, '$[*]' COLUMNS (id VARCHAR(200) COLLATE utf8mb4_0900_bin PATH '$')) asked
       WHERE (SELECT 1 FROM reconciliation_rows FORCE INDEX (PRIMARY)
              WHERE runId = ? AND gatewayOrderId = asked.id LIMIT 1) IS NULL`,
      [JSON.stringify([...new Set(gatewayOrderIds)]), runId],
    );
    return rows.map(({ id }) => id);
  }

  async idWithMoreRowsThan(runId: string, limit: number): Promise<string | null> {
    const [row] = await this.db
      .within(BULK)
      .query(
        stagedRows.pick('gatewayOrderId'),
        'SELECT gatewayOrderId FROM reconciliation_rows WHERE runId = ? GROUP BY gatewayOrderId HAVING COUNT(*) > ? LIMIT 1',
        [runId, limit],
      );
    return row?.gatewayOrderId ?? null;
  }

  /** For each transaction key that stands more than once, the position of its first row. */
  async repeatedKeys(runId: string): Promise<Map<string | null, number>> {
    const rows = await this.db.within(BULK).query(
      stagedRows.pick('transactionKey', 'position'),
      `SELECT SQL_BIG_RESULT transactionKey, MIN(position) AS position FROM reconciliation_rows
       WHERE runId = ? AND transactionKey IS NOT NULL GROUP BY transactionKey HAVING COUNT(*) > 1 LIMIT ?`,
      [runId, MAX_REPEATED_KEYS],
    );
    return new Map(rows.map(({ transactionKey, position }) => [transactionKey, position]));
  }

  /** A run comes due when it ends, or long after its start if its process died. */
  private async clear({ id }: Run): Promise<void> {
    await this.db.run(
      `UPDATE reconciliation_runs SET status = 'FAILED', error = 'The process stopped during the run.', finishedAt = ?
       WHERE id = ? AND status = 'RUNNING'`,
      [this.clock.now(), id],
    );
    while ((await this.db.run('DELETE FROM reconciliation_rows WHERE runId = ? LIMIT 10000', [id], BULK)) > 0);
    await this.db.run('UPDATE reconciliation_runs SET dueAt = NULL WHERE id = ?', [id]);
  }
}
