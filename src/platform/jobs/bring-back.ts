import type { RetriedRows } from '../database/data-source.js';
import type { Database } from '../database/database.js';
import { column } from '../database/table.js';
import { DAY_MS } from '../seoul.js';

const BATCH_SIZE = 1000;
/** No backoff or lease is longer than a day. The hour covers clocks that differ a little. */
const LONGEST_WAIT_MS = DAY_MS + 3_600_000;

/**
 * Makes rows due that were written under a clock that ran ahead, and would otherwise wait until that time comes.
 * Returns how many it found.
 */
export async function bringBack(db: Database, { table, key, where = 'TRUE' }: RetriedRows, now: Date): Promise<number> {
  const horizon = new Date(now.getTime() + LONGEST_WAIT_MS);
  for (let found = 0; ;) {
    // Read first, because an UPDATE would wait for the locks of rows that it only passes over.
    const rows = await db.query(
      { id: column.text() },
      `SELECT CAST(?? AS CHAR) AS id FROM ?? WHERE dueAt > ? AND (${where}) LIMIT ?`,
      [key, table, horizon, BATCH_SIZE],
    );
    if (rows.length === 0) return found;
    const ids = rows.map((row) => row.id);
    found += await db.run(`UPDATE ?? SET dueAt = ? WHERE ?? IN (?) AND dueAt > ? AND (${where})`, [
      table,
      now,
      key,
      ids,
      horizon,
    ]);
  }
}
