import { Body, Controller, Param, Post } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, SignedIn, type Operator } from '../../../platform/http/operator.js';
import { Documented } from '../../../platform/http/route.js';
import { reviewView } from '../../fraud/index.js';
import { approvalView } from '../approvals/approval.js';
import { DecideReview, reviewDecision, type Decided, type ReviewDecision } from './decide-review.js';

@ApiTags('Operators: fraud')
@Controller('api/v1/admin/fraud-reviews/:id')
export class FraudReviewsController {
  constructor(private readonly commands: CommandBus) {}

  @Post('approve')
  @Allow('support')
  @Documented('Approve a payment under review, which unfreezes its escrow', { 200: reviewView })
  approve(
    @Param('id') id: string,
    @Body({ schema: reviewDecision }) decision: ReviewDecision,
    @SignedIn() by: Operator,
  ): Promise<Decided> {
    return this.commands.execute(new DecideReview(id, 'APPROVED', by, decision));
  }

  @Post('reject')
  @Allow('support')
  @Documented(
    'Reject a payment under review, which refunds it',
    { 200: reviewView, 202: approvalView },
    'With a `refundAccount` the answer is 202 and a request, which a second operator must approve. If the gateway refuses that refund, the review opens again.',
  )
  reject(
    @Param('id') id: string,
    @Body({ schema: reviewDecision }) decision: ReviewDecision,
    @SignedIn() by: Operator,
  ): Promise<Decided> {
    return this.commands.execute(new DecideReview(id, 'REJECTED', by, decision));
  }
}
