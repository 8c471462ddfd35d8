import { keysSql, type Keys } from '../../platform/database/key-ranges.js';
import { column, type Row } from '../../platform/database/table.js';
import type { Sql } from '../../platform/database/transaction.js';
import { escrowHolds } from './tables.js';

/** A full audit reads every hold, and its time goes by the number of columns. */
const STORED = {
  ...escrowHolds.pick('orderNo', 'lineNo', 'sellerId', 'feeBps', 'status', 'amount', 'keptAmount'),
  ...escrowHolds.pick('frozen', 'disputed', 'reservedAmount', 'earnedPoints', 'earnBps'),
};
const COLUMNS = { ...STORED, /** 1 if its release booked VAT, or else 0. */ hasTakings: column.bigint() };
export type AuditedHold = Row<typeof COLUMNS>;

export function holdsForAudit(sql: Sql, orderNos: Keys): Promise<AuditedHold[]> {
  const [chosen, params] = keysSql('orderNo', orderNos);
  return sql.query(
    COLUMNS,
    `SELECT ??, takings IS NOT NULL AS hasTakings FROM escrow_holds FORCE INDEX (one_per_line) WHERE ${chosen}`,
    [Object.keys(STORED), ...params],
  );
}
