import { randomBytes, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Clock } from '../../platform/clock.js';
import { isDuplicate } from '../../platform/database/errors.js';
import type { Sql, Transaction } from '../../platform/database/transaction.js';
import { conflict, notFound } from '../../platform/errors.js';
import { ID_LENGTH, newId } from '../../platform/ids.js';
import { Jobs } from '../../platform/jobs/jobs.js';
import { Outbox } from '../../platform/outbox/outbox.js';
import { NEWEST, type PageQuery } from '../../platform/schemas.js';
import { Settings } from '../../platform/settings.js';
import { OrderExpired } from './events.js';
import {
  checkTransition,
  isClosed,
  payTokenOf,
  type Cart,
  type LockedOrder,
  type Order,
  type OrderStatus,
} from './order.js';
import { applyRefund, isFullyRefunded, type AppliedRefund, type RefundPlan } from './refund-plan.js';
import { reservationsOf, Stock } from './stock.js';
import { orders, orderSellers, type Metadata } from './tables.js';
import { undoRefund } from './undo-refund.js';

export type { Metadata };

const NO_OPTIONS = {
  reference: null,
  hasCustomer: false,
  metadata: null,
  discounts: null,
  methods: null,
  maxInstallmentMonths: null,
  returnUrl: null,
  cancelUrl: null,
  appScheme: null,
  subscriptionId: null,
  periodStart: null,
  periodEnd: null,
};

export type NewOrder = Pick<Order, 'kind' | 'buyerId' | 'gateway'> & Partial<Pick<Order, keyof typeof NO_OPTIONS>>;

/** Every change of an order is made in memory too. */
@Injectable()
export class Orders {
  /** For a job that works on the orders whose `dueAt` has passed. */
  readonly due = { table: orders };

  constructor(
    private readonly stock: Stock,
    private readonly outbox: Outbox,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  /** A reference that is taken surfaces when the transaction ends. Pass that error to `explainFailure`. */
  create(tx: Transaction, details: NewOrder, cart: Cart): LockedOrder {
    const createdAt = this.clock.now();
    const expiresAt = new Date(createdAt.getTime() + this.settings.ORDER_TTL_SECONDS * 1000);
    const order = tx.create(orders, {
      orderNo: newId(),
      ...NO_OPTIONS,
      ...details,
      ...cart,
      status: 'PENDING_PAYMENT',
      method: null,
      generation: 0,
      attempted: false,
      stockedSkus: [],
      paySecret: randomBytes(16).toString('base64url'),
      createdAt,
      expiresAt,
      closedAt: null,
      dueAt: expiresAt,
    });
    const sellerIds = new Set(cart.items.flatMap(({ sellerId }) => sellerId ?? []));
    const sellers = [...sellerIds].map((sellerId) => ({ sellerId, orderNo: order.orderNo, createdAt }));
    if (sellers.length > 0) tx.insert(orderSellers, sellers);
    return order;
  }

  explainFailure(error: unknown): unknown {
    if (!isDuplicate(error, 'orders.one_live_reference')) return error;
    return conflict('DUPLICATE_REFERENCE', 'An open or paid order already has this reference.');
  }

  async find(sql: Sql, orderNo: string): Promise<Order | null> {
    const [order] = await sql.select(orders, { orderNo });
    return order ?? null;
  }

  findAll(sql: Sql, orderNos: string[]): Promise<Order[]> {
    return sql.select(orders, { orderNo: { in: orderNos } });
  }

  /** Given a buyer, another buyer's order is not found either. */
  async get(sql: Sql, orderNo: string, buyerId?: string): Promise<Order> {
    return owned(await this.find(sql, orderNo), buyerId);
  }

  /** The first lock of every transaction that touches an order or anything that belongs to it. */
  async lock(tx: Transaction, orderNo: string, buyerId?: string): Promise<LockedOrder> {
    const [order] = await tx.lock(orders, { orderNo });
    return owned(order, buyerId);
  }

  /** Does not wait, and leaves out those that another transaction holds. */
  lockFree(tx: Transaction, orderNos: string[]): Promise<LockedOrder[]> {
    return tx.lock(orders, { orderNo: { in: orderNos } }, { index: 'PRIMARY', ifLocked: 'skip' });
  }

  async findByPayToken(sql: Sql, token: string): Promise<Order | null> {
    const order = await this.find(sql, token.slice(0, ID_LENGTH));
    if (!order) return null;
    const [given, expected] = [Buffer.from(token), Buffer.from(payTokenOf(order))];
    return given.length === expected.length && timingSafeEqual(given, expected) ? order : null;
  }

  /** By order number, for those of the orders that have any. */
  async metadataOf(sql: Sql, orderNos: readonly string[]): Promise<Map<string, Metadata>> {
    const rows = await sql.select(orders, { orderNo: { in: orderNos } }, { columns: ['orderNo', 'metadata'] });
    return new Map(rows.flatMap(({ orderNo, metadata }) => (metadata ? [[orderNo, metadata]] : [])));
  }

  /** By order number, each sku once. */
  async skusOf(sql: Sql, orderNos: readonly string[]): Promise<Map<string, string[]>> {
    const rows = await sql.select(orders, { orderNo: { in: orderNos } }, { columns: ['orderNo', 'items'] });
    return new Map(rows.map(({ orderNo, items }) => [orderNo, [...new Set(items.map(({ sku }) => sku))]]));
  }

  /** Newest first, with one row more than the limit. */
  ofBuyer(
    sql: Sql,
    buyerId: string,
    query: PageQuery & { reference?: string | undefined; subscriptionId?: string | undefined },
  ): Promise<Order[]> {
    const { reference, subscriptionId, cursor = NEWEST, limit } = query;
    return sql.select(
      orders,
      { buyerId, ...(reference && { reference }), ...(subscriptionId && { subscriptionId }), orderNo: { lt: cursor } },
      { orderBy: ['orderNo'], descending: true, limit: limit + 1 },
    );
  }

  /** The order takes its stock, which the caller has found to be there, and cannot expire until the attempt ends. */
  beginPayment(tx: Transaction, order: LockedOrder, stockedSkus: string[]): void {
    this.move(tx, order, 'PAYMENT_IN_PROGRESS', { attempted: true, stockedSkus, dueAt: null });
    this.stock.take(tx, order);
  }

  markPaid(tx: Transaction, order: LockedOrder, method: string | null): void {
    this.move(tx, order, 'PAID', { method });
  }

  awaitDeposit(tx: Transaction, order: LockedOrder): void {
    this.move(tx, order, 'WAITING_FOR_DEPOSIT', { method: 'VIRTUAL_ACCOUNT' });
  }

  /** An attempt ended with no charge. The gateway order id stays, so that the gateway itself refuses a second one. */
  reopen(tx: Transaction, order: LockedOrder, { newGatewayOrderId }: { newGatewayOrderId: boolean }): void {
    this.stock.giveBackAll(tx, order);
    const generation = order.generation + (newGatewayOrderId ? 1 : 0);
    this.move(tx, order, 'PENDING_PAYMENT', { stockedSkus: [], method: null, generation, dueAt: order.expiresAt });
  }

  /** Ends an order that was never paid. A payment window may still be open, so it comes due for another look. */
  close(tx: Transaction, order: LockedOrder, status: 'EXPIRED' | 'CANCELED' | 'FAILED'): void {
    this.stock.giveBackAll(tx, order);
    const dueAt = order.gatewayAmount > 0 ? this.jobs.retryAt(1) : null;
    this.move(tx, order, status, { stockedSkus: [], closedAt: this.clock.now(), dueAt });
    if (status !== 'EXPIRED') return;
    const { buyerId, totalAmount: amount, pointAmount, walletAmount, gatewayAmount } = order;
    this.outbox.publish(tx, OrderExpired, order, { buyerId, amount, pointAmount, walletAmount, gatewayAmount });
  }

  /** For a payment that is recorded against the order without being its attempt. */
  noteAttempt(tx: Transaction, order: LockedOrder): void {
    if (!order.attempted) tx.change(orders, order, { attempted: true });
  }

  /** The buyer of an order that ended unpaid has seen its rejected charge, and will ask for the order by that. */
  noteRejectedCharge(tx: Transaction, order: LockedOrder, method: string | null): void {
    if (order.closedAt && method) tx.change(orders, order, { method });
  }

  lookAgainAt(tx: Transaction, order: LockedOrder, dueAt: Date | null): void {
    tx.change(orders, order, { dueAt });
  }

  refund(tx: Transaction, order: LockedOrder, plan: RefundPlan): AppliedRefund {
    const applied = applyRefund(order, plan);
    this.record(tx, order, applied);
    return applied;
  }

  /** Stores the lines and tenders as a refund has left them, and restocks the units that it names. */
  record(tx: Transaction, order: LockedOrder, applied: AppliedRefund): void {
    const { items, refundedAmount, refundedPointAmount, refundedWalletAmount } = applied.cart;
    const { refundedGatewayAmount, refundedTaxFreeAmount } = applied.cart;
    tx.change(orders, order, {
      items,
      refundedAmount,
      refundedPointAmount,
      refundedWalletAmount,
      refundedGatewayAmount,
      refundedTaxFreeAmount,
    });
    this.stock.giveBack(
      tx,
      order,
      applied.items.filter(({ restock }) => restock !== false),
    );
    if (order.status !== 'CANCELED' && isFullyRefunded(order)) this.move(tx, order, 'CANCELED');
  }

  /** A canceled order is paid again. It gives up its reference if the storefront has used that for another since. */
  async undoRefund(tx: Transaction, order: LockedOrder, plan: RefundPlan): Promise<AppliedRefund> {
    const undone = undoRefund(order, plan);
    if (order.status === 'CANCELED') {
      const { reference } = order;
      const sharing = reference === null ? [] : await tx.select(orders, { reference }, { columns: ['status'] });
      const taken = sharing.some(({ status }) => !isClosed(status));
      tx.change(orders, order, { status: 'PAID', reference: taken ? null : reference });
    }
    this.record(tx, order, undone);
    return undone;
  }

  private move(tx: Transaction, order: LockedOrder, status: OrderStatus, changes: Partial<Order> = {}): void {
    checkTransition(order.status, status);
    const reserved = reservationsOf(order);
    tx.change(orders, order, { status, ...changes });
    this.stock.followStatus(tx, order, reserved);
  }
}

function owned<O extends Order>(order: O | null | undefined, buyerId?: string): O {
  if (order && (buyerId === undefined || order.buyerId === buyerId)) return order;
  throw notFound('ORDER_NOT_FOUND', 'There is no such order.');
}
