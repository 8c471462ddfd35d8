/**
 * Erases buyers' personal data, on request and when its time is up. `docs/privacy.md` says what is kept and why.
 *
 * - No amount, balance or ledger entry is ever erased, so the books and their audit are the same afterwards.
 * - A request is carried out whole or not at all, and never while money is on its way.
 * - Who paid is kept for five years after the last payment or refund. Once erasure is asked for, it is kept apart.
 */
export { PrivacyModule } from './privacy.module.js';
export { privacySchema } from './schema.js';
