import { Module } from '@nestjs/common';
import { Journal } from './journal.js';
import { LedgerController } from './ledger.controller.js';
import { Ledger } from './ledger.js';
import { Periods } from './periods.js';
import { GetTrialBalanceHandler, ListLedgerEntriesHandler, ScanLedgerEntriesHandler } from './reports.js';
import { Totals } from './totals.js';

@Module({
  controllers: [LedgerController],
  providers: [
    Journal,
    Ledger,
    Periods,
    Totals,
    GetTrialBalanceHandler,
    ListLedgerEntriesHandler,
    ScanLedgerEntriesHandler,
  ],
  exports: [Journal, Ledger, Periods],
})
export class LedgerModule {}
