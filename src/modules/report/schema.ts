import type { ModuleSchema } from '../../platform/database/data-source.js';
import { createTables } from '../../platform/database/migrations.js';

export const reportSchema: ModuleSchema = {
  migrations: [
    createTables('Report1798500013003', {
      closed_business_numbers: `
        month CHAR(7) NOT NULL,
        sellerId VARCHAR(128) NOT NULL,
        businessNumber VARCHAR(12) NOT NULL,
        PRIMARY KEY (month, sellerId)`,
    }),
  ],
};
