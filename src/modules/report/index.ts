/**
 * What an accountant reads at the end of a month: the lists of payments and refunds, the reports, and what stands in
 * the way of closing. It moves no money, and reads the other modules through their exported queries.
 *
 * - Every figure of a report comes from the ledger, so its totals equal the ledger's.
 * - The report of a closed month never changes, not even when a seller's business number does.
 */
export { MonthEnd, monthParam } from './month-end.js';
export { ReportModule } from './report.module.js';
export { reportSchema } from './schema.js';
