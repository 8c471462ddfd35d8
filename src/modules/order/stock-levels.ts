import { Command, CommandHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Database } from '../../platform/database/database.js';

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
    const upsert = 'INSERT INTO stock (sku, available) VALUES (?, ?) ON DUPLICATE KEY UPDATE available = ?';
    await this.db.run(upsert, [sku, available, available]);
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
    const row = await this.db.one<StockView>('SELECT sku, available FROM stock WHERE sku = ?', [sku]);
    return row ?? { sku, available: null };
  }
}
