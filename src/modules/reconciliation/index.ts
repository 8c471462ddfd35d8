/**
 * Proof by counting: our records against a gateway's, and the ledger against every module's own tables.
 *
 * - Nothing is reported or repaired until the gateway's whole list has been read.
 * - Money moves only on a lookup, through checkout's one apply function. A row of a list or a file is a hint.
 * - A gateway's payout is booked once for each transaction. One from a file must fit a charge or cancel on record.
 * - A file is judged together with the earlier files of its days. What it lacks proves nothing.
 * - Running a day again adds nothing.
 * - The audit reads one snapshot and allows for undelivered events, so live traffic raises no alarm.
 * - A finding of the audit stands until an audit has read that record again and found it right.
 */
export { Auditor } from './audit/auditor.js';
export { auditReport } from './audit/report.js';
export { DepositLists } from './deposits/deposit-lists.js';
export { Mismatches } from './runs/mismatches.js';
export { ReconciliationModule } from './reconciliation.module.js';
export { DailyReconciliation } from './runs/daily.js';
export { Reconciler } from './runs/reconciler.js';
export { daysOf, importQuery } from './runs/run-requests.js';
export type { RunView } from './runs/run.js';
export { reconciliationSchema } from './schema.js';
