/**
 * The double-entry journal, written from other modules' events and by nothing else.
 *
 * - Every entry balances, and a business fact has one entry, by a unique key.
 * - The journal only grows. A mistake is undone by another entry.
 * - Posting only inserts, so a busy account makes nobody wait.
 * - The totals behind the trial balance are written in the same transaction as the entries that they count.
 */
export { balancesBy, journalTotals, unbalancedEntries, type Subject } from './checks.js';
export { LEDGER_LISTENER } from './journal.js';
export { Ledger, ledgerEntryView, type LedgerEntryView } from './ledger.js';
export { LedgerModule } from './ledger.module.js';
export { ACCOUNTS, entryFor, type Account, type BookedEvent, type Entry } from './rules.js';
export { ledgerSchema } from './schema.js';
