import { column, Table } from '../../platform/database/table.js';
import type { GatewayName } from '../payment/index.js';
import type { AuditReport } from './audit/report.js';

type Source = 'GATEWAY' | 'FILE';

export const MISMATCH_KINDS = ['INTERNAL_ONLY', 'EXTERNAL_ONLY', 'AMOUNT_MISMATCH', 'CONTRADICTION'] as const;

export const reconciliationRuns = new Table('reconciliation_runs', ['id'], {
  id: column.char(26),
  gateway: column.varchar<GatewayName>(10),
  source: column.varchar<Source>(7),
  firstDay: column.date(),
  lastDay: column.date(),
  status: column.varchar<'RUNNING' | 'DONE' | 'FAILED'>(7),
  matched: column.int(),
  mismatched: column.int(),
  resolved: column.int(),
  repaired: column.int(),
  healed: column.int(),
  /** Null unless the gateway's list of payouts was read to its end. */
  payoutsBooked: column.int().orNull(),
  notes: column.json<string[]>(),
  error: column.varchar(500).orNull(),
  startedAt: column.datetime(),
  finishedAt: column.datetime().orNull(),
  /** When to remove its staged rows. */
  dueAt: column.datetime().orNull(),
});

/** One approval or cancel, as a gateway's list or file gives it. */
const movement = {
  gatewayOrderId: column.varchar(200),
  transactionKey: column.varchar(200).orNull(),
  amount: column.bigint(),
  /** In milliseconds since 1970. */
  at: column.bigint(),
  /** Where it stands in a file. */
  row: column.int().orNull(),
};

/** The gateway's side of a run, kept only while the run lasts. */
export const stagedRows = new Table('reconciliation_rows', ['runId', 'gatewayOrderId', 'position'], {
  runId: column.char(26),
  position: column.int(),
  ...movement,
});

export const fileTransactions = new Table('file_transactions', ['id'], {
  id: column.bigint().filledByMysql(),
  gateway: column.varchar<GatewayName>(32),
  ...movement,
  /** The day that it was first imported for. */
  day: column.date(),
  /** The last run whose file had it. */
  runId: column.char(26),
  filedAt: column.datetime(),
});

export const fileTurn = new Table('file_turn', ['id'], {
  id: column.tinyint(),
  holder: column.char(26).orNull(),
  heldUntil: column.datetime().orNull(),
});

export const mismatches = new Table('mismatches', ['id'], {
  id: column.char(26),
  /** The same whenever a run finds this mismatch again. */
  fingerprint: column.binary(20),
  gateway: column.varchar<GatewayName>(10),
  source: column.varchar<Source>(7),
  day: column.date(),
  kind: column.varchar<(typeof MISMATCH_KINDS)[number]>(15),
  gatewayOrderId: column.varchar(200),
  orderNo: column.char(26).orNull(),
  transactionKey: column.varchar(200).orNull(),
  internalAmount: column.bigint().orNull(),
  externalAmount: column.bigint().orNull(),
  transactionAt: column.datetime(),
  detail: column.varchar(200).orNull(),
  status: column.varchar<'OPEN' | 'RESOLVED' | 'HEALED'>(8),
  lastRunId: column.char(26),
  note: column.varchar(500).orNull(),
  resolvedBy: column.varchar(64).orNull(),
  closedAt: column.datetime().orNull(),
  createdAt: column.datetime(),
});

export const gatewayPayouts = new Table('gateway_payouts', ['gateway', 'transactionKey'], {
  gateway: column.varchar<GatewayName>(10),
  transactionKey: column.varchar(200),
  orderNo: column.char(26),
  amount: column.bigint(),
  /** All that the gateway kept, which includes `feeVatAmount`. */
  feeAmount: column.bigint(),
  feeVatAmount: column.bigint(),
  paidOutDate: column.date(),
});

/** The sums of a day's payouts: one line of the bank's statement. */
export const gatewayDeposits = new Table('gateway_deposits', ['date', 'gateway'], {
  date: column.date(),
  ...gatewayPayouts.pick('gateway', 'feeAmount', 'feeVatAmount'),
  count: column.bigint(),
  grossAmount: column.bigint(),
  /** Net, for orders that are not ours. */
  foreignAmount: column.bigint(),
});

export const overduePayouts = new Table('overdue_payouts', ['orderNo', 'gateway'], {
  ...gatewayPayouts.pick('orderNo', 'gateway', 'amount'),
  since: column.datetime(),
});

/** Charges and cancels from before `checkedUntil` have been looked at for `overduePayouts`. */
export const overdueWatch = new Table('overdue_watch', ['gateway'], {
  ...gatewayPayouts.pick('gateway'),
  checkedUntil: column.datetime(),
});

export const foreignOrderIds = new Table('foreign_order_ids', ['id'], {
  id: column.char(26),
  gateway: column.varchar<GatewayName>(10),
  prefix: column.varchar(64),
  note: column.varchar(200),
  createdBy: column.varchar(64),
  createdAt: column.datetime(),
});

export const lastAudit = new Table('last_audit', ['id'], {
  id: column.tinyint(),
  report: column.json<Omit<AuditReport, 'coveredSince'> & { coveredSince?: string }>(),
});

export const auditCheckpoint = new Table('audit_checkpoint', ['id'], {
  id: column.tinyint(),
  /** Rises with every audit. */
  version: column.bigint(),
  /** Read it through `readCheckpoint`. */
  checkpoint: column.json<object>().orNull(),
});
