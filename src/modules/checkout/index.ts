/**
 * The workflows across orders, payments, stored value, escrow, fraud and sellers.
 *
 * - A gateway is never called inside a transaction, nor before the intent is committed.
 * - Whatever a gateway says, however we heard it, is decided by `decide-payment.ts` and `decide-refund.ts`, and booked
 *   under the order's lock.
 * - One refund causes at most one cancel.
 * - Money that was taken is either accepted by its order, or booked as owed and compensated.
 * - An unknown outcome keeps its reservations until a lookup decides it.
 */
export { CardCharges, type CardChargeState, type Decline, type Sending } from './cards/card-charges.js';
export { CheckoutModule } from './checkout.module.js';
export { disputablePayment, DisputedMoney, undisputedAmountOf } from './dispute/disputed-money.js';
export { Releases } from './escrow/releases.js';
export {
  isUnderReview,
  livePayment,
  OrderFiles,
  paymentIn,
  refundIn,
  type LockedFile,
  type OrderFile,
} from './order-file.js';
export { ErrorPage } from './hosted/error-page.js';
export { sendPage } from './hosted/page.js';
export { gatewayLeaseMs } from './lease.js';
export { quantity } from './limits.js';
export { metadata } from './orders/order-request.js';
export { OrderViews, orderView, refundView, toRefundView, type OrderView, type RefundView } from './order-view.js';
export { PaymentFlow } from './pay/confirm-payment.js';
export { PaymentEnding } from './pay/end-payment.js';
export { Hints } from './pay/hints.js';
export { PaymentSync } from './pay/sync-payment.js';
export { CancelReviews } from './refund/cancel-reviews.js';
export { previewOf, refundPreview, type RefundPreview } from './refund/preview.js';
export { planAsLoss, planReassignment, Reassignments } from './refund/reassign-cancel.js';
export { bearer, refundItems, tenderOrder } from './refund/request-refund.js';
export { bouncedRefundIn, TransferBook } from './refund/book-transfer.js';
export { ManualRefunds } from './refund/manual-refund.js';
export { RefundFlow, refundRefused } from './refund/refund-order.js';
export { checkoutSchema } from './schema.js';
export type { Hint } from './tables.js';
