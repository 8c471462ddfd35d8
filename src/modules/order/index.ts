/**
 * Orders, their lines and stock, and the arithmetic of refunds.
 *
 * - An order's row is the lock for everything that belongs to the order, in every module.
 * - No line and no tender is refunded more than it paid, and refunding everything in any steps leaves exactly nothing.
 * - Only the units that a refund names come back, and a cancel names all that remain.
 * - A buyer's name, email address and phone number are stored sealed, in tables of their own.
 * - A refund that the platform bears leaves every hold as it was.
 * - Stock never goes below zero, and comes back once.
 */
export { Customers, type SealedCustomer } from './customers.js';
export { OrderErasure, type AgedOrder } from './erasure.js';
export { DISCOUNT_BEARERS } from './discounts.js';
export {
  gatewayOrderIdOf,
  isClosed,
  ORDER_KINDS,
  ORDER_STATUSES,
  traitsOf,
  orderNameOf,
  parseGatewayOrderId,
  payTokenOf,
} from './order.js';
export type { LockedOrder, Order } from './order.js';
export { endOfOrdersPage, ordersForAudit, type AuditedOrder } from './for-audit.js';
export { SHORTEST_START } from './order-filter.js';
export { existingOrderNos, hasOrdered, ordersAfter, ordersOfSeller, searchOrders } from './order-search.js';
export { OrderModule } from './order.module.js';
export { Orders, type Metadata } from './orders.js';
export { priceCart, type NewLine } from './pricing.js';
export { keptAmountOf, platformShareOf, remainingPlatformDiscount, worthOf } from './line.js';
export {
  applyRefund,
  BEARERS,
  borneFor,
  hasRestToCancel,
  isFullyRefunded,
  planGatewayCancel,
  planRefund,
  stillFits,
  withGatewayAmount,
} from './refund-plan.js';
export type { AppliedRefund, Bearer, RefundPlan, RefundScope } from './refund-plan.js';
export { earningAmountOf, fitTaxFree, remainingTenders, taxFreeGoodsOf, TENDER_ORDERS } from './tenders.js';
export { reassign, type Reassignment, type ReassignScope } from './reassign.js';
export { orderSchema } from './schema.js';
export { reservationsOf, Stock } from './stock.js';
export { moneyByLine } from './takings.js';
