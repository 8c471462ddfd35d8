import { column, Table } from './database/table.js';
import type { Scope } from './keys/scopes.js';

export const idempotencyKeys = new Table('idempotency_keys', ['buyerId', 'idempotencyKey'], {
  buyerId: column.varchar(128),
  idempotencyKey: column.varchar(255),
  /** A digest of the path and the body. */
  fingerprint: column.binary(32),
  /** What a repeat asks about while there is no answer. */
  operationId: column.varchar(32).orNull(),
  answer: column.mediumtext().orNull(),
  /** These three are set when a named key has done something to an order. */
  storeKey: column.varchar(64).orNull(),
  route: column.varchar(100).orNull(),
  orderNo: column.char(26).orNull(),
  createdAt: column.datetime(),
});

export const schedules = new Table('schedules', ['name'], {
  name: column.varchar(64),
  dueAt: column.datetime(),
});

/** It has one row. */
export const installation = new Table('installation', ['id'], {
  id: column.tinyint(),
  paymentMode: column.varchar<'test' | 'live'>(4),
  /** A word sealed with the key that is in use, by which the next instance knows whether it has that key. */
  keyStamp: column.varchar(100).orNull(),
  /** The first sequence that a new subscription may have missed. */
  backfillFrom: column.bigint().orNull(),
});

export const outboxEvents = new Table('outbox_events', ['sequence'], {
  sequence: column.bigint().filledByMysql(),
  id: column.char(26),
  type: column.varchar(64),
  /** Null for an event that release 0.1.0 wrote. Its deliveries have the stream. */
  stream: column.varchar(160).orNull(),
  orderNo: column.char(26).orNull(),
  reference: column.varchar(128).orNull(),
  data: column.json(),
  occurredAt: column.datetime(),
  /** Null unless it was published within a trace. */
  traceparent: column.char(55).orNull(),
  /** Null until `Feed` has numbered it. */
  position: column.bigint().orNull(),
});

/** It has one row. */
export const outboxFeed = new Table('outbox_feed', ['id'], {
  id: column.tinyint(),
  lastPosition: column.bigint(),
  /** A cursor below this has missed an event that was purged. */
  purgedThrough: column.bigint(),
});

export const outboxDeliveries = new Table('outbox_deliveries', ['id'], {
  id: column.bigint().filledByMysql(),
  listener: column.varchar(40),
  stream: column.varchar(160),
  sequence: column.bigint(),
  /** `Line` explains the places. */
  place: column.enum('FIRST', 'BEHIND', 'NEW').filledByMysql(),
  /** Null marks a dead letter. */
  dueAt: column.datetime().orNull(),
  attempts: column.int().filledByMysql(),
  lastError: column.varchar(500).orNull(),
});

export const outboxSubscriptions = new Table('outbox_subscriptions', ['listener'], {
  listener: column.varchar(40),
  backfilled: column.boolean().filledByMysql(),
  /** The rest is for the members of a group of listeners. */
  groupName: column.varchar(13).orNull(),
  /** Null stands for all that the group hears. */
  types: column.json<string[]>().orNull(),
  /** Its deliveries are written, and wait. */
  paused: column.boolean().filledByMysql(),
});

/** The instances that do background work. */
export const workers = new Table('workers', ['id'], {
  id: column.char(26),
  host: column.varchar(255),
  aliveUntil: column.datetime(),
});

export const storeKeys = new Table('store_keys', ['id'], {
  id: column.char(26),
  name: column.varchar(64),
  digest: column.binary(32),
  scopes: column.json<Scope[]>(),
  dailyPointCap: column.bigint().orNull(),
  /** The operator who asked for it. Null for the command line. */
  createdBy: column.varchar(64).orNull(),
  createdAt: column.datetime(),
  lastUsedAt: column.datetime().orNull(),
  revokedAt: column.datetime().orNull(),
});

/** `keys/key-requests.ts` explains it. */
export const keyRequests = new Table('key_requests', ['orderNo', 'id'], {
  orderNo: column.char(26),
  id: column.char(26),
  storeKey: column.varchar(64),
  route: column.varchar(100),
  createdAt: column.datetime(),
});

/** The servers that are running with an `ENCRYPTION_KEY`. */
export const sealers = new Table('sealers', ['id'], {
  id: column.char(26),
  host: column.varchar(255),
  /** A word sealed with the key that it seals with. */
  keyStamp: column.varchar(100),
  aliveUntil: column.datetime(),
});
