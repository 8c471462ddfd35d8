import type { ModuleSchema } from '../../platform/database/data-source.js';
import { createTable, createTables, migration } from '../../platform/database/migrations.js';

function unanswered(keyNo: string, errors: string): string {
  return `JSON_OBJECT('keyNo', ${keyNo}, 'sends', 1, 'unanswered', 1, 'sentAt', UNIX_TIMESTAMP() * 1000,
    'errors', ${errors}, 'taken', FALSE, 'refusal', NULL)`;
}

function step(at: string, status: string, amount: string, facts = ''): string {
  return `JSON_OBJECT('at', CONCAT(REPLACE(${at}, ' ', 'T'), 'Z'), 'status', ${status}, 'amount', ${amount},
    'facts', JSON_OBJECT(${facts}))`;
}

export const paymentSchema: ModuleSchema = {
  sealed: [
    { table: 'refunds', key: 'id', value: 'sealedRefundAccount', needed: `status IN ('PENDING', 'FAILED')` },
    {
      table: 'cash_receipts',
      key: 'orderNo',
      value: 'sealedIdentityNumber',
      needed: `status IN ('PENDING', 'FAILED')`,
    },
    { table: 'billing_methods', key: 'id', value: 'sealedCredentials', needed: 'TRUE' },
    { table: 'billing_setups', key: 'id', value: 'sealedCustomer', needed: 'expiresAt > UTC_TIMESTAMP()' },
    { table: 'billing_setups', key: 'id', value: 'sealedProof', needed: 'TRUE' },
  ],
  retried: [
    { table: 'billing_methods', key: 'id' },
    { table: 'billing_setups', key: 'id' },
    { table: 'payments', key: 'id', where: `status IN ('IN_PROGRESS', 'UNKNOWN')` },
    { table: 'refunds', key: 'id' },
    { table: 'cash_receipts', key: 'orderNo', where: `status = 'PENDING'` },
  ],
  migrations: [
    createTables('Payment1798156800002', {
      payments: `
        id CHAR(26) PRIMARY KEY,
        orderNo CHAR(26) NOT NULL,
        gateway VARCHAR(10),
        gatewayOrderId VARCHAR(32) NOT NULL,
        paymentKey VARCHAR(200),
        token VARCHAR(2000),
        status VARCHAR(20) NOT NULL,
        rejected BOOLEAN NOT NULL,
        live TINYINT AS (IF(rejected OR status IN ('ABORTED', 'EXPIRED'), NULL, 1)) INVISIBLE,
        amount BIGINT NOT NULL,
        taxFreeAmount BIGINT NOT NULL,
        canceledAmount BIGINT NOT NULL,
        canceledTaxFreeAmount BIGINT NOT NULL,
        method VARCHAR(20),
        approvedAt DATETIME(3),
        transactionKey VARCHAR(200),
        virtualAccount JSON,
        closeRequested BOOLEAN NOT NULL,
        depositNo INT NOT NULL,
        reversedTransactionKeys JSON NOT NULL,
        hasCashReceipt BOOLEAN NOT NULL,
        reviewReason VARCHAR(500),
        failureCode VARCHAR(100),
        failureMessage VARCHAR(500),
        version INT NOT NULL,
        retryCount INT NOT NULL,
        lastError VARCHAR(500),
        createdAt DATETIME(3) NOT NULL,
        dueAt DATETIME(3),
        UNIQUE KEY one_live_per_order (orderNo, live),
        KEY by_payment_key (paymentKey),
        KEY by_approval (approvedAt, id, status, rejected, amount),
        KEY due (dueAt)`,
      refunds: `
        id CHAR(26) PRIMARY KEY,
        orderNo CHAR(26) NOT NULL,
        paymentId CHAR(26) NOT NULL,
        gateway VARCHAR(10),
        gatewayOrderId VARCHAR(32) NOT NULL,
        cause VARCHAR(12) NOT NULL,
        status VARCHAR(8) NOT NULL,
        inFlight TINYINT AS (IF(status = 'PENDING', 1, NULL)) INVISIBLE,
        amount BIGINT NOT NULL,
        pointAmount BIGINT NOT NULL,
        walletAmount BIGINT NOT NULL,
        gatewayAmount BIGINT NOT NULL,
        taxFreeAmount BIGINT NOT NULL,
        items JSON NOT NULL,
        reason VARCHAR(500) NOT NULL,
        sealedRefundAccount VARCHAR(1000),
        expectedBalance BIGINT NOT NULL,
        keyNo INT NOT NULL,
        keyErrors INT NOT NULL,
        failureCode VARCHAR(100),
        lastError VARCHAR(500),
        retryCount INT NOT NULL,
        transactionKey VARCHAR(200),
        createdAt DATETIME(3) NOT NULL,
        completedAt DATETIME(3),
        dueAt DATETIME(3),
        UNIQUE KEY one_in_flight (paymentId, inFlight),
        UNIQUE KEY once_per_transaction (paymentId, transactionKey),
        KEY by_order (orderNo),
        KEY by_status (status, cause),
        KEY by_cause (cause),
        KEY by_completion (completedAt, id, status, cause, gatewayAmount),
        KEY due (dueAt)`,
      payment_days: `
        date DATE PRIMARY KEY,
        paidCount BIGINT NOT NULL,
        paidAmount BIGINT NOT NULL,
        refundedCount BIGINT NOT NULL,
        refundedAmount BIGINT NOT NULL`,
      cash_receipts: `
        orderNo CHAR(26) PRIMARY KEY,
        gateway VARCHAR(10) NOT NULL,
        orderName VARCHAR(100) NOT NULL,
        type VARCHAR(8) NOT NULL,
        sealedIdentityNumber VARCHAR(100),
        identityLast4 CHAR(4) NOT NULL,
        status VARCHAR(20) NOT NULL,
        amount BIGINT NOT NULL DEFAULT 0,
        taxFreeAmount BIGINT NOT NULL DEFAULT 0,
        filedAs VARCHAR(32),
        receiptKey VARCHAR(200),
        issueNumber VARCHAR(200),
        url TEXT,
        issuedAt DATETIME(3),
        issueCount INT NOT NULL DEFAULT 0,
        openCall JSON,
        keyNo INT NOT NULL DEFAULT 0,
        retryCount INT NOT NULL,
        lastError VARCHAR(500),
        waitUntil DATETIME(3) NOT NULL,
        createdAt DATETIME(3) NOT NULL,
        dueAt DATETIME(3),
        KEY by_status (status),
        KEY due (dueAt)`,
    }),
    // A call that was open at the upgrade is taken as sent and unanswered, which is the careful reading.
    migration('CallStates1798500000001', [
      `ALTER TABLE payments ADD callState JSON, ADD currency VARCHAR(10) NOT NULL DEFAULT 'KRW'`,
      `UPDATE payments SET callState = ${unanswered('1', '0')} WHERE dueAt IS NOT NULL AND status IN ('IN_PROGRESS', 'UNKNOWN')`,
      `ALTER TABLE refunds ADD callState JSON, ADD doubt JSON, ADD currency VARCHAR(10) NOT NULL DEFAULT 'KRW'`,
      `UPDATE refunds SET callState = ${unanswered('keyNo', 'keyErrors')}`,
      `UPDATE refunds SET failureCode = NULL,
         callState = JSON_SET(callState, '$.refusal', JSON_OBJECT('kind', 'refused', 'code', failureCode, 'message', COALESCE(lastError, '')))
       WHERE failureCode IS NOT NULL AND (status = 'PENDING' OR cause = 'COMPENSATION')`,
      'ALTER TABLE cash_receipts ADD callState JSON',
      `UPDATE cash_receipts SET callState = ${unanswered('keyNo', '0')}, openCall = JSON_REMOVE(openCall, '$.inDoubt')`,
    ]),
    migration('CallStates1798500000002', [
      'ALTER TABLE refunds MODIFY callState JSON NOT NULL, DROP keyNo, DROP keyErrors',
      'ALTER TABLE cash_receipts MODIFY callState JSON NOT NULL, DROP keyNo',
    ]),
    migration('PaymentDetails1798500008001', [
      'ALTER TABLE payments ADD details JSON',
      `ALTER TABLE payments
         ADD approvalNo VARCHAR(64) AS (JSON_VALUE(details, '$.card.approvalNo' RETURNING CHAR(64))) INVISIBLE`,
      'ALTER TABLE payments ADD KEY by_approval_no (approvalNo, orderNo)',
    ]),
    // Tax-free amounts are left unchecked. They follow what a gateway reports, and a cancel that it has made must be
    // recorded whatever it says about tax.
    migration('PaymentChecks1798500012001', [
      'ALTER TABLE payments ADD CONSTRAINT payments_canceled_at_most_charged CHECK (canceledAmount BETWEEN 0 AND amount)',
      `ALTER TABLE refunds
         ADD CONSTRAINT refunds_tenders_add_up CHECK (amount = pointAmount + walletAmount + gatewayAmount),
         ADD CONSTRAINT refunds_not_negative CHECK (pointAmount >= 0 AND walletAmount >= 0 AND gatewayAmount >= 0)`,
    ]),
    migration('RefundRules1798500007000', ['ALTER TABLE payments ADD refundRules JSON']),
    migration('ReceiptChecks1798500007001', [
      'ALTER TABLE cash_receipts ADD checkAt DATETIME(3), ADD takenOver BOOLEAN NOT NULL DEFAULT FALSE',
      // The tax office may still reject these, or may just have done so.
      `UPDATE cash_receipts SET checkAt = issuedAt + INTERVAL 2 DAY, dueAt = COALESCE(dueAt, checkAt)
       WHERE status = 'ISSUED' AND issuedAt > UTC_TIMESTAMP() - INTERVAL 7 DAY`,
    ]),
    migration('RefundBearers1798500009000', [`ALTER TABLE refunds ADD bearer VARCHAR(8) NOT NULL DEFAULT 'SELLER'`]),
    migration('PaymentsByCreation1798500013004', ['ALTER TABLE payments ADD KEY by_creation (createdAt, id, status)']),
    migration('CancelReviews1798500009002', [
      'ALTER TABLE refunds ADD review VARCHAR(20), ADD KEY under_review (review)',
    ]),
    migration('MoneyOutsideCancels1798500010001', [
      `ALTER TABLE payments
         ADD outsideAmount BIGINT NOT NULL DEFAULT 0,
         ADD outsideTaxFreeAmount BIGINT NOT NULL DEFAULT 0,
         ADD awaitedAmount BIGINT NOT NULL DEFAULT 0,
         ADD disputedAmount BIGINT NOT NULL DEFAULT 0,
         ADD disputeFeeAmount BIGINT NOT NULL DEFAULT 0,
         ADD endedByOperators BOOLEAN NOT NULL DEFAULT FALSE`,
      `ALTER TABLE refunds
         ADD cancelAmount BIGINT,
         ADD overpaidAmount BIGINT NOT NULL DEFAULT 0,
         ADD transferReference VARCHAR(100),
         ADD transfer JSON,
         ADD queue VARCHAR(7),
         ADD KEY by_queue (queue)`,
    ]),
    migration('BillingMethods1798600001000', [
      'ALTER TABLE payments ADD billingMethodId CHAR(26)',
      createTable(
        'billing_methods',
        `id CHAR(26) PRIMARY KEY,
        buyerId VARCHAR(128) NOT NULL,
        gateway VARCHAR(10) NOT NULL,
        status VARCHAR(8) NOT NULL,
        card JSON NOT NULL,
        sealedCredentials TEXT,
        keyDigest CHAR(64) NOT NULL,
        createdAt DATETIME(3) NOT NULL,
        removedAt DATETIME(3),
        retryCount INT NOT NULL,
        lastError VARCHAR(500),
        dueAt DATETIME(3),
        UNIQUE KEY one_per_key (keyDigest),
        KEY by_buyer (buyerId),
        KEY due (dueAt)`,
      ),
      createTable(
        'billing_setups',
        `id CHAR(26) PRIMARY KEY,
        buyerId VARCHAR(128) NOT NULL,
        gateway VARCHAR(10) NOT NULL,
        customerKey VARCHAR(50) NOT NULL,
        token CHAR(32) NOT NULL,
        sealedCustomer TEXT,
        returnUrl VARCHAR(2048),
        subscriptionId CHAR(26),
        sealedProof TEXT,
        proofDigest CHAR(64),
        billingMethodId CHAR(26),
        retryCount INT NOT NULL,
        createdAt DATETIME(3) NOT NULL,
        expiresAt DATETIME(3) NOT NULL,
        dueAt DATETIME(3),
        KEY by_buyer (buyerId),
        KEY by_expiry (expiresAt),
        KEY due (dueAt)`,
      ),
    ]),
    // The histories of stored rows are made from the times that were kept.
    migration('Histories1798600009001', [
      'ALTER TABLE payments ADD endedAt DATETIME(3)',
      `UPDATE payments p JOIN orders o ON o.orderNo = p.orderNo SET p.endedAt = o.closedAt
       WHERE p.status = 'EXPIRED' AND o.status = 'EXPIRED' AND NOT p.rejected`,
      'ALTER TABLE refunds ADD history JSON',
      `UPDATE refunds SET history = JSON_MERGE_PRESERVE(
         IF(cause = 'GATEWAY', JSON_ARRAY(), JSON_ARRAY(${step('createdAt', `'PENDING'`, 'amount')})),
         CASE status
           WHEN 'PENDING' THEN JSON_ARRAY()
           WHEN 'DONE' THEN JSON_ARRAY(${step('GREATEST(createdAt, completedAt)', 'status', 'amount')})
           ELSE JSON_ARRAY(JSON_SET(${step('createdAt', 'status', 'amount', `'error', lastError`)}, '$.untimed', TRUE))
         END)`,
      `UPDATE refunds SET history = JSON_SET(history, '$[0].facts.cause', cause) WHERE cause <> 'COMPENSATION'`,
      'ALTER TABLE cash_receipts ADD history JSON',
      `UPDATE cash_receipts SET history = JSON_MERGE_PRESERVE(
         IF(issuedAt IS NULL, JSON_ARRAY(),
           JSON_ARRAY(${step('issuedAt', `'ISSUED'`, 'NULLIF(amount, 0)', `'issueNumber', issueNumber`)})),
         IF(status IN ('WAITING_FOR_PAYMENT', 'PENDING', 'ISSUED'), JSON_ARRAY(), JSON_ARRAY(
           JSON_SET(${step('COALESCE(issuedAt, createdAt)', 'status', 'NULL', `'error', lastError`)}, '$.untimed', TRUE))))`,
    ]),
  ],
};
