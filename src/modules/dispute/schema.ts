import type { ModuleSchema } from '../../platform/database/data-source.js';
import { createTables, migration } from '../../platform/database/migrations.js';

export const disputeSchema: ModuleSchema = {
  migrations: [
    createTables('Disputes1798500010100', {
      disputes: `
        id CHAR(26) PRIMARY KEY,
        orderNo CHAR(26) NOT NULL,
        status VARCHAR(4) NOT NULL,
        amount BIGINT NOT NULL,
        reason VARCHAR(500) NOT NULL,
        gatewayReference VARCHAR(200),
        reportKey VARCHAR(200),
        resolvedAtGateway BOOLEAN NOT NULL,
        respondBy DATETIME(3),
        openedBy VARCHAR(64),
        refundId CHAR(26),
        bearer VARCHAR(8),
        fee BIGINT NOT NULL,
        note VARCHAR(200),
        createdAt DATETIME(3) NOT NULL,
        closedAt DATETIME(3),
        UNIQUE KEY once_per_report (orderNo, reportKey),
        UNIQUE KEY one_per_refund (refundId),
        KEY by_status (status),
        CHECK (amount >= 0 AND fee >= 0)`,
    }),
    migration('DisputeHistory1798600009002', ['ALTER TABLE disputes ADD history JSON']),
  ],
};
