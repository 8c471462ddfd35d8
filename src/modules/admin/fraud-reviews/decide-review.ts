import type { OnModuleInit } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Database } from '../../../platform/database/database.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { refundAccountInput, text } from '../../../platform/schemas.js';
import { OrderFiles, RefundFlow, Releases, type LockedFile } from '../../checkout/index.js';
import { Reviews, toReviewView, type ReviewView } from '../../fraud/index.js';
import { traitsOf } from '../../order/index.js';
import { RefundFailed } from '../../payment/events.js';
import type { Refund } from '../../payment/index.js';

export const reviewDecision = z
  .strictObject({
    note: text(200).optional(),
    refundAccount: refundAccountInput.optional().describe('Needed to reject a payment made by virtual account.'),
  })
  .default({});
export type ReviewDecision = z.output<typeof reviewDecision>;

export class DecideReview extends Command<ReviewView> {
  constructor(
    readonly id: string,
    readonly status: 'APPROVED' | 'REJECTED',
    readonly decidedBy: string,
    readonly decision: ReviewDecision,
  ) {
    super();
  }
}

/** Approving unfreezes the order's escrow or top-up, and rejecting refunds the order. */
@CommandHandler(DecideReview)
export class DecideReviewHandler implements ICommandHandler<DecideReview>, OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly reviews: Reviews,
    private readonly files: OrderFiles,
    private readonly releases: Releases,
    private readonly refundFlow: RefundFlow,
    private readonly outbox: Outbox,
  ) {}

  onModuleInit(): void {
    this.outbox.listen({
      name: 'fraud-reviews',
      events: [RefundFailed],
      handle: async (tx, events) => {
        for (const { orderNo, data } of events) {
          this.reviews.reopenAfterFailedRefund(tx, orderNo ?? '', data.refundId, data.message);
        }
      },
    });
  }

  async execute({ id, status, decidedBy, decision }: DecideReview): Promise<ReviewView> {
    const { orderNo } = await this.reviews.get(this.db, id);
    const refund = await this.db.transaction(async (tx) => {
      const file = await this.files.lock(tx, orderNo);
      const review = await this.reviews.lockOpen(tx, id);
      if (status === 'APPROVED') await this.releases.unfreeze(tx, file);
      const begun = status === 'REJECTED' ? await this.refund(tx, file, decision) : null;
      this.reviews.decide(tx, review, { status, decidedBy, note: decision.note ?? null, refundId: begun?.id ?? null });
      return begun;
    });
    if (refund && (await this.refundFlow.finish(refund)).status === 'FAILED')
      await this.outbox.catchUp('fraud-reviews');
    return toReviewView(await this.reviews.get(this.db, id));
  }

  /** Null if nothing is left to return: the order was canceled meanwhile, or nothing of its top-up is unspent. */
  private async refund(tx: Transaction, file: LockedFile, { refundAccount }: ReviewDecision): Promise<Refund | null> {
    if (file.order.status !== 'PAID') return null;
    const amount = traitsOf(file.order).fillsWallet ? await this.refundFlow.unspent(tx, file) : undefined;
    if (amount === 0) return null;
    // The buyer sees the reason, so it does not hold the operator's note.
    return this.refundFlow.begin(tx, file, { cause: 'FRAUD', reason: '결제 심사 거절', amount, refundAccount });
  }
}
