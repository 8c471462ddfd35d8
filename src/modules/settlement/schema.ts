import type { ModuleSchema } from '../../platform/database/data-source.js';
import { createTables, migration } from '../../platform/database/migrations.js';

export const settlementSchema: ModuleSchema = {
  sealed: [
    { table: 'sellers', key: 'id', value: 'account', path: '$.sealedNumber', needed: 'TRUE' },
    { table: 'payouts', key: 'id', value: 'account', path: '$.sealedNumber', needed: `status = 'EXPORTED'` },
  ],
  retried: [
    { table: 'sellers', key: 'id' },
    { table: 'payout_transfers', key: 'payoutId' },
    { table: 'payout_senders', key: 'provider' },
    { table: 'payout_recipients', key: 'sellerId' },
  ],
  migrations: [
    createTables('Settlement1798156800020', {
      sellers: `
        id VARCHAR(128) PRIMARY KEY,
        name VARCHAR(100) NOT NULL,
        feeBps INT NOT NULL,
        account JSON COMMENT 'The number is sealed',
        createdAt DATETIME(3) NOT NULL,
        updatedAt DATETIME(3) NOT NULL`,
      settlement_lines: `
        id CHAR(26) PRIMARY KEY,
        kind VARCHAR(16) NOT NULL,
        sourceId VARCHAR(64) NOT NULL,
        sellerId VARCHAR(128) NOT NULL,
        orderNo CHAR(26),
        lineNo INT,
        feeBps INT,
        amount BIGINT NOT NULL,
        feeAmount BIGINT NOT NULL,
        feeVatAmount BIGINT NOT NULL,
        occurredAt DATETIME(3) NOT NULL,
        settlementId CHAR(26) COMMENT 'Set once; NULL until then',
        UNIQUE KEY one_per_fact (sourceId, kind),
        KEY by_settlement (settlementId, sellerId)`,
      settlements: `
        id CHAR(26) PRIMARY KEY,
        sellerId VARCHAR(128) NOT NULL,
        periodEnd DATE NOT NULL,
        lineCount INT NOT NULL,
        grossAmount BIGINT NOT NULL,
        feeAmount BIGINT NOT NULL,
        feeVatAmount BIGINT NOT NULL,
        adjustmentAmount BIGINT NOT NULL,
        returnedFeeAmount BIGINT NOT NULL,
        returnedFeeVatAmount BIGINT NOT NULL,
        netAmount BIGINT NOT NULL,
        payoutDate DATE NOT NULL,
        status VARCHAR(16) NOT NULL,
        createdAt DATETIME(3) NOT NULL,
        KEY by_seller (sellerId),
        KEY by_status (status),
        KEY by_status_and_seller (status, sellerId)`,
      payout_files: `
        id CHAR(26) PRIMARY KEY,
        date DATE NOT NULL,
        payoutCount INT NOT NULL,
        amount BIGINT NOT NULL,
        createdBy VARCHAR(64) NOT NULL,
        createdAt DATETIME(3) NOT NULL`,
      payouts: `
        id CHAR(26) PRIMARY KEY,
        fileId CHAR(26) NOT NULL,
        settlementId CHAR(26) NOT NULL,
        sellerId VARCHAR(128) NOT NULL,
        sellerName VARCHAR(100) NOT NULL,
        account JSON NOT NULL COMMENT 'As it stood at the export; the number is sealed',
        amount BIGINT NOT NULL,
        status VARCHAR(8) NOT NULL,
        exportedAt DATETIME(3) NOT NULL,
        paidAt DATETIME(3),
        returnedAt DATETIME(3),
        returnReason VARCHAR(200),
        live TINYINT AS (IF(status = 'RETURNED', NULL, 1)) STORED INVISIBLE,
        UNIQUE KEY one_live_per_settlement (settlementId, live),
        KEY by_file (fileId),
        KEY by_seller (sellerId),
        KEY by_status (status)`,
    }),
    migration('PayoutPerSeller1798500001000', [
      `ALTER TABLE payouts
         ADD settlementIds JSON COMMENT 'All that it pays; settlementId is the first',
         ADD setOffAmount BIGINT NOT NULL DEFAULT 0`,
      'UPDATE payouts SET settlementIds = JSON_ARRAY(settlementId) WHERE settlementIds IS NULL',
      `ALTER TABLE payouts MODIFY settlementIds JSON NOT NULL COMMENT 'All that it pays; settlementId is the first'`,
      `ALTER TABLE settlements
         ADD payoutId CHAR(26) COMMENT 'Its payout, unless that was returned',
         ADD KEY by_payout (payoutId)`,
      'UPDATE settlements s JOIN payouts p ON p.settlementId = s.id AND p.live SET s.payoutId = p.id',
      // No file reaches a statement that was dated far ahead, so it falls due two weekdays after it was made.
      `UPDATE settlements
       SET payoutDate = DATE(createdAt + INTERVAL 9 HOUR)
         + INTERVAL ELT(WEEKDAY(createdAt + INTERVAL 9 HOUR) + 1, 2, 2, 2, 4, 4, 3, 2) DAY
       WHERE status <> 'PAID' AND periodEnd > createdAt + INTERVAL 14 DAY`,
    ]),
    migration('SellerControls1798500001001', [
      `ALTER TABLE sellers
         ADD accountVersion INT NOT NULL DEFAULT 0,
         ADD unconfirmedAccounts INT NOT NULL DEFAULT 0,
         ADD accountChangedAt DATETIME(3)`,
      `UPDATE sellers SET accountVersion = 1
       WHERE accountVersion = 0 AND (account IS NOT NULL OR id IN (SELECT sellerId FROM payouts))`,
      'UPDATE sellers SET feeBps = 9090 WHERE feeBps > 9090',
    ]),
    migration('SellerProfiles1798500011000', [
      `ALTER TABLE sellers
         ADD businessType VARCHAR(16),
         ADD businessNumber CHAR(10),
         ADD representativeName VARCHAR(60),
         ADD email VARCHAR(100),
         ADD phone VARCHAR(15),
         ADD contactChangedAt DATETIME(3),
         ADD payoutCycle VARCHAR(12) NOT NULL DEFAULT 'DAILY',
         ADD withholdIncomeTax BOOLEAN NOT NULL DEFAULT FALSE,
         ADD heldAt DATETIME(3),
         ADD holdReason VARCHAR(200)`,
      `ALTER TABLE payouts
         ADD incomeTax BIGINT NOT NULL DEFAULT 0,
         ADD localTax BIGINT NOT NULL DEFAULT 0`,
    ]),
    createTables('SellerAdjustmentsAndLinks1798500011001', {
      settlement_adjustments: `
        id CHAR(26) PRIMARY KEY,
        sellerId VARCHAR(128) NOT NULL,
        amount BIGINT NOT NULL,
        reason VARCHAR(200) NOT NULL,
        createdAt DATETIME(3) NOT NULL,
        KEY by_seller (sellerId)`,
      seller_links: `
        tokenHash BINARY(32) PRIMARY KEY,
        sellerId VARCHAR(128) NOT NULL,
        expiresAt DATETIME(3) NOT NULL,
        KEY by_expiry (expiresAt)`,
    }),
    migration('PayoutProviders1798500011003', [
      'ALTER TABLE sellers ADD holderCheck JSON, ADD dueAt DATETIME(3), ADD KEY due (dueAt)',
      `ALTER TABLE payout_files ADD provider VARCHAR(10) NOT NULL DEFAULT 'file'`,
      `ALTER TABLE payouts ADD provider VARCHAR(10) NOT NULL DEFAULT 'file'`,
    ]),
    createTables('PayoutTransfers1798500011004', {
      payout_transfers: `
        payoutId CHAR(26) PRIMARY KEY,
        provider VARCHAR(10) NOT NULL,
        amount BIGINT NOT NULL,
        state VARCHAR(10) NOT NULL,
        callState JSON NOT NULL,
        recipientId VARCHAR(100),
        transferId VARCHAR(100),
        approvedAt DATETIME(3) NOT NULL,
        retryCount INT NOT NULL,
        lastError VARCHAR(500),
        needsOperator BOOLEAN NOT NULL,
        dueAt DATETIME(3),
        KEY by_state (state, provider),
        KEY for_operators (needsOperator),
        KEY due (dueAt)`,
      payout_senders: `
        provider VARCHAR(10) PRIMARY KEY,
        dueAt DATETIME(3)`,
      payout_recipients: `
        sellerId VARCHAR(128) PRIMARY KEY,
        reference CHAR(20) NOT NULL,
        recipientId VARCHAR(100),
        status VARCHAR(20) NOT NULL,
        accountVersion INT NOT NULL,
        digest VARCHAR(64),
        problem VARCHAR(500),
        retryCount INT NOT NULL,
        dueAt DATETIME(3),
        KEY due (dueAt)`,
      bank_file_layout: `
        id TINYINT PRIMARY KEY,
        headerRow BOOLEAN NOT NULL,
        fields JSON NOT NULL`,
    }),
  ],
};
