import { Module } from '@nestjs/common';
import { LedgerModule } from '../ledger/index.js';
import { PaymentModule } from '../payment/index.js';
import { ReconciliationModule } from '../reconciliation/index.js';
import { SettlementModule } from '../settlement/index.js';
import { BusinessNumbers } from './business-numbers.js';
import { MonthEndController } from './month-end.controller.js';
import { MonthEnd } from './month-end.js';
import { PaymentLists } from './payment-lists.js';
import { ReportsController } from './reports.controller.js';
import { Reports } from './reports.js';

@Module({
  imports: [PaymentModule, SettlementModule, LedgerModule, ReconciliationModule],
  controllers: [MonthEndController, ReportsController],
  providers: [BusinessNumbers, MonthEnd, PaymentLists, Reports],
  exports: [MonthEnd],
})
export class ReportModule {}
