import { column, type Row } from '../../platform/database/table.js';
import type { Sql } from '../../platform/database/transaction.js';
import { payouts, settlementLines } from './tables.js';

const SETTLED_SALE = {
  ...settlementLines.pick('sellerId', 'lineNo'),
  ...payouts.pick('paidAt'),
  netAmount: column.bigint(),
  settledAt: column.datetime(),
};
export type SettledSale = Row<typeof SETTLED_SALE>;

/** The sales of these holds that a statement has taken in. */
export async function settledSalesOf(sql: Sql, holdIds: string[]): Promise<SettledSale[]> {
  if (holdIds.length === 0) return [];
  return sql.query(
    SETTLED_SALE,
    `SELECT l.sellerId, l.lineNo, l.amount - l.feeAmount - l.feeVatAmount AS netAmount, s.createdAt AS settledAt, p.paidAt
     FROM settlement_lines l JOIN settlements s ON s.id = l.settlementId
       LEFT JOIN payouts p ON p.id = s.payoutId AND p.status = 'PAID'
     WHERE l.sourceId IN (?) AND l.kind = 'SALE' ORDER BY l.lineNo`,
    [holdIds],
  );
}
