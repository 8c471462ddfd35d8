import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Database } from '../../../platform/database/database.js';
import { requestsAbout } from '../../../platform/keys/key-requests.js';
import { Hints, OrderFiles, orderView, OrderViews } from '../../checkout/index.js';
import { Reviews } from '../../fraud/index.js';
import { Ledger } from '../../ledger/index.js';
import { CashReceipts } from '../../payment/index.js';
import { Approvals } from '../approvals/approvals.js';
import { timelineItem, timelineOf } from './timeline.js';

export const timelineView = z.object({
  order: orderView.describe("Without the hosted page's link, which is the buyer's."),
  data: z.array(timelineItem),
  nextCursor: z.null(),
});
export type TimelineView = z.output<typeof timelineView>;

export class GetTimeline extends Query<TimelineView> {
  constructor(readonly orderNo: string) {
    super();
  }
}

@QueryHandler(GetTimeline)
export class GetTimelineHandler implements IQueryHandler<GetTimeline> {
  constructor(
    private readonly db: Database,
    private readonly files: OrderFiles,
    private readonly views: OrderViews,
    private readonly hints: Hints,
    private readonly ledger: Ledger,
    private readonly reviews: Reviews,
    private readonly approvals: Approvals,
    private readonly receipts: CashReceipts,
  ) {}

  async execute({ orderNo }: GetTimeline): Promise<TimelineView> {
    const file = await this.files.read(orderNo);
    const data = timelineOf({
      ...file,
      hints: await this.hints.ofOrder(this.db, orderNo),
      entries: await this.ledger.ofOrder(this.db, orderNo),
      review: await this.reviews.ofOrder(this.db, orderNo),
      approvals: await this.approvals.ofOrder(this.db, orderNo),
      receipts: await this.receipts.ofOrders(this.db, [orderNo]),
      requests: await requestsAbout(this.db, file.order),
    });
    return { order: await this.views.forOperator(file), data, nextCursor: null };
  }
}
