/** Sellers, their fees, their statements and their payouts. */
export { settlementSchema } from './schema.js';
export { Sellers } from './sellers.js';
export { SettlementModule } from './settlement.module.js';
