import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Clock } from '../../platform/clock.js';
import type { Locked } from '../../platform/database/locked.js';
import { column } from '../../platform/database/table.js';
import type { Sql, Transaction } from '../../platform/database/transaction.js';
import { clip, conflict, notFound } from '../../platform/errors.js';
import { fraudReviews, type Review } from './tables.js';

export type { Review } from './tables.js';

export const reviewStatus = z
  .enum(['OPEN', 'APPROVED', 'REJECTED', 'CANCELED'])
  .describe('`CANCELED` if its order was canceled, or its deposit taken back, before anybody decided.');

export const reviewView = z
  .object({
    id: z.string(),
    orderNo: z.string(),
    buyerId: z.string(),
    amount: z.int(),
    reason: z.string().nullable().describe('The names of the rules that matched.'),
    status: reviewStatus,
    decidedBy: z.string().nullable(),
    decidedAt: z.iso.datetime().nullable(),
    note: z.string().nullable(),
    refundId: z.string().nullable().describe('The refund that the latest rejection began.'),
    lastError: z.string().nullable().describe('Why that refund failed, which opened the review again.'),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: 'FraudReview' });
export type ReviewView = z.infer<typeof reviewView>;

export function toReviewView(review: Review): ReviewView {
  const times = { decidedAt: review.decidedAt?.toISOString() ?? null, createdAt: review.createdAt.toISOString() };
  return reviewView.parse({ ...review, ...times });
}

export function requireOpen<Row extends Review>(review: Row | undefined): Row {
  if (review?.status === 'OPEN') return review;
  if (review?.status === 'CANCELED')
    throw conflict('REVIEW_ALREADY_DECIDED', 'This review has closed, because its order is no longer paid.');
  throw conflict('REVIEW_ALREADY_DECIDED', 'This review has been decided already.');
}

type Decision = Pick<Review, 'note' | 'refundId'> & { status: 'APPROVED' | 'REJECTED'; decidedBy: string };

@Injectable()
export class Reviews {
  constructor(private readonly clock: Clock) {}

  async get(sql: Sql, id: string): Promise<Review> {
    const [review] = await sql.select(fraudReviews, { id });
    if (!review) throw notFound('REVIEW_NOT_FOUND', 'There is no such fraud review.');
    return review;
  }

  async ofOrder(sql: Sql, orderNo: string): Promise<Review | null> {
    const [review] = await sql.select(fraudReviews, { orderNo });
    return review ?? null;
  }

  async countOpen(sql: Sql): Promise<number> {
    const [row] = await sql.query(
      { count: column.bigint() },
      `SELECT COUNT(*) AS count FROM fraud_reviews WHERE status = 'OPEN'`,
    );
    return row?.count ?? 0;
  }

  /** Lock the review's order first, as checkout does when it opens the review. */
  async lockOpen(tx: Transaction, id: string): Promise<Locked<Review>> {
    const [review] = await tx.lock(fraudReviews, { id });
    return requireOpen(review);
  }

  decide(tx: Transaction, review: Locked<Review>, decision: Decision): void {
    tx.change(fraudReviews, review, { ...decision, decidedAt: this.clock.now(), lastError: null });
  }

  /** Call under the order's lock. An order that is paid again has its money frozen still, which needs a way out. */
  followOrder(tx: Transaction, orderNo: string, { paid }: { paid: boolean }): void {
    if (paid) tx.update(fraudReviews, { status: 'OPEN', decidedAt: null }, { orderNo, status: 'CANCELED' });
    else tx.update(fraudReviews, { status: 'CANCELED', decidedAt: this.clock.now() }, { orderNo, status: 'OPEN' });
  }

  /** A rejection whose refund failed leaves the money frozen, so it goes back to a person. Other refunds match nothing. */
  reopenAfterFailedRefund(tx: Transaction, orderNo: string, refundId: string, error: string): void {
    tx.update(
      fraudReviews,
      { status: 'OPEN', decidedBy: null, decidedAt: null, note: null, lastError: clip(error, 500) },
      { orderNo, refundId, status: 'REJECTED' },
    );
  }
}
