import type { Locked } from '../../platform/database/locked.js';
import { clip, invariant } from '../../platform/errors.js';
import type { Line, Order, OrderKind, OrderStatus } from './tables.js';

export { ORDER_KINDS, ORDER_STATUSES, type Line, type Order, type OrderKind, type OrderStatus } from './tables.js';

const NEXT: Record<OrderStatus, OrderStatus[]> = {
  PENDING_PAYMENT: ['PAYMENT_IN_PROGRESS', 'EXPIRED', 'CANCELED', 'FAILED'],
  // The buyer may have been charged, so neither expiry nor a cancel is a way out.
  PAYMENT_IN_PROGRESS: ['PAID', 'WAITING_FOR_DEPOSIT', 'PENDING_PAYMENT', 'FAILED'],
  WAITING_FOR_DEPOSIT: ['PAID', 'PENDING_PAYMENT', 'EXPIRED', 'CANCELED', 'FAILED'],
  // A bank can take a deposit back.
  PAID: ['CANCELED', 'WAITING_FOR_DEPOSIT'],
  CANCELED: [],
  EXPIRED: [],
  FAILED: [],
};

export function checkTransition(from: OrderStatus, to: OrderStatus): void {
  invariant(NEXT[from].includes(to), `an order cannot go from ${from} to ${to}`);
}

export function isClosed(status: OrderStatus): boolean {
  return NEXT[status].length === 0;
}

interface Traits {
  takesStock: boolean;
  hasEscrow: boolean;
  fillsWallet: boolean;
  /** No buyer is there to pay it in a window, to try again after a decline, or to confirm the purchase. */
  isUnattended: boolean;
}

/** All that differs between the kinds of order. Code asks this table, so a new kind must answer each question. */
const TRAITS: Record<OrderKind, Traits> = {
  PURCHASE: { takesStock: true, hasEscrow: true, fillsWallet: false, isUnattended: false },
  TOP_UP: { takesStock: false, hasEscrow: false, fillsWallet: true, isUnattended: false },
  SUBSCRIPTION: { takesStock: false, hasEscrow: true, fillsWallet: false, isUnattended: true },
};

export function traitsOf({ kind }: { kind: OrderKind }): Traits {
  return TRAITS[kind];
}

export interface Tenders {
  pointAmount: number;
  walletAmount: number;
  gatewayAmount: number;
  /** The tax-free part of `gatewayAmount`. */
  taxFreeAmount: number;
}

/** The part of an order that the arithmetic of refunds works on. */
export interface Cart extends Tenders {
  items: Line[];
  totalAmount: number;
  refundedAmount: number;
  refundedPointAmount: number;
  refundedWalletAmount: number;
  refundedGatewayAmount: number;
  refundedTaxFreeAmount: number;
}

export type LockedOrder = Locked<Order>;

/** What the buyer pays for a line. */
export function linePrice(line: Pick<Line, 'unitPrice' | 'quantity' | 'sellerDiscount' | 'platformDiscount'>): number {
  return line.unitPrice * line.quantity - line.sellerDiscount - line.platformDiscount;
}

export function gatewayOrderIdOf({ orderNo, generation }: Pick<Order, 'orderNo' | 'generation'>): string {
  return generation === 0 ? orderNo : `${orderNo}G${generation}`;
}

/** The order that a gateway order id would belong to, or null for an id that we never make. */
export function parseGatewayOrderId(id: string): Pick<Order, 'orderNo' | 'generation'> | null {
  const [, orderNo, generation = 0] = /^([0-9A-Z]{26})(?:G([1-9]\d{0,4}))?$/.exec(id) ?? [];
  return orderNo ? { orderNo, generation: Number(generation) } : null;
}

/** What the payment window and the card statement show. Gateways take 100 characters. */
export function orderNameOf({ items }: Pick<Order, 'items'>): string {
  const more = items.length > 1 ? ` 외 ${items.length - 1}건` : '';
  return clip(items[0]?.name ?? '', 100 - more.length) + more;
}

export function payTokenOf({ orderNo, paySecret }: Pick<Order, 'orderNo' | 'paySecret'>): string {
  return orderNo + paySecret;
}
