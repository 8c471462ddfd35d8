import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import type { z } from 'zod';
import { Database } from '../../platform/database/database.js';
import { NEWEST, pageQuery, toPage, type Page } from '../../platform/schemas.js';
import { reviewStatus, toReviewView, type ReviewView } from './reviews.js';
import { fraudReviews } from './tables.js';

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
    const rows = await this.db.select(
      fraudReviews,
      { status, id: { lt: cursor } },
      { index: 'by_status', orderBy: ['id'], descending: true, limit: limit + 1 },
    );
    return toPage(rows, limit, (row) => row.id, toReviewView);
  }
}
