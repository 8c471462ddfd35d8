import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Database } from '../../../platform/database/database.js';
import { daysQuery, pageQuery, toPage, type Page, type PageQuery } from '../../../platform/schemas.js';
import { periodOf } from '../../../platform/seoul.js';
import {
  Customers,
  latestOrders,
  ORDER_KINDS,
  ORDER_STATUSES,
  orderNameOf,
  searchOrders,
  type Order,
} from '../../order/index.js';
import { GATEWAY_NAMES, PaymentFigures } from '../../payment/index.js';

export const searchQuery = daysQuery.extend({
  ...pageQuery.shape,
  q: z
    .string()
    .max(300)
    .optional()
    .describe(
      'A whole order number, gateway order id, reference, buyer id, payment key or approval number, or the ' +
        "customer's phone number or email address. Without it: all orders.",
    ),
});
export type SearchQuery = z.output<typeof searchQuery>;

export const orderSummary = z
  .object({
    orderNo: z.string(),
    kind: z.enum(ORDER_KINDS),
    reference: z.string().nullable(),
    buyerId: z.string(),
    status: z.enum(ORDER_STATUSES),
    gateway: z.enum(GATEWAY_NAMES).nullable(),
    orderName: z.string(),
    totalAmount: z.int(),
    refundedAmount: z.int(),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: 'OrderSummary' });
export type OrderSummary = z.infer<typeof orderSummary>;

function summarize(order: Order): OrderSummary {
  return orderSummary.parse({ ...order, orderName: orderNameOf(order), createdAt: order.createdAt.toISOString() });
}

export class SearchOrders extends Query<Page<OrderSummary>> {
  constructor(readonly search: SearchQuery) {
    super();
  }
}

@QueryHandler(SearchOrders)
export class SearchOrdersHandler implements IQueryHandler<SearchOrders> {
  constructor(
    private readonly db: Database,
    private readonly payments: PaymentFigures,
    private readonly customers: Customers,
  ) {}

  async execute({ search: { q, ...page } }: SearchOrders): Promise<Page<OrderSummary>> {
    // An id pasted from a mail or a spreadsheet often brings a space with it.
    const term = q?.trim();
    const orders = term ? await this.search(term, page) : await latestOrders(this.db, page);
    const { data, nextCursor } = toPage(
      orders,
      page.limit,
      (order) => order.orderNo,
      (order) => order,
    );
    // A search finds few orders, so its days are applied to each page, which may come out short.
    const { from, until } = periodOf(page);
    return { data: data.filter(({ createdAt }) => createdAt >= from && createdAt < until).map(summarize), nextCursor };
  }

  private async search(term: string, page: PageQuery): Promise<Order[]> {
    const foundElsewhere = [
      ...(await this.payments.ordersPaidWith(this.db, term)),
      ...(await this.payments.ordersApprovedUnder(this.db, term, page)),
      ...(await this.customers.orderNosWith(term, page)),
    ];
    return searchOrders(this.db, term, foundElsewhere, page);
  }
}
