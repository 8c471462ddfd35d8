/**
 * Sellers, their fees, their statements and their payouts.
 *
 * - Each release, and each refund after one, is one line, and a line is in at most one statement.
 * - A statement never changes, except for its status and its payout. A negative one is carried into the next.
 * - A statement has at most one payout that was not returned: the one that its row names.
 * - A payout never passes what its seller is owed, and goes to a changed account only once an operator has confirmed it.
 * - A transfer through a payout service is made at most once. While its outcome is unknown, its money stays reserved.
 */
export { SETTLEMENT_LISTENER } from './accruals.js';
export { maskAccount, maskedAccountView, type MaskedAccount } from './bank-account.js';
export { businessDaysAfter } from './business-days.js';
export { payoutView } from './payouts/payout-requests.js';
export { Payouts, type Payout } from './payouts/payouts.js';
export { reserveFor, saleFor, type EscrowEvent } from './sale.js';
export { settlementSchema } from './schema.js';
export { SellerControls } from './seller-controls.js';
export { Sellers } from './sellers.js';
export { settledSalesOf, type SettledSale } from './settled-sales.js';
export { SettlementModule } from './settlement.module.js';
export { Settlements } from './settlements.js';
export { Transfers } from './transfers/transfers.js';
