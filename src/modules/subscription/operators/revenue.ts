import { z } from 'zod';
import { column } from '../../../platform/database/table.js';
import type { Sql } from '../../../platform/database/transaction.js';
import { share } from '../../../platform/money.js';
import { addDays, endOfMonth } from '../../../platform/seoul.js';

const month = z.object({
  month: z.string().describe('As `YYYY-MM`.'),
  revenue: z.int().describe("Monthly recurring revenue, with VAT, at the month's end."),
  subscribers: z.int().describe("Active or past due at the month's end."),
  joined: z.int().describe('Those that began to pay, or resumed.'),
  canceled: z.int().describe('Those that were paying, and ended.'),
  paused: z.int(),
  churnBps: z.int().describe('`canceled`, in basis points of those that were paying at any time in the month.'),
});

export const revenueView = z
  .object({ months: z.array(month).describe('Oldest first.') })
  .meta({ id: 'RecurringRevenue' });
export type RevenueView = z.output<typeof revenueView>;

const count = column.bigint();
const MOVEMENTS = { month: column.char(7), gained: count, joined: count, canceled: count, paused: count };

/** Every month from the first subscriber's up to that of `today`, of which the last `limit` are returned. */
export async function recurringRevenue(sql: Sql, today: string, limit: number): Promise<RevenueView> {
  const rows = await sql.query(
    MOVEMENTS,
    `SELECT DATE_FORMAT(movedOn, '%Y-%m') AS month, SUM(revenueAfter - revenueBefore) AS gained,
       SUM(revenueBefore = 0) AS joined, SUM(status = 'CANCELED') AS canceled, SUM(status = 'PAUSED') AS paused
     FROM subscription_history FORCE INDEX (movements) WHERE movedOn IS NOT NULL GROUP BY month ORDER BY month`,
  );
  const months: RevenueView['months'] = [];
  let [revenue, subscribers] = [0, 0];
  const last = today.slice(0, 7);
  for (let at = rows[0]?.month ?? last; at <= last; at = addDays(endOfMonth(at), 1).slice(0, 7)) {
    const { gained = 0, joined = 0, canceled = 0, paused = 0 } = rows.find((row) => row.month === at) ?? {};
    const churnBps = share(10_000, canceled, subscribers + joined);
    revenue += gained;
    subscribers += joined - canceled - paused;
    months.push({ month: at, revenue, subscribers, joined, canceled, paused, churnBps });
  }
  return { months: months.slice(-limit) };
}
