/**
 * Payment attempts, refunds, and the gateways behind one port.
 *
 * - An order has at most one live payment, and a payment at most one cancel in flight, each by a unique key.
 * - A gateway's answer is done, refused or unknown. Unknown is never taken for failure.
 * - A gateway transaction is recorded once.
 * - An order has at most one cash receipt standing, for the cash that its payment still holds.
 * - A billing key belongs to one buyer, is stored only sealed, and is kept until no charge of it is undecided.
 */
export { BillingMethods } from './billing/billing-methods.js';
export { BillingSetups } from './billing/billing-setups.js';
export { CardRegistration } from './billing/register-card.js';
export type { BillingMethod, BillingSetup } from './billing/tables.js';
export { CARD_UNUSABLE } from './gateway/charge-faults.js';
export { cashHeld, isCash, type CashReceipt } from './cash-receipts/cash-receipt.js';
export { CashReceipts, UNKNOWN_BUYER } from './cash-receipts/cash-receipts.js';
export { CashReceiptIssuer } from './cash-receipts/issuer.js';
export { cashReceiptView, toCashReceiptView, type CashReceiptView } from './cash-receipts/view.js';
export { operatorView as operatorReceiptView, toOperatorView as toOperatorReceiptView } from './cash-receipts/view.js';
export { mergeDetails, NO_DETAILS } from './details.js';
export { PaymentErasure } from './erasure.js';
export type {
  CardWindow,
  CustomerField,
  GatewayDescriptor,
  Sdk,
  Widget,
  WindowMethod,
  WindowResult,
} from './gateway/descriptor.js';
export type { ExportField, ExportLayout, ExportStatuses, StatusMeaning } from './gateway/export-layout.js';
export { Gateways } from './gateway/gateways.js';
export { descriptorOf, GATEWAY_NAMES, GATEWAYS } from './gateway/list.js';
export type { Answer, Moment, Probe } from './gateway/probe.js';
export { checkGateway, withProbe } from './gateway/probing.js';
export { PAYMENT_METHODS } from './gateway/port.js';
export type {
  BankAccount,
  BillingCharge,
  BillingCredentials,
  CancelRequest,
  ChargeFault,
  Gateway,
  GatewayCancel,
  GatewayName,
  GatewayObserver,
  GatewayPayout,
  GatewayTransaction,
  PaymentDetails,
  PaymentRef,
  RefundAccount,
  RefundTransfer,
  Snapshot,
  VirtualAccount,
} from './gateway/port.js';
export { RECIPIENT_STATUSES, TRY_LATER } from './gateway/seller-port.js';
export type {
  PayoutService,
  PayoutTerms,
  Recipient,
  RecipientProfile,
  ServiceTransfer,
} from './gateway/seller-port.js';
export {
  balanceOf,
  cardOf,
  isCharged,
  isDisputed,
  isInWon,
  isLive,
  isOpen,
  isUndecided,
  PAYMENT_STATUSES,
  unreturnedOf,
  type Payment,
} from './payment.js';
export { paymentsForAudit, refundsForAudit, type AuditedPayment } from './for-audit.js';
export { listPayments, listRefunds, type ListScope } from './listing.js';
export { chargesAndCancelsOf, gatewayOrderIdsIn, type RecordedMovement } from './movements.js';
export { PaymentFigures } from './payment-figures.js';
export { PaymentModule } from './payment.module.js';
export { Payments, type NewPayment } from './payments.js';
export { canceledBy, markOf, REFUND_CAUSES, REFUND_STATUSES } from './refund.js';
export { TRANSFER_STATUSES } from './refund.js';
export type { Doubt, Refund, Transfer } from './refund.js';
export { Refunds, type NewRefund } from './refunds.js';
export { paymentSchema } from './schema.js';
export { CANCEL_REVIEWS, type CancelReview } from './refund.js';
export { Volume, VOLUME_DAYS } from './volume.js';
