import { column, Table, type RowOf } from '../../platform/database/table.js';

/** The endpoints that operators add. Their types, and whether they are paused, are in their outbox subscriptions. */
export const webhookEndpoints = new Table('webhook_endpoints', ['id'], {
  id: column.char(26),
  url: column.varchar(2048),
  description: column.varchar(200).orNull(),
  sealedSecret: column.varchar(200),
  /** The secret before the last rotation, which signs too until `previousUntil`. */
  sealedPrevious: column.varchar(200).orNull(),
  previousUntil: column.datetime().orNull(),
  createdAt: column.datetime(),
});
export type Endpoint = RowOf<typeof webhookEndpoints>;

/** Each request that was made to an endpoint. It is a record for people: what is still to be sent is in the outbox. */
export const webhookDeliveries = new Table('webhook_deliveries', ['id'], {
  id: column.char(26),
  endpointId: column.varchar(26),
  eventId: column.char(26),
  sequence: column.bigint(),
  type: column.varchar(64),
  orderNo: column.char(26).orNull(),
  /** The order's number, or the id of whatever else the event is about. */
  subjectId: column.varchar(160),
  status: column.varchar<'SUCCEEDED' | 'FAILED'>(9),
  /** Null if no answer came, and `error` then says why. */
  responseStatus: column.smallint().orNull(),
  responseBody: column.varchar(500).orNull(),
  error: column.varchar(500).orNull(),
  durationMs: column.int(),
  createdAt: column.datetime(),
});
export type WebhookDelivery = RowOf<typeof webhookDeliveries>;
