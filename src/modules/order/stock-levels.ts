import { Command, CommandHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Database } from '../../platform/database/database.js';
import { stock } from './tables.js';

export const stockView = z
  .object({ sku: z.string(), available: z.int().nullable().describe('Null for a sku that was never put: unlimited.') })
  .meta({ id: 'Stock' });
export type StockView = z.infer<typeof stockView>;

export class PutStock extends Command<StockView> {
  constructor(
    readonly sku: string,
    readonly available: number,
  ) {
    super();
  }
}

@CommandHandler(PutStock)
export class PutStockHandler {
  constructor(private readonly db: Database) {}

  async execute({ sku, available }: PutStock): Promise<StockView> {
    await this.db.transaction(async (tx) => tx.insert(stock, [{ sku, available }], { set: ['available'] }));
    return { sku, available };
  }
}

export class GetStock extends Query<StockView> {
  constructor(readonly sku: string) {
    super();
  }
}

@QueryHandler(GetStock)
export class GetStockHandler {
  constructor(private readonly db: Database) {}

  async execute({ sku }: GetStock): Promise<StockView> {
    const [row] = await this.db.select(stock, { sku });
    return row ?? { sku, available: null };
  }
}
