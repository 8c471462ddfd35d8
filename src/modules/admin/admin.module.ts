import { Module } from '@nestjs/common';
import { CheckoutModule } from '../checkout/index.js';
import { DisputeModule } from '../dispute/index.js';
import { FraudModule } from '../fraud/index.js';
import { LedgerModule } from '../ledger/index.js';
import { OrderModule } from '../order/index.js';
import { PaymentModule } from '../payment/index.js';
import { PointModule } from '../point/index.js';
import { ReconciliationModule } from '../reconciliation/index.js';
import { ReportModule } from '../report/index.js';
import { SettlementModule } from '../settlement/index.js';
import { SubscriptionModule } from '../subscription/index.js';
import { AccessModule } from './access/access.module.js';
import { ACTIONS, Actions } from './approvals/actions.js';
import { ApprovalViews } from './approvals/approval-views.js';
import { ApprovalsController } from './approvals/approvals.controller.js';
import { RefundRequestsController } from './approvals/refund-requests.controller.js';
import { Approvals } from './approvals/approvals.js';
import { BooksController } from './approvals/books.controller.js';
import { DecideHandler, ListApprovalsHandler, ProposeHandler } from './approvals/decisions.js';
import { SellerRequestsController } from './approvals/seller-requests.controller.js';
import { OutsideFactsController } from './approvals/outside-facts.controller.js';
import { ListWaitingHandler } from './approvals/waiting.js';
import { AuditLogController } from './audit-log/audit-log.controller.js';
import { ListEntriesHandler } from './audit-log/list-entries.js';
import { BuyersController } from './buyers/buyers.controller.js';
import { Buyers } from './buyers/buyers.js';
import { ConsoleController } from './console/console.controller.js';
import { DeadLettersController } from './dead-letters/dead-letters.controller.js';
import { ListDeadLettersHandler, ReplayDeadLettersHandler } from './dead-letters/dead-letters.js';
import { DecideReviewHandler } from './fraud-reviews/decide-review.js';
import { FollowOrders } from './fraud-reviews/follow-orders.js';
import { FraudReviewsController } from './fraud-reviews/fraud-reviews.controller.js';
import { Gauges } from './metrics/gauges.js';
import { MetricsController } from './metrics/metrics.controller.js';
import { GetTimelineHandler } from './orders/timeline/get-timeline.js';
import { OrderSearchController } from './orders/orders.controller.js';
import { SearchOrdersHandler } from './orders/search-orders.js';
import { GetOverviewHandler, OverviewController } from './overview/overview.js';
import { Queues } from './overview/queues.js';
import { ListCompensationsHandler, ListPendingRefundsHandler, RetryCompensationHandler } from './payments/cancels.js';
import { OperationsController } from './payments/operations.controller.js';
import { ListUnknownPaymentsHandler, RecoverNowHandler, SyncOrderHandler } from './payments/unknown-payments.js';
import { DismissRefusalHandler, ListUnpaidRefundsHandler } from './payments/unpaid-refunds.js';
import { StoreKeysController } from './store-keys/store-keys.controller.js';

const DECISIONS = [
  Approvals,
  ApprovalViews,
  Actions,
  ProposeHandler,
  DecideHandler,
  ListApprovalsHandler,
  ListWaitingHandler,
  DecideReviewHandler,
  FollowOrders,
];
const VIEWS = [SearchOrdersHandler, GetTimelineHandler, GetOverviewHandler, Queues, Gauges, Buyers, ListEntriesHandler];

const PAYMENTS = [ListUnknownPaymentsHandler, RecoverNowHandler, SyncOrderHandler];
const CANCELS = [
  ListPendingRefundsHandler,
  ListCompensationsHandler,
  RetryCompensationHandler,
  ListUnpaidRefundsHandler,
  DismissRefusalHandler,
];

@Module({
  imports: [
    AccessModule,
    OrderModule,
    PaymentModule,
    PointModule,
    FraudModule,
    SettlementModule,
    CheckoutModule,
    DisputeModule,
    SubscriptionModule,
    LedgerModule,
    ReconciliationModule,
    ReportModule,
  ],
  controllers: [
    OverviewController,
    OrderSearchController,
    BuyersController,
    OperationsController,
    ApprovalsController,
    SellerRequestsController,
    BooksController,
    RefundRequestsController,
    OutsideFactsController,
    FraudReviewsController,
    DeadLettersController,
    StoreKeysController,
    AuditLogController,
    MetricsController,
    ConsoleController,
  ],
  providers: [
    ...DECISIONS,
    ...Object.values(ACTIONS),
    ...VIEWS,
    ...PAYMENTS,
    ...CANCELS,
    ListDeadLettersHandler,
    ReplayDeadLettersHandler,
  ],
  exports: [AccessModule],
})
export class AdminModule {}
