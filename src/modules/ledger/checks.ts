/** What the audit asks of single entries. All of it comes from the postings themselves, never from kept totals. */
import { isDeepStrictEqual } from 'node:util';
import { keysSql, type KeyRange, type Keys } from '../../platform/database/key-ranges.js';
import { column } from '../../platform/database/table.js';
import type { Sql } from '../../platform/database/transaction.js';
import type { Account, Entry } from './rules.js';
import { ledgerEntries, ledgerPostings } from './tables.js';

export type Subject = 'orderNo' | 'buyerId' | 'sellerId';

/** Debits are positive. */
export interface SubjectBalance {
  key: string;
  account: Account;
  balance: number;
}

const INDEXES = { orderNo: 'by_order', buyerId: 'by_buyer' };

/** A subject's balance of an account may come in several parts. */
export function balancesBy(
  sql: Sql,
  subject: keyof typeof INDEXES,
  accounts: readonly Account[],
  keys: Keys,
): Promise<SubjectBalance[]> {
  const [chosen, params] = keysSql(`e.${subject}`, keys);
  // An order has few lines, which cost less to send than to group. A buyer may have any number.
  const [balance, grouping] = subject === 'orderNo' ? ['p.amount', ''] : ['SUM(p.amount)', 'GROUP BY 1, 2'];
  return sql.query(
    { key: column.text(), ...ledgerPostings.pick('account'), balance: column.bigint() },
    `SELECT e.${subject} AS \`key\`, p.account, ${balance} AS balance
     FROM ledger_entries e FORCE INDEX (${INDEXES[subject]}) STRAIGHT_JOIN ledger_postings p ON p.entryId = e.id
     WHERE ${chosen} AND p.account IN (?) ${grouping}`,
    [...params, accounts],
  );
}

/** Entries whose lines do not add up to zero or are missing, and lines whose entry is missing. */
export async function unbalancedEntries(sql: Sql, ids: Keys): Promise<(Pick<Entry, Subject> & { id: string })[]> {
  const [[entries, params], [postings]] = [keysSql('id', ids), keysSql('entryId', ids)];
  // The search below costs a lookup for every row. One pass over each table shows whether there is anything to find:
  // nothing, if every sum is zero and the two tables hold the same ids.
  const [lines, heads] = await sql.query(
    { count: column.bigint(), checksum: column.bigint(), off: column.bigint() },
    `SELECT COUNT(*) AS count, BIT_XOR(CRC32(entryId)) AS checksum, COUNT(NULLIF(total, 0)) AS off FROM (
       SELECT entryId, SUM(amount) AS total FROM ledger_postings FORCE INDEX (PRIMARY) WHERE ${postings} GROUP BY entryId) sums
     UNION ALL
     SELECT COUNT(*), BIT_XOR(CRC32(id)), 0 FROM ledger_entries FORCE INDEX (PRIMARY) WHERE ${entries}`,
    [...params, ...params],
  );
  if (isDeepStrictEqual(lines, heads)) return [];
  return sql.query(
    ledgerEntries.pick('id', 'orderNo', 'buyerId', 'sellerId'),
    `SELECT id, orderNo, buyerId, sellerId FROM ledger_entries e
     WHERE ${entries} AND NOT (SELECT SUM(amount) FROM ledger_postings WHERE entryId = e.id) <=> 0
     UNION
     SELECT entryId, NULL, NULL, NULL FROM ledger_postings p
     WHERE ${postings} AND NOT EXISTS (SELECT 1 FROM ledger_entries WHERE id = p.entryId)`,
    [...params, ...params],
  );
}

/** The buyers for whom these entries post to one of the accounts, each with one such entry. */
export function buyersPostedFor(
  sql: Sql,
  ids: Keys,
  accounts: readonly Account[],
): Promise<{ buyerId: string; entryId: string }[]> {
  const [chosen, params] = keysSql('p.entryId', ids);
  return sql.query(
    { buyerId: column.text(), entryId: column.text() },
    `SELECT e.buyerId, MIN(e.id) AS entryId
     FROM ledger_postings p FORCE INDEX (PRIMARY) STRAIGHT_JOIN ledger_entries e ON e.id = p.entryId
     WHERE ${chosen} AND p.account IN (?) AND e.buyerId IS NOT NULL GROUP BY e.buyerId`,
    [...params, accounts],
  );
}

/** The different values that one column has in these entries, or in those of them that have one of the types. */
export async function namedByEntries(
  sql: Sql,
  ids: KeyRange,
  name: 'orderNo' | 'factId' | 'day',
  types?: Entry['type'][],
): Promise<string[]> {
  const [chosen, params] = keysSql('id', ids);
  const value = name === 'day' ? 'DATE(occurredAt + INTERVAL 9 HOUR)' : name;
  const rows = await sql.query(
    { value: column.text() },
    `SELECT DISTINCT ${value} AS value FROM ledger_entries FORCE INDEX (PRIMARY)
     WHERE ${chosen} AND ${value} IS NOT NULL ${types ? 'AND type IN (?)' : ''}`,
    types ? [...params, types] : params,
  );
  return rows.map((row) => row.value);
}
