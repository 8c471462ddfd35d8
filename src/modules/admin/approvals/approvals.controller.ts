import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, SignedIn, type Operator } from '../../../platform/http/operator.js';
import { Documented } from '../../../platform/http/route.js';
import { pageOf, type Page } from '../../../platform/schemas.js';
import { approvalView, NOTHING_YET, ROLES_FOR, type ApprovalView } from './approval.js';
import type { Decision } from './approvals.js';
import {
  approvalsQuery,
  approveRequest,
  Decide,
  decisionRequest,
  ListApprovals,
  Propose,
  type ApprovalsQuery,
} from './decisions.js';
import { AdjustBalance, adjustmentRequest, type AdjustmentRequest } from './kinds/adjust-balance.js';
import { ForceCancel, forceCancelRequest, type ForceCancelRequest } from './kinds/force-cancel.js';
import { MarkPaid, markPaidRequest, MarkReturned, markReturnedRequest } from './kinds/mark-payouts.js';
import { SettleDoubt, settleDoubtRequest, type SettleDoubtRequest } from './kinds/settle-doubt.js';
import { ListWaiting, waitingView, type WaitingView } from './waiting.js';

@ApiTags('Operators: approvals')
@Controller('api/v1/admin')
export class ApprovalsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
    private readonly cancels: ForceCancel,
    private readonly doubts: SettleDoubt,
    private readonly adjustments: AdjustBalance,
    private readonly paid: MarkPaid,
    private readonly returned: MarkReturned,
  ) {}

  @Post('force-cancels')
  @Allow(...ROLES_FOR.FORCE_CANCEL)
  @Documented('Ask to refund an order, wholly or in part', { 201: approvalView }, NOTHING_YET)
  async forceCancel(
    @Body({ schema: forceCancelRequest }) forceCancel: ForceCancelRequest,
    @SignedIn() by: Operator,
  ): Promise<ApprovalView> {
    return this.commands.execute(new Propose(await this.cancels.propose(forceCancel), by));
  }

  @Post('refunds/:id/settle-doubt')
  @Allow(...ROLES_FOR.REFUND_DOUBT)
  @Documented("Ask to settle whether the gateway has made a refund's cancel", { 201: approvalView }, NOTHING_YET)
  async settleDoubt(
    @Param('id') id: string,
    @Body({ schema: settleDoubtRequest }) request: SettleDoubtRequest,
    @SignedIn() by: Operator,
  ): Promise<ApprovalView> {
    return this.commands.execute(new Propose(await this.doubts.propose(id, request), by));
  }

  @Post('balance-adjustments')
  @Allow(...ROLES_FOR.BALANCE_ADJUSTMENT)
  @Documented("Ask to adjust a buyer's points or wallet", { 201: approvalView }, NOTHING_YET)
  adjust(
    @Body({ schema: adjustmentRequest }) adjustment: AdjustmentRequest,
    @SignedIn() by: Operator,
  ): Promise<ApprovalView> {
    return this.commands.execute(new Propose(this.adjustments.propose(adjustment), by));
  }

  @Post('payouts/:id/mark-paid')
  @Allow(...ROLES_FOR.PAYOUT)
  @Documented('Ask to mark a payout as paid', { 201: approvalView }, NOTHING_YET)
  async markPaid(
    @Param('id') id: string,
    @Body({ schema: markPaidRequest }) { reason }: { reason: string },
    @SignedIn() by: Operator,
  ): Promise<ApprovalView> {
    return this.commands.execute(new Propose(await this.paid.propose('payout', id, reason), by));
  }

  @Post('payout-files/:id/mark-paid')
  @Allow(...ROLES_FOR.PAYOUT)
  @Documented("Ask to mark all of a file's open payouts as paid", { 201: approvalView }, NOTHING_YET)
  async markFilePaid(
    @Param('id') id: string,
    @Body({ schema: markPaidRequest }) { reason }: { reason: string },
    @SignedIn() by: Operator,
  ): Promise<ApprovalView> {
    return this.commands.execute(new Propose(await this.paid.propose('file', id, reason), by));
  }

  @Post('payouts/:id/mark-returned')
  @Allow(...ROLES_FOR.PAYOUT_RETURN)
  @Documented(
    'Ask to mark a payout as returned, so that the next file pays it again',
    { 201: approvalView },
    NOTHING_YET,
  )
  async markReturned(
    @Param('id') id: string,
    @Body({ schema: markReturnedRequest }) { reason }: { reason: string },
    @SignedIn() by: Operator,
  ): Promise<ApprovalView> {
    return this.commands.execute(new Propose(await this.returned.propose(id, reason), by));
  }

  @Get('approvals')
  @Documented('List requests, the pending ones by default', { 200: pageOf(approvalView) })
  list(@Query({ schema: approvalsQuery }) query: ApprovalsQuery): Promise<Page<ApprovalView>> {
    return this.queries.execute(new ListApprovals(query));
  }

  @Get('approvals/waiting')
  @Documented('See in brief what the pending requests are about', { 200: waitingView })
  waiting(): Promise<WaitingView> {
    return this.queries.execute(new ListWaiting());
  }

  @Post('approvals/:id/approve')
  @Allow('support', 'finance')
  @Documented(
    'Approve a request, which carries it out',
    { 200: approvalView },
    '403 `SELF_APPROVAL` for the operator who asked. 409 `APPROVAL_CHANGED` if its facts are not those that you saw.',
  )
  approve(
    @Param('id') id: string,
    @Body({ schema: approveRequest }) decision: Decision,
    @SignedIn() by: Operator,
  ): Promise<ApprovalView> {
    return this.commands.execute(new Decide(id, 'APPROVED', by, decision));
  }

  @Post('approvals/:id/reject')
  @Allow('support', 'finance')
  @Documented('Reject a request', { 200: approvalView }, '403 `SELF_APPROVAL` for the operator who asked.')
  reject(
    @Param('id') id: string,
    @Body({ schema: decisionRequest }) decision: Decision,
    @SignedIn() by: Operator,
  ): Promise<ApprovalView> {
    return this.commands.execute(new Decide(id, 'REJECTED', by, decision));
  }

  @Post('approvals/:id/withdraw')
  @Allow('support', 'finance')
  @Documented('Withdraw your own request', { 200: approvalView })
  withdraw(
    @Param('id') id: string,
    @Body({ schema: decisionRequest }) decision: Decision,
    @SignedIn() by: Operator,
  ): Promise<ApprovalView> {
    return this.commands.execute(new Decide(id, 'WITHDRAWN', by, decision));
  }
}
