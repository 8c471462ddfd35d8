import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.js';
import { GroupCommit } from '../../platform/database/group-commit.js';
import type { Locked } from '../../platform/database/locked.js';
import type { Sql, Transaction } from '../../platform/database/transaction.js';
import { invariant } from '../../platform/errors.js';
import { groupBy } from '../../platform/group-by.js';
import { sum } from '../../platform/money.js';
import { Escrow, type Hold } from '../escrow/index.js';
import { Orders, Stock, traitsOf, type LockedOrder, type Order } from '../order/index.js';
import { isLive, Payments, Refunds, type Payment, type Refund } from '../payment/index.js';
import { BuyerLock } from '../point/index.js';

/** An order with all that belongs to it, oldest first. */
export interface OrderFile {
  order: Order;
  payments: Payment[];
  refunds: Refund[];
  holds: Hold[];
}

/** The order's row is the lock for all of its file. Every write also changes the file in memory. */
export interface LockedFile extends OrderFile {
  order: LockedOrder;
  payments: Locked<Payment>[];
  refunds: Locked<Refund>[];
  holds: Locked<Hold>[];
}

export type FileWork<T> = (tx: Transaction, file: LockedFile) => T | Promise<T>;

const MAX_ASKS = 4;

export function livePayment<P extends Pick<Payment, 'status' | 'rejected'>>({
  payments,
}: {
  payments: P[];
}): P | undefined {
  return payments.find(isLive);
}

export function paymentIn<P extends Payment>({ payments }: { payments: P[] }, id: string): P {
  const payment = payments.find((candidate) => candidate.id === id);
  invariant(payment, `payment ${id} belongs to its order`);
  return payment;
}

export function refundIn<R extends Refund>({ refunds }: { refunds: R[] }, id: string): R {
  const refund = refunds.find((candidate) => candidate.id === id);
  invariant(refund, `refund ${id} belongs to its order`);
  return refund;
}

export function refundsOf<R extends Refund>({ refunds }: { refunds: R[] }, payment: Payment): R[] {
  return refunds.filter(({ paymentId }) => paymentId === payment.id);
}

/** The payment's refund whose money has yet to go back. A failed compensation is still owed. */
export function openRefundOf<R extends Refund>({ refunds }: { refunds: R[] }, payment: Payment): R | undefined {
  return refunds.find(
    ({ paymentId, status, cause }) =>
      paymentId === payment.id && (status === 'PENDING' || (status === 'FAILED' && cause === 'COMPENSATION')),
  );
}

/** The order's refund that the gateway has yet to answer. Compensations belong to other payments. */
export function refundInFlight({ refunds }: OrderFile): Refund | undefined {
  return refunds.find(({ status, cause }) => status === 'PENDING' && cause !== 'COMPENSATION');
}

/** Whether the order's holds are frozen: for a fraud review, or for a cancel that waits for an operator. */
export function isUnderReview(file: {
  payments: Pick<Payment, 'status' | 'rejected' | 'reviewReason'>[];
  refunds: Refund[];
}): boolean {
  return Boolean(livePayment(file)?.reviewReason) || file.refunds.some(({ review }) => review);
}

export function usesStoredValue(order: Order): boolean {
  return order.pointAmount > 0 || order.walletAmount > 0 || traitsOf(order).fillsWallet;
}

/** Reads an order's file, and runs the transactions that change it. */
@Injectable()
export class OrderFiles {
  private readonly groups: Record<'intent' | 'charge', GroupCommit<string, Map<string, LockedFile>>>;

  constructor(
    private readonly db: Database,
    private readonly orders: Orders,
    private readonly stock: Stock,
    private readonly payments: Payments,
    private readonly refunds: Refunds,
    private readonly escrow: Escrow,
    private readonly buyerLock: BuyerLock,
  ) {
    const lockAll = (tx: Transaction, orderNos: string[]): Promise<Map<string, LockedFile>> =>
      this.lockAll(tx, orderNos);
    this.groups = { intent: new GroupCommit(db, lockAll), charge: new GroupCommit(db, lockAll) };
  }

  /** As it stood at one moment. Given a buyer, another buyer's order is not found. */
  read(orderNo: string, buyerId?: string): Promise<OrderFile> {
    return this.db.snapshot(async (tx) => this.complete(tx, await this.orders.get(tx, orderNo, buyerId)));
  }

  async lock(tx: Transaction, orderNo: string, buyerId?: string): Promise<LockedFile> {
    return underLock(await this.complete(tx, await this.orders.lock(tx, orderNo, buyerId)));
  }

  /** One transaction on the order's file. `order` may be an old copy: only what never changes is read from it. */
  change<T>(order: Order, work: FileWork<T>): Promise<T> {
    const run = (): Promise<T> => this.db.transaction(async (tx) => work(tx, await this.lock(tx, order.orderNo)));
    return usesStoredValue(order) ? this.buyerLock.hold(order.buyerId, run) : run();
  }

  /**
   * `change` for the two transactions of a checkout, which under load share their COMMIT with other checkouts. An order
   * that turns out to use points or the wallet runs alone after all, behind its buyer's lock.
   */
  async changeInGroup<T>(
    step: 'intent' | 'charge',
    { orderNo, buyerId }: Pick<Order, 'orderNo' | 'buyerId'>,
    work: FileWork<T>,
  ): Promise<T> {
    const first = await this.groups[step].run(orderNo, async (tx, locked) => {
      const file = locked ? locked.get(orderNo) : await this.lock(tx, orderNo, buyerId);
      // A file serves one request. A second request for it, or one for no such order, breaks up the group.
      invariant(
        file?.order.buyerId === buyerId && (locked?.delete(orderNo) ?? true),
        "the group holds the buyer's order",
      );
      return usesStoredValue(file.order) ? { order: file.order } : { result: await work(tx, file) };
    });
    return first.order ? this.change(first.order, work) : first.result;
  }

  /**
   * Asks a gateway, and then runs `work` on its answer. Gateways give no usable version, so if the order's payments
   * have changed meanwhile, the answer may be older than what we know and is asked for again. Null if they keep changing.
   */
  async changeAfter<Answer, T>(
    order: Order,
    ask: () => Promise<Answer>,
    work: (tx: Transaction, file: LockedFile, answer: Answer) => Promise<T>,
  ): Promise<{ result: T } | null> {
    const versionOf = (payments: Payment[]): number => sum(payments, ({ version }) => version);
    for (let asks = 1; asks <= MAX_ASKS; asks++) {
      const version = versionOf(await this.payments.ofOrders(this.db, [order.orderNo]));
      const answer = await ask();
      const done = await this.change(order, async (tx, file) =>
        versionOf(file.payments) === version ? { result: await work(tx, file, answer) } : null,
      );
      if (done) return done;
    }
    return null;
  }

  /** Asks only for what can exist, which spares a checkout most of these queries. */
  async completeAll<O extends Order>(sql: Sql, orders: O[]): Promise<(OrderFile & { order: O })[]> {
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

  private async lockAll(tx: Transaction, orderNos: string[]): Promise<Map<string, LockedFile>> {
    const orders = await this.orders.lockAtOnce(tx, orderNos);
    const unreserved = orders.filter(({ status }) => status === 'PENDING_PAYMENT');
    await this.stock.lockAtOnce(tx, unreserved);
    const files = (await this.completeAll(tx, orders)).map(underLock);
    return new Map(files.map((file) => [file.order.orderNo, file]));
  }

  private async complete<O extends Order>(sql: Sql, order: O): Promise<OrderFile & { order: O }> {
    const [file] = await this.completeAll(sql, [order]);
    invariant(file, 'an order has a file');
    return file;
  }
}

/** What was read after its order was locked counts as locked too, because every writer takes that lock first. */
function underLock(file: OrderFile & { order: LockedOrder }): LockedFile {
  return file as LockedFile;
}

function byOrder<Row extends { orderNo: string }>(rows: Row[]): (order: Order) => Row[] {
  const groups = groupBy(rows, (row) => row.orderNo);
  return ({ orderNo }) => groups.get(orderNo) ?? [];
}
