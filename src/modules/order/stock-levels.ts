import { Command, CommandHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import type { Locked } from '../../platform/database/locked.js';
import type { Sql, Transaction } from '../../platform/database/transaction.js';
import { conflict, invalid, invariant } from '../../platform/errors.js';
import { Idempotency, type Answer, type RequestKey } from '../../platform/idempotency.js';
import { newId } from '../../platform/ids.js';
import { sum } from '../../platform/money.js';
import { NEWEST, text, toPage, type Page, type PageQuery } from '../../platform/schemas.js';
import { stock, stockAdjustments, stockReservations, type StockRow } from './tables.js';

const MAX_UNITS = 1_000_000_000_000;
const units = z.int().min(0).max(MAX_UNITS);

export const stockView = z
  .object({
    sku: z.string(),
    available: z.int().nullable().describe('What can still be sold. Null for a sku that was never put: unlimited.'),
    reserved: z.int().describe('Held for payments that are undecided or wait for a deposit.'),
    onHand: z
      .int()
      .nullable()
      .describe('Not sold yet, the reserved units included. Negative if more were sold than the last count found.'),
  })
  .meta({ id: 'Stock' });
export type StockView = z.infer<typeof stockView>;

export const stockRequest = z
  .strictObject({
    onHand: units.optional().describe('A count of the units that are not sold yet. Reservations are deducted from it.'),
    available: units.optional().describe('What can be sold beyond the reserved units.'),
  })
  .refine(({ onHand, available }) => (onHand === undefined) !== (available === undefined), {
    path: ['available'],
    error: 'give either onHand or available',
  });
export type StockRequest = z.output<typeof stockRequest>;

export const adjustmentRequest = z.strictObject({
  delta: z
    .int()
    .min(-MAX_UNITS)
    .max(MAX_UNITS)
    .refine((delta) => delta !== 0, 'may not be 0')
    .describe('Units that came in, or if negative, that were lost or taken out.'),
  reason: text(200),
});
export type AdjustmentRequest = z.output<typeof adjustmentRequest>;

export const adjustmentView = z
  .object({ id: z.string(), delta: z.int(), reason: z.string(), createdAt: z.iso.datetime() })
  .meta({ id: 'StockAdjustment' });
export type AdjustmentView = z.output<typeof adjustmentView>;

export class PutStock extends Command<StockView> {
  constructor(
    readonly sku: string,
    readonly request: StockRequest,
  ) {
    super();
  }
}

@CommandHandler(PutStock)
export class PutStockHandler {
  constructor(private readonly db: Database) {}

  execute({ sku, request: { onHand, available = 0 } }: PutStock): Promise<StockView> {
    return this.db.transaction(async (tx) => {
      tx.insert(stock, [{ sku, available: 0, shortfall: 0 }], 'keep');
      const [row] = await tx.lock(stock, { sku });
      invariant(row, 'the sku has a row');
      const reserved = await reservedOf(tx, sku);
      return count(tx, row, onHand ?? available + reserved, reserved);
    });
  }
}

export class AdjustStock extends Command<Answer<StockView>> {
  constructor(
    readonly key: RequestKey,
    readonly sku: string,
    readonly request: AdjustmentRequest,
  ) {
    super();
  }
}

@CommandHandler(AdjustStock)
export class AdjustStockHandler {
  constructor(
    private readonly idempotency: Idempotency,
    private readonly clock: Clock,
  ) {}

  execute({ key, sku, request: { delta, reason } }: AdjustStock): Promise<Answer<StockView>> {
    return this.idempotency.once(key, 201, async (tx) => {
      const [row] = await tx.lock(stock, { sku });
      if (!row) throw conflict('STOCK_NOT_COUNTED', 'This sku is unlimited. Put its count before you adjust it.');
      const reserved = await reservedOf(tx, sku);
      const { onHand } = levelsOf(row, reserved);
      if (delta < 0 && onHand + delta < 0) throw conflict('OUT_OF_STOCK', `Only ${onHand} units are on hand.`);
      if (onHand + delta > MAX_UNITS) throw invalid('delta', `would bring the stock past ${MAX_UNITS} units`);
      tx.insert(stockAdjustments, [{ id: newId(), sku, delta, reason, createdAt: this.clock.now() }]);
      return count(tx, row, onHand + delta, reserved);
    });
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

  execute({ sku }: GetStock): Promise<StockView> {
    return this.db.snapshot(async (tx) => {
      const [row] = await tx.select(stock, { sku });
      return row ? levelsOf(row, await reservedOf(tx, sku)) : { sku, available: null, reserved: 0, onHand: null };
    });
  }
}

export class ListAdjustments extends Query<Page<AdjustmentView>> {
  constructor(
    readonly sku: string,
    readonly page: PageQuery,
  ) {
    super();
  }
}

@QueryHandler(ListAdjustments)
export class ListAdjustmentsHandler {
  constructor(private readonly db: Database) {}

  async execute({ sku, page: { cursor = NEWEST, limit } }: ListAdjustments): Promise<Page<AdjustmentView>> {
    const newestFirst = { orderBy: ['id'], descending: true, limit: limit + 1 } as const;
    const rows = await this.db.select(stockAdjustments, { sku, id: { lt: cursor } }, newestFirst);
    return toPage(
      rows,
      limit,
      ({ id }) => id,
      ({ id, delta, reason, createdAt }) => ({ id, delta, reason, createdAt: createdAt.toISOString() }),
    );
  }
}

/** Under the sku's lock no reservation is made or let go. One may become a sale, which comes to the same a moment later. */
async function reservedOf(sql: Sql, sku: string): Promise<number> {
  return sum(await sql.select(stockReservations, { sku }, { columns: ['quantity'] }), ({ quantity }) => quantity);
}

function count(tx: Transaction, row: Locked<StockRow>, onHand: number, reserved: number): StockView {
  tx.change(stock, row, { available: Math.max(onHand - reserved, 0), shortfall: Math.max(reserved - onHand, 0) });
  return levelsOf(row, reserved);
}

function levelsOf({ sku, available, shortfall }: StockRow, reserved: number): StockView & { onHand: number } {
  return { sku, available: Math.max(available - shortfall, 0), reserved, onHand: available - shortfall + reserved };
}
