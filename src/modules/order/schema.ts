import type { ModuleSchema } from '../../platform/database/data-source.js';
import { createTable, createTables, migration } from '../../platform/database/migrations.js';

export const orderSchema: ModuleSchema = {
  sealed: [
    { table: 'order_customers', key: 'orderNo', value: 'sealedDetails', needed: 'TRUE' },
    { table: 'retained_customers', key: 'orderNo', value: 'sealedDetails', needed: 'TRUE' },
    { table: 'customer_hash_keys', key: 'id', value: 'sealedKey', needed: 'EXISTS (SELECT 1 FROM order_customers)' },
  ],
  migrations: [
    createTables('Order1798156800001', {
      // Lines live in the order's row: they are always read together, and changed only under its lock.
      orders: `
        orderNo CHAR(26) PRIMARY KEY,
        kind VARCHAR(8) NOT NULL,
        buyerId VARCHAR(128) NOT NULL,
        reference VARCHAR(128),
        status VARCHAR(20) NOT NULL,
        live TINYINT AS (IF(status IN ('CANCELED', 'EXPIRED', 'FAILED'), NULL, 1)) INVISIBLE,
        gateway VARCHAR(10),
        generation INT NOT NULL,
        attempted BOOLEAN NOT NULL,
        items JSON NOT NULL,
        stockedSkus JSON NOT NULL,
        totalAmount BIGINT NOT NULL,
        pointAmount BIGINT NOT NULL,
        walletAmount BIGINT NOT NULL,
        gatewayAmount BIGINT NOT NULL,
        taxFreeAmount BIGINT NOT NULL,
        refundedAmount BIGINT NOT NULL,
        refundedPointAmount BIGINT NOT NULL,
        refundedWalletAmount BIGINT NOT NULL,
        refundedGatewayAmount BIGINT NOT NULL,
        refundedTaxFreeAmount BIGINT NOT NULL,
        paySecret CHAR(22) NOT NULL,
        returnUrl VARCHAR(2048),
        createdAt DATETIME(3) NOT NULL,
        expiresAt DATETIME(3) NOT NULL,
        closedAt DATETIME(3),
        dueAt DATETIME(3),
        UNIQUE KEY one_live_reference (reference, live),
        KEY by_buyer (buyerId),
        KEY due (dueAt)`,
      stock: `
        sku VARCHAR(128) PRIMARY KEY,
        available BIGINT NOT NULL`,
    }),
    migration('OrderChecks1798500005004', [
      'ALTER TABLE stock ADD CONSTRAINT stock_not_oversold CHECK (available >= 0)',
      `ALTER TABLE orders
         ADD CONSTRAINT orders_tenders_add_up CHECK (totalAmount = pointAmount + walletAmount + gatewayAmount),
         ADD CONSTRAINT orders_refunded_at_most_paid CHECK (
           refundedAmount BETWEEN 0 AND totalAmount
           AND refundedPointAmount BETWEEN 0 AND pointAmount
           AND refundedWalletAmount BETWEEN 0 AND walletAmount
           AND refundedGatewayAmount BETWEEN 0 AND gatewayAmount)`,
    ]),
    migration('OrderOptions1798500008000', [
      `ALTER TABLE orders ADD hasCustomer BOOLEAN NOT NULL DEFAULT FALSE, ADD metadata JSON, ADD discounts JSON,
         ADD methods JSON, ADD maxInstallmentMonths SMALLINT, ADD cancelUrl VARCHAR(2048), ADD appScheme VARCHAR(200)`,
      // A table of its own, so that an order without a customer writes to no further index.
      createTable(
        'order_customers',
        `orderNo CHAR(26) PRIMARY KEY,
         sealedDetails TEXT NOT NULL,
         phoneHash BINARY(32),
         emailHash BINARY(32),
         KEY by_phone (phoneHash),
         KEY by_email (emailHash)`,
      ),
      createTable('customer_hash_keys', 'id CHAR(26) PRIMARY KEY, sealedKey VARCHAR(200) NOT NULL'),
    ]),
    migration('StockReservations1798500009001', [
      'ALTER TABLE stock ADD shortfall BIGINT NOT NULL DEFAULT 0',
      createTable(
        'stock_reservations',
        'sku VARCHAR(128), orderNo CHAR(26), quantity BIGINT NOT NULL, PRIMARY KEY (sku, orderNo)',
      ),
      `INSERT IGNORE INTO stock_reservations (sku, orderNo, quantity)
       SELECT line.sku, orderNo, SUM(line.quantity - line.refundedQuantity) AS units
       FROM orders, JSON_TABLE(items, '$[*]' COLUMNS (
         sku VARCHAR(128) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin PATH '$.sku',
         quantity BIGINT PATH '$.quantity',
         refundedQuantity BIGINT PATH '$.refundedQuantity')) AS line
       WHERE status IN ('PAYMENT_IN_PROGRESS', 'WAITING_FOR_DEPOSIT') AND JSON_CONTAINS(stockedSkus, JSON_QUOTE(line.sku))
       GROUP BY line.sku, orderNo HAVING units > 0`,
      createTable(
        'stock_adjustments',
        `sku VARCHAR(128),
         id CHAR(26),
         delta BIGINT NOT NULL,
         reason VARCHAR(200) NOT NULL,
         createdAt DATETIME(3) NOT NULL,
         PRIMARY KEY (sku, id)`,
      ),
    ]),
    migration('OrdersByCreation1798500013006', ['ALTER TABLE orders ADD KEY by_creation (createdAt)']),
    migration('SubscriptionOrders1798600000001', [
      'ALTER TABLE orders MODIFY kind VARCHAR(12) NOT NULL',
      'ALTER TABLE orders ADD subscriptionId CHAR(26), ADD periodStart DATE, ADD periodEnd DATE',
    ]),
    createTables('RetainedCustomers1798600002101', {
      retained_customers: 'orderNo CHAR(26) PRIMARY KEY, sealedDetails TEXT NOT NULL',
    }),
    migration('OrderSearch1798600009000', [
      'ALTER TABLE orders ADD method VARCHAR(20)',
      `UPDATE orders o JOIN payments p ON p.orderNo = o.orderNo SET o.method = p.method
       WHERE p.method IS NOT NULL AND (p.live OR o.closedAt IS NOT NULL)`,
      // An open order is filed as paid by card already, so that the usual checkout writes its entry only once.
      `ALTER TABLE orders ADD outcome VARCHAR(41) AS (IF(status IN ('PENDING_PAYMENT', 'PAYMENT_IN_PROGRESS'),
         'PAID CARD', CONCAT(status, ' ', COALESCE(method, '')))) INVISIBLE`,
      'ALTER TABLE orders ADD KEY by_outcome (outcome, totalAmount, createdAt)',
      createTable(
        'order_sellers',
        'sellerId VARCHAR(128), orderNo CHAR(26), createdAt DATETIME(3) NOT NULL, PRIMARY KEY (sellerId, orderNo)',
      ),
      `INSERT IGNORE INTO order_sellers (sellerId, orderNo, createdAt)
       SELECT line.sellerId, orderNo, createdAt FROM orders, JSON_TABLE(items, '$[*]' COLUMNS (
         sellerId VARCHAR(128) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin PATH '$.sellerId')) AS line
       WHERE line.sellerId IS NOT NULL`,
    ]),
  ],
};
