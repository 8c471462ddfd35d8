import { Command, CommandHandler, Query, QueryHandler, type ICommandHandler, type IQueryHandler } from '@nestjs/cqrs';
import pMap from 'p-map';
import { z } from 'zod';
import type { Operator } from '../../../platform/http/operator.js';
import { pageQuery, text, toPage, type Page } from '../../../platform/schemas.js';
import { ApprovalViews } from './approval-views.js';
import { approvalStatus, type ApprovalView, type Proposal } from './approval.js';
import { Approvals, type Decision, type Verdict } from './approvals.js';

const note = text(200).optional();
const version = text(64)
  .optional()
  .describe('That of the request as you saw it. Without it, you approve the facts that it was asked with.');

export const decisionRequest = z.strictObject({ note }).default({});
export const approveRequest = z.strictObject({ note, version }).default({});

export class Propose extends Command<ApprovalView> {
  constructor(
    readonly proposal: Proposal,
    readonly by: Operator,
  ) {
    super();
  }
}

/** Writes down what the second operator is to see, and to approve. */
@CommandHandler(Propose)
export class ProposeHandler implements ICommandHandler<Propose> {
  constructor(
    private readonly approvals: Approvals,
    private readonly views: ApprovalViews,
  ) {}

  async execute({ proposal, by }: Propose): Promise<ApprovalView> {
    return this.views.of(await this.approvals.request(proposal, by));
  }
}

export class Decide extends Command<ApprovalView> {
  constructor(
    readonly id: string,
    readonly verdict: Verdict,
    readonly by: Operator,
    readonly decision: Decision,
  ) {
    super();
  }
}

@CommandHandler(Decide)
export class DecideHandler implements ICommandHandler<Decide> {
  constructor(
    private readonly approvals: Approvals,
    private readonly views: ApprovalViews,
  ) {}

  async execute({ id, verdict, by, decision }: Decide): Promise<ApprovalView> {
    return this.views.of(await this.approvals.decide(id, verdict, by, decision));
  }
}

export const approvalsQuery = pageQuery.extend({
  status: approvalStatus.default('PENDING'),
  subject: text(128).optional(),
});
export type ApprovalsQuery = z.output<typeof approvalsQuery>;

export class ListApprovals extends Query<Page<ApprovalView>> {
  constructor(readonly query: ApprovalsQuery) {
    super();
  }
}

@QueryHandler(ListApprovals)
export class ListApprovalsHandler implements IQueryHandler<ListApprovals> {
  constructor(
    private readonly approvals: Approvals,
    private readonly views: ApprovalViews,
  ) {}

  async execute({ query }: ListApprovals): Promise<Page<ApprovalView>> {
    // One at a time: open consoles poll this, and must not take the pool from checkouts.
    const views = await pMap(await this.approvals.list(query), (one) => this.views.of(one), { concurrency: 1 });
    return toPage(
      views,
      query.limit,
      ({ id }) => id,
      (view) => view,
    );
  }
}
