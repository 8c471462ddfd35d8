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
    // Checkout is what ties a payment's review to its top-up's lot, so it freezes the lots of the reviews that exist.
    migration('CheckoutFreezeTopUps1798500005003', [
      `UPDATE value_lots lot JOIN payments payment ON payment.id = lot.operationId
       SET lot.frozen = TRUE WHERE lot.kind = 'WALLET' AND payment.reviewReason IS NOT NULL`,
    ]),
    createTables('RequiredReceipts1798500013007', {
      required_receipts: 'orderNo CHAR(26) PRIMARY KEY, dueAt DATETIME(3), KEY due (dueAt)',
    }),
  ],
};
