import { column, Table, type RowOf } from '../../platform/database/table.js';

export const ORDER_STATUSES = [
  'PENDING_PAYMENT',
  'PAYMENT_IN_PROGRESS',
  'WAITING_FOR_DEPOSIT',
  'PAID',
  'CANCELED',
  'EXPIRED',
  'FAILED',
] as const;
export type OrderStatus = (typeof ORDER_STATUSES)[number];

export const ORDER_KINDS = ['PURCHASE', 'TOP_UP'] as const;
export type OrderKind = (typeof ORDER_KINDS)[number];

export interface Line {
  lineNo: number;
  sku: string;
  name: string;
  unitPrice: number;
  quantity: number;
  /** Null for the shop's own goods. */
  sellerId: string | null;
  taxFree: boolean;
  sellerDiscount: number;
  platformDiscount: number;
  feeBps: number;
  refundedQuantity: number;
  /** Of what the buyer paid for the line. */
  refundedAmount: number;
  /** What the seller keeps of the price of returned units. Lines stored by version 0.1 lack it, so use `keptAmountOf`. */
  keptAmount?: number;
}

export const orders = new Table('orders', ['orderNo'], {
  orderNo: column.char(26),
  kind: column.varchar<OrderKind>(8),
  buyerId: column.varchar(128),
  reference: column.varchar(128).orNull(),
  status: column.varchar<OrderStatus>(20),
  /** Null only when no gateway is set up and none is needed. */
  gateway: column.varchar(10).orNull(),
  /** Counts the gateway order ids that the gateway would no longer take. */
  generation: column.int(),
  /** Whether any payment was ever recorded, which spares a new order the query for them. */
  attempted: column.boolean(),
  /** The skus whose stock this order holds. Those that were unlimited at the time are not among them. */
  stockedSkus: column.json<string[]>(),
  paySecret: column.char(22),
  returnUrl: column.varchar(2048).orNull(),
  createdAt: column.datetime(),
  expiresAt: column.datetime(),
  /** When it ended unpaid. */
  closedAt: column.datetime().orNull(),
  /** When to ask the gateway about it: at expiry, and a few more times after it has ended unpaid. */
  dueAt: column.datetime().orNull(),
  items: column.json<Line[]>(),
  totalAmount: column.bigint(),
  pointAmount: column.bigint(),
  walletAmount: column.bigint(),
  gatewayAmount: column.bigint(),
  taxFreeAmount: column.bigint(),
  refundedAmount: column.bigint(),
  refundedPointAmount: column.bigint(),
  refundedWalletAmount: column.bigint(),
  refundedGatewayAmount: column.bigint(),
  refundedTaxFreeAmount: column.bigint(),
});
export type Order = RowOf<typeof orders>;

/** A sku that has no row is not counted. */
export const stock = new Table('stock', ['sku'], {
  sku: column.varchar(128),
  available: column.bigint(),
});
