import type { Type } from '@nestjs/common';
import type { ZodType } from 'zod';
import { AdminModule, adminSchema } from './modules/admin/index.js';
import { CheckoutModule, checkoutSchema } from './modules/checkout/index.js';
import { DisputeModule, disputeSchema } from './modules/dispute/index.js';
import { EscrowModule, escrowSchema } from './modules/escrow/index.js';
import { FraudModule, fraudSchema } from './modules/fraud/index.js';
import { LedgerModule, ledgerSchema } from './modules/ledger/index.js';
import { messageSchema, NotificationModule, notificationSchema } from './modules/notification/index.js';
import { OrderModule, orderSchema } from './modules/order/index.js';
import { PaymentModule, paymentSchema } from './modules/payment/index.js';
import { PointModule, pointSchema } from './modules/point/index.js';
import { PrivacyModule, privacySchema } from './modules/privacy/index.js';
import { ReconciliationModule, reconciliationSchema } from './modules/reconciliation/index.js';
import { ReportModule, reportSchema } from './modules/report/index.js';
import { SettlementModule, settlementSchema } from './modules/settlement/index.js';
import { SubscriptionModule, subscriptionSchema } from './modules/subscription/index.js';
import type { ModuleSchema } from './platform/database/data-source.js';

/** Every module of the application, with what it keeps in MySQL and what it sends out of the process. */
export const MODULES: { module: Type; schema?: ModuleSchema; message?: ZodType }[] = [
  { module: OrderModule, schema: orderSchema },
  { module: PaymentModule, schema: paymentSchema },
  { module: PointModule, schema: pointSchema },
  { module: EscrowModule, schema: escrowSchema },
  { module: FraudModule, schema: fraudSchema },
  { module: SettlementModule, schema: settlementSchema },
  { module: CheckoutModule, schema: checkoutSchema },
  { module: DisputeModule, schema: disputeSchema },
  { module: SubscriptionModule, schema: subscriptionSchema },
  { module: LedgerModule, schema: ledgerSchema },
  { module: ReconciliationModule, schema: reconciliationSchema },
  { module: ReportModule, schema: reportSchema },
  { module: NotificationModule, schema: notificationSchema, message: messageSchema },
  { module: AdminModule, schema: adminSchema },
  { module: PrivacyModule, schema: privacySchema },
];
