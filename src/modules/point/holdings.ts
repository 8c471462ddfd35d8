import { endOfPage, keysSql, type Keys, type PageRequest } from '../../platform/database/key-ranges.js';
import { column } from '../../platform/database/table.js';
import type { Sql } from '../../platform/database/transaction.js';
import { valueAccounts, valueHistory, valueLots, type Kind } from './tables.js';

/** One account, with what its lots and its history add up to. */
export interface Holding {
  buyerId: string;
  kind: Kind;
  balance: number;
  reserved: number;
  debt: number;
  inLots: number;
  inHistory: number;
}

/** For the audit: the accounts of these buyers, in order of buyer. */
export function holdingsOf(sql: Sql, buyerIds: Keys): Promise<Holding[]> {
  const [chosen, params] = keysSql('a.buyerId', buyerIds);
  const totals = { inLots: column.bigint(), inHistory: column.bigint() };
  return sql.query(
    { ...valueAccounts.pick('buyerId', 'kind', 'balance', 'reserved', 'debt'), ...totals },
    `SELECT a.buyerId, kind, balance, reserved, debt,
       (SELECT COALESCE(SUM(remaining), 0) FROM value_lots l WHERE l.buyerId = a.buyerId AND l.kind = a.kind) AS inLots,
       (SELECT COALESCE(SUM(amount), 0) FROM value_history h WHERE h.buyerId = a.buyerId AND h.kind = a.kind) AS inHistory
     FROM value_accounts a WHERE ${chosen} ORDER BY a.buyerId`,
    params,
  );
}

export function endOfAccountsPage(sql: Sql, page: PageRequest): Promise<string | null> {
  return endOfPage(sql, valueAccounts, 'buyerId', page);
}

export async function buyersWithAccounts(sql: Sql, buyerIds: string[]): Promise<string[]> {
  if (buyerIds.length === 0) return [];
  const accounts = await sql.select(valueAccounts, { buyerId: { in: buyerIds } }, { columns: ['buyerId'] });
  return accounts.map(({ buyerId }) => buyerId);
}

/** For the audit: the ids of the payments whose top-ups these buyers cannot spend. */
export async function frozenTopUps(sql: Sql, buyerIds: string[]): Promise<Set<string>> {
  if (buyerIds.length === 0) return new Set();
  const lots = await sql.select(valueLots, { buyerId: { in: buyerIds }, frozen: true }, { columns: ['operationId'] });
  return new Set(lots.map((lot) => lot.operationId));
}

export async function hasHeldValue(sql: Sql, buyerId: string): Promise<boolean> {
  return (await sql.select(valueHistory, { buyerId }, { columns: ['id'], limit: 1 })).length > 0;
}
