import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Database } from '../../../platform/database/database.js';
import type { Operator } from '../../../platform/http/operator.js';
import { Answer } from '../../../platform/idempotency.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { refundAccountInput, text } from '../../../platform/schemas.js';
import { OrderFiles, RefundFlow, Releases } from '../../checkout/index.js';
import { Reviews, toReviewView, type ReviewView } from '../../fraud/index.js';
import { ApprovalViews } from '../approvals/approval-views.js';
import type { ApprovalView } from '../approvals/approval.js';
import { Approvals } from '../approvals/approvals.js';
import { RejectReview } from '../approvals/kinds/reject-review.js';
import { REVIEWS_LISTENER } from './follow-orders.js';

export const reviewDecision = z
  .strictObject({
    note: text(200).optional(),
    refundAccount: refundAccountInput
      .optional()
      .describe('Needed to reject a payment made by virtual account. A second operator must approve it.'),
  })
  .default({});
export type ReviewDecision = z.output<typeof reviewDecision>;

export type Decided = ReviewView | Answer<ApprovalView>;

export class DecideReview extends Command<Decided> {
  constructor(
    readonly id: string,
    readonly status: 'APPROVED' | 'REJECTED',
    readonly by: Operator,
    readonly decision: ReviewDecision,
  ) {
    super();
  }
}

/** Approving unfreezes the order's escrow or top-up, and rejecting refunds the order. */
@CommandHandler(DecideReview)
export class DecideReviewHandler implements ICommandHandler<DecideReview> {
  constructor(
    private readonly db: Database,
    private readonly reviews: Reviews,
    private readonly files: OrderFiles,
    private readonly releases: Releases,
    private readonly refundFlow: RefundFlow,
    private readonly rejections: RejectReview,
    private readonly approvals: Approvals,
    private readonly views: ApprovalViews,
    private readonly outbox: Outbox,
  ) {}

  async execute({ id, status, by, decision: { note, refundAccount } }: DecideReview): Promise<Decided> {
    if (status === 'REJECTED' && refundAccount) {
      const proposal = await this.rejections.propose(id, refundAccount, note ?? '');
      return new Answer(202, await this.views.of(await this.approvals.request(proposal, by)));
    }
    const { orderNo } = await this.reviews.get(this.db, id);
    const decision = { decidedBy: by.name, note: note ?? null };
    const refund = await this.db.transaction(async (tx) => {
      if (status === 'REJECTED') return this.rejections.reject(tx, orderNo, id, { ...decision, refundAccount: null });
      const file = await this.files.lock(tx, orderNo);
      const review = await this.reviews.lockOpen(tx, id);
      await this.releases.unfreeze(tx, file);
      this.reviews.decide(tx, review, { status, ...decision, refundId: null });
    });
    if (refund && (await this.refundFlow.finish(refund)).status === 'FAILED')
      await this.outbox.catchUp(REVIEWS_LISTENER);
    return toReviewView(await this.reviews.get(this.db, id));
  }
}
