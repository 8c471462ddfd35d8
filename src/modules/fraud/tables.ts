import { column, Table, type RowOf } from '../../platform/database/table.js';
import type { Action, Condition } from './rules.js';

export const fraudRules = new Table('fraud_rules', ['id'], {
  id: column.char(26),
  name: column.varchar(100),
  action: column.varchar<Action>(6),
  enabled: column.boolean(),
  condition: column.json<Condition>(),
  /** The buyer of a blocklist rule, repeated here for the index. Empty for a rule about every buyer. */
  buyerId: column.varchar(128),
  updatedBy: column.varchar(64),
  updatedAt: column.datetime(),
});
export type RuleRow = RowOf<typeof fraudRules>;

export const fraudScreenings = new Table('fraud_screenings', ['orderNo'], {
  orderNo: column.char(26),
  buyerId: column.varchar(128),
  amount: column.bigint(),
  screenedAt: column.datetime(),
});

export const fraudBuyerLocks = new Table('fraud_buyer_locks', ['buyerId'], {
  buyerId: column.varchar(128),
});

export const fraudReviews = new Table('fraud_reviews', ['id'], {
  id: column.char(26),
  orderNo: column.char(26),
  buyerId: column.varchar(128),
  amount: column.bigint(),
  reason: column.varchar(500).orNull(),
  status: column.varchar<'OPEN' | 'APPROVED' | 'REJECTED' | 'CANCELED'>(8),
  decidedBy: column.varchar(64).orNull(),
  decidedAt: column.datetime().orNull(),
  note: column.varchar(200).orNull(),
  refundId: column.char(26).orNull(),
  lastError: column.varchar(500).orNull(),
  createdAt: column.datetime(),
});
export type Review = RowOf<typeof fraudReviews>;
