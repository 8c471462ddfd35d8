import { column, Table, type RowOf } from '../../platform/database/table.js';
import type { Takings } from './events.js';

export const HOLD_STATUSES = ['HELD', 'RELEASED', 'REFUNDED'] as const;

export const escrowHolds = new Table('escrow_holds', ['id'], {
  id: column.char(26),
  orderNo: column.char(26),
  lineNo: column.int(),
  sellerId: column.varchar(128).orNull(),
  feeBps: column.int(),
  status: column.varchar<(typeof HOLD_STATUSES)[number]>(8),
  /** What refunds have left, before the release and after it. */
  amount: column.bigint(),
  /** The part of a released `amount` that the seller keeps for returned units, and on which no fee is taken. */
  keptAmount: column.bigint(),
  /** Null until the release, and for good on a hold whose release booked no VAT. */
  takings: column.json<Takings>().orNull(),
  frozen: column.boolean(),
  /** Its order has an open dispute, which freezes it too. */
  disputed: column.boolean(),
  /** The part of a released `amount` that open disputes could take, and that payouts keep back meanwhile. */
  reservedAmount: column.bigint(),
  releasedAmount: column.bigint(),
  earnedPoints: column.bigint(),
  /** Null until the release. Read both through `earningOf`. */
  earnBps: column.int().orNull(),
  createdAt: column.datetime(),
  /** Null while the storefront has paused it. */
  autoReleaseAt: column.datetime().orNull(),
  /** Whether `autoReleaseAt` counts without `ESCROW_AUTO_RELEASE_ENABLED`, as when the storefront chose it. */
  scheduled: column.boolean(),
  /** When it was released or wholly refunded. */
  endedAt: column.datetime().orNull(),
  /** `autoReleaseAt`, for as long as the hold can be released. */
  dueAt: column.datetime().orNull(),
});
export type Hold = RowOf<typeof escrowHolds>;
