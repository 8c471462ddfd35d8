import { Module } from '@nestjs/common';
import { EscrowModule } from '../escrow/index.js';
import { OrderModule } from '../order/index.js';
import { PaymentModule } from '../payment/index.js';
import { Accruals } from './accruals.js';
import { Debts } from './debts.js';
import { HolderChecks } from './holder-checks.js';
import { BankFile } from './payouts/bank-file.js';
import { PayoutChannels } from './payouts/channels.js';
import { Exporter } from './payouts/exporter.js';
import { ExportPayoutsHandler, ListPayoutFilesHandler } from './payouts/payout-files.js';
import { ListPayoutsHandler } from './payouts/payout-requests.js';
import { PayoutsController } from './payouts/payouts.controller.js';
import { Payouts } from './payouts/payouts.js';
import { PendingRefunds } from './payouts/pending-refunds.js';
import { SellerLinks } from './portal/links.js';
import { PortalController } from './portal/portal.controller.js';
import { SellerBooksController } from './portal/seller-books.controller.js';
import { SellerBooks } from './portal/seller-books.js';
import { Recipients } from './recipients.js';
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
import { TransferBook } from './transfers/book-transfer.js';
import { RecipientSync } from './transfers/recipient-sync.js';
import { Sender } from './transfers/sender.js';
import { TransferFlow } from './transfers/transfer-flow.js';
import { TransfersController } from './transfers/transfers.controller.js';
import { Transfers } from './transfers/transfers.js';

const SELLERS = [
  Sellers,
  SellerAccounts,
  SellerControls,
  HolderChecks,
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
  PendingRefunds,
  Exporter,
  ExportPayoutsHandler,
  ListPayoutFilesHandler,
  BankFile,
  PayoutChannels,
  ListPayoutsHandler,
];
const TRANSFERS = [Recipients, RecipientSync, Sender, TransferFlow, TransferBook, Transfers];

@Module({
  imports: [EscrowModule, OrderModule, PaymentModule],
  controllers: [
    SellerBooksController,
    PortalController,
    SellersController,
    SellerControlsController,
    SettlementsController,
    PayoutsController,
    TransfersController,
  ],
  providers: [...SELLERS, ...STATEMENTS, ...PAYOUTS, ...TRANSFERS, SellerBooks, SellerLinks],
  exports: [Sellers, SellerControls, Settlements, Payouts, Transfers],
})
export class SettlementModule {}
