import { Module } from '@nestjs/common';
import { OrderModule } from '../../order/index.js';
import { PaymentModule } from '../../payment/index.js';
import { CashReceiptController } from './cash-receipt.controller.js';
import { RequestCashReceiptHandler } from './request-cash-receipt.js';

@Module({
  imports: [OrderModule, PaymentModule],
  controllers: [CashReceiptController],
  providers: [RequestCashReceiptHandler],
})
export class CashReceiptModule {}
