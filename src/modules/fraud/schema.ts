import type { ModuleSchema } from '../../platform/database/data-source.js';
import { createTables } from '../../platform/database/migrations.js';

export const fraudSchema: ModuleSchema = {
  migrations: [
    createTables('Fraud1798156800050', {
      fraud_rules: `
        id CHAR(26) PRIMARY KEY,
        name VARCHAR(100) NOT NULL,
        action VARCHAR(6) NOT NULL,
        enabled BOOLEAN NOT NULL,
        \`condition\` JSON NOT NULL,
        buyerId VARCHAR(128) NOT NULL,
        updatedBy VARCHAR(64) NOT NULL,
        updatedAt DATETIME(3) NOT NULL,
        KEY by_buyer (buyerId)`,
      fraud_screenings: `
        orderNo CHAR(26) PRIMARY KEY,
        buyerId VARCHAR(128) NOT NULL,
        amount BIGINT NOT NULL,
        screenedAt DATETIME(3) NOT NULL,
        KEY by_buyer (buyerId, screenedAt),
        KEY by_age (screenedAt)`,
      fraud_buyer_locks: `
        buyerId VARCHAR(128) PRIMARY KEY`,
      fraud_reviews: `
        id CHAR(26) PRIMARY KEY,
        orderNo CHAR(26) NOT NULL,
        buyerId VARCHAR(128) NOT NULL,
        amount BIGINT NOT NULL,
        reason VARCHAR(500),
        status VARCHAR(8) NOT NULL,
        decidedBy VARCHAR(64),
        decidedAt DATETIME(3),
        note VARCHAR(200),
        refundId CHAR(26),
        lastError VARCHAR(500),
        createdAt DATETIME(3) NOT NULL,
        UNIQUE KEY one_per_order (orderNo),
        KEY by_status (status, id)`,
    }),
  ],
};
