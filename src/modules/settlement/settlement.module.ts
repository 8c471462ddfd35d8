import { Module } from '@nestjs/common';
import { EscrowModule } from '../escrow/index.js';
import { Accruals } from './accruals.js';
import { Debts } from './debts.js';
import { Exporter } from './payouts/exporter.js';
import { DownloadPayoutFileHandler, ExportPayoutsHandler, ListPayoutFilesHandler } from './payouts/payout-files.js';
import { ListPayoutsHandler } from './payouts/payout-requests.js';
import { PayoutsController } from './payouts/payouts.controller.js';
import { Payouts } from './payouts/payouts.js';
import { SellerLinks } from './portal/links.js';
import { PortalController } from './portal/portal.controller.js';
import { SellerBooksController } from './portal/seller-books.controller.js';
import { SellerBooks } from './portal/seller-books.js';
import { SellerAccounts } from './seller-accounts.js';
import { SellerControlsController } from './seller-controls.controller.js';
import { SellerControls } from './seller-controls.js';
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
  SellerControls,
  Debts,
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
  imports: [EscrowModule],
  controllers: [
    SellerBooksController,
    PortalController,
    SellersController,
    SellerControlsController,
    SettlementsController,
    PayoutsController,
  ],
  providers: [...SELLERS, ...STATEMENTS, ...PAYOUTS, SellerBooks, SellerLinks],
  exports: [Sellers, SellerControls, Settlements, Payouts],
})
export class SettlementModule {}
