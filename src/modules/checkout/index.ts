/**
 * The workflows across orders, payments, stored value, escrow, fraud and sellers.
 *
 * - A gateway is never called inside a transaction, nor before the intent is committed.
 * - Whatever a gateway says, however we heard it, goes through `paying/applier.ts`.
 * - Money that was taken is either accepted by its order, or booked as owed and compensated.
 * - An unknown outcome keeps its reservations until a lookup decides it.
 */
export { CheckoutModule } from './checkout.module.js';
export { Releases } from './escrow/releases.js';
export { livePayment, OrderFiles, type OrderFile } from './order-file.js';
export { OrderViews, orderView } from './order-view.js';
export { PaymentSync } from './paying/payment-sync.js';
export { Refunder, refundRefused } from './refunding/refunder.js';
export { checkoutSchema } from './schema.js';
export { Hints, type Hint } from './webhooks/hints.js';
