import { Command, CommandHandler, Query, QueryHandler, type ICommandHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';

import { Database } from '../../../platform/database/database.js';
import { notFound } from '../../../platform/errors.js';
import type { Operator } from '../../../platform/http/operator.js';
import { Answer } from '../../../platform/idempotency.js';
import { pageQuery, refundAccountInput, text, toPage, type Page, type PageQuery } from '../../../platform/schemas.js';

import { RefundFlow } from '../../checkout/index.js';
import {
  CANCEL_REVIEWS,
  GATEWAY_NAMES,
  REFUND_CAUSES,
  REFUND_STATUSES,
  Refunds,
  type Refund,
} from '../../payment/index.js';
import { ApprovalViews } from '../approvals/approval-views.js';
import type { ApprovalView } from '../approvals/approval.js';
import { Approvals } from '../approvals/approvals.js';
import { RedirectCompensation } from '../approvals/kinds/redirect-compensation.js';

/** A compensation, or a refund, as work that the gateway has to finish. */
export const cancelTaskView = z.object({
  id: z.string(),
  orderNo: z.string(),
  gateway: z.enum(GATEWAY_NAMES).nullable(),
  cause: z.enum(REFUND_CAUSES),
  amount: z.int(),
  currency: z.string().describe('Another than `KRW` only for a compensation, whose amount is then in that currency.'),
  status: z.enum(REFUND_STATUSES),
  reason: z.string(),
  retryCount: z.int(),
  lastError: z.string().nullable(),
  createdAt: z.iso.datetime(),
  nextAttemptAt: z.iso.datetime().nullable(),
  review: z.enum(CANCEL_REVIEWS).nullable().describe("Why this cancel in the gateway's console waits for an operator."),
  doubt: z
    .object({
      kind: z.enum(['LOOKALIKE', 'NO_ANSWER']),
      cancels: z.array(
        z.object({ transactionKey: z.string(), amount: z.int(), reason: z.string(), at: z.iso.datetime() }),
      ),
    })
    .nullable()
    .describe("Set while only a person can tell whether the gateway made the cancel. `cancels` may be the refund's."),
});
export type CancelTaskView = z.output<typeof cancelTaskView>;

function toView(refund: Refund): CancelTaskView {
  const { id, orderNo, gateway, cause, amount, currency, status, reason, retryCount, lastError, doubt } = refund;
  return {
    id,
    orderNo,
    gateway,
    cause,
    amount,
    currency,
    doubt,
    review: refund.review,
    status,
    reason,
    retryCount,
    lastError,
    createdAt: refund.createdAt.toISOString(),
    nextAttemptAt: refund.dueAt?.toISOString() ?? null,
  };
}

export const compensationsQuery = pageQuery.extend({ status: z.enum(REFUND_STATUSES).optional() });
export type CompensationsQuery = z.output<typeof compensationsQuery>;

export class ListCompensations extends Query<Page<CancelTaskView>> {
  constructor(readonly query: CompensationsQuery) {
    super();
  }
}

@QueryHandler(ListCompensations)
export class ListCompensationsHandler implements IQueryHandler<ListCompensations> {
  constructor(
    private readonly db: Database,
    private readonly refunds: Refunds,
  ) {}

  async execute({ query }: ListCompensations): Promise<Page<CancelTaskView>> {
    return toPage(await this.refunds.compensations(this.db, query.status, query), query.limit, ({ id }) => id, toView);
  }
}

export class ListPendingRefunds extends Query<Page<CancelTaskView>> {
  constructor(
    readonly which: 'pending' | 'inDoubt' | 'underReview',
    readonly page: PageQuery,
  ) {
    super();
  }
}

@QueryHandler(ListPendingRefunds)
export class ListPendingRefundsHandler implements IQueryHandler<ListPendingRefunds> {
  constructor(
    private readonly db: Database,
    private readonly refunds: Refunds,
  ) {}

  async execute({ which, page }: ListPendingRefunds): Promise<Page<CancelTaskView>> {
    return toPage(await this.refunds[which](this.db, page), page.limit, ({ id }) => id, toView);
  }
}

export const retryRequest = z
  .strictObject({
    refundAccount: refundAccountInput
      .nullish()
      .describe('Needed to return the deposit of a virtual account. A second operator must approve it.'),
    reason: text(200).optional().describe('For the audit log, and for the second operator.'),
  })
  .default({});
export type RetryRequest = z.output<typeof retryRequest>;

export type Retried = CancelTaskView | Answer<ApprovalView>;

export class RetryCompensation extends Command<Retried> {
  constructor(
    readonly id: string,
    readonly request: RetryRequest,
    readonly by: Operator,
  ) {
    super();
  }
}

@CommandHandler(RetryCompensation)
export class RetryCompensationHandler implements ICommandHandler<RetryCompensation> {
  constructor(
    private readonly db: Database,
    private readonly refunds: Refunds,
    private readonly refundFlow: RefundFlow,
    private readonly redirection: RedirectCompensation,
    private readonly approvals: Approvals,
    private readonly views: ApprovalViews,
  ) {}

  async execute({ id, request: { refundAccount, reason = '' }, by }: RetryCompensation): Promise<Retried> {
    const found = await this.refunds.get(this.db, id);
    if (found.cause !== 'COMPENSATION') throw notFound('REFUND_NOT_FOUND', 'This is a refund, not a compensation.');
    if (refundAccount) {
      const proposal = this.redirection.propose(found, refundAccount, reason);
      return new Answer(202, await this.views.of(await this.approvals.request(proposal, by)));
    }
    await this.refundFlow.retryCompensation(found, null);
    return toView(await this.refunds.get(this.db, id));
  }
}
