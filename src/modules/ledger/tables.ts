import { column, Table } from '../../platform/database/table.js';
import type { Account, Entry } from './rules.js';

export const ledgerEntries = new Table('ledger_entries', ['id'], {
  id: column.char(26),
  type: column.varchar<Entry['type']>(32),
  factId: column.varchar(255),
  orderNo: column.char(26).orNull(),
  sellerId: column.varchar(128).orNull(),
  buyerId: column.varchar(128).orNull(),
  occurredAt: column.datetime(),
  postedAt: column.datetime(),
});

export const ledgerPostings = new Table('ledger_postings', ['entryId', 'account'], {
  entryId: column.char(26),
  account: column.varchar<Account>(24),
  /** A debit is positive and a credit negative. */
  amount: column.bigint(),
  occurredAt: column.datetime(),
});

/** The sums of each batch of entries, until they are folded into `ledgerTotals`. */
export const ledgerRecent = new Table('ledger_recent', ['id'], {
  id: column.bigint().filledByMysql(),
  day: column.date(),
  account: column.varchar<Account>(24),
  debit: column.bigint(),
  credit: column.bigint(),
});

export const ledgerTotals = new Table('ledger_totals', ['span', 'day', 'account'], {
  span: column.varchar<'DAY' | 'MONTH'>(5),
  /** A month is kept under its first day. */
  day: column.date(),
  account: column.varchar<Account>(24),
  debit: column.bigint(),
  credit: column.bigint(),
});
