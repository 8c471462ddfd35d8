/**
 * The double-entry journal, written from other modules' events and from manual entries that two operators agree on.
 *
 * - Every entry balances, and a business fact has one entry, by a unique key.
 * - The journal only grows. A mistake is undone by another entry.
 * - Posting locks no account, so a busy one makes nobody wait.
 * - No entry counts in a month that is closed.
 * - The totals behind the reports are written in the same transaction as the entries that they count.
 */
export { balancesBy, buyersPostedFor, namedByEntries, unbalancedEntries } from './checks.js';
export type { Subject, SubjectBalance } from './checks.js';
export { Journal, LEDGER_LISTENER } from './journal.js';
export { accountTotalView, Ledger, ledgerEntryView, type LedgerEntryView } from './ledger.js';
export { LedgerModule } from './ledger.module.js';
export { manualEntry, manualEntryRequest, type ManualEntry } from './manual-entry.js';
export { Periods, type Closing } from './periods.js';
export { ACCOUNTS, entryFor, type Account, type BookedEvent, type Entry } from './rules.js';
export { ledgerSchema } from './schema.js';
export { addSums, addUpJournal, excessOf, keptSums, SELLER_ACCOUNTS, sellerBalancesIn, sumFaults } from './sums.js';
export { sameSums, type Sums } from './sums.js';
export { addUp, TAX_KINDS, type Figures, type TaxKind } from './tax-lines.js';
export { taxLines, taxTotals } from './tax-register.js';
