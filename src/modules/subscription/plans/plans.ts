import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import type { Sql } from '../../../platform/database/transaction.js';
import { notFound } from '../../../platform/errors.js';
import { positiveWon } from '../../../platform/money.js';
import { oneLine, text, toPage, type Page, type PageQuery } from '../../../platform/schemas.js';
import { CardCharges } from '../../checkout/index.js';
import { INTERVALS, plans, type Plan } from '../tables.js';

/** A period is at most three years long. */
const MAX_COUNT = { WEEK: 156, MONTH: 36, YEAR: 3 };

export const planId = text(128);

export const planRequest = z
  .strictObject({
    name: oneLine(100),
    amount: positiveWon.describe('For one unit and one period, with its VAT. A new price is for new subscribers.'),
    interval: z.enum(INTERVALS),
    intervalCount: z.int().min(1).default(1).describe('A period is at most three years long.'),
    trialDays: z.int().min(0).max(365).default(0),
    taxFree: z.boolean().default(false),
    sellerId: text(128).nullish().describe("Left out for the shop's own service."),
  })
  .refine(({ interval, intervalCount }) => intervalCount <= MAX_COUNT[interval], {
    path: ['intervalCount'],
    error: 'must make a period of at most three years',
  });
export type PlanRequest = z.output<typeof planRequest>;

export const planView = z
  .object({
    id: z.string(),
    name: z.string(),
    amount: z.int(),
    interval: z.enum(INTERVALS),
    intervalCount: z.int(),
    trialDays: z.int(),
    taxFree: z.boolean(),
    sellerId: z.string().nullable(),
    updatedAt: z.iso.datetime(),
  })
  .meta({ id: 'Plan' });
export type PlanView = z.output<typeof planView>;

export function toPlanView(plan: Plan): PlanView {
  return { ...plan, updatedAt: plan.updatedAt.toISOString() };
}

/** Plans are never deleted, because subscriptions name them. */
@Injectable()
export class Plans {
  constructor(
    private readonly db: Database,
    private readonly cardCharges: CardCharges,
    private readonly clock: Clock,
  ) {}

  async get(sql: Sql, id: string): Promise<Plan> {
    const [plan] = await sql.select(plans, { id });
    if (!plan) throw notFound('PLAN_NOT_FOUND', 'There is no such plan.');
    return plan;
  }

  async list({ cursor = '', limit }: PageQuery): Promise<Page<PlanView>> {
    const rows = await this.db.select(plans, { id: { gt: cursor } }, { orderBy: ['id'], limit: limit + 1 });
    return toPage(rows, limit, ({ id }) => id, toPlanView);
  }

  put(id: string, { sellerId = null, ...request }: PlanRequest): Promise<Plan> {
    return this.db.transaction(async (tx) => {
      await this.cardCharges.feeRateOf(tx, sellerId);
      const plan = { id, ...request, sellerId, updatedAt: this.clock.now() };
      const set = [
        'name',
        'amount',
        'interval',
        'intervalCount',
        'trialDays',
        'taxFree',
        'sellerId',
        'updatedAt',
      ] as const;
      tx.insert(plans, [plan], { set });
      return plan;
    });
  }
}
