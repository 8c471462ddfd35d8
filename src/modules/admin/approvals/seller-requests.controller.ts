import { Body, Controller, Param, Post } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, SignedIn, type Operator } from '../../../platform/http/operator.js';
import { Documented } from '../../../platform/http/route.js';
import { approvalView, ROLES_FOR, type ApprovalView } from './approval.js';
import { Propose } from './decisions.js';
import { AdjustSeller, sellerAdjustmentRequest, type SellerAdjustmentRequest } from './kinds/adjust-seller.js';
import { SendPayouts, sendRequest } from './kinds/send-payouts.js';

const NOTHING_YET = 'Nothing moves until another operator approves it.';

/** The requests that move a seller's money. */
@ApiTags('Operators: approvals')
@Controller('api/v1/admin')
export class SellerRequestsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly adjustments: AdjustSeller,
    private readonly sends: SendPayouts,
  ) {}

  @Post('payout-files/:id/send')
  @Allow(...ROLES_FOR.PAYOUT_SEND)
  @Documented('Ask to send a batch through the payout service', { 201: approvalView }, NOTHING_YET)
  async send(
    @Param('id') id: string,
    @Body({ schema: sendRequest }) { reason }: { reason: string },
    @SignedIn() by: Operator,
  ): Promise<ApprovalView> {
    return this.commands.execute(new Propose(await this.sends.propose(id, reason), by));
  }

  @Post('seller-adjustments')
  @Allow(...ROLES_FOR.SELLER_ADJUSTMENT)
  @Documented('Ask to give a seller a bonus, or to charge one', { 201: approvalView }, NOTHING_YET)
  adjust(
    @Body({ schema: sellerAdjustmentRequest }) request: SellerAdjustmentRequest,
    @SignedIn() by: Operator,
  ): Promise<ApprovalView> {
    return this.commands.execute(new Propose(this.adjustments.propose(request), by));
  }
}
