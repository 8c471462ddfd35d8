import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Database } from '../../../platform/database/database.js';
import { buyerId, daysQuery, pageQuery, text, toPage, type Page } from '../../../platform/schemas.js';
import {
  Customers,
  ORDER_KINDS,
  ORDER_STATUSES,
  orderNameOf,
  searchOrders,
  SHORTEST_START,
  type Order,
} from '../../order/index.js';
import { GATEWAY_NAMES, PAYMENT_METHODS, PaymentFigures } from '../../payment/index.js';

/** One request checks this many of the orders that share a phone number, an email address or an approval number. */
const SHARING_AT_ONCE = 1000;

const amount = z.coerce.number().int().min(0).optional();

export const searchQuery = daysQuery
  .extend({
    ...pageQuery.shape,
    q: text(300, { mayBeEmpty: true })
      .optional()
      .describe(
        `An order number or a reference, or its first ${SHORTEST_START} characters or more. Or a whole gateway order ` +
          "id, buyer id, payment key or approval number, or the customer's phone number or email address.",
      ),
    minAmount: amount.describe("Of the order's total, before refunds. Give both ends for one amount."),
    maxAmount: amount,
    status: z.enum(ORDER_STATUSES).optional(),
    method: z.enum(PAYMENT_METHODS).optional().describe('Known once an order is charged or has a virtual account.'),
    sellerId: text(128).optional().describe('Orders with a line of this seller, paid or not.'),
    buyerId: buyerId.optional(),
  })
  .refine(({ minAmount = 0, maxAmount = Infinity }) => minAmount <= maxAmount, {
    path: ['maxAmount'],
    message: 'must not be less than `minAmount`',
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
    method: z.enum(PAYMENT_METHODS).nullable(),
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

  async execute({ search: { q, cursor, limit, ...filter } }: SearchOrders): Promise<Page<OrderSummary>> {
    // An id pasted from a mail or a spreadsheet often brings a space with it.
    const term = q?.trim() || undefined;
    const { alsoNamed, knownDownTo } = await this.namedElsewhere(term, cursor);
    const among = filter.status === 'PAYMENT_IN_PROGRESS' ? await this.payments.undecidedOrders(this.db) : undefined;
    const found = await searchOrders(
      this.db,
      { ...filter, term, alsoNamed, among, allMethods: PAYMENT_METHODS },
      { cursor, limit },
    );
    const certain = found.filter(({ orderNo }) => orderNo >= (knownDownTo ?? ''));
    const { data, nextCursor } = toPage(certain, limit, ({ orderNo }) => orderNo, summarize);
    return { data, nextCursor: nextCursor ?? knownDownTo ?? null };
  }

  /** `knownDownTo` is set if there may be more of them below that order number. */
  private async namedElsewhere(
    term: string | undefined,
    cursor: string | undefined,
  ): Promise<{ alsoNamed: string[]; knownDownTo?: string | undefined }> {
    if (!term) return { alsoNamed: [] };
    const page = { cursor, limit: SHARING_AT_ONCE };
    const shared = [
      await this.payments.ordersApprovedUnder(this.db, term, page),
      await this.customers.orderNosWith(term, page),
    ];
    const ends = shared.flatMap((orderNos) => orderNos[SHARING_AT_ONCE] ?? []);
    const alsoNamed = [...(await this.payments.ordersPaidWith(this.db, term)), ...shared.flat()];
    return { alsoNamed, knownDownTo: ends.sort().at(-1) };
  }
}
