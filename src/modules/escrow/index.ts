/**
 * Holds each order line's money until the purchase is confirmed.
 *
 * - A line has one hold, made in the transaction that accepts the payment.
 * - A hold is released at most once, and never while frozen.
 * - A refund after the release is announced, so that settlement takes it back from the seller.
 */
export { Escrow, HOLD_STATUSES, releaseTimeOf, type Hold } from './escrow.js';
export { EscrowModule } from './escrow.module.js';
export { holdsForAudit, type AuditedHold } from './for-audit.js';
export { escrowSchema } from './schema.js';
