import type { ModuleSchema } from '../../platform/database/data-source.js';
import { createTables } from '../../platform/database/migrations.js';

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
  ],
};
