import { Module } from '@nestjs/common';
import { CheckoutModule } from '../checkout/index.js';
import { OrderModule } from '../order/index.js';
import { DisputeClosing } from './close-dispute.js';
import { DisputesController } from './disputes.controller.js';
import { Disputes } from './disputes.js';
import { GatewayReports } from './gateway-reports.js';
import { AmendDisputeHandler, DisputeAmendments, OpenDisputeHandler } from './open-dispute.js';
import { GetEvidenceHandler, ListDisputesHandler } from './read-disputes.js';

const HANDLERS = [OpenDisputeHandler, AmendDisputeHandler, ListDisputesHandler, GetEvidenceHandler];

@Module({
  imports: [OrderModule, CheckoutModule],
  controllers: [DisputesController],
  providers: [Disputes, DisputeAmendments, DisputeClosing, GatewayReports, ...HANDLERS],
  exports: [Disputes, DisputeAmendments, DisputeClosing],
})
export class DisputeModule {}
