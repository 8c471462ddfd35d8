import type { ModuleSchema } from './database/data-source.js';
import { createTables, migration } from './database/migrations.js';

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
  ],
};
