import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import type { Sql } from '../../../platform/database/transaction.js';
import type { Failure } from '../../../platform/outside-call.js';
import { Fraud } from '../../fraud/index.js';
import { Orders, Stock, traitsOf, type Order } from '../../order/index.js';
import { StoredValue } from '../../point/index.js';
import { FRAUD_BLOCKED, outOfStock, shortOf } from './obstacles.js';

export const orderCheck = z
  .object({
    obstacle: z
      .object({ code: z.string(), message: z.string() })
      .nullable()
      .describe('Null if nothing stands in the way of a payment at this moment.'),
  })
  .meta({ id: 'OrderCheck' });
export type OrderCheck = z.output<typeof orderCheck>;

export class CheckOrder extends Query<OrderCheck> {
  constructor(
    readonly buyerId: string,
    readonly orderNo: string,
  ) {
    super();
  }
}

/**
 * Says what a confirm would refuse, before a window that charges by itself is opened. It reserves nothing, so the
 * confirm still decides, and a charge that loses a race after this check is returned.
 */
@QueryHandler(CheckOrder)
export class CheckOrderHandler implements IQueryHandler<CheckOrder> {
  constructor(
    private readonly db: Database,
    private readonly orders: Orders,
    private readonly fraud: Fraud,
    private readonly stock: Stock,
    private readonly storedValue: StoredValue,
    private readonly clock: Clock,
  ) {}

  execute({ buyerId, orderNo }: CheckOrder): Promise<OrderCheck> {
    return this.db.snapshot(async (sql) => ({
      obstacle: await this.obstacleTo(sql, await this.orders.get(sql, orderNo, buyerId)),
    }));
  }

  /** In the order in which `PaymentBook.reserve` meets them. */
  private async obstacleTo(sql: Sql, order: Order): Promise<Failure | null> {
    const { buyerId, orderNo, status, totalAmount } = order;
    if (status !== 'PENDING_PAYMENT') return { code: 'ORDER_NOT_PAYABLE', message: `The order is ${status}.` };
    if (order.expiresAt <= this.clock.now()) return { code: 'ORDER_NOT_PAYABLE', message: 'The order has expired.' };
    if (await this.fraud.wouldBlock(sql, { buyerId, orderNo, amount: totalAmount })) return FRAUD_BLOCKED;

    const { takesStock, fillsWallet } = traitsOf(order);
    const short = takesStock ? await this.stock.shortFor(sql, order) : [];
    if (short.length > 0) return outOfStock(short);

    const needs = { points: order.pointAmount, wallet: order.walletAmount, topUp: fillsWallet ? totalAmount : 0 };
    const shortfall = await this.storedValue.shortfallOf(sql, buyerId, needs);
    return shortfall && shortOf(shortfall);
  }
}
