import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import { pageQuery, text, toPage, type Page } from '../../platform/schemas.js';
import { disputablePayment, OrderFiles, orderView, OrderViews } from '../checkout/index.js';
import { Orders } from '../order/index.js';
import { Disputes } from './disputes.js';
import { disputeStatus, disputeView, toDisputeView, type DisputeView } from './view.js';

export const disputesQuery = pageQuery.extend({ status: disputeStatus.optional(), orderNo: text(64).optional() });
export type DisputesQuery = z.output<typeof disputesQuery>;

export class ListDisputes extends Query<Page<DisputeView>> {
  constructor(readonly query: DisputesQuery) {
    super();
  }
}

@QueryHandler(ListDisputes)
export class ListDisputesHandler implements IQueryHandler<ListDisputes> {
  constructor(
    private readonly db: Database,
    private readonly disputes: Disputes,
  ) {}

  async execute({ query }: ListDisputes): Promise<Page<DisputeView>> {
    return toPage(await this.disputes.list(this.db, query), query.limit, ({ id }) => id, toDisputeView);
  }
}

const ORDERS_SEARCHED = 100;
const EARLIER_ORDERS = 10;

export const evidenceView = z
  .object({
    dispute: disputeView,
    order: orderView.describe("Without the hosted page's link, which is the buyer's."),
    transactionKey: z.string().nullable().describe("The charge's id in the gateway's list."),
    releases: z
      .array(z.object({ lineNo: z.int(), at: z.iso.datetime() }))
      .describe('When each purchase was confirmed, by the buyer or because its time had passed.'),
    earlierOrders: z
      .array(z.object({ orderNo: z.string(), amount: z.int(), createdAt: z.iso.datetime() }))
      .describe(`Up to ${EARLIER_ORDERS} that the same buyer paid before this one, and has not disputed.`),
    gatheredAt: z.iso.datetime(),
  })
  .meta({ id: 'DisputeEvidence' });
export type EvidenceView = z.output<typeof evidenceView>;

export class GetEvidence extends Query<EvidenceView> {
  constructor(readonly id: string) {
    super();
  }
}

@QueryHandler(GetEvidence)
export class GetEvidenceHandler implements IQueryHandler<GetEvidence> {
  constructor(
    private readonly db: Database,
    private readonly disputes: Disputes,
    private readonly orders: Orders,
    private readonly files: OrderFiles,
    private readonly views: OrderViews,
    private readonly clock: Clock,
  ) {}

  async execute({ id }: GetEvidence): Promise<EvidenceView> {
    const dispute = await this.disputes.get(this.db, id);
    const file = await this.files.read(dispute.orderNo);
    const page = { cursor: dispute.orderNo, limit: ORDERS_SEARCHED };
    const before = await this.orders.ofBuyer(this.db, file.order.buyerId, page);
    const paid = before.filter(({ status, gatewayAmount }) => status === 'PAID' && gatewayAmount > 0);
    const disputed = await this.disputes.ofOrders(
      this.db,
      paid.map(({ orderNo }) => orderNo),
    );
    return {
      dispute: toDisputeView(dispute),
      order: await this.views.forOperator(file),
      transactionKey: disputablePayment(file).transactionKey,
      releases: file.holds.flatMap(({ lineNo, status, endedAt }) =>
        status === 'RELEASED' && endedAt ? { lineNo, at: endedAt.toISOString() } : [],
      ),
      earlierOrders: paid
        .filter((order) => !disputed.some(({ orderNo }) => orderNo === order.orderNo))
        .slice(0, EARLIER_ORDERS)
        .map(({ orderNo, totalAmount, createdAt }) => ({
          orderNo,
          amount: totalAmount,
          createdAt: createdAt.toISOString(),
        })),
      gatheredAt: this.clock.now().toISOString(),
    };
  }
}
