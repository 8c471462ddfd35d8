import type { ModuleSchema } from '../../platform/database/data-source.js';
import { createTable, createTables, migration } from '../../platform/database/migrations.js';
import { giversMigration } from './access/givers-migration.js';

export const adminSchema: ModuleSchema = {
  sealed: [
    { table: 'approvals', key: 'id', value: 'sealedAccount', needed: `status IN ('PENDING', 'APPROVED')` },
    { table: 'operators', key: 'id', value: 'totpSecret', needed: 'TRUE' },
    { table: 'operators', key: 'id', value: 'offeredTotpSecret', needed: 'FALSE' },
  ],
  migrations: [
    createTables('Admin1798156800110', {
      operators: `
        id CHAR(26) PRIMARY KEY,
        name VARCHAR(64) NOT NULL,
        role VARCHAR(8) NOT NULL,
        passwordHash VARCHAR(200),
        disabled BOOLEAN NOT NULL,
        createdAt DATETIME(3) NOT NULL,
        UNIQUE KEY by_name (name)`,
      operator_credentials: `
        id CHAR(26) PRIMARY KEY,
        operatorId CHAR(26) NOT NULL,
        kind VARCHAR(7) NOT NULL,
        digest BINARY(32) NOT NULL,
        label VARCHAR(100),
        createdAt DATETIME(3) NOT NULL,
        expiresAt DATETIME(3),
        UNIQUE KEY by_digest (digest),
        KEY by_operator (operatorId, kind, id),
        KEY by_expiry (expiresAt)`,
      sign_in_attempts: `
        subject VARCHAR(160) PRIMARY KEY,
        attempts INT NOT NULL,
        windowEndsAt DATETIME(3) NOT NULL,
        KEY by_expiry (windowEndsAt)`,
      audit_log: `
        id CHAR(26) PRIMARY KEY,
        operator VARCHAR(64) NOT NULL,
        role VARCHAR(8),
        action VARCHAR(200) NOT NULL,
        target VARCHAR(200),
        details JSON NOT NULL,
        reason VARCHAR(500),
        address VARCHAR(64),
        requestId VARCHAR(128),
        createdAt DATETIME(3) NOT NULL,
        KEY by_operator (operator, id),
        KEY by_target (target, id)`,
      audit_log_outcomes: `
        id CHAR(26) PRIMARY KEY,
        status SMALLINT,
        code VARCHAR(64),
        resultId VARCHAR(64)`,
      approvals: `
        id CHAR(26) PRIMARY KEY,
        kind VARCHAR(20) NOT NULL,
        status VARCHAR(9) NOT NULL,
        subject VARCHAR(128) NOT NULL,
        amount BIGINT NOT NULL,
        details JSON NOT NULL,
        sealedAccount TEXT,
        reason VARCHAR(200) NOT NULL,
        requestedBy VARCHAR(64) NOT NULL,
        decidedBy VARCHAR(64),
        decidedAt DATETIME(3),
        note VARCHAR(200),
        refundId CHAR(26),
        createdAt DATETIME(3) NOT NULL,
        pendingSubject VARCHAR(128) AS (IF(status = 'PENDING', subject, NULL)) VIRTUAL,
        UNIQUE KEY one_pending (kind, pendingSubject),
        KEY by_status (status, id),
        KEY by_subject (subject, id)`,
    }),
    giversMigration,
    migration('ApprovalFacts1798500001002', [
      `ALTER TABLE approvals ADD requestedAmount BIGINT, ADD destinations JSON COMMENT 'NULL if none were recorded'`,
      'UPDATE approvals SET requestedAmount = amount WHERE requestedAmount IS NULL',
      'ALTER TABLE approvals MODIFY requestedAmount BIGINT NOT NULL',
    ]),
    migration('HiddenPendingSubject1798500012000', ['ALTER TABLE approvals ALTER COLUMN pendingSubject SET INVISIBLE']),
    migration('SignIn1798600004000', [
      `ALTER TABLE operators ADD enrolledAt DATETIME(3), ADD totpSecret TEXT, ADD totpStep BIGINT, ADD recoveryCodes JSON,
         ADD offeredTotpSecret TEXT, ADD secondFactorGivenBy JSON,
         ADD ssoIssuer VARCHAR(255), ADD ssoSubject VARCHAR(255), ADD ssoEmail VARCHAR(254), ADD ssoGivenBy JSON,
         ADD UNIQUE KEY by_subject (ssoIssuer, ssoSubject), ADD UNIQUE KEY by_email (ssoIssuer, ssoEmail)`,
      'ALTER TABLE operator_credentials ADD secondFactor BOOLEAN NOT NULL DEFAULT FALSE',
      createTable('operator_identity_uses', 'mark CHAR(64), operator VARCHAR(64), PRIMARY KEY (mark, operator)'),
    ]),
    migration('ReviewsOfCanceledOrders1798600010000', [
      `UPDATE fraud_reviews review JOIN orders USING (orderNo)
       SET review.status = 'CANCELED', review.decidedAt = COALESCE(orders.closedAt, UTC_TIMESTAMP(3))
       WHERE review.status = 'OPEN' AND orders.status <> 'PAID'`,
    ]),
    migration('AuditLogFilters1798600010001', [
      'ALTER TABLE audit_log ADD KEY by_action (action, id), ADD KEY by_time (createdAt)',
      'ALTER TABLE audit_log_outcomes ADD KEY by_result (resultId)',
    ]),
  ],
};
