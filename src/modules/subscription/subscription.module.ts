import { Module } from '@nestjs/common';
import { CheckoutModule } from '../checkout/index.js';
import { PaymentModule } from '../payment/index.js';
import { StepBook } from './book-step.js';
import { NewCards } from './new-cards.js';
import { SubscriptionDetails } from './details.js';
import { SubscriptionOperatorsController } from './operators/operators.controller.js';
import { Pace } from './pace.js';
import { PlansController } from './plans/plans.controller.js';
import { Plans } from './plans/plans.js';
import { PortalLinksController } from './portal/links.controller.js';
import { PortalLinks } from './portal/links.js';
import { PortalController } from './portal/portal.controller.js';
import { Renewals } from './renewals.js';
import { SubscriptionDesk } from './requests/manage.js';
import { Outcomes } from './requests/outcomes.js';
import { SubscribeHandler } from './requests/subscribe.js';
import { SubscriptionsController } from './requests/subscriptions.controller.js';
import { Reversals } from './reversals.js';
import { SubscriptionFiles } from './subscription-files.js';
import { SubscriptionFlow } from './subscription-flow.js';
import { SubscriptionRecords } from './subscription-records.js';

const CORE = [SubscriptionRecords, SubscriptionFiles, StepBook, SubscriptionFlow, Renewals, Pace, NewCards, Reversals];

@Module({
  imports: [PaymentModule, CheckoutModule],
  controllers: [
    PlansController,
    SubscriptionsController,
    SubscriptionOperatorsController,
    PortalLinksController,
    PortalController,
  ],
  providers: [...CORE, Plans, SubscribeHandler, SubscriptionDesk, Outcomes, SubscriptionDetails, PortalLinks],
  exports: [SubscriptionRecords],
})
export class SubscriptionModule {}
