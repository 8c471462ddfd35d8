import { Module } from '@nestjs/common';
import { Accruals } from './accruals.js';
import { Exporter } from './payouts/exporter.js';
import { DownloadPayoutFileHandler, ExportPayoutsHandler, ListPayoutFilesHandler } from './payouts/payout-files.js';
import { ListPayoutsHandler } from './payouts/payout-requests.js';
import { PayoutsController } from './payouts/payouts.controller.js';
import { Payouts } from './payouts/payouts.js';
import { SellerAccounts } from './seller-accounts.js';
import { ConfirmAccountHandler, GetSellerHandler, ListSellersHandler, PutSellerHandler } from './seller-records.js';
import { SellersController } from './sellers.controller.js';
import { Sellers } from './sellers.js';
import { SettlementsController } from './settlements.controller.js';
import { Settlements } from './settlements.js';
import { Settler } from './settler.js';
import {
  GetSellerBalanceHandler,
  ListLinesHandler,
  ListStatementsHandler,
  RunSettlementHandler,
} from './statement-requests.js';

const SELLERS = [
  Sellers,
  SellerAccounts,
  PutSellerHandler,
  ConfirmAccountHandler,
  GetSellerHandler,
  ListSellersHandler,
  GetSellerBalanceHandler,
];
const STATEMENTS = [Accruals, Settler, Settlements, RunSettlementHandler, ListStatementsHandler, ListLinesHandler];
const PAYOUTS = [
  Payouts,
  Exporter,
  ExportPayoutsHandler,
  ListPayoutFilesHandler,
  DownloadPayoutFileHandler,
  ListPayoutsHandler,
];

@Module({
  controllers: [SellersController, SettlementsController, PayoutsController],
  providers: [...SELLERS, ...STATEMENTS, ...PAYOUTS],
  exports: [Sellers, Settlements, Payouts],
})
export class SettlementModule {}
