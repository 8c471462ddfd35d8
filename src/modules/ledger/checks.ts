/** What the audit asks of the journal. All of it is added up from the postings themselves, never from kept totals. */
import { column } from '../../platform/database/table.js';
import type { Sql } from '../../platform/database/transaction.js';
import type { Account, Entry } from './rules.js';
import { ledgerEntries, ledgerPostings } from './tables.js';
import { ACCOUNT_TOTAL, type AccountTotal } from './totals.js';

export type Subject = 'orderNo' | 'buyerId' | 'sellerId';

const INDEXES: Record<Subject, string> = { orderNo: 'by_order', buyerId: 'by_buyer', sellerId: 'by_seller' };

/** Each subject's balances, debits positive, for the subjects past `after` and up to `upTo`. Null leaves it open. */
export function balancesBy(
  sql: Sql,
  subject: Subject,
  accounts: readonly Account[],
  { after, upTo }: { after: string; upTo: string | null },
): Promise<{ key: string; account: Account; balance: number }[]> {
  return sql.query(
    { key: column.text(), ...ledgerPostings.pick('account'), balance: column.bigint() },
    `SELECT e.${subject} AS \`key\`, p.account, SUM(p.amount) AS balance
     FROM ledger_entries e FORCE INDEX (${INDEXES[subject]}) STRAIGHT_JOIN ledger_postings p ON p.entryId = e.id
     WHERE e.${subject} > ? AND (? IS NULL OR e.${subject} <= ?) AND p.account IN (?)
     GROUP BY e.${subject}, p.account HAVING balance <> 0`,
    [after, upTo, upTo, accounts],
  );
}

/** Entries whose lines do not add up to zero or are missing, and lines whose entry is missing. */
export function unbalancedEntries(sql: Sql, limit: number): Promise<(Pick<Entry, Subject> & { id: string })[]> {
  return sql.query(
    ledgerEntries.pick('id', 'orderNo', 'buyerId', 'sellerId'),
    `(SELECT id, orderNo, buyerId, sellerId FROM ledger_entries e
      WHERE NOT (SELECT SUM(amount) FROM ledger_postings WHERE entryId = e.id) <=> 0 LIMIT ?)
     UNION
     (SELECT entryId, NULL, NULL, NULL FROM ledger_postings p
      WHERE NOT EXISTS (SELECT 1 FROM ledger_entries WHERE id = p.entryId) LIMIT ?)`,
    [limit, limit],
  );
}

export function journalTotals(sql: Sql): Promise<AccountTotal[]> {
  return sql.query(
    ACCOUNT_TOTAL,
    `SELECT account, SUM(GREATEST(amount, 0)) AS debit, SUM(GREATEST(-amount, 0)) AS credit
     FROM ledger_postings FORCE INDEX (PRIMARY) GROUP BY account`,
  );
}
