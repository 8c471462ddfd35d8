import { Module } from '@nestjs/common';
import { CheckoutModule } from '../checkout/index.js';
import { DisputeModule } from '../dispute/index.js';
import { LedgerModule } from '../ledger/index.js';
import { OrderModule } from '../order/index.js';
import { PaymentModule } from '../payment/index.js';
import { SettlementModule } from '../settlement/index.js';
import { AuditBooksHandler, Auditor } from './audit/auditor.js';
import { Checks } from './audit/checks.js';
import { DepositFile } from './deposits/deposit-file.js';
import { DepositLists } from './deposits/deposit-lists.js';
import { DepositsController } from './deposits/deposits.controller.js';
import { GatewayPayouts } from './deposits/gateway-payouts.js';
import { Overdue } from './deposits/overdue.js';
import { FileReader } from './files/file-reader.js';
import { Uploads } from './files/uploads.js';
import { BulkResolution } from './mismatches/bulk-resolution.js';
import { ForeignIds } from './mismatches/foreign-ids.js';
import { MismatchesController } from './mismatches/mismatches.controller.js';
import { ContradictionList } from './mismatches/contradictions.js';
import { ListMismatchesHandler, ResolveMismatchHandler } from './mismatches/mismatch-requests.js';
import { Mismatches } from './runs/mismatches.js';
import { ReconciliationController } from './reconciliation.controller.js';
import { Comparison } from './runs/comparison.js';
import { DailyReconciliation } from './runs/daily.js';
import { FileHistory } from './runs/file-history.js';
import { FileTurn } from './runs/file-turn.js';
import { Reconciler } from './runs/reconciler.js';
import { ListRunsHandler, ReconcileHandler } from './runs/run-requests.js';
import { Staging } from './runs/staging.js';

const RUNS = [Reconciler, DailyReconciliation, Staging, Comparison, ReconcileHandler, ListRunsHandler];
const DEPOSITS = [GatewayPayouts, Overdue, DepositFile, DepositLists];
const FILES = [Uploads, FileReader, FileHistory, FileTurn];

@Module({
  imports: [OrderModule, PaymentModule, SettlementModule, CheckoutModule, DisputeModule, LedgerModule],
  controllers: [ReconciliationController, MismatchesController, DepositsController],
  providers: [
    ...RUNS,
    ...FILES,
    ...DEPOSITS,
    Mismatches,
    BulkResolution,
    ForeignIds,
    ContradictionList,
    ListMismatchesHandler,
    ResolveMismatchHandler,
    Auditor,
    Checks,
    AuditBooksHandler,
  ],
  exports: [Auditor, DailyReconciliation, DepositLists, Mismatches, Reconciler],
})
export class ReconciliationModule {}
