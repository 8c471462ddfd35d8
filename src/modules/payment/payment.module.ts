import { Module } from '@nestjs/common';
import { BillingMethods } from './billing/billing-methods.js';
import { BillingSetups } from './billing/billing-setups.js';
import { BillingController } from './billing/billing.controller.js';
import { CardRegistration } from './billing/register-card.js';
import { CardRemoval } from './billing/remove-card.js';
import { CashReceiptsController } from './cash-receipts/cash-receipts.controller.js';
import { CashReceipts } from './cash-receipts/cash-receipts.js';
import { CashReceiptIssuer } from './cash-receipts/issuer.js';
import { ListCashReceiptsHandler, RetryCashReceiptHandler } from './cash-receipts/operator-requests.js';
import { TaxOfficeCheck } from './cash-receipts/tax-office-check.js';
import { PaymentErasure } from './erasure.js';
import { Gateways } from './gateway/gateways.js';
import { PaymentFigures } from './payment-figures.js';
import { Payments } from './payments.js';
import { Refunds } from './refunds.js';
import { Volume } from './volume.js';

@Module({
  controllers: [BillingController, CashReceiptsController],
  providers: [
    BillingMethods,
    BillingSetups,
    CardRegistration,
    CardRemoval,
    CashReceipts,
    CashReceiptIssuer,
    TaxOfficeCheck,
    ListCashReceiptsHandler,
    RetryCashReceiptHandler,
    Gateways,
    PaymentErasure,
    PaymentFigures,
    Payments,
    Refunds,
    Volume,
  ],
  exports: [
    BillingMethods,
    BillingSetups,
    CardRegistration,
    CashReceipts,
    CashReceiptIssuer,
    Gateways,
    PaymentErasure,
    PaymentFigures,
    Payments,
    Refunds,
    Volume,
  ],
})
export class PaymentModule {}
