import { Body, Controller, Param, Post } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, SignedIn, type Operator } from '../../../platform/http/operator.js';
import { Documented } from '../../../platform/http/route.js';
import { approvalView, NOTHING_YET, ROLES_FOR, type ApprovalView } from './approval.js';
import { Propose } from './decisions.js';
import { CloseDispute, closeDisputeRequest, type CloseDisputeRequest } from './kinds/close-dispute.js';
import { EndPayment, endPaymentRequest, type EndPaymentRequest } from './kinds/end-payment.js';
import { LowerDispute, lowerDisputeRequest, type LowerDisputeRequest } from './kinds/lower-dispute.js';
import { manualRefundRequest, RecordManualRefund, type ManualRefundRequest } from './kinds/record-manual-refund.js';
import { resendRequest, ResendTransfer, type ResendRequest } from './kinds/resend-transfer.js';

/** The requests that book what has happened where Tongbo could not see it: at a bank, or at a gateway's desk. */
@ApiTags('Operators: approvals')
@Controller('api/v1/admin')
export class OutsideFactsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly manualRefunds: RecordManualRefund,
    private readonly transfers: ResendTransfer,
    private readonly payments: EndPayment,
    private readonly disputes: CloseDispute,
    private readonly lowering: LowerDispute,
  ) {}

  @Post('manual-refunds')
  @Allow(...ROLES_FOR.MANUAL_REFUND)
  @Documented('Ask to record a refund that the shop sent from its own bank', { 201: approvalView }, NOTHING_YET)
  manualRefund(
    @Body({ schema: manualRefundRequest }) request: ManualRefundRequest,
    @SignedIn() by: Operator,
  ): Promise<ApprovalView> {
    return this.commands.execute(new Propose(this.manualRefunds.propose(request), by));
  }

  @Post('refunds/:id/resend')
  @Allow(...ROLES_FOR.REFUND_RESEND)
  @Documented('Ask to record that a bounced refund is sent to another account', { 201: approvalView }, NOTHING_YET)
  async resend(
    @Param('id') id: string,
    @Body({ schema: resendRequest }) request: ResendRequest,
    @SignedIn() by: Operator,
  ): Promise<ApprovalView> {
    return this.commands.execute(new Propose(await this.transfers.propose(id, request), by));
  }

  @Post('payments/:id/end')
  @Allow(...ROLES_FOR.PAYMENT_END)
  @Documented("Ask to end an unknown payment on the word of the gateway's support", { 201: approvalView }, NOTHING_YET)
  async endPayment(
    @Param('id') id: string,
    @Body({ schema: endPaymentRequest }) request: EndPaymentRequest,
    @SignedIn() by: Operator,
  ): Promise<ApprovalView> {
    return this.commands.execute(new Propose(await this.payments.propose(id, request), by));
  }

  @Post('disputes/:id/lower')
  @Allow(...ROLES_FOR.DISPUTE_LOWER)
  @Documented("Ask to lower an open dispute's amount", { 201: approvalView }, NOTHING_YET)
  async lowerDispute(
    @Param('id') id: string,
    @Body({ schema: lowerDisputeRequest }) request: LowerDisputeRequest,
    @SignedIn() by: Operator,
  ): Promise<ApprovalView> {
    return this.commands.execute(new Propose(await this.lowering.propose(id, request), by));
  }

  @Post('disputes/:id/close')
  @Allow(...ROLES_FOR.DISPUTE_CLOSE)
  @Documented('Ask to close a dispute as won or lost', { 201: approvalView }, NOTHING_YET)
  async closeDispute(
    @Param('id') id: string,
    @Body({ schema: closeDisputeRequest }) request: CloseDisputeRequest,
    @SignedIn() by: Operator,
  ): Promise<ApprovalView> {
    return this.commands.execute(new Propose(await this.disputes.propose(id, request), by));
  }
}
