import { Module } from '@nestjs/common';
import { EscrowModule } from '../escrow/index.js';
import { FraudModule } from '../fraud/index.js';
import { OrderModule } from '../order/index.js';
import { PaymentModule } from '../payment/index.js';
import { PointModule } from '../point/index.js';
import { SettlementModule } from '../settlement/index.js';
import { CashReceiptController } from './cash-receipt/cash-receipt.controller.js';
import { RequestCashReceiptHandler } from './cash-receipt/request-cash-receipt.js';
import { ConfirmPurchaseHandler } from './escrow/confirm-purchase.js';
import { PointEarning } from './escrow/point-earning.js';
import { Releases } from './escrow/releases.js';
import { ScheduleReleaseHandler } from './escrow/schedule-release.js';
import { ChargeCheck } from './hosted/charge-check.js';
import { FinishPaymentHandler } from './hosted/finish-payment.js';
import { HostedController } from './hosted/hosted.controller.js';
import { OpenWindowHandler } from './hosted/open-window.js';
import { GetVisitHandler, Visits } from './hosted/visit.js';
import {
  ListCompensationsHandler,
  ListPendingRefundsHandler,
  RetryCompensationHandler,
} from './operations/compensations.js';
import { OperationsController } from './operations/operations.controller.js';
import { ListUnknownPaymentsHandler, RecoverNowHandler, SyncOrderHandler } from './operations/unknown-payments.js';
import { OrderFiles } from './order-file.js';
import { OrderViews } from './order-view.js';
import { CancelOrderHandler } from './orders/cancel-order.js';
import { Expiry } from './orders/expiry.js';
import { OrdersController } from './orders/orders.controller.js';
import { PlaceOrderHandler } from './orders/place-order.js';
import { PreRegistration } from './orders/pre-registration.js';
import { GetOrderHandler, ListOrdersHandler } from './orders/read-orders.js';
import { Applier } from './paying/applier.js';
import { Approver } from './paying/approver.js';
import { Attempts } from './paying/attempts.js';
import { Charges } from './paying/charges.js';
import { ConfirmPaymentHandler } from './paying/confirm-payment.js';
import { Confirmer } from './paying/confirmer.js';
import { PaymentSteps } from './paying/payment-steps.js';
import { PaymentSync } from './paying/payment-sync.js';
import { Recovery } from './paying/recovery.js';
import { VirtualAccounts } from './paying/virtual-accounts.js';
import { CancelSender } from './refunding/cancel-sender.js';
import { GatewayCancels } from './refunding/gateway-cancels.js';
import { RefundOutcomes } from './refunding/refund-outcomes.js';
import { Refunder } from './refunding/refunder.js';
import { RequestRefundHandler } from './refunding/request-refund.js';
import { Hints } from './webhooks/hints.js';
import { ReceiveWebhookHandler } from './webhooks/receive-webhook.js';
import { WEBHOOK_CONTROLLERS } from './webhooks/webhooks.controller.js';

const ORDERS = [
  OrderFiles,
  OrderViews,
  PlaceOrderHandler,
  PreRegistration,
  GetOrderHandler,
  ListOrdersHandler,
  CancelOrderHandler,
  Expiry,
];
const PAYING = [
  ConfirmPaymentHandler,
  Confirmer,
  Approver,
  Applier,
  Attempts,
  Charges,
  VirtualAccounts,
  PaymentSteps,
  PaymentSync,
  Recovery,
];
const REFUNDING = [RequestRefundHandler, Refunder, CancelSender, RefundOutcomes, GatewayCancels];
const ESCROW = [ConfirmPurchaseHandler, ScheduleReleaseHandler, Releases, PointEarning];
const HOSTED = [ChargeCheck, Visits, GetVisitHandler, OpenWindowHandler, FinishPaymentHandler];
const OPERATIONS = [
  ListUnknownPaymentsHandler,
  RecoverNowHandler,
  SyncOrderHandler,
  ListPendingRefundsHandler,
  ListCompensationsHandler,
  RetryCompensationHandler,
];

@Module({
  imports: [OrderModule, PaymentModule, PointModule, EscrowModule, FraudModule, SettlementModule],
  controllers: [
    OrdersController,
    CashReceiptController,
    ...WEBHOOK_CONTROLLERS,
    HostedController,
    OperationsController,
  ],
  providers: [
    ...ORDERS,
    ...PAYING,
    ...REFUNDING,
    ...ESCROW,
    ...HOSTED,
    ...OPERATIONS,
    Hints,
    ReceiveWebhookHandler,
    RequestCashReceiptHandler,
  ],
  exports: [OrderFiles, OrderViews, PaymentSync, Refunder, Releases, Hints],
})
export class CheckoutModule {}
