import { Injectable } from '@nestjs/common';
import { Clock } from '../../platform/clock.js';
import type { Sql } from '../../platform/database/transaction.js';
import { notFound } from '../../platform/errors.js';
import { NEWEST, type PageQuery } from '../../platform/schemas.js';
import { seoulDate } from '../../platform/seoul.js';
import { NET, OWED, type Line, type Statement } from './statement.js';

export type StatementFilter = PageQuery & { sellerId?: string | undefined; status?: Statement['status'] | undefined };

/** Reads statements and what sellers are owed. */
@Injectable()
export class Settlements {
  constructor(private readonly clock: Clock) {}

  async get(sql: Sql, id: string): Promise<Statement> {
    const statement = await sql.one<Statement>('SELECT * FROM settlements WHERE id = ?', [id]);
    if (!statement) throw notFound('SETTLEMENT_NOT_FOUND', 'There is no such statement.');
    return statement;
  }

  /** Newest first, with one row more than the limit. */
  list(sql: Sql, { sellerId, status, cursor = NEWEST, limit }: StatementFilter): Promise<Statement[]> {
    return sql.all(
      `SELECT * FROM settlements WHERE (? IS NULL OR sellerId = ?) AND (? IS NULL OR status = ?) AND id < ?
       ORDER BY id DESC LIMIT ?`,
      [sellerId ?? null, sellerId ?? null, status ?? null, status ?? null, cursor, limit + 1],
    );
  }

  /** Oldest first, with one row more than the limit. */
  lines(sql: Sql, { id, sellerId }: Statement, { cursor = '', limit }: PageQuery): Promise<Line[]> {
    return sql.all(
      `SELECT * FROM settlement_lines FORCE INDEX (by_settlement) WHERE settlementId = ? AND sellerId = ? AND id > ?
       ORDER BY id LIMIT ?`,
      [id, sellerId, cursor, limit + 1],
    );
  }

  /** Released and not yet paid out, for each of these sellers who has either. One statement, so one snapshot. */
  async payable(sql: Sql, sellerIds: string[]): Promise<Map<string, number>> {
    const rows = await sql.all<{ sellerId: string; amount: number }>(
      `SELECT sellerId, SUM(amount) AS amount FROM (
         SELECT sellerId, ${NET} AS amount FROM settlement_lines WHERE settlementId IS NULL AND sellerId IN (?)
         UNION ALL
         SELECT sellerId, netAmount FROM settlements WHERE status IN (?) AND sellerId IN (?)
       ) owed GROUP BY sellerId`,
      [sellerIds, OWED, sellerIds],
    );
    return new Map(rows.map(({ sellerId, amount }) => [sellerId, amount]));
  }

  async countDue(sql: Sql): Promise<number> {
    const row = await sql.one<{ count: number }>(
      'SELECT COUNT(*) AS count FROM settlements WHERE status IN (?) AND payoutDate <= ?',
      [OWED, seoulDate(this.clock.now())],
    );
    return row?.count ?? 0;
  }

  /** For the audit: statements that are not the sum of their lines, or whose payouts disagree with them. */
  inconsistent(sql: Sql, limit: number): Promise<Pick<Statement, 'id' | 'sellerId'>[]> {
    return sql.all(
      `SELECT id, sellerId FROM settlements s
       WHERE netAmount <> grossAmount - feeAmount - feeVatAmount + adjustmentAmount
          OR netAmount <> (SELECT COALESCE(SUM(${NET}), 0) FROM settlement_lines l WHERE l.settlementId = s.id)
          OR NOT IF(status IN ('EXPORTED', 'PAID'), CONCAT(status, netAmount), NULL)
             <=> (SELECT CONCAT(p.status, p.amount) FROM payouts p WHERE p.settlementId = s.id AND p.live)
       LIMIT ?`,
      [limit],
    );
  }
}
