import type { ModuleSchema } from '../../platform/database/data-source.js';
import { createTables, migration } from '../../platform/database/migrations.js';

export const checkoutSchema: ModuleSchema = {
  retried: [{ table: 'webhook_hints', key: 'id' }],
  migrations: [
    createTables('Checkout1798156800007', {
      // One row for each id that a gateway knows an order by, however many webhooks name it.
      webhook_hints: `
        id VARCHAR(48) PRIMARY KEY,
        orderNo CHAR(26) NOT NULL,
        gateway VARCHAR(10) NOT NULL,
        gatewayOrderId VARCHAR(32) NOT NULL,
        paymentKey VARCHAR(200),
        eventType VARCHAR(100) NOT NULL,
        received INT NOT NULL,
        firstAt DATETIME(3) NOT NULL,
        lastAt DATETIME(3) NOT NULL,
        burstEndsAt DATETIME(3) NOT NULL,
        burstSize INT NOT NULL,
        retryCount INT NOT NULL,
        lastError VARCHAR(500),
        dueAt DATETIME(3),
        KEY by_order (orderNo),
        KEY due (dueAt)`,
    }),
    migration('HintsByAge1798500000003', ['ALTER TABLE webhook_hints ADD KEY by_age (lastAt)']),
  ],
};
