import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Database } from '../../../../platform/database/database.js';
import { requestsAbout } from '../../../../platform/keys/key-requests.js';
import { Hints, OrderFiles, orderView, OrderViews } from '../../../checkout/index.js';
import { Disputes } from '../../../dispute/index.js';
import { Reviews } from '../../../fraud/index.js';
import { Ledger } from '../../../ledger/index.js';
import { OrderErasure } from '../../../order/index.js';
import { CashReceipts, operatorReceiptView, toOperatorReceiptView } from '../../../payment/index.js';
import { settledSalesOf } from '../../../settlement/index.js';
import { Approvals } from '../../approvals/approvals.js';
import { timelineItem } from './item.js';
import { timelineOf } from './timeline.js';

export const timelineView = z.object({
  order: orderView.describe("Without the hosted page's link, which is the buyer's."),
  cashReceipt: operatorReceiptView.nullable().describe('As it stands now.'),
  customerRetained: z.boolean().describe('The buyer was erased, and the customer is kept apart.'),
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
    private readonly erasure: OrderErasure,
    private readonly disputes: Disputes,
  ) {}

  async execute({ orderNo }: GetTimeline): Promise<TimelineView> {
    const file = await this.files.read(orderNo);
    const receipts = await this.receipts.ofOrders(this.db, [orderNo]);
    const holdIds = file.holds.map(({ id }) => id);
    const data = timelineOf({
      ...file,
      hints: await this.hints.ofOrder(this.db, orderNo),
      entries: await this.ledger.ofOrder(this.db, orderNo),
      review: await this.reviews.ofOrder(this.db, orderNo),
      approvals: await this.approvals.ofOrder(this.db, orderNo),
      receipts,
      disputes: await this.disputes.ofOrders(this.db, [orderNo]),
      sales: await settledSalesOf(this.db, holdIds),
      requests: await requestsAbout(this.db, file.order),
    });
    const customerRetained = await this.erasure.hasSetApart(this.db, orderNo);
    const cashReceipt = receipts.map(toOperatorReceiptView)[0] ?? null;
    return { order: await this.views.forOperator(file), customerRetained, cashReceipt, data, nextCursor: null };
  }
}
