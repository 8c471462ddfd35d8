import { column, type Row } from '../../platform/database/table.js';
import type { Sql } from '../../platform/database/transaction.js';
import type { Period } from '../../platform/seoul.js';
import type { GatewayName } from './gateway/port.js';
import { payments, refunds } from './tables.js';

const PAGE_SIZE = 2000;

/** A charge or a cancel that we have on record, as a gateway would list it. */
export interface RecordedMovement {
  gatewayOrderId: string;
  transactionKey: string | null;
  /** Negative for a cancel. */
  amount: number;
  at: Date;
  /** `STANDING` may yet be taken back by the bank. `REVERSED` was, and a gateway may or may not list it. */
  deposit: 'STANDING' | 'REVERSED' | null;
}

const CHARGE_COLUMNS = {
  ...payments.pick('gatewayOrderId', 'transactionKey', 'amount', 'approvedAt', 'createdAt'),
  /** The keys of the deposits that the bank took back. Null unless this is a virtual account. */
  reversed: column.json<string[]>().orNull(),
};
type PaymentRow = Row<typeof CHARGE_COLUMNS>;

/** Reads only these few columns, because a day's reconciliation asks for every order of the day. */
export async function chargesAndCancelsOf(
  sql: Sql,
  gateway: GatewayName,
  orderNos: string[],
): Promise<RecordedMovement[]> {
  if (orderNos.length === 0) return [];
  const charges = await sql.query(
    CHARGE_COLUMNS,
    `SELECT gatewayOrderId, transactionKey, amount, approvedAt, createdAt,
       IF(method = 'VIRTUAL_ACCOUNT', reversedTransactionKeys, NULL) AS reversed
     FROM payments WHERE orderNo IN (?) AND gateway = ?`,
    [orderNos, gateway],
  );
  const cancels = await sql.query(
    { ...refunds.pick('gatewayOrderId', 'transactionKey', 'amount'), at: column.datetime() },
    `SELECT gatewayOrderId, transactionKey, -COALESCE(cancelAmount, gatewayAmount) AS amount, completedAt AS at FROM refunds
     WHERE orderNo IN (?) AND gateway = ? AND status IN ('DONE', 'REVERSED')
       AND COALESCE(cancelAmount, gatewayAmount) > 0`,
    [orderNos, gateway],
  );
  return [...charges.flatMap(chargesOf), ...cancels.map((cancel) => ({ ...cancel, deposit: null }))];
}

function chargesOf({ gatewayOrderId, transactionKey, amount, approvedAt, createdAt, reversed }: PaymentRow) {
  const charges: RecordedMovement[] = [];
  if (approvedAt)
    charges.push({ gatewayOrderId, transactionKey, amount, at: approvedAt, deposit: reversed && 'STANDING' });
  for (const key of reversed ?? []) {
    charges.push({ gatewayOrderId, transactionKey: key, amount, at: createdAt, deposit: 'REVERSED' });
  }
  return charges;
}

/** The ids under which we have a charge or a cancel in the period, a page at a time. One may come several times. */
export async function* gatewayOrderIdsIn(sql: Sql, gateway: GatewayName, period: Period): AsyncGenerator<string[]> {
  const sources = [
    ['payments FORCE INDEX (by_approval)', 'approvedAt'],
    ['refunds FORCE INDEX (by_completion)', 'completedAt'],
  ] as const;
  for (const [table, time] of sources) {
    for (let last = { at: period.from, id: '' }; ;) {
      const rows = await sql.query(
        { ...payments.pick('id', 'gatewayOrderId'), at: column.datetime() },
        `SELECT ${time} AS at, id, gatewayOrderId FROM ${table}
         WHERE (${time} > ? OR (${time} = ? AND id > ?)) AND ${time} < ? AND gateway = ? ORDER BY ${time}, id LIMIT ?`,
        [last.at, last.at, last.id, period.until, gateway, PAGE_SIZE],
      );
      const end = rows.at(-1);
      if (!end) break;
      yield rows.map((row) => row.gatewayOrderId);
      last = end;
    }
  }
}
