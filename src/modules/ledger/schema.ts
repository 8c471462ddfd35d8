import type { ModuleSchema } from '../../platform/database/data-source.js';
import { createTable, createTables, migration } from '../../platform/database/migrations.js';

const TAX_FIGURES = `
  kind VARCHAR(12) NOT NULL,
  sellerId VARCHAR(128) NOT NULL,
  tender VARCHAR(12) NOT NULL,
  count BIGINT NOT NULL,
  amount BIGINT NOT NULL,
  supplyAmount BIGINT NOT NULL,
  vatAmount BIGINT NOT NULL,
  taxFreeAmount BIGINT NOT NULL,
  feeAmount BIGINT NOT NULL,
  feeVatAmount BIGINT NOT NULL,
  incomeTax BIGINT NOT NULL,
  localTax BIGINT NOT NULL`;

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
    // The column is renamed, so that the indexes go by the day on which an entry counts without being rebuilt.
    migration('ClosedPeriods1798500013000', [
      'ALTER TABLE ledger_entries RENAME COLUMN occurredAt TO countsAt',
      'ALTER TABLE ledger_postings RENAME COLUMN occurredAt TO countsAt',
      'ALTER TABLE ledger_entries ADD occurredAt DATETIME(3), ADD note VARCHAR(200)',
      'UPDATE ledger_entries SET occurredAt = countsAt WHERE occurredAt IS NULL',
      'ALTER TABLE ledger_entries MODIFY occurredAt DATETIME(3) NOT NULL',
      createTable('ledger_open_from', 'id TINYINT PRIMARY KEY, at DATETIME(3) NOT NULL'),
      `INSERT IGNORE INTO ledger_open_from VALUES (1, '1970-01-01')`,
      createTable(
        'ledger_closings',
        `month CHAR(7) PRIMARY KEY,
        note VARCHAR(200) NOT NULL,
        approvalId CHAR(26) NOT NULL,
        debitTotal BIGINT NOT NULL,
        closedAt DATETIME(3) NOT NULL`,
      ),
    ]),
    // The journal does not say how earlier sales were paid for, so they are registered under OTHER.
    migration('TaxRegister1798500013001', [
      createTable(
        'ledger_tax_lines',
        `id CHAR(26) PRIMARY KEY,
        type VARCHAR(32) NOT NULL,
        orderNo CHAR(26),
        occurredAt DATETIME(3) NOT NULL,
        countsAt DATETIME(3) NOT NULL,${TAX_FIGURES},
        KEY by_time (kind, countsAt),
        KEY by_seller (kind, sellerId, countsAt)`,
      ),
      createTable(
        'ledger_tax_days',
        `month CHAR(7) NOT NULL, day DATE NOT NULL,${TAX_FIGURES}, PRIMARY KEY (kind, month, sellerId, tender, day)`,
      ),
      `INSERT IGNORE INTO ledger_tax_lines
       SELECT e.id, e.type, e.orderNo, e.occurredAt, e.countsAt,
         IF(e.sellerId IS NULL, 'OWN_SALE', 'SELLER_SALE'), COALESCE(e.sellerId, ''), 'OTHER', e.type = 'sale.accrued',
         SUM(IF(p.account = 'escrow_held', p.amount, 0)), SUM(IF(p.account = 'sales', -p.amount, 0)), 0, 0,
         SUM(IF(p.account = 'commission', -p.amount, 0)), SUM(IF(p.account = 'vat_payable', -p.amount, 0)), 0, 0
       FROM ledger_entries e JOIN ledger_postings p ON p.entryId = e.id
       WHERE e.type IN ('sale.accrued', 'sale.reclaimed') GROUP BY e.id`,
      `REPLACE INTO ledger_tax_days
       SELECT LEFT(countsAt + INTERVAL 9 HOUR, 7) AS month, DATE(countsAt + INTERVAL 9 HOUR) AS day,
         kind, sellerId, tender, SUM(count), SUM(amount),
         SUM(supplyAmount), 0, 0, SUM(feeAmount), SUM(feeVatAmount), 0, 0
       FROM ledger_tax_lines GROUP BY month, day, kind, sellerId, tender`,
    ]),
  ],
};
