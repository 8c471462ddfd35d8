import type { ModuleSchema } from '../../platform/database/data-source.js';
import { createTables } from '../../platform/database/migrations.js';

export const privacySchema: ModuleSchema = {
  migrations: [
    createTables('Privacy1798600002100', {
      privacy_sweeps: `
        name VARCHAR(16) PRIMARY KEY,
        createdAt DATETIME(3) NOT NULL,
        orderNo CHAR(26) NOT NULL`,
      postponed_purges: `
        orderNo CHAR(26) PRIMARY KEY,
        dueAt DATETIME(3) NOT NULL,
        KEY due (dueAt)`,
    }),
  ],
};
