import type { ModuleSchema } from '../../platform/database/data-source.js';
import { createTables } from '../../platform/database/migrations.js';

export const notificationSchema: ModuleSchema = {
  sealed: [
    { table: 'webhook_endpoints', key: 'id', value: 'sealedSecret', needed: 'TRUE' },
    { table: 'webhook_endpoints', key: 'id', value: 'sealedPrevious', needed: 'TRUE' },
  ],
  migrations: [
    createTables('WebhookEndpoints1798600003100', {
      webhook_endpoints: `
        id CHAR(26) PRIMARY KEY,
        url VARCHAR(2048) NOT NULL,
        description VARCHAR(200),
        sealedSecret VARCHAR(200) NOT NULL,
        sealedPrevious VARCHAR(200),
        previousUntil DATETIME(3),
        createdAt DATETIME(3) NOT NULL`,
      webhook_deliveries: `
        id CHAR(26) PRIMARY KEY,
        endpointId VARCHAR(26) NOT NULL,
        eventId CHAR(26) NOT NULL,
        sequence BIGINT NOT NULL,
        type VARCHAR(64) NOT NULL,
        orderNo CHAR(26),
        subjectId VARCHAR(160) NOT NULL,
        status VARCHAR(9) NOT NULL,
        responseStatus SMALLINT,
        responseBody VARCHAR(500),
        error VARCHAR(500),
        durationMs INT NOT NULL,
        createdAt DATETIME(3) NOT NULL,
        KEY by_endpoint (endpointId),
        KEY by_status (endpointId, status),
        KEY by_subject (subjectId),
        KEY by_age (createdAt)`,
    }),
  ],
};
