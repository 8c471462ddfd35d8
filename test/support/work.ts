import { jest } from '@jest/globals';
import { Transaction } from '../../src/platform/database/transaction.js';
import type { Stack } from './stack.js';

/** What `work` costs MySQL: the rows that it reads from the stack's tables, and its round trips. */
export async function costOf(stack: Stack, work: () => Promise<unknown>): Promise<{ rows: number; trips: number }> {
  const rowsRead = async () => {
    const [{ fetched }] = await stack.sql(
      `SELECT SUM(COUNT_FETCH) AS fetched FROM performance_schema.table_io_waits_summary_by_table
       WHERE OBJECT_SCHEMA = DATABASE()`,
    );
    return Number(fetched);
  };
  const before = await rowsRead();
  const flush = jest.spyOn(Transaction.prototype, 'flush');
  try {
    await work();
    return { rows: (await rowsRead()) - before, trips: flush.mock.calls.length };
  } finally {
    flush.mockRestore();
  }
}
