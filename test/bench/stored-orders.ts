import { until } from '../../chaos/support/until.js';
import { addDays, seoulDate, seoulDay } from '../../src/platform/seoul.js';
import type { Target } from './rig.js';

/** Past the days that the daily reconciliation looks at, and within those of the overview. */
export const STORED_DAY = addDays(seoulDate(new Date()), -10);

const DAY_START = seoulDay(STORED_DAY).from;
const STEP_MS = 80;
const BATCH = 50_000;

/** The nth stored order, counted from 1. Its number sorts before those that the server makes. */
export function storedOrder(n: number) {
  return {
    orderNo: String(n).padStart(26, '0'),
    transactionKey: `tx${n}`,
    at: new Date(DAY_START.getTime() + n * STEP_MS),
  };
}

const [ID, BUYER] = [`LPAD(n, 26, '0')`, `CONCAT('buyer-', n % 100000)`];
const AT = `@start + INTERVAL n * ${STEP_MS * 1000} MICROSECOND`;

/** For each table that a checkout writes to, the columns in which a copy differs. */
const COPIES: Record<string, Record<string, string>> = {
  orders: { orderNo: ID, buyerId: BUYER, createdAt: AT },
  order_sellers: { orderNo: ID, createdAt: AT },
  payments: {
    id: ID,
    orderNo: ID,
    gatewayOrderId: ID,
    paymentKey: ID,
    transactionKey: `CONCAT('tx', n)`,
    approvedAt: AT,
  },
  escrow_holds: { id: ID, orderNo: ID },
  idempotency_keys: { buyerId: BUYER, idempotencyKey: `CONCAT(n, LEFT(idempotencyKey, 8))`, answer: `'{}'` },
  ledger_entries: { id: ID, factId: `CONCAT(${ID}, ':1')`, orderNo: ID, buyerId: BUYER, occurredAt: AT, countsAt: AT },
  ledger_postings: { entryId: ID, countsAt: AT },
};

/** Copies a table's rows `count` times. `varied` gives more columns, as SQL of the copy's number `n`. */
export async function copyRow(sql: Target['sql'], table: string, count: number, varied: Record<string, string> = {}) {
  const changes = { ...COPIES[table], ...varied };
  await sql('SET sql_log_bin = 0, cte_max_recursion_depth = ?, @start = CAST(? AS DATETIME(3))', [BATCH, DAY_START]);
  await sql('CREATE TEMPORARY TABLE original AS SELECT * FROM ??', [table]);
  const columns: string[] = (await sql('SHOW COLUMNS FROM original')).map(({ Field }) => Field);
  for (let first = 1; first <= count; first += BATCH) {
    await sql(
      `INSERT INTO ?? (??) WITH RECURSIVE numbers (n) AS (SELECT ? UNION ALL SELECT n + 1 FROM numbers WHERE n < ?)
       SELECT ${columns.map((column) => changes[column] ?? `\`${column}\``).join()} FROM numbers STRAIGHT_JOIN original`,
      [table, columns, first, Math.min(first + BATCH - 1, count)],
    );
  }
  await sql('DROP TEMPORARY TABLE original');
  await sql('ANALYZE TABLE ??', [table]);
}

/** Stores `count` paid orders on one day, as copies of the one checkout that the database holds. */
export async function storeOrders(sql: Target['sql'], count: number): Promise<void> {
  for (const table of Object.keys(COPIES)) await copyRow(sql, table, count);
  await sql(
    `INSERT INTO ledger_recent (day, account, debit, credit)
     SELECT ?, account, GREATEST(amount, 0) * ?, GREATEST(-amount, 0) * ? FROM ledger_postings WHERE entryId = ?`,
    [STORED_DAY, count, count, storedOrder(1).orderNo],
  );
  // The hourly job would have counted that day long ago.
  await sql(`UPDATE schedules SET dueAt = NOW() WHERE name = 'count-volume'`);
  await until('the stored day is counted', async () => {
    const [day] = await sql('SELECT paidCount FROM payment_days WHERE date = ?', [STORED_DAY]);
    return day?.paidCount === count;
  });
}
