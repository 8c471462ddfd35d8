import type { ModuleSchema } from '../../platform/database/data-source.js';
import { createTables } from '../../platform/database/migrations.js';

export const ledgerSchema: ModuleSchema = {
  migrations: [
    createTables('Ledger1798156800030', {
      ledger_entries: `
        id CHAR(26) PRIMARY KEY,
        type VARCHAR(32) NOT NULL,
        factId VARCHAR(255) NOT NULL,
        orderNo CHAR(26),
        sellerId VARCHAR(128),
        buyerId VARCHAR(128),
        occurredAt DATETIME(3) NOT NULL,
        postedAt DATETIME(3) NOT NULL,
        UNIQUE KEY one_per_fact (type, factId),
        KEY by_time (occurredAt),
        KEY by_order (orderNo, occurredAt),
        KEY by_seller (sellerId, occurredAt),
        KEY by_buyer (buyerId, occurredAt)`,
      ledger_postings: `
        entryId CHAR(26) NOT NULL,
        account VARCHAR(24) NOT NULL,
        amount BIGINT NOT NULL COMMENT 'A debit is positive, a credit negative',
        occurredAt DATETIME(3) NOT NULL,
        PRIMARY KEY (entryId, account),
        KEY by_account (account, occurredAt)`,
      ledger_recent: `
        id BIGINT AUTO_INCREMENT PRIMARY KEY,
        day DATE NOT NULL,
        account VARCHAR(24) NOT NULL,
        debit BIGINT NOT NULL,
        credit BIGINT NOT NULL`,
      ledger_totals: `
        span VARCHAR(5) NOT NULL COMMENT 'DAY, or MONTH under its first day',
        day DATE NOT NULL,
        account VARCHAR(24) NOT NULL,
        debit BIGINT NOT NULL,
        credit BIGINT NOT NULL,
        PRIMARY KEY (span, day, account)`,
    }),
  ],
};
