import { Anchor } from '@mantine/core';
import { Compass } from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import { Link, Route, Switch } from 'wouter';
import { t } from '../language.js';
import { Disputes } from '../pages/disputes/disputes.js';
import { Evidence } from '../pages/disputes/evidence.js';
import { Audit } from '../pages/finance/audit.js';
import { Deposits } from '../pages/finance/deposits.js';
import { Ledger } from '../pages/finance/ledger.js';
import { Payouts } from '../pages/finance/payouts.js';
import { Periods } from '../pages/finance/periods.js';
import { Reports } from '../pages/finance/reports.js';
import { Settlements } from '../pages/finance/settlements.js';
import { Buyer } from '../pages/orders/buyer.js';
import { CashReceipts } from '../pages/orders/cash-receipts.js';
import { Order } from '../pages/orders/order.js';
import { Orders } from '../pages/orders/orders.js';
import { Payments } from '../pages/orders/payments.js';
import { Overview } from '../pages/overview/overview.js';
import { Approvals } from '../pages/queues/approvals.js';
import { CancelsToReview } from '../pages/queues/cancels-to-review.js';
import { Compensations } from '../pages/queues/compensations.js';
import { DeadLetters } from '../pages/queues/dead-letters.js';
import { FraudReviews } from '../pages/queues/fraud-reviews.js';
import { Mismatches } from '../pages/queues/mismatches.js';
import { UnknownPayments } from '../pages/queues/unknown-payments.js';
import { UnpaidRefunds } from '../pages/queues/unpaid-refunds.js';
import { AuditLog } from '../pages/administration/audit-log.js';
import { FraudRules } from '../pages/administration/fraud-rules.js';
import { Operators } from '../pages/administration/operators.js';
import { StoreKeys } from '../pages/administration/store-keys.js';
import { SubscriptionPage } from '../pages/subscriptions/subscription.js';
import { OverdueRenewals, Subscriptions } from '../pages/subscriptions/subscriptions.js';
import { WebhookEndpoint } from '../pages/webhooks/endpoint.js';
import { WebhookEndpoints } from '../pages/webhooks/endpoints.js';
import { Empty } from '../ui/states.js';
import { SECTIONS, type SectionName } from './sections.js';

const PAGES: Record<SectionName, ComponentType> = {
  overview: Overview,
  orders: Orders,
  payments: Payments,
  buyer: Buyer,
  subscriptions: Subscriptions,
  overdueRenewals: OverdueRenewals,
  cashReceipts: CashReceipts,
  unknown: UnknownPayments,
  compensations: Compensations,
  cancelsToReview: CancelsToReview,
  unpaidRefunds: UnpaidRefunds,
  disputes: Disputes,
  approvals: Approvals,
  fraudReviews: FraudReviews,
  mismatches: Mismatches,
  deadLetters: DeadLetters,
  settlements: Settlements,
  payouts: Payouts,
  deposits: Deposits,
  ledger: Ledger,
  reports: Reports,
  periods: Periods,
  audit: Audit,
  fraudRules: FraudRules,
  operators: Operators,
  storeKeys: StoreKeys,
  webhooks: WebhookEndpoints,
  auditLog: AuditLog,
};

export function Routes(): ReactNode {
  return (
    <Switch>
      {Object.entries(PAGES).map(([name, Content]) => (
        <Route key={name} path={SECTIONS[name as SectionName].path}>
          <Content />
        </Route>
      ))}
      <Route path="/orders/:orderNo">{({ orderNo }) => <Order key={orderNo} orderNo={orderNo} />}</Route>
      <Route path="/subscriptions/:id">{({ id }) => <SubscriptionPage key={id} id={id} />}</Route>
      <Route path="/disputes/:id">{({ id }) => <Evidence key={id} id={id} />}</Route>
      <Route path="/webhooks/:id">{({ id }) => <WebhookEndpoint key={id} id={id} />}</Route>
      <Route>
        <Empty icon={Compass} title={t('There is no such page', '페이지를 찾을 수 없습니다')}>
          <Anchor component={Link} href="/" inherit>
            {t('Go to the overview', '개요로 이동')}
          </Anchor>
        </Empty>
      </Route>
    </Switch>
  );
}
