import { column, Table } from '../../platform/database/table.js';
import type { StoredAccount } from './bank-account.js';
import type { BusinessType, LineKind, PayoutCycle, PayoutStatus, StatementStatus } from './vocabulary.js';

export const sellers = new Table('sellers', ['id'], {
  id: column.varchar(128),
  name: column.varchar(100),
  feeBps: column.int(),
  account: column.json<StoredAccount>().orNull(),
  /** Rises whenever the account is given, replaced or removed. It is 0 for a seller who has never had one. */
  accountVersion: column.int().filledByMysql(),
  /** How many accounts have been given since the last one that may be paid. Above 0, the seller is not paid. */
  unconfirmedAccounts: column.int().filledByMysql(),
  accountChangedAt: column.datetime().orNull(),
  businessType: column.varchar<BusinessType>(16).orNull(),
  /** Ten digits. */
  businessNumber: column.char(10).orNull(),
  representativeName: column.varchar(60).orNull(),
  email: column.varchar(100).orNull(),
  /** Digits only. */
  phone: column.varchar(15).orNull(),
  contactChangedAt: column.datetime().orNull(),
  payoutCycle: column.varchar<PayoutCycle>(12).filledByMysql(),
  withholdIncomeTax: column.boolean().filledByMysql(),
  /** While it is set, the seller is not paid. */
  heldAt: column.datetime().orNull(),
  holdReason: column.varchar(200).orNull(),
  createdAt: column.datetime(),
  updatedAt: column.datetime(),
});

/** What a seller has earned or owes for one fact. All three amounts are negative for a refund. */
export const settlementLines = new Table('settlement_lines', ['id'], {
  id: column.char(26),
  kind: column.varchar<LineKind>(16),
  /** The hold, the refund's share of it, the adjustment, the previous statement, or the payout. */
  sourceId: column.varchar(64),
  sellerId: column.varchar(128),
  orderNo: column.char(26).orNull(),
  lineNo: column.int().orNull(),
  feeBps: column.int().orNull(),
  amount: column.bigint(),
  feeAmount: column.bigint(),
  feeVatAmount: column.bigint(),
  occurredAt: column.datetime(),
  settlementId: column.char(26).orNull(),
});

/** A bonus or a charge. Its id is that of its approval, and the `sourceId` of its line. */
export const sellerAdjustments = new Table('settlement_adjustments', ['id'], {
  id: column.char(26),
  sellerId: column.varchar(128),
  amount: column.bigint(),
  reason: column.varchar(200),
  createdAt: column.datetime(),
});

/** Links to a seller's own page. The token itself is stored nowhere. */
export const sellerLinks = new Table('seller_links', ['tokenHash'], {
  tokenHash: column.binary(32),
  sellerId: column.varchar(128),
  expiresAt: column.datetime(),
});

/** Sellers' statements. Only the status and the payout of one ever change. */
export const settlements = new Table('settlements', ['id'], {
  id: column.char(26),
  sellerId: column.varchar(128),
  periodEnd: column.date(),
  lineCount: column.int(),
  grossAmount: column.bigint(),
  feeAmount: column.bigint(),
  feeVatAmount: column.bigint(),
  adjustmentAmount: column.bigint(),
  returnedFeeAmount: column.bigint(),
  returnedFeeVatAmount: column.bigint(),
  netAmount: column.bigint(),
  payoutDate: column.date(),
  status: column.varchar<StatementStatus>(16),
  payoutId: column.char(26).orNull(),
  createdAt: column.datetime(),
});

export const payoutFiles = new Table('payout_files', ['id'], {
  id: column.char(26),
  date: column.date(),
  payoutCount: column.int(),
  amount: column.bigint(),
  createdBy: column.varchar(64),
  createdAt: column.datetime(),
});

/** One row of a transfer file. From its export until an operator says otherwise, the bank may have paid it. */
export const payouts = new Table('payouts', ['id'], {
  id: column.char(26),
  fileId: column.char(26),
  /** The first of `settlementIds`. */
  settlementId: column.char(26),
  settlementIds: column.json<string[]>(),
  sellerId: column.varchar(128),
  sellerName: column.varchar(100),
  account: column.json<StoredAccount>(),
  /** What the bank transfers: its statements, less the set-off and both taxes. */
  amount: column.bigint(),
  incomeTax: column.bigint().filledByMysql(),
  localTax: column.bigint().filledByMysql(),
  /** What was kept back for refunds and charges that came after its statements. */
  setOffAmount: column.bigint().filledByMysql(),
  status: column.varchar<PayoutStatus>(8),
  exportedAt: column.datetime(),
  paidAt: column.datetime().orNull(),
  returnedAt: column.datetime().orNull(),
  returnReason: column.varchar(200).orNull(),
});
