/**
 * Sellers, their fees, their statements and their payouts.
 *
 * - Each release, and each refund after one, is one line, and a line is in at most one statement.
 * - A statement never changes, except for its status. A negative one is carried into the next.
 * - A statement has at most one payout that was not returned, by a unique key.
 */
export { SETTLEMENT_LISTENER } from './accruals.js';
export { Payouts } from './payouts/payouts.js';
export { saleFor, type EscrowEvent } from './sale.js';
export { settlementSchema } from './schema.js';
export { Sellers } from './sellers.js';
export { SettlementModule } from './settlement.module.js';
export { Settlements } from './settlements.js';
