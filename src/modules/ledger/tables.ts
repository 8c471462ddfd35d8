import { column, Table } from '../../platform/database/table.js';
import type { TaxTender } from '../settlement/events.js';
import type { Account, Entry } from './rules.js';
import type { TaxKind } from './tax-lines.js';

export const ledgerEntries = new Table('ledger_entries', ['id'], {
  id: column.char(26),
  type: column.varchar<Entry['type']>(32),
  factId: column.varchar(255),
  orderNo: column.char(26).orNull(),
  sellerId: column.varchar(128).orNull(),
  buyerId: column.varchar(128).orNull(),
  note: column.varchar(200).orNull(),
  occurredAt: column.datetime(),
  /** Periods go by this. It is `occurredAt`, unless that month was closed before the entry was posted. */
  countsAt: column.datetime(),
  postedAt: column.datetime(),
});

export const ledgerPostings = new Table('ledger_postings', ['entryId', 'account'], {
  entryId: column.char(26),
  account: column.varchar<Account>(24),
  /** A debit is positive and a credit negative. */
  amount: column.bigint(),
  countsAt: column.datetime(),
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

/** One row: the first moment after the closed months. */
export const ledgerOpenFrom = new Table('ledger_open_from', ['id'], { id: column.tinyint(), at: column.datetime() });

export const ledgerClosings = new Table('ledger_closings', ['month'], {
  month: column.char(7),
  note: column.varchar(200),
  approvalId: column.char(26),
  /** Of all entries up to the end of the month, for the audit to compare. */
  debitTotal: column.bigint(),
  closedAt: column.datetime(),
});

const taxFigures = {
  kind: column.varchar<TaxKind>(12),
  /** Empty for the shop's own sales and for manual entries. */
  sellerId: column.varchar(128),
  tender: column.varchar<TaxTender>(12),
  count: column.bigint(),
  amount: column.bigint(),
  supplyAmount: column.bigint(),
  vatAmount: column.bigint(),
  taxFreeAmount: column.bigint(),
  feeAmount: column.bigint(),
  feeVatAmount: column.bigint(),
  incomeTax: column.bigint(),
  localTax: column.bigint(),
};

export const ledgerTaxLines = new Table('ledger_tax_lines', ['id'], {
  id: column.char(26),
  ...ledgerEntries.pick('type', 'orderNo', 'occurredAt', 'countsAt'),
  ...taxFigures,
});

/** In this order of keys, a month's report is added up in one pass, with no temporary table and no sort. */
export const ledgerTaxDays = new Table('ledger_tax_days', ['kind', 'month', 'sellerId', 'tender', 'day'], {
  month: column.char(7),
  day: column.date(),
  ...taxFigures,
});
