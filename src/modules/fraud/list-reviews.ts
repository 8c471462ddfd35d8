import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import type { z } from 'zod';
import { Database } from '../../platform/database/database.js';
import { NEWEST, pageQuery, toPage, type Page } from '../../platform/schemas.js';
import { reviewStatus, toReviewView, type Review, type ReviewView } from './reviews.js';

export const reviewsQuery = pageQuery.extend({ status: reviewStatus.default('OPEN') });
export type ReviewsQuery = z.output<typeof reviewsQuery>;

export class ListReviews extends Query<Page<ReviewView>> {
  constructor(readonly filter: ReviewsQuery) {
    super();
  }
}

@QueryHandler(ListReviews)
export class ListReviewsHandler implements IQueryHandler<ListReviews> {
  constructor(private readonly db: Database) {}

  async execute({ filter: { status, cursor = NEWEST, limit } }: ListReviews): Promise<Page<ReviewView>> {
    const rows = await this.db.all<Review>(
      'SELECT * FROM fraud_reviews FORCE INDEX (by_status) WHERE status = ? AND id < ? ORDER BY id DESC LIMIT ?',
      [status, cursor, limit + 1],
    );
    return toPage(rows, limit, (row) => row.id, toReviewView);
  }
}
