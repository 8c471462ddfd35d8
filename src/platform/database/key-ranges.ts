/** For work that goes through a table a stretch at a time, or looks at a few of its rows again. */
import { column, type Columns, type Name, type Table } from './table.js';
import type { Param, Sql } from './transaction.js';

/** Without `lte`, it runs to the end of the table. */
export type KeyRange = { gt: string; lte?: string };

/** Either form can stand as a column's condition in `select`. A list is never empty. */
export type Keys = KeyRange | { in: string[] };

/** The same condition for hand-written SQL, and its parameters. */
export function keysSql(name: string, keys: Keys): [condition: string, params: Param[]] {
  if ('in' in keys) return [`${name} IN (?)`, [keys.in]];
  return keys.lte === undefined ? [`${name} > ?`, [keys.gt]] : [`${name} > ? AND ${name} <= ?`, [keys.gt, keys.lte]];
}

/** The key of the last of the `count` rows that follow `after`, or null if the table ends with them. */
export async function endOfPage<C extends Columns>(
  sql: Sql,
  table: Table<C>,
  name: Name<C>,
  { after, count }: PageRequest,
): Promise<string | null> {
  const [last, next] = await sql.query(
    { key: column.text() },
    'SELECT ?? AS `key` FROM ?? WHERE ?? > ? ORDER BY ?? LIMIT 2 OFFSET ?',
    [name, table.name, name, after, name, count - 1],
  );
  return last && next ? last.key : null;
}

export interface PageRequest {
  after: string;
  count: number;
}
