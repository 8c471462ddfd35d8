import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.js';
import type { Sql, Transaction } from '../../platform/database/transaction.js';
import { invariant } from '../../platform/errors.js';
import { groupBy } from '../../platform/group-by.js';
import { Escrow, type Hold } from '../escrow/index.js';
import { Orders, type Order } from '../order/index.js';
import { isLive, Payments, Refunds, type Payment, type Refund } from '../payment/index.js';
import { BuyerLock } from '../point/index.js';

/** An order with all that belongs to it, oldest first. Loaded under the order's lock, it is kept current in memory. */
export interface OrderFile {
  order: Order;
  payments: Payment[];
  refunds: Refund[];
  holds: Hold[];
}

export type FileWork<T> = (tx: Transaction, file: OrderFile) => T | Promise<T>;

export function livePayment({ payments }: OrderFile): Payment | undefined {
  return payments.find(isLive);
}

export function paymentIn({ payments }: OrderFile, id: string): Payment {
  const payment = payments.find((candidate) => candidate.id === id);
  invariant(payment, `payment ${id} belongs to its order`);
  return payment;
}

export function refundIn({ refunds }: OrderFile, id: string): Refund {
  const refund = refunds.find((candidate) => candidate.id === id);
  invariant(refund, `refund ${id} belongs to its order`);
  return refund;
}

/** The order's refund that the gateway has yet to answer. Compensations belong to other payments. */
export function refundInFlight({ refunds }: OrderFile): Refund | undefined {
  return refunds.find(({ status, cause }) => status === 'PENDING' && cause !== 'COMPENSATION');
}

export function usesStoredValue(order: Order): boolean {
  return order.pointAmount > 0 || order.walletAmount > 0 || order.kind === 'TOP_UP';
}

@Injectable()
export class OrderFiles {
  constructor(
    private readonly db: Database,
    private readonly orders: Orders,
    private readonly payments: Payments,
    private readonly refunds: Refunds,
    private readonly escrow: Escrow,
    private readonly buyerLock: BuyerLock,
  ) {}

  /** As it stood at one moment. Given a buyer, another buyer's order is not found. */
  read(orderNo: string, buyerId?: string): Promise<OrderFile> {
    return this.db.snapshot(async (tx) => this.complete(tx, await this.orders.get(tx, orderNo, buyerId)));
  }

  async lock(tx: Transaction, orderNo: string, buyerId?: string): Promise<OrderFile> {
    return this.complete(tx, await this.orders.lock(tx, orderNo, buyerId));
  }

  /** One transaction on the order's file. `order` may be an old copy: only what never changes is read from it. */
  change<T>(order: Order, work: FileWork<T>): Promise<T> {
    const run = (): Promise<T> => this.db.transaction(async (tx) => work(tx, await this.lock(tx, order.orderNo)));
    return usesStoredValue(order) ? this.buyerLock.hold(order.buyerId, run) : run();
  }

  /** Asks only for what can exist, which spares a checkout most of these queries. */
  async completeAll(sql: Sql, orders: Order[]): Promise<OrderFile[]> {
    const attempted = orders.filter((order) => order.attempted).map((order) => order.orderNo);
    const payments = attempted.length > 0 ? await this.payments.ofOrders(sql, attempted) : [];
    const charged = payments.filter((payment) => payment.depositNo > 0).map((payment) => payment.orderNo);
    const refunds = charged.length > 0 ? await this.refunds.ofOrders(sql, charged) : [];
    const holds = charged.length > 0 ? await this.escrow.ofOrders(sql, charged) : [];
    const [paymentsOf, refundsOf, holdsOf] = [byOrder(payments), byOrder(refunds), byOrder(holds)];
    return orders.map((order) => ({
      order,
      payments: paymentsOf(order),
      refunds: refundsOf(order),
      holds: holdsOf(order),
    }));
  }

  private async complete(sql: Sql, order: Order): Promise<OrderFile> {
    const [file] = await this.completeAll(sql, [order]);
    invariant(file, 'an order has a file');
    return file;
  }
}

function byOrder<Row extends { orderNo: string }>(rows: Row[]): (order: Order) => Row[] {
  const groups = groupBy(rows, (row) => row.orderNo);
  return ({ orderNo }) => groups.get(orderNo) ?? [];
}
