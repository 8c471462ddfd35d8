import { Module } from '@nestjs/common';
import { Gateways } from './gateway/gateways.js';
import { Payments } from './payments.js';
import { Refunds } from './refunds.js';

@Module({
  providers: [Gateways, Payments, Refunds],
  exports: [Gateways, Payments, Refunds],
})
export class PaymentModule {}
