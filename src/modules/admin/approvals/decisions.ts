import { Command, CommandHandler, Query, QueryHandler, type ICommandHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import type { Operator } from '../../../platform/http/operator.js';
import { pageQuery, text, toPage, type Page } from '../../../platform/schemas.js';
import { approvalStatus, toApprovalView, type ApprovalView } from './approval.js';
import { Approvals, type Verdict } from './approvals.js';

export const decisionRequest = z.strictObject({ note: text(200).optional() }).default({});
export type DecisionRequest = z.output<typeof decisionRequest>;

export class Decide extends Command<ApprovalView> {
  constructor(
    readonly id: string,
    readonly verdict: Verdict,
    readonly by: Operator,
    readonly note: string | null = null,
  ) {
    super();
  }
}

@CommandHandler(Decide)
export class DecideHandler implements ICommandHandler<Decide> {
  constructor(private readonly approvals: Approvals) {}

  async execute({ id, verdict, by, note }: Decide): Promise<ApprovalView> {
    return toApprovalView(await this.approvals.decide(id, verdict, by, note));
  }
}

export const approvalsQuery = pageQuery.extend({ status: approvalStatus.default('PENDING') });
export type ApprovalsQuery = z.output<typeof approvalsQuery>;

export class ListApprovals extends Query<Page<ApprovalView>> {
  constructor(readonly query: ApprovalsQuery) {
    super();
  }
}

@QueryHandler(ListApprovals)
export class ListApprovalsHandler implements IQueryHandler<ListApprovals> {
  constructor(private readonly approvals: Approvals) {}

  async execute({ query }: ListApprovals): Promise<Page<ApprovalView>> {
    return toPage(await this.approvals.list(query), query.limit, ({ id }) => id, toApprovalView);
  }
}
