import { Module } from '@nestjs/common';
import { CheckoutModule } from '../checkout/index.js';
import { LedgerModule } from '../ledger/index.js';
import { OrderModule } from '../order/index.js';
import { PaymentModule } from '../payment/index.js';
import { SettlementModule } from '../settlement/index.js';
import { AuditBooksHandler, Auditor } from './audit/auditor.js';
import { Checks } from './audit/checks.js';
import { FileReader } from './files/file-reader.js';
import { Uploads } from './files/uploads.js';
import { ListMismatchesHandler, ResolveMismatchHandler } from './mismatches/mismatch-requests.js';
import { Mismatches } from './runs/mismatches.js';
import { ReconciliationController } from './reconciliation.controller.js';
import { Comparison } from './runs/comparison.js';
import { DailyReconciliation } from './runs/daily.js';
import { FileHistory } from './runs/file-history.js';
import { FileTurn } from './runs/file-turn.js';
import { GatewayPayouts } from './runs/gateway-payouts.js';
import { Reconciler } from './runs/reconciler.js';
import { ListRunsHandler, ReconcileHandler } from './runs/run-requests.js';
import { Staging } from './runs/staging.js';

const RUNS = [Reconciler, DailyReconciliation, Staging, Comparison, GatewayPayouts, ReconcileHandler, ListRunsHandler];
const FILES = [Uploads, FileReader, FileHistory, FileTurn];

@Module({
  imports: [OrderModule, PaymentModule, SettlementModule, CheckoutModule, LedgerModule],
  controllers: [ReconciliationController],
  providers: [
    ...RUNS,
    ...FILES,
    Mismatches,
    ListMismatchesHandler,
    ResolveMismatchHandler,
    Auditor,
    Checks,
    AuditBooksHandler,
  ],
  exports: [Auditor, DailyReconciliation, Mismatches, Reconciler],
})
export class ReconciliationModule {}
