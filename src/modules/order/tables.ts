import { column, Table, type RowOf } from '../../platform/database/table.js';
import type { Settings } from '../../platform/settings.js';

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

export const ORDER_KINDS = ['PURCHASE', 'TOP_UP', 'SUBSCRIPTION'] as const;
export type OrderKind = (typeof ORDER_KINDS)[number];

/** What the platform pays a line's seller in the buyer's place, because it has borne refunds of the line. */
export interface PlatformShare {
  amount: number;
  /** The part of `amount` that lost disputes make up. The rest is goodwill. */
  disputed: number;
  /** The part of `amount` that pays for units which the buyer still has. The platform gets it back with them. */
  returnable: number;
  /** The part of `amount` that the seller had kept for returned units. */
  kept: number;
  /** Beside `amount`: the platform's discount on the units that it has refunded, which also stays with the seller. */
  discount: number;
}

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
  /** Absent until the platform bears a refund of the line. */
  platformShare?: PlatformShare;
}

export const DISCOUNT_BEARERS = ['PLATFORM', 'SELLER'] as const;

/** A coupon on the whole order, or on the lines that it names. */
export interface Discount {
  name: string;
  amount: number;
  bearer: (typeof DISCOUNT_BEARERS)[number];
  lineNos?: number[] | undefined;
}

/** The storefront's own notes on an order. */
export type Metadata = Record<string, string>;

export const orders = new Table('orders', ['orderNo'], {
  orderNo: column.char(26),
  kind: column.varchar<OrderKind>(12),
  buyerId: column.varchar(128),
  reference: column.varchar(128).orNull(),
  status: column.varchar<OrderStatus>(20),
  /** Null only when no gateway is set up and none is needed. */
  gateway: column.varchar(10).orNull(),
  /** Its payment's, once that is charged or is a virtual account. It is repeated here for the operators' search. */
  method: column.varchar(20).orNull(),
  /** Counts the gateway order ids that the gateway would no longer take. */
  generation: column.int(),
  /** Whether any payment was ever recorded, which spares a new order the query for them. */
  attempted: column.boolean(),
  /** The skus whose stock this order holds. Those that were unlimited at the time are not among them. */
  stockedSkus: column.json<string[]>(),
  paySecret: column.char(22),
  /** Whether it has a row in `order_customers`, which spares the other orders that query. */
  hasCustomer: column.boolean(),
  metadata: column.json<Metadata>().orNull(),
  /** Only for showing. The lines' discounts include them. */
  discounts: column.json<Discount[]>().orNull(),
  methods: column.json<Settings['HOSTED_PAYMENT_METHODS']>().orNull(),
  maxInstallmentMonths: column.smallint().orNull(),
  returnUrl: column.varchar(2048).orNull(),
  cancelUrl: column.varchar(2048).orNull(),
  appScheme: column.varchar(200).orNull(),
  subscriptionId: column.char(26).orNull(),
  /** The days that a subscription's order pays for, both included. */
  periodStart: column.date().orNull(),
  periodEnd: column.date().orNull(),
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

/** The sellers of an order's lines, for finding a seller's orders. The shop's own goods have no row. */
export const orderSellers = new Table('order_sellers', ['sellerId', 'orderNo'], {
  sellerId: column.varchar(128),
  ...orders.pick('orderNo', 'createdAt'),
});

export const orderCustomers = new Table('order_customers', ['orderNo'], {
  orderNo: column.char(26),
  /** The name, email address and phone number, as JSON. */
  sealedDetails: column.text(),
  phoneHash: column.binary(32).orNull(),
  emailHash: column.binary(32).orNull(),
});
export type SealedCustomer = Omit<RowOf<typeof orderCustomers>, 'orderNo'>;

/** The customers of paid orders whose buyer has asked to be erased. The law has them kept, and kept apart. */
export const retainedCustomers = new Table('retained_customers', ['orderNo'], {
  orderNo: column.char(26),
  sealedDetails: column.text(),
});

/** The keys of the hashes in `order_customers`. There is usually one. */
export const customerHashKeys = new Table('customer_hash_keys', ['id'], {
  id: column.char(26),
  sealedKey: column.varchar(200),
});

/** A sku that has no row is not counted. */
export const stock = new Table('stock', ['sku'], {
  sku: column.varchar(128),
  /** What can be sold is `available` less `shortfall`. Orders change only the first, so they need not read the row. */
  available: column.bigint(),
  /** The reserved units that the last count did not find. Those that are let go make up for them first. */
  shortfall: column.bigint(),
});
export type StockRow = RowOf<typeof stock>;

/**
 * The units of orders whose payment is undecided or waits for a deposit. They are rows of their own, and no number in
 * `stock`, so that accepting a payment does not wait for the row of a sku that everybody is buying.
 */
export const stockReservations = new Table('stock_reservations', ['sku', 'orderNo'], {
  sku: column.varchar(128),
  orderNo: column.char(26),
  quantity: column.bigint(),
});
export type Reservation = RowOf<typeof stockReservations>;

export const stockAdjustments = new Table('stock_adjustments', ['sku', 'id'], {
  sku: column.varchar(128),
  id: column.char(26),
  delta: column.bigint(),
  reason: column.varchar(200),
  createdAt: column.datetime(),
});
