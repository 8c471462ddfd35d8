import { keysSql, type KeyRange, type Keys } from '../../platform/database/key-ranges.js';
import { column, type Row } from '../../platform/database/table.js';
import type { Sql } from '../../platform/database/transaction.js';
import { groupBy } from '../../platform/group-by.js';
import { charges, subscriptions, type Charge } from './tables.js';

const CHARGE = [
  ...(['orderNo', 'subscriptionId', 'kind', 'status', 'amount'] as const),
  ...(['periodStart', 'periodEnd', 'unusedDays', 'refundId'] as const),
];
export type AuditedCharge = Pick<Charge, (typeof CHARGE)[number]>;

const SUBSCRIPTION = {
  ...subscriptions.pick('id', 'buyerId', 'status', 'onTrial', 'periodStart'),
  /** How many paid periods its history says that it has begun. */
  periodsServed: column.bigint(),
};
export type AuditedSubscription = Row<typeof SUBSCRIPTION> & { charges: AuditedCharge[] };

export function chargesForAudit(sql: Sql, orderNos: Keys): Promise<AuditedCharge[]> {
  return sql.select(charges, { orderNo: orderNos }, { columns: CHARGE });
}

export async function subscriptionsForAudit(sql: Sql, ids: Keys): Promise<AuditedSubscription[]> {
  const [chosen, params] = keysSql('id', ids);
  const rows = await sql.query(
    SUBSCRIPTION,
    `SELECT id, buyerId, status, onTrial, periodStart, (
       SELECT COUNT(*) FROM subscription_history h WHERE h.subscriptionId = s.id AND h.step IN ('STARTED', 'RENEWED')
     ) AS periodsServed FROM subscriptions s WHERE ${chosen}`,
    params,
  );
  const all = await sql.select(charges, { subscriptionId: ids }, { columns: CHARGE });
  const chargesOf = groupBy(all, ({ subscriptionId }) => subscriptionId);
  return rows.map((row) => ({ ...row, charges: chargesOf.get(row.id) ?? [] }));
}

/** The subscriptions that those orders charged. */
export async function subscriptionsCharged(sql: Sql, orderNos: KeyRange): Promise<string[]> {
  const rows = await sql.select(charges, { orderNo: orderNos }, { columns: ['subscriptionId'] });
  return rows.map(({ subscriptionId }) => subscriptionId);
}
