import { Module } from '@nestjs/common';
import { EscrowModule } from '../escrow/index.js';
import { FraudModule } from '../fraud/index.js';
import { OrderModule } from '../order/index.js';
import { PaymentModule } from '../payment/index.js';
import { PointModule } from '../point/index.js';
import { SettlementModule } from '../settlement/index.js';
import { CardCharges } from './cards/card-charges.js';
import { CashReceiptController } from './cash-receipt/cash-receipt.controller.js';
import { GetCashReceiptHandler } from './cash-receipt/read-cash-receipt.js';
import { RequestCashReceiptHandler } from './cash-receipt/request-cash-receipt.js';
import { RequiredReceipts } from './cash-receipt/required-receipts.js';
import { Contradictions } from './contradictions.js';
import { DecisionLog } from './decision-log.js';
import { DisputedMoney } from './dispute/disputed-money.js';
import { ConfirmPurchaseHandler } from './escrow/confirm-purchase.js';
import { PointEarning } from './escrow/point-earning.js';
import { Releases } from './escrow/releases.js';
import { ScheduleReleaseHandler } from './escrow/schedule-release.js';
import { CardVisits } from './hosted/card-visits.js';
import { CardsController } from './hosted/cards.controller.js';
import { ChargeCheck } from './hosted/charge-check.js';
import { FinishPaymentHandler } from './hosted/finish-payment.js';
import { HostedController } from './hosted/hosted.controller.js';
import { OpenWindowHandler } from './hosted/open-window.js';
import { GetVisitHandler, Visits } from './hosted/visit.js';

import { Crowds } from './crowds.js';
import { OrderFiles } from './order-file.js';
import { OrderViews } from './order-view.js';
import { CancelOrderHandler } from './orders/cancel-order.js';
import { Expiry } from './orders/expiry.js';
import { OrdersController } from './orders/orders.controller.js';
import { PlaceOrderHandler } from './orders/place-order.js';
import { PreRegistration } from './orders/pre-registration.js';
import { GetOrderHandler, ListOrdersHandler } from './orders/read-orders.js';
import { PaymentBook } from './pay/book-payment.js';
import { CheckOrderHandler } from './pay/check-order.js';
import { PaymentFlow } from './pay/confirm-payment.js';
import { PaymentEnding } from './pay/end-payment.js';
import { Hints } from './pay/hints.js';
import { PaymentSync } from './pay/sync-payment.js';
import { PaymentWatch } from './pay/watch-payment.js';
import { RefundBook } from './refund/book-refund.js';
import { CancelReviews } from './refund/cancel-reviews.js';
import { RefundMoney } from './refund/move-money.js';
import { Reassignments } from './refund/reassign-cancel.js';
import { TransferBook } from './refund/book-transfer.js';
import { ManualRefunds } from './refund/manual-refund.js';
import { RefundFlow } from './refund/refund-order.js';
import { PreviewRefundHandler, RequestRefundHandler } from './refund/request-refund.js';

import { LineTakings } from './takings.js';
import { ReceiveWebhookHandler } from './webhooks/receive-webhook.js';
import { WEBHOOK_CONTROLLERS } from './webhooks/webhooks.controller.js';

const ORDERS = [
  OrderFiles,
  Crowds,
  OrderViews,
  PlaceOrderHandler,
  PreRegistration,
  GetOrderHandler,
  ListOrdersHandler,
  CancelOrderHandler,
  Expiry,
];
const PAYING = [
  CheckOrderHandler,
  PaymentFlow,
  CardCharges,
  PaymentBook,
  PaymentSync,
  PaymentWatch,
  DecisionLog,
  Contradictions,
];
const REFUNDING = [
  RequestRefundHandler,
  PreviewRefundHandler,
  RefundFlow,
  RefundBook,
  RefundMoney,
  CancelReviews,
  Reassignments,
];
const BY_OPERATORS = [ManualRefunds, TransferBook, PaymentEnding, DisputedMoney];
const ESCROW = [ConfirmPurchaseHandler, ScheduleReleaseHandler, Releases, LineTakings, PointEarning];
const HOSTED = [CardVisits, ChargeCheck, Visits, GetVisitHandler, OpenWindowHandler, FinishPaymentHandler];

@Module({
  imports: [OrderModule, PaymentModule, PointModule, EscrowModule, FraudModule, SettlementModule],
  controllers: [OrdersController, CashReceiptController, ...WEBHOOK_CONTROLLERS, HostedController, CardsController],
  providers: [
    ...ORDERS,
    ...PAYING,
    ...REFUNDING,
    ...BY_OPERATORS,
    ...ESCROW,
    ...HOSTED,

    Hints,
    ReceiveWebhookHandler,
    GetCashReceiptHandler,
    RequestCashReceiptHandler,
    RequiredReceipts,
  ],
  exports: [
    ...BY_OPERATORS,
    OrderFiles,
    OrderViews,
    PaymentFlow,
    CardCharges,
    PaymentSync,
    RefundFlow,
    CancelReviews,
    Reassignments,
    Releases,
    Hints,
  ],
})
export class CheckoutModule {}
