import { column, Table } from '../../platform/database/table.js';
import type { CallState } from '../../platform/outside-call.js';
import type { StoredAccount } from './bank-account.js';
import type {
  BankFileColumn,
  BusinessType,
  HolderCheck,
  LineKind,
  PayoutCycle,
  PayoutStatus,
  RecipientStatus,
  StatementStatus,
  TransferState,
} from './vocabulary.js';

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
  /** Of the present account. Null if no gateway could ask the bank when it was given. */
  holderCheck: column.json<HolderCheck>().orNull(),
  /** When to ask the bank for the holder. */
  dueAt: column.datetime().orNull(),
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

/** A batch of payouts, for the bank or for a payout service. */
export const payoutFiles = new Table('payout_files', ['id'], {
  id: column.char(26),
  provider: column.varchar(10).filledByMysql(),
  date: column.date(),
  payoutCount: column.int(),
  amount: column.bigint(),
  createdBy: column.varchar(64),
  createdAt: column.datetime(),
});

/** One transfer of a batch. While it is `EXPORTED`, its money is reserved, and may have been paid. */
export const payouts = new Table('payouts', ['id'], {
  id: column.char(26),
  fileId: column.char(26),
  provider: column.varchar(10).filledByMysql(),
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

/** A payout on its way through a payout service. It is changed only while its payout is locked. */
export const payoutTransfers = new Table('payout_transfers', ['payoutId'], {
  payoutId: column.char(26),
  provider: column.varchar(10),
  amount: column.bigint(),
  state: column.varchar<TransferState>(10),
  callState: column.json<CallState>(),
  /** The service's ids, for the seller and for the transfer. */
  recipientId: column.varchar(100).orNull(),
  transferId: column.varchar(100).orNull(),
  approvedAt: column.datetime(),
  retryCount: column.int(),
  lastError: column.varchar(500).orNull(),
  needsOperator: column.boolean(),
  /** When to look it up. Null while it is queued, because `payoutSenders` decides when it goes. */
  dueAt: column.datetime().orNull(),
});

/** One row for each payout service. Whoever has leased it sends the oldest queued transfer, so they go in order. */
export const payoutSenders = new Table('payout_senders', ['provider'], {
  provider: column.varchar(10),
  dueAt: column.datetime().orNull(),
});

/** A seller as the payout service knows them. */
export const payoutRecipients = new Table('payout_recipients', ['sellerId'], {
  sellerId: column.varchar(128),
  /** Our id for the seller there, because the service takes no id as long as a `sellerId` may be. */
  reference: column.char(20),
  recipientId: column.varchar(100).orNull(),
  status: column.varchar<RecipientStatus>(20),
  /** The account, and a digest of the whole profile, that the service has last accepted. */
  accountVersion: column.int(),
  digest: column.varchar(64).orNull(),
  problem: column.varchar(500).orNull(),
  retryCount: column.int(),
  dueAt: column.datetime().orNull(),
});

/** At most one row, whose id is 1. */
export const bankFileLayout = new Table('bank_file_layout', ['id'], {
  id: column.tinyint(),
  headerRow: column.boolean(),
  fields: column.json<BankFileColumn[]>(),
});
