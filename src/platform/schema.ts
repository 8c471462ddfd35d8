import type { ModuleSchema } from './database/data-source.js';
import { createTable, createTables, migration } from './database/migrations.js';

export const platformSchema: ModuleSchema = {
  retried: [{ table: 'outbox_deliveries', key: 'id' }],
  migrations: [
    createTables('Platform1798156800000', {
      installation: `
        id TINYINT PRIMARY KEY,
        paymentMode VARCHAR(4) NOT NULL`,
      idempotency_keys: `
        buyerId VARCHAR(128) NOT NULL,
        idempotencyKey VARCHAR(255) NOT NULL,
        fingerprint BINARY(32) NOT NULL,
        operationId VARCHAR(32),
        answer MEDIUMTEXT,
        createdAt DATETIME(3) NOT NULL,
        PRIMARY KEY (buyerId, idempotencyKey),
        KEY by_age (createdAt)`,
      outbox_events: `
        sequence BIGINT AUTO_INCREMENT PRIMARY KEY,
        id CHAR(26) NOT NULL,
        type VARCHAR(64) NOT NULL,
        orderNo CHAR(26),
        reference VARCHAR(128),
        data JSON NOT NULL,
        occurredAt DATETIME(3) NOT NULL`,
      outbox_deliveries: `
        id BIGINT AUTO_INCREMENT PRIMARY KEY,
        listener VARCHAR(40) NOT NULL,
        stream VARCHAR(160) NOT NULL,
        sequence BIGINT NOT NULL,
        dueAt DATETIME(3) COMMENT 'NULL marks a dead letter',
        attempts INT NOT NULL DEFAULT 0,
        lastError VARCHAR(500),
        KEY due (listener, dueAt),
        UNIQUE KEY in_order (listener, stream, sequence)`,
      schedules: `
        name VARCHAR(64) PRIMARY KEY,
        dueAt DATETIME(3) NOT NULL`,
    }),
    migration('KeyStamp1798500002001', ['ALTER TABLE installation ADD keyStamp VARCHAR(100)']),
    migration('OutboxLine1798500003000', [
      `ALTER TABLE outbox_deliveries ADD COLUMN place ENUM('FIRST', 'BEHIND', 'NEW') NOT NULL DEFAULT 'NEW'`,
      `ALTER TABLE outbox_deliveries ADD KEY ready (listener, place, dueAt), ADD KEY in_line (listener, place, stream, sequence),
         ADD UNIQUE KEY by_age (listener, sequence), DROP KEY due, DROP KEY in_order`,
      // Only the first of a stream can have died. The relay sorts all others as it does any new delivery.
      `UPDATE outbox_deliveries SET place = 'FIRST' WHERE dueAt IS NULL`,
      'ALTER TABLE outbox_events ADD COLUMN stream VARCHAR(160)',
      createTable(
        'outbox_subscriptions',
        'listener VARCHAR(40) PRIMARY KEY, backfilled BOOLEAN NOT NULL DEFAULT FALSE',
      ),
      `ALTER TABLE installation ADD COLUMN backfillFrom BIGINT DEFAULT 1
         COMMENT 'The first sequence that a new subscription may have missed'`,
      'UPDATE installation SET backfillFrom = (SELECT COALESCE(MAX(sequence), 0) + 1 FROM outbox_events)',
    ]),
    createTables('Workers1798500012002', {
      workers: `
        id CHAR(26) PRIMARY KEY,
        host VARCHAR(255) NOT NULL,
        aliveUntil DATETIME(3) NOT NULL`,
    }),
    migration('OutboxFeed1798600003000', [
      'ALTER TABLE outbox_events ADD COLUMN traceparent CHAR(55) CHARACTER SET ascii, ADD COLUMN position BIGINT',
      'ALTER TABLE outbox_events ADD KEY by_position (position)',
      createTable('outbox_feed', 'id TINYINT PRIMARY KEY, lastPosition BIGINT NOT NULL, purgedThrough BIGINT NOT NULL'),
      'INSERT IGNORE INTO outbox_feed VALUES (1, 0, 0)',
      `ALTER TABLE outbox_subscriptions ADD COLUMN groupName VARCHAR(13), ADD COLUMN types JSON,
         ADD COLUMN paused BOOLEAN NOT NULL DEFAULT FALSE`,
    ]),
    migration('StoreKeys1798600002000', [
      createTable(
        'store_keys',
        `id CHAR(26) PRIMARY KEY,
         name VARCHAR(64) NOT NULL,
         digest BINARY(32) NOT NULL,
         scopes JSON NOT NULL,
         dailyPointCap BIGINT,
         createdBy VARCHAR(64),
         createdAt DATETIME(3) NOT NULL,
         lastUsedAt DATETIME(3),
         revokedAt DATETIME(3),
         UNIQUE KEY by_name (name),
         UNIQUE KEY by_digest (digest)`,
      ),
      createTable(
        'key_requests',
        `orderNo CHAR(26),
         id CHAR(26),
         storeKey VARCHAR(64) NOT NULL,
         route VARCHAR(100) NOT NULL,
         createdAt DATETIME(3) NOT NULL,
         PRIMARY KEY (orderNo, id)`,
      ),
      'ALTER TABLE idempotency_keys ADD storeKey VARCHAR(64), ADD route VARCHAR(100), ADD orderNo CHAR(26)',
    ]),
    createTables('Sealers1798600002200', {
      sealers: `
        id CHAR(26) PRIMARY KEY,
        host VARCHAR(255) NOT NULL,
        keyStamp VARCHAR(100) NOT NULL,
        aliveUntil DATETIME(3) NOT NULL`,
    }),
  ],
};
