import type { ModuleSchema } from '../../platform/database/data-source.js';
import { createTable, createTables, migration } from '../../platform/database/migrations.js';

export const reconciliationSchema: ModuleSchema = {
  migrations: [
    createTables('Reconciliation1798156800009', {
      reconciliation_runs: `
        id CHAR(26) PRIMARY KEY,
        gateway VARCHAR(10) NOT NULL,
        source VARCHAR(7) NOT NULL,
        firstDay DATE NOT NULL,
        lastDay DATE NOT NULL,
        status VARCHAR(7) NOT NULL,
        matched INT NOT NULL,
        mismatched INT NOT NULL,
        repaired INT NOT NULL,
        healed INT NOT NULL,
        payoutsBooked INT COMMENT 'NULL unless the list of payouts was read to its end',
        notes JSON NOT NULL,
        error VARCHAR(500),
        startedAt DATETIME(3) NOT NULL,
        finishedAt DATETIME(3),
        dueAt DATETIME(3) COMMENT 'When to remove its rows',
        KEY by_day (gateway, lastDay),
        KEY due (dueAt)`,
      // The gateway's side of a run, kept only while it runs. MySQL does the sorting, so that memory stays flat.
      reconciliation_rows: `
        runId CHAR(26) NOT NULL,
        gatewayOrderId VARCHAR(200) NOT NULL,
        position INT NOT NULL,
        transactionKey VARCHAR(200),
        amount BIGINT NOT NULL,
        at BIGINT NOT NULL COMMENT 'Milliseconds since 1970',
        \`row\` INT,
        PRIMARY KEY (runId, gatewayOrderId, position)`,
      mismatches: `
        id CHAR(26) PRIMARY KEY,
        fingerprint BINARY(20) NOT NULL,
        gateway VARCHAR(10) NOT NULL,
        source VARCHAR(7) NOT NULL,
        day DATE NOT NULL,
        kind VARCHAR(15) NOT NULL,
        gatewayOrderId VARCHAR(200) NOT NULL,
        orderNo CHAR(26),
        transactionKey VARCHAR(200),
        internalAmount BIGINT,
        externalAmount BIGINT,
        transactionAt DATETIME(3) NOT NULL,
        detail VARCHAR(200),
        status VARCHAR(8) NOT NULL,
        lastRunId CHAR(26) NOT NULL,
        note VARCHAR(500),
        resolvedBy VARCHAR(64),
        closedAt DATETIME(3),
        createdAt DATETIME(3) NOT NULL,
        UNIQUE KEY once (fingerprint),
        KEY by_status (status)`,
      gateway_payouts: `
        gateway VARCHAR(10) NOT NULL,
        transactionKey VARCHAR(200) NOT NULL,
        orderNo CHAR(26) NOT NULL,
        amount BIGINT NOT NULL,
        feeAmount BIGINT NOT NULL,
        paidOutDate DATE NOT NULL,
        PRIMARY KEY (gateway, transactionKey),
        KEY by_order (orderNo)`,
      last_audit: `
        id TINYINT PRIMARY KEY,
        report JSON NOT NULL`,
    }),
    migration('FileHistory1798500004000', [
      createTable(
        'file_transactions',
        `id BIGINT AUTO_INCREMENT PRIMARY KEY,
        gateway VARCHAR(32) NOT NULL,
        gatewayOrderId VARCHAR(200) NOT NULL,
        transactionKey VARCHAR(200),
        amount BIGINT NOT NULL,
        at BIGINT NOT NULL COMMENT 'Milliseconds since 1970',
        \`row\` INT,
        day DATE NOT NULL COMMENT 'The day that it was first imported for',
        runId CHAR(26) NOT NULL COMMENT 'The last run whose file had it',
        filedAt DATETIME(3) NOT NULL,
        KEY by_order (gateway, gatewayOrderId),
        KEY by_day (gateway, day),
        KEY by_time (gateway, at),
        KEY by_age (filedAt)`,
      ),
      createTable('file_turn', 'id TINYINT PRIMARY KEY, holder CHAR(26), heldUntil DATETIME(3)'),
      // The rows behind open mismatches are remembered, or the next file would heal those by lacking them.
      `INSERT INTO file_transactions (gateway, gatewayOrderId, transactionKey, amount, at, day, runId, filedAt)
       SELECT gateway, gatewayOrderId, transactionKey, externalAmount,
         TIMESTAMPDIFF(MICROSECOND, '1970-01-01', transactionAt) DIV 1000, day, lastRunId, createdAt
       FROM mismatches WHERE status = 'OPEN' AND source = 'FILE' AND externalAmount IS NOT NULL
         AND NOT EXISTS (SELECT 1 FROM file_transactions)`,
    ]),
    migration('Deposits1798500013005', [
      'ALTER TABLE gateway_payouts ADD feeVatAmount BIGINT, ADD KEY by_deposit (paidOutDate, gateway)',
      // The VAT in these fees was not kept. It is 10% of the fee without it.
      'UPDATE gateway_payouts SET feeVatAmount = ROUND(feeAmount / 11) WHERE feeVatAmount IS NULL',
      'ALTER TABLE gateway_payouts MODIFY feeVatAmount BIGINT NOT NULL',
      createTable(
        'gateway_deposits',
        `date DATE NOT NULL,
        gateway VARCHAR(10) NOT NULL,
        count BIGINT NOT NULL,
        grossAmount BIGINT NOT NULL,
        feeAmount BIGINT NOT NULL,
        feeVatAmount BIGINT NOT NULL,
        foreignAmount BIGINT NOT NULL,
        PRIMARY KEY (date, gateway)`,
      ),
      `INSERT IGNORE INTO gateway_deposits
       SELECT paidOutDate, gateway, COUNT(*), SUM(amount), SUM(feeAmount), SUM(feeVatAmount), 0
       FROM gateway_payouts GROUP BY paidOutDate, gateway`,
      createTable(
        'overdue_payouts',
        `orderNo CHAR(26) NOT NULL,
        gateway VARCHAR(10) NOT NULL,
        amount BIGINT NOT NULL,
        since DATETIME(3) NOT NULL,
        PRIMARY KEY (orderNo, gateway)`,
      ),
      createTable('overdue_watch', 'gateway VARCHAR(10) PRIMARY KEY, checkedUntil DATETIME(3) NOT NULL'),
      createTable(
        'foreign_order_ids',
        `id CHAR(26) PRIMARY KEY,
        gateway VARCHAR(10) NOT NULL,
        prefix VARCHAR(64) NOT NULL,
        note VARCHAR(200) NOT NULL,
        createdBy VARCHAR(64) NOT NULL,
        createdAt DATETIME(3) NOT NULL,
        UNIQUE KEY once (gateway, prefix)`,
      ),
    ]),
    createTables('AuditCheckpoint1798600006000', {
      audit_checkpoint: 'id TINYINT PRIMARY KEY, version BIGINT NOT NULL, checkpoint JSON',
    }),
    migration('ResolvedInRuns1798600006001', [
      'ALTER TABLE reconciliation_runs ADD resolved INT NOT NULL DEFAULT 0 AFTER mismatched',
    ]),
  ],
};
