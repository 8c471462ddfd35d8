import { Module } from '@nestjs/common';
import { AdminModule } from '../admin/index.js';
import { CheckoutModule } from '../checkout/index.js';
import { OrderModule } from '../order/index.js';
import { PaymentModule } from '../payment/index.js';
import { SubscriptionModule } from '../subscription/index.js';
import { BuyerErasure } from './erase-buyer.js';
import { PrivacyAdminController, PrivacyController } from './privacy.controller.js';
import { Purge } from './purge.js';

@Module({
  imports: [OrderModule, PaymentModule, CheckoutModule, SubscriptionModule, AdminModule],
  controllers: [PrivacyController, PrivacyAdminController],
  providers: [BuyerErasure, Purge],
})
export class PrivacyModule {}
