import type { ModuleSchema } from '../../platform/database/data-source.js';
import { createTables, migration } from '../../platform/database/migrations.js';

export const escrowSchema: ModuleSchema = {
  migrations: [
    createTables('Escrow1798156800004', {
      escrow_holds: `
        id CHAR(26) PRIMARY KEY,
        orderNo CHAR(26) NOT NULL,
        lineNo INT NOT NULL,
        sellerId VARCHAR(128),
        feeBps INT NOT NULL,
        status VARCHAR(8) NOT NULL,
        amount BIGINT NOT NULL,
        frozen BOOLEAN NOT NULL,
        releasedAmount BIGINT NOT NULL,
        earnedPoints BIGINT NOT NULL,
        createdAt DATETIME(3) NOT NULL,
        autoReleaseAt DATETIME(3),
        endedAt DATETIME(3),
        dueAt DATETIME(3),
        UNIQUE KEY one_per_line (orderNo, lineNo),
        KEY due (dueAt)`,
    }),
    // Holds that exist count as not scheduled by the storefront, so that the upgrade releases none of them.
    migration('EscrowKeptAmounts1798500005001', [
      `ALTER TABLE escrow_holds
         ADD keptAmount BIGINT NOT NULL DEFAULT 0,
         ADD earnBps INT,
         ADD scheduled BOOLEAN NOT NULL DEFAULT FALSE,
         ADD KEY due_as_scheduled (scheduled, dueAt)`,
    ]),
    migration('EscrowChecks1798500005005', [
      `ALTER TABLE escrow_holds
         ADD CONSTRAINT holds_not_overdrawn CHECK (keptAmount BETWEEN 0 AND amount AND earnedPoints >= 0),
         ADD CONSTRAINT holds_refunded_are_empty CHECK (status <> 'REFUNDED' OR amount = 0),
         ADD CONSTRAINT holds_frozen_are_not_released CHECK (status <> 'RELEASED' OR NOT frozen)`,
    ]),
    migration('EscrowBySeller1798500011002', [
      'ALTER TABLE escrow_holds ADD KEY held_by_seller (sellerId, status, amount)',
    ]),
    migration('EscrowTakings1798500013002', ['ALTER TABLE escrow_holds ADD takings JSON']),
    migration('EscrowDisputes1798500010002', [
      'ALTER TABLE escrow_holds ADD disputed BOOLEAN NOT NULL DEFAULT FALSE, ADD reservedAmount BIGINT NOT NULL DEFAULT 0',
    ]),
  ],
};
