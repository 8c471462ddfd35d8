import { Body, Controller, Param, Post } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, SignedIn, type Operator } from '../../../platform/http/operator.js';
import { Documented } from '../../../platform/http/route.js';
import { refundPreview, type RefundPreview } from '../../checkout/index.js';
import { approvalView, ROLES_FOR, type ApprovalView } from './approval.js';
import { Propose } from './decisions.js';
import { ForceCancel, forceCancelScope, type ForceCancelScope } from './kinds/force-cancel.js';
import { KeepCancel, keepRequest, ReassignCancel, reassignRequest, reassignScope } from './kinds/review-cancel.js';
import type { ReassignRequest, ReassignScope } from './kinds/review-cancel.js';

/** Which lines a refund is for: shown before it is asked for, and put right after a cancel in the gateway's console. */
@ApiTags('Operators: approvals')
@Controller('api/v1/admin')
export class RefundRequestsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly cancels: ForceCancel,
    private readonly reassignments: ReassignCancel,
    private readonly keeps: KeepCancel,
  ) {}

  @Post('force-cancels/preview')
  @Allow(...ROLES_FOR.FORCE_CANCEL)
  @Documented('Show what a forced cancel would return', { 200: refundPreview }, 'It changes nothing.')
  previewCancel(@Body({ schema: forceCancelScope }) scope: ForceCancelScope): Promise<RefundPreview> {
    return this.cancels.preview(scope);
  }

  @Post('refunds/:id/reassign')
  @Allow(...ROLES_FOR.REASSIGN_CANCEL)
  @Documented(
    "Ask to move a cancel made in the gateway's console to the lines that it was for",
    { 201: approvalView },
    'Another operator must approve it. 409 `REFUND_NOT_REASSIGNABLE`, `REASSIGNMENT_MISMATCH`, `REFUND_EXCEEDS_BALANCE`.',
  )
  async reassign(
    @Param('id') id: string,
    @Body({ schema: reassignRequest }) request: ReassignRequest,
    @SignedIn() by: Operator,
  ): Promise<ApprovalView> {
    return this.commands.execute(new Propose(await this.reassignments.propose(id, request), by));
  }

  @Post('refunds/:id/reassign/preview')
  @Allow(...ROLES_FOR.REASSIGN_CANCEL)
  @Documented('Show what moving such a cancel would do', { 200: refundPreview }, 'It changes nothing.')
  previewReassignment(
    @Param('id') id: string,
    @Body({ schema: reassignScope }) scope: ReassignScope,
  ): Promise<RefundPreview> {
    return this.reassignments.preview(id, scope);
  }

  @Post('refunds/:id/keep')
  @Allow(...ROLES_FOR.KEEP_CANCEL)
  @Documented(
    'Ask to leave a cancel under review as it was booked, which unfreezes the rest of its order',
    { 201: approvalView },
    'Another operator must approve it. 409 `REFUND_NOT_UNDER_REVIEW`.',
  )
  async keep(
    @Param('id') id: string,
    @Body({ schema: keepRequest }) { reason }: { reason: string },
    @SignedIn() by: Operator,
  ): Promise<ApprovalView> {
    return this.commands.execute(new Propose(await this.keeps.propose(id, reason), by));
  }
}
