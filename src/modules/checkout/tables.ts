import { column, Table, type RowOf } from '../../platform/database/table.js';
import type { GatewayName } from '../payment/index.js';

/** Word that something has happened to an order at a gateway. What happened is found by a lookup. */
export const webhookHints = new Table('webhook_hints', ['id'], {
  id: column.varchar(48),
  orderNo: column.char(26),
  gateway: column.varchar<GatewayName>(10),
  /** Of the latest webhook. */
  eventType: column.varchar(100),
  received: column.int(),
  firstAt: column.datetime(),
  lastAt: column.datetime(),
  burstEndsAt: column.datetime(),
  burstSize: column.int(),
  retryCount: column.int(),
  lastError: column.varchar(500).orNull(),
  /** Null once a lookup that began after the latest webhook has been applied. */
  dueAt: column.datetime().orNull(),
  gatewayOrderId: column.varchar(32),
  paymentKey: column.varchar(200).orNull(),
});
export type Hint = RowOf<typeof webhookHints>;

/** Cash sales that get a receipt at `dueAt`, unless the buyer has asked for one by then. */
export const requiredReceipts = new Table('required_receipts', ['orderNo'], {
  orderNo: column.char(26),
  dueAt: column.datetime().orNull(),
});
