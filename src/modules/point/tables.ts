import { column, Table, type RowOf } from '../../platform/database/table.js';
import type { Part } from './parts.js';

export const KINDS = ['POINTS', 'WALLET'] as const;
export type Kind = (typeof KINDS)[number];

export const valueAccounts = new Table('value_accounts', ['buyerId', 'kind'], {
  buyerId: column.varchar(128),
  kind: column.varchar<Kind>(6),
  /** The sum of its lots, with those whose expiry is not booked yet. */
  balance: column.bigint().filledByMysql(),
  reserved: column.bigint().filledByMysql(),
  /** Top-ups under way. */
  expected: column.bigint().filledByMysql(),
  debt: column.bigint().filledByMysql(),
});

export type AccountRow = RowOf<typeof valueAccounts>;

export const valueLots = new Table('value_lots', ['id'], {
  id: column.char(26),
  buyerId: column.varchar(128),
  kind: column.varchar<Kind>(6),
  operationId: column.varchar(64),
  remaining: column.bigint(),
  lapsed: column.bigint().filledByMysql(),
  expiresAt: column.datetime(),
  /** For refunded points on a grace, the lot that first held them. */
  originId: column.char(26).orNull(),
  /** A top-up under fraud review. It can be refunded, but it pays for nothing, not even a debt. */
  frozen: column.boolean(),
  /** Set while there is something to expire. */
  dueAt: column.datetime().orNull(),
  /** Whether anything remains. */
  isOpen: column.boolean().orNull().filledByMysql(),
});
export type Lot = RowOf<typeof valueLots>;

/** What a payment or a refund has set aside of one kind of value. It is kept once settled, for refunds to go by. */
export const valueReservations = new Table('value_reservations', ['operationId', 'kind'], {
  operationId: column.char(26),
  kind: column.varchar<Kind>(6),
  buyerId: column.varchar(128),
  /** A `TOP_UP` holds room under the cap. The other two hold value. */
  purpose: column.varchar<'SPEND' | 'TOP_UP' | 'TOP_UP_REFUND'>(13),
  status: column.varchar<'RESERVED' | 'SETTLED' | 'RELEASED'>(8),
  /** Less what has been refunded. */
  amount: column.bigint(),
  /** The lots that it drew on, the soonest to expire first. */
  parts: column.json<Part[]>(),
  /** The top-up that it refunds. */
  paymentId: column.char(26).orNull(),
  /** One more after each reversed deposit, so that the history takes the same operation again. */
  round: column.int(),
});
export type Reservation = RowOf<typeof valueReservations>;

export const CHANGE_TYPES = [
  'GRANTED',
  'EARNED',
  'TOPPED_UP',
  'SPENT',
  'RESTORED',
  'TOP_UP_REFUNDED',
  'REVERSED',
  'TAKEN_BACK',
  'EXPIRED',
  'ADJUSTED',
] as const;
export type ChangeType = (typeof CHANGE_TYPES)[number];

/** One line of an account's history. */
export const valueHistory = new Table('value_history', ['buyerId', 'kind', 'id'], {
  buyerId: column.varchar(128),
  kind: column.varchar<Kind>(6),
  id: column.char(26),
  operationId: column.varchar(64),
  type: column.varchar<ChangeType>(16),
  round: column.int(),
  amount: column.bigint(),
  reason: column.varchar(1000).orNull(),
  expiresAt: column.datetime().orNull(),
  /** The named key that made a grant. */
  storeKey: column.varchar(64).orNull(),
  orderNo: column.char(26).orNull(),
  createdAt: column.datetime(),
});
export type Change = Omit<RowOf<typeof valueHistory>, 'buyerId' | 'kind' | 'orderNo' | 'createdAt'>;

/** What each store key that has a cap has granted, by the day in Seoul. */
export const dailyGrants = new Table('daily_grants', ['storeKey', 'day'], {
  storeKey: column.varchar(64),
  day: column.date(),
  amount: column.bigint(),
});
