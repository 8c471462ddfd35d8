import { column, Table } from './database/table.js';

export const idempotencyKeys = new Table('idempotency_keys', ['buyerId', 'idempotencyKey'], {
  buyerId: column.varchar(128),
  idempotencyKey: column.varchar(255),
  /** A digest of the path and the body. */
  fingerprint: column.binary(32),
  /** What a repeat asks about while there is no answer. */
  operationId: column.varchar(32).orNull(),
  answer: column.mediumtext().orNull(),
  createdAt: column.datetime(),
});

export const schedules = new Table('schedules', ['name'], {
  name: column.varchar(64),
  dueAt: column.datetime(),
});
