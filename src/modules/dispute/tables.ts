import { column, Table, type RowOf } from '../../platform/database/table.js';
import type { Step } from '../../platform/history.js';
import type { Bearer } from '../order/index.js';

export const DISPUTE_STATUSES = ['OPEN', 'WON', 'LOST'] as const;

export const disputes = new Table('disputes', ['id'], {
  id: column.char(26),
  orderNo: column.char(26),
  status: column.varchar<(typeof DISPUTE_STATUSES)[number]>(4),
  /** What the buyer disputes. Once it is lost, what was lost. */
  amount: column.bigint(),
  reason: column.varchar(500),
  gatewayReference: column.varchar(200).orNull(),
  /** What tells the gateway's reports of this dispute from those of another. Null until the gateway reports it. */
  reportKey: column.varchar(200).orNull(),
  /** The gateway says that it has ended, and not who won. */
  resolvedAtGateway: column.boolean(),
  respondBy: column.datetime().orNull(),
  /** Null if the gateway's report opened it. */
  openedBy: column.varchar(64).orNull(),
  /** The refund that holds its loss. */
  refundId: column.char(26).orNull(),
  bearer: column.varchar<Bearer>(8).orNull(),
  fee: column.bigint(),
  note: column.varchar(200).orNull(),
  history: column.json<Step[]>().orNull(),
  createdAt: column.datetime(),
  closedAt: column.datetime().orNull(),
});
export type Dispute = RowOf<typeof disputes>;
