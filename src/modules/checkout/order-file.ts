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
import { isLive, isUndecided, Payments, Refunds, type Payment, type Refund } from '../payment/index.js';
import { BuyerLock, StoredValue } from '../point/index.js';
import { Crowds } from './crowds.js';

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

/**
 * The steps that share commits, each with its lane. The two that move stock have the same one, so that they never find
 * a sku held by each other. Buyers who have been charged wait for no sku.
 */
const LANES = { intent: 'stock', decline: 'stock', charge: 'charge', lookup: 'lookup' };
export type SharedStep = keyof typeof LANES;

interface Wanted {
  step: SharedStep;
  orderNo: string;
  /** The busy sku that this member, and so its whole lane, waits for. */
  awaitedSku?: string;
}

/** What a group could lock without waiting. */
interface Held {
  files: Map<string, LockedFile>;
  buyers: Set<string>;
  /** For the orders that would move the stock of a sku that another transaction holds. */
  busySkus: Map<string, string | undefined>;
}

/** How a member's turn in a group ended. With neither field, it must run by itself. */
interface Turn<T> {
  done?: { result: T };
  busySku?: string;
}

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
  private readonly group: GroupCommit<Wanted, Held>;

  constructor(
    private readonly db: Database,
    private readonly orders: Orders,
    private readonly stock: Stock,
    private readonly payments: Payments,
    private readonly refunds: Refunds,
    private readonly escrow: Escrow,
    private readonly storedValue: StoredValue,
    private readonly buyerLock: BuyerLock,
    private readonly crowds: Crowds,
  ) {
    this.group = new GroupCommit(db, (tx, wanted) => this.lockAhead(tx, wanted));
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
   * `change` for the steps of a checkout, which under load share their COMMIT with other checkouts. An order whose sku
   * is busy, or wanted by a crowd, joins those that wait for that sku. One that finds anything else locked runs by itself.
   */
  async changeInGroup<T>(
    step: SharedStep,
    { orderNo, buyerId }: Pick<Order, 'orderNo' | 'buyerId'>,
    work: FileWork<T>,
  ): Promise<T> {
    const inGroup = async (tx: Transaction, held: Held): Promise<Turn<T>> => {
      const file = held.files.get(orderNo);
      if (file?.order.buyerId !== buyerId) return {};
      // A file serves one request. A second request for it must read what the first has written.
      held.files.delete(orderNo);
      const busySku = held.busySkus.get(orderNo);
      if (busySku !== undefined) return { busySku };
      return usesStoredValue(file.order) && !held.buyers.has(buyerId) ? {} : { done: { result: await work(tx, file) } };
    };
    const lane = LANES[step];
    const crowdedSku = step === 'intent' && this.group.isBackedUp(lane) ? await this.crowds.skuOf(orderNo) : undefined;
    const first: Turn<T> =
      crowdedSku === undefined ? await this.group.run({ step, orderNo }, inGroup, { lane }) : { busySku: crowdedSku };
    const { busySku: awaitedSku } = first;
    const { done } =
      awaitedSku === undefined
        ? first
        : await this.group.run({ step, orderNo, awaitedSku }, inGroup, { lane: `sku ${awaitedSku}`, aside: true });
    return done ? done.result : this.change(await this.orders.get(this.db, orderNo, buyerId), work);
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
      const done = await this.changeInGroup('lookup', order, async (tx, file) =>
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

  private async lockAhead(tx: Transaction, wanted: Wanted[]): Promise<Held> {
    const steps = new Map(wanted.map(({ orderNo, step }) => [orderNo, step]));
    const orders = await this.orders.lockFree(tx, [...steps.keys()]);
    const moving = orders.filter((order) => movesStock(steps.get(order.orderNo), order));
    const busy = await this.stock.lockAhead(tx, moving, wanted[0]?.awaitedSku);
    const files = (await this.completeAll(tx, orders)).map(underLock);
    const withValue = files.filter(({ order }) => usesStoredValue(order));
    const buyers = await this.storedValue.lockAhead(
      tx,
      withValue.map(({ order }) => order.buyerId),
      withValue.flatMap(({ payments }) => payments.filter(isUndecided).map(({ id }) => id)),
    );
    return {
      files: new Map(files.map((file) => [file.order.orderNo, file])),
      buyers,
      busySkus: new Map(moving.map(({ orderNo, items }) => [orderNo, items.find(({ sku }) => busy.has(sku))?.sku])),
    };
  }

  private async complete<O extends Order>(sql: Sql, order: O): Promise<OrderFile & { order: O }> {
    const [file] = await this.completeAll(sql, [order]);
    invariant(file, 'an order has a file');
    return file;
  }
}

function movesStock(step: SharedStep | undefined, order: Order): boolean {
  if (step === 'decline') return order.stockedSkus.length > 0;
  return step === 'intent' && order.status === 'PENDING_PAYMENT' && traitsOf(order).takesStock;
}

/** What was read after its order was locked counts as locked too, because every writer takes that lock first. */
function underLock(file: OrderFile & { order: LockedOrder }): LockedFile {
  return file as LockedFile;
}

function byOrder<Row extends { orderNo: string }>(rows: Row[]): (order: Order) => Row[] {
  const groups = groupBy(rows, (row) => row.orderNo);
  return ({ orderNo }) => groups.get(orderNo) ?? [];
}
