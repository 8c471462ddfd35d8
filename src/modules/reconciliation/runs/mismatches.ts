import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { column } from '../../../platform/database/table.js';
import type { Sql } from '../../../platform/database/transaction.js';
import { newId } from '../../../platform/ids.js';
import { seoulDate } from '../../../platform/seoul.js';
import { existingOrderNos, parseGatewayOrderId } from '../../order/index.js';
import { BULK } from '../bulk.js';
import { mismatches } from '../tables.js';
import type { Finding } from './judging.js';
import { dayOf, type Run } from './run.js';

/** A resolved mismatch stays resolved. One that had healed opens again. The gateway's own word outranks a file's. */
const SEEN_AGAIN = `
  lastRunId = GREATEST(mismatches.lastRunId, given.lastRunId),
  detail = given.detail,
  source = IF(given.source = 'GATEWAY', given.source, mismatches.source),
  closedAt = IF(mismatches.status = 'RESOLVED', mismatches.closedAt, NULL),
  status = IF(mismatches.status = 'RESOLVED', mismatches.status, 'OPEN')`;

@Injectable()
export class Mismatches {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  /** All findings of one gateway order id must come in one call. Returns how many of them were already resolved. */
  async record(run: Run, findings: Finding[]): Promise<number> {
    if (findings.length === 0) return 0;
    const orderNoOf = ({ movement }: Finding): string => parseGatewayOrderId(movement.gatewayOrderId)?.orderNo ?? '';
    const known = await existingOrderNos(this.db, findings.map(orderNoOf));
    const counts = new Map<string, number>();
    const rows = findings.map((finding) => {
      const { kind, movement, internalAmount, externalAmount, detail } = finding;
      const { gatewayOrderId, transactionKey, at: transactionAt } = movement;
      const date = seoulDate(transactionAt);
      // Not by transaction key, which console exports lack. Equal transactions are told apart by their count.
      const sameness = JSON.stringify([run.gateway, gatewayOrderId, kind, internalAmount, externalAmount, date]);
      counts.set(sameness, (counts.get(sameness) ?? 0) + 1);
      return {
        id: newId(),
        fingerprint: hash('sha1', `${sameness}${counts.get(sameness)}`, 'buffer'),
        gateway: run.gateway,
        source: run.source,
        kind,
        gatewayOrderId,
        transactionKey,
        transactionAt,
        day: dayOf(run, transactionAt),
        orderNo: known.has(orderNoOf(finding)) ? orderNoOf(finding) : null,
        internalAmount,
        externalAmount,
        detail,
        status: 'OPEN' as const,
        lastRunId: run.id,
        note: null,
        resolvedBy: null,
        closedAt: null,
        createdAt: this.clock.now(),
      };
    });
    await this.db.transaction(async (tx) => tx.insert(mismatches, rows, { sql: SEEN_AGAIN }), BULK);
    const [resolved] = await this.db
      .within(BULK)
      .query(
        { count: column.bigint() },
        `SELECT COUNT(NULLIF(status = 'RESOLVED', FALSE)) AS count FROM mismatches WHERE fingerprint IN (?)`,
        [rows.map(({ fingerprint }) => fingerprint)],
      );
    return resolved?.count ?? 0;
  }

  /**
   * Closes what a finished run has not found again. Files may be partial, so they close only what they have a row
   * for, and never what a pull found. A pull does not close a row that only a file has.
   */
  closeHealed({ id, gateway, source, firstDay, lastDay }: Run): Promise<number> {
    const disproved =
      source === 'GATEWAY'
        ? `source = 'GATEWAY' OR kind <> 'EXTERNAL_ONLY'`
        : `source = 'FILE' AND (SELECT 1 FROM reconciliation_rows shown FORCE INDEX (PRIMARY)
             WHERE shown.runId = ? AND shown.gatewayOrderId = mismatches.gatewayOrderId LIMIT 1)`;
    return this.db.run(
      `UPDATE mismatches FORCE INDEX (by_status) SET status = 'HEALED', closedAt = ?
       WHERE status = 'OPEN' AND kind <> 'CONTRADICTION' AND gateway = ? AND day BETWEEN ? AND ? AND lastRunId < ? AND (${disproved})`,
      [this.clock.now(), gateway, firstDay, lastDay, id, ...(source === 'FILE' ? [id] : [])],
      BULK,
    );
  }

  async openKindsOf(sql: Sql, orderNos: string[]): Promise<Finding['kind'][]> {
    const open = await sql.select(mismatches, { status: 'OPEN', orderNo: { in: orderNos } }, { columns: ['kind'] });
    return open.map(({ kind }) => kind);
  }

  async countOpen(sql: Sql, lastDay = '9000-12-31'): Promise<number> {
    const [row] = await sql.query(
      { count: column.bigint() },
      `SELECT COUNT(*) AS count FROM mismatches WHERE status = 'OPEN' AND day <= ?`,
      [lastDay],
    );
    return row?.count ?? 0;
  }
}
