import { Injectable } from '@nestjs/common';
import { Clock } from '../../platform/clock.js';
import { keysSql, type Keys } from '../../platform/database/key-ranges.js';
import { column } from '../../platform/database/table.js';
import type { Sql } from '../../platform/database/transaction.js';
import { notFound } from '../../platform/errors.js';
import { NEWEST, type PageQuery } from '../../platform/schemas.js';
import { seoulDate } from '../../platform/seoul.js';
import { NET, netOf, OWED, type Line, type Statement } from './statement.js';
import { payouts, sellerAdjustments, settlementLines, settlements } from './tables.js';

export type StatementFilter = PageQuery & { sellerId?: string | undefined; status?: Statement['status'] | undefined };

export interface Balance {
  /** Released and not yet paid out. */
  payable: number;
  /** The part of that which is in open payouts, and which the bank may have paid already. */
  inTransit: number;
}

/** Reads statements and what sellers are owed. */
@Injectable()
export class Settlements {
  constructor(private readonly clock: Clock) {}

  /** With a `sellerId`, another seller's statement is not found. */
  async get(sql: Sql, id: string, sellerId?: string): Promise<Statement> {
    const [statement] = await sql.select(settlements, { id, ...(sellerId !== undefined && { sellerId }) });
    if (!statement) throw notFound('SETTLEMENT_NOT_FOUND', 'There is no such statement.');
    return statement;
  }

  /** Oldest first. */
  among(sql: Sql, ids: string[]): Promise<Statement[]> {
    return sql.select(settlements, { id: { in: ids } }, { orderBy: ['id'] });
  }

  /** Newest first, with one row more than the limit. */
  list(sql: Sql, { sellerId, status, cursor = NEWEST, limit }: StatementFilter): Promise<Statement[]> {
    const where = { ...(sellerId && { sellerId }), ...(status && { status }), id: { lt: cursor } };
    return sql.select(settlements, where, { orderBy: ['id'], descending: true, limit: limit + 1 });
  }

  /** Oldest first, with one row more than the limit. */
  lines(sql: Sql, { id, sellerId }: Statement, { cursor = '', limit }: PageQuery): Promise<Line[]> {
    const where = { settlementId: id, sellerId, id: { gt: cursor } };
    return sql.select(settlementLines, where, { index: 'by_settlement', orderBy: ['id'], limit: limit + 1 });
  }

  /** The operators' reason for each adjustment among these lines, by the line's `sourceId`. */
  async reasonsFor(sql: Sql, lines: Line[]): Promise<Map<string, string>> {
    const ids = lines.flatMap(({ kind, sourceId }) => (kind === 'ADJUSTMENT' ? sourceId : []));
    const rows = ids.length > 0 ? await sql.select(sellerAdjustments, { id: { in: ids } }) : [];
    return new Map(rows.map(({ id, reason }) => [id, reason]));
  }

  /**
   * For each of these sellers who has any. `awaited` lines are counted too, unless they have been stored meanwhile.
   * It is one query, so that money which moves between the tables is counted exactly once.
   */
  async balances(sql: Sql, sellerIds: string[], awaited: Line[] = []): Promise<Map<string, Balance>> {
    if (sellerIds.length === 0) return new Map();
    const lines = awaited.map((line) => [line.sellerId, line.sourceId, line.kind, netOf(line)]);
    const awaitedRows = `UNION ALL
      SELECT sellerId, net, 0 FROM (VALUES ${lines.map(() => 'ROW(?)').join()}) a (sellerId, sourceId, kind, net)
      WHERE NOT EXISTS (SELECT 1 FROM settlement_lines l WHERE l.sourceId = a.sourceId AND l.kind = a.kind)`;
    const rows = await sql.query(
      { ...settlements.pick('sellerId'), payable: column.bigint(), inTransit: column.bigint() },
      `SELECT sellerId, SUM(payable) AS payable, SUM(inTransit) AS inTransit FROM (
         SELECT sellerId, ${NET} AS payable, 0 AS inTransit FROM settlement_lines
         WHERE settlementId IS NULL AND sellerId IN (?)
         UNION ALL
         SELECT sellerId, netAmount, 0 FROM settlements WHERE status IN (?) AND sellerId IN (?)
         UNION ALL
         SELECT sellerId, -setOffAmount, amount + incomeTax + localTax FROM payouts WHERE status = 'EXPORTED' AND sellerId IN (?)
         ${lines.length > 0 ? awaitedRows : ''}
       ) owed GROUP BY sellerId`,
      [sellerIds, OWED, sellerIds, sellerIds, ...lines],
    );
    return new Map(rows.map(({ sellerId, ...balance }) => [sellerId, balance]));
  }

  /** For the audit: all that each of these sellers was given by adjustments, and had withheld from paid payouts. */
  async totals(sql: Sql, sellerIds: string[]): Promise<Map<string, { adjusted: number; withheld: number }>> {
    if (sellerIds.length === 0) return new Map();
    const rows = await sql.query(
      { ...sellerAdjustments.pick('sellerId'), adjusted: column.bigint(), withheld: column.bigint() },
      `SELECT sellerId, SUM(adjusted) AS adjusted, SUM(withheld) AS withheld FROM (
         SELECT sellerId, amount AS adjusted, 0 AS withheld FROM settlement_adjustments WHERE sellerId IN (?)
         UNION ALL
         SELECT sellerId, 0, incomeTax + localTax FROM payouts WHERE status = 'PAID' AND sellerId IN (?)
       ) facts GROUP BY sellerId`,
      [sellerIds, sellerIds],
    );
    return new Map(rows.map(({ sellerId, ...totals }) => [sellerId, totals]));
  }

  async countDue(sql: Sql): Promise<number> {
    const [row] = await sql.query(
      { count: column.bigint() },
      'SELECT COUNT(*) AS count FROM settlements WHERE status IN (?) AND payoutDate <= ?',
      [OWED, seoulDate(this.clock.now())],
    );
    return row?.count ?? 0;
  }

  /** For the audit: the ids of the statements in these payouts. */
  async inPayouts(sql: Sql, payoutIds: Keys): Promise<string[]> {
    const rows = await sql.select(settlements, { payoutId: payoutIds }, { columns: ['id'], index: 'by_payout' });
    return rows.map(({ id }) => id);
  }

  /** For the audit: statements that are not the sum of their lines, or whose payout disagrees with them. */
  inconsistent(sql: Sql, ids: Keys): Promise<Pick<Statement, 'id' | 'sellerId'>[]> {
    const [chosen, params] = keysSql('s.id', ids);
    return sql.query(
      settlements.pick('id', 'sellerId'),
      `SELECT s.id, s.sellerId FROM settlements s LEFT JOIN payouts p ON p.id = s.payoutId
       WHERE ${chosen} AND (netAmount <> grossAmount - feeAmount - feeVatAmount + adjustmentAmount
          OR netAmount <> (SELECT COALESCE(SUM(${NET}), 0) FROM settlement_lines l WHERE l.settlementId = s.id)
          OR NOT IF(s.status IN ('EXPORTED', 'PAID'), s.status, NULL) <=> p.status)`,
      params,
    );
  }

  /** For the audit: payouts that disagree with their statements, their set-off's line or their transfer. */
  inconsistentPayouts(sql: Sql, ids: Keys): Promise<Pick<Statement, 'id' | 'sellerId'>[]> {
    const [chosen, params] = keysSql('p.id', ids);
    return sql.query(
      payouts.pick('id', 'sellerId'),
      `SELECT id, sellerId FROM payouts p
       WHERE ${chosen} AND (IF(live, amount + incomeTax + localTax + setOffAmount, 0)
             <> (SELECT COALESCE(SUM(netAmount), 0) FROM settlements s WHERE s.payoutId = p.id AND s.sellerId = p.sellerId)
          OR IF(live, setOffAmount, 0)
             <> (SELECT COALESCE(SUM(l.amount), 0) FROM settlement_lines l WHERE l.sourceId = p.id)
          OR EXISTS (SELECT 1 FROM payout_transfers t WHERE t.payoutId = p.id AND (t.amount <> p.amount OR CASE
               WHEN t.state IN ('QUEUED', 'SENT', 'ACCEPTED') THEN p.status <> 'EXPORTED'
               WHEN t.state = 'COMPLETED' THEN p.status <> 'PAID'
               ELSE t.state = 'ENDED' AND p.status = 'EXPORTED' END)))`,
      params,
    );
  }
}
