import type { ModuleSchema } from '../../platform/database/data-source.js';
import { createTable, createTables, migration } from '../../platform/database/migrations.js';

export const pointSchema: ModuleSchema = {
  migrations: [
    createTables('Point1798156800300', {
      value_accounts: `
        buyerId VARCHAR(128) NOT NULL,
        kind VARCHAR(6) NOT NULL,
        balance BIGINT NOT NULL DEFAULT 0 COMMENT 'The sum of its lots, with those whose expiry is not booked yet',
        reserved BIGINT NOT NULL DEFAULT 0,
        expected BIGINT NOT NULL DEFAULT 0 COMMENT 'Top-ups under way',
        debt BIGINT NOT NULL DEFAULT 0,
        PRIMARY KEY (buyerId, kind),
        CHECK (balance >= 0 AND reserved >= 0 AND expected >= 0 AND debt >= 0)`,
      value_lots: `
        id CHAR(26) PRIMARY KEY,
        buyerId VARCHAR(128) NOT NULL,
        kind VARCHAR(6) NOT NULL,
        operationId VARCHAR(64) NOT NULL COMMENT 'What created it',
        remaining BIGINT NOT NULL,
        lapsed BIGINT NOT NULL DEFAULT 0 COMMENT 'Expired, and not yet set against a take-back',
        expiresAt DATETIME(3) NOT NULL,
        dueAt DATETIME(3) COMMENT 'Set while there is something to expire',
        isOpen BOOLEAN AS (remaining > 0) STORED,
        UNIQUE KEY by_source (buyerId, kind, operationId),
        KEY to_spend (buyerId, kind, isOpen, expiresAt),
        KEY due (dueAt),
        CHECK (remaining >= 0 AND lapsed >= 0)`,
      value_reservations: `
        operationId CHAR(26) NOT NULL,
        kind VARCHAR(6) NOT NULL,
        buyerId VARCHAR(128) NOT NULL,
        purpose VARCHAR(13) NOT NULL,
        status VARCHAR(8) NOT NULL,
        amount BIGINT NOT NULL COMMENT 'Less what has been refunded',
        parts JSON NOT NULL COMMENT 'The lots that it drew on',
        paymentId CHAR(26) COMMENT 'The top-up that it refunds',
        round INT NOT NULL COMMENT 'One more after each reversed deposit',
        PRIMARY KEY (operationId, kind),
        CHECK (amount >= 0)`,
      value_history: `
        buyerId VARCHAR(128) NOT NULL,
        kind VARCHAR(6) NOT NULL,
        id CHAR(26) NOT NULL,
        operationId VARCHAR(64) NOT NULL,
        type VARCHAR(16) NOT NULL,
        round INT NOT NULL,
        amount BIGINT NOT NULL,
        orderNo CHAR(26),
        reason VARCHAR(1000),
        expiresAt DATETIME(3),
        createdAt DATETIME(3) NOT NULL,
        PRIMARY KEY (buyerId, kind, id),
        UNIQUE KEY once (operationId, type, kind, round)`,
    }),
    migration('PointGraceAndReview1798500005002', [
      `ALTER TABLE value_lots
         ADD originId CHAR(26) COMMENT 'For refunded points on a grace, the lot that first held them',
         ADD frozen BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'A top-up under fraud review',
         ADD KEY frozen_of_buyer (buyerId, frozen)`,
    ]),
    migration('GrantsByKey1798600002001', [
      createTable(
        'daily_grants',
        'storeKey VARCHAR(64), day DATE, amount BIGINT NOT NULL, PRIMARY KEY (storeKey, day)',
      ),
      'ALTER TABLE value_history ADD storeKey VARCHAR(64)',
    ]),
  ],
};
