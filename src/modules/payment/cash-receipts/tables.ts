import { column, Table, type RowOf } from '../../../platform/database/table.js';
import type { Step } from '../../../platform/history.js';
import type { CallState } from '../../../platform/outside-call.js';
import type { CashReceiptRequest, GatewayName } from '../gateway/port.js';

export const CASH_RECEIPT_STATUSES = [
  'WAITING_FOR_PAYMENT',
  'PENDING',
  'ISSUED',
  'ISSUED_BY_GATEWAY',
  'CANCELED',
  'NOT_NEEDED',
  'FAILED',
] as const;
export type CashReceiptStatus = (typeof CASH_RECEIPT_STATUSES)[number];

export interface Amounts {
  amount: number;
  taxFreeAmount: number;
}

export type Action = ({ kind: 'ISSUE' } & Amounts) | { kind: 'CANCEL' };

/** A request to the gateway. It is stored before it is sent, and nothing else is sent until its outcome is known. */
export type Call = Action & {
  /** It has gone out under more than one idempotency key. */
  rekeyed?: true;
};

/** A buyer's request for one order, and the receipt that stands for it. The amounts are zero while none does. */
export const cashReceipts = new Table('cash_receipts', ['orderNo'], {
  orderNo: column.char(26),
  gateway: column.varchar<GatewayName>(10),
  orderName: column.varchar(100),
  type: column.varchar<CashReceiptRequest['type']>(8),
  /** Erased once no further receipt can be needed. */
  sealedIdentityNumber: column.varchar(100).orNull(),
  identityLast4: column.char(4),
  status: column.varchar<CashReceiptStatus>(20),
  /** The id that the gateway files it under: the payment's, unless the gateway takes that only once. */
  filedAs: column.varchar(32).orNull(),
  receiptKey: column.varchar(200).orNull(),
  issueNumber: column.varchar(200).orNull(),
  url: column.text().orNull(),
  /** Of the latest receipt, whether or not it still stands. */
  issuedAt: column.datetime().orNull(),
  issueCount: column.int().filledByMysql(),
  /** When to ask what the tax office made of the receipt that stands. Null once that is known, or need not be asked. */
  checkAt: column.datetime().orNull(),
  /** It began as the gateway's own receipt, which the gateway left standing after a refund. */
  takenOver: column.boolean().filledByMysql(),
  openCall: column.json<Call>().orNull(),
  /** Of `openCall`. Its key number goes on rising from one call to the next. */
  callState: column.json<CallState>(),
  retryCount: column.int(),
  lastError: column.varchar(500).orNull(),
  /** When the request lapses, unless a payment is under way. */
  waitUntil: column.datetime(),
  history: column.json<Step<CashReceiptStatus>[]>().orNull(),
  createdAt: column.datetime(),
  dueAt: column.datetime().orNull(),
  amount: column.bigint().filledByMysql(),
  taxFreeAmount: column.bigint().filledByMysql(),
});
export type CashReceipt = RowOf<typeof cashReceipts>;
