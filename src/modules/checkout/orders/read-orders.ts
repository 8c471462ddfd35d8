import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import type { z } from 'zod';
import { Database } from '../../../platform/database/database.js';
import { pageQuery, text, toPage, type Page } from '../../../platform/schemas.js';
import { Orders } from '../../order/index.js';
import { OrderFiles } from '../order-file.js';
import { OrderViews, type OrderView } from '../order-view.js';

export class GetOrder extends Query<OrderView> {
  constructor(
    readonly buyerId: string,
    readonly orderNo: string,
  ) {
    super();
  }
}

@QueryHandler(GetOrder)
export class GetOrderHandler implements IQueryHandler<GetOrder> {
  constructor(
    private readonly files: OrderFiles,
    private readonly views: OrderViews,
  ) {}

  async execute({ buyerId, orderNo }: GetOrder): Promise<OrderView> {
    return this.views.withCustomer(this.views.of(await this.files.read(orderNo, buyerId)));
  }
}

export const ordersQuery = pageQuery.extend({ reference: text(128).optional(), subscriptionId: text(64).optional() });
export type OrdersQuery = z.output<typeof ordersQuery>;

export class ListOrders extends Query<Page<OrderView>> {
  constructor(
    readonly buyerId: string,
    readonly query: OrdersQuery,
  ) {
    super();
  }
}

@QueryHandler(ListOrders)
export class ListOrdersHandler implements IQueryHandler<ListOrders> {
  constructor(
    private readonly db: Database,
    private readonly orders: Orders,
    private readonly files: OrderFiles,
    private readonly views: OrderViews,
  ) {}

  async execute({ buyerId, query }: ListOrders): Promise<Page<OrderView>> {
    const files = await this.db.snapshot(async (tx) =>
      this.files.completeAll(tx, await this.orders.ofBuyer(tx, buyerId, query)),
    );
    const { data, nextCursor } = toPage(
      files,
      query.limit,
      ({ order }) => order.orderNo,
      (file) => this.views.of(file),
    );
    return { data: await this.views.withCustomers(data), nextCursor };
  }
}
