/**
 * The journal as the tax returns need it: a line for each sale and tender, and each seller's sums for a day. A report
 * reads the sums, so its time grows with the sellers and not with the orders.
 */
import type { Row, RowOf } from '../../platform/database/table.js';
import type { Sql, Transaction } from '../../platform/database/transaction.js';
import { invalid } from '../../platform/errors.js';
import { groupBy } from '../../platform/group-by.js';
import type { PageQuery } from '../../platform/schemas.js';
import { periodOf, seoulDate, type Days } from '../../platform/seoul.js';
import type { TaxTender } from '../settlement/events.js';
import { ledgerTaxDays, ledgerTaxLines } from './tables.js';
import { addUp, FIGURES, type TaxKind } from './tax-lines.js';

export type TaxLineRow = RowOf<typeof ledgerTaxLines>;

const MONTH_TOTAL = ledgerTaxDays.pick('month', 'sellerId', 'tender', ...FIGURES);
export type TaxTotal = Row<typeof MONTH_TOTAL>;

export const sumsOf = (names: readonly string[]): string => names.map((name) => `SUM(${name}) AS ${name}`).join(', ');

/** Call it last: the rows of the day stay locked until the commit, and are taken in one order to avoid deadlocks. */
export function register(tx: Transaction, lines: TaxLineRow[]): void {
  tx.insert(ledgerTaxLines, lines);
  const dated = lines.map(({ countsAt, ...line }) => ({ ...line, day: seoulDate(countsAt) }));
  const byKey = groupBy(dated, ({ kind, sellerId, tender, day }) => [kind, sellerId, tender, day].join('\n'));
  const days = [...byKey]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, same]) => {
      const { kind, sellerId, tender, day } = same[0]!;
      return { kind, month: day.slice(0, 7), sellerId, tender, day, ...addUp(same) };
    });
  tx.insert(ledgerTaxDays, days, { add: FIGURES });
}

/** For each month, seller and tender, in that order. The seller is empty where there is none. */
export function taxTotals(
  sql: Sql,
  kind: TaxKind,
  { from = '1970-01-01', to = '9000-12-31' }: Days,
): Promise<TaxTotal[]> {
  return sql.query(
    MONTH_TOTAL,
    `SELECT month, sellerId, tender, ${sumsOf(FIGURES)} FROM ledger_tax_days
     WHERE kind = ? AND month BETWEEN ? AND ? AND day BETWEEN ? AND ?
     GROUP BY month, sellerId, tender ORDER BY month, sellerId, tender`,
    [kind, from.slice(0, 7), to.slice(0, 7), from, to],
  );
}

export interface TaxLineFilter extends Days, PageQuery {
  kind: TaxKind;
  sellerId?: string | undefined;
  tender?: TaxTender | undefined;
}

/** Newest first, with one row more than the limit. */
export async function taxLines(sql: Sql, filter: TaxLineFilter): Promise<TaxLineRow[]> {
  const { kind, sellerId = null, tender = null, cursor, limit } = filter;
  const { from, until } = periodOf(filter);
  const [last] = cursor ? await sql.select(ledgerTaxLines, { id: cursor }) : [{ countsAt: until, id: '' }];
  if (!last) throw invalid('cursor', 'is not the nextCursor of this list');
  return sql.query(
    ledgerTaxLines.columns,
    `SELECT * FROM ledger_tax_lines FORCE INDEX (${sellerId === null ? 'by_time' : 'by_seller'})
     WHERE kind = ? AND (? IS NULL OR sellerId = ?) AND (? IS NULL OR tender = ?)
       AND countsAt >= ? AND (countsAt < ? OR (countsAt = ? AND id < ?))
     ORDER BY countsAt DESC, id DESC LIMIT ?`,
    [kind, sellerId, sellerId, tender, tender, from, last.countsAt, last.countsAt, last.id, limit + 1],
  );
}
