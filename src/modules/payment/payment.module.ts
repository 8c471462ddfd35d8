import { Module } from '@nestjs/common';
import { BillingMethods } from './billing/billing-methods.js';
import { CashReceiptsController } from './cash-receipts/cash-receipts.controller.js';
import { CashReceipts } from './cash-receipts/cash-receipts.js';
import { CashReceiptIssuer } from './cash-receipts/issuer.js';
import { ListCashReceiptsHandler, RetryCashReceiptHandler } from './cash-receipts/operator-requests.js';
import { TaxOfficeCheck } from './cash-receipts/tax-office-check.js';
import { Gateways } from './gateway/gateways.js';
import { PaymentFigures } from './payment-figures.js';
import { Payments } from './payments.js';
import { Refunds } from './refunds.js';
import { Volume } from './volume.js';

@Module({
  controllers: [CashReceiptsController],
  providers: [
    BillingMethods,
    CashReceipts,
    CashReceiptIssuer,
    TaxOfficeCheck,
    ListCashReceiptsHandler,
    RetryCashReceiptHandler,
    Gateways,
    PaymentFigures,
    Payments,
    Refunds,
    Volume,
  ],
  exports: [BillingMethods, CashReceipts, CashReceiptIssuer, Gateways, PaymentFigures, Payments, Refunds, Volume],
})
export class PaymentModule {}
