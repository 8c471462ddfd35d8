import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import type { RowOf } from '../../../platform/database/table.js';
import { conflict, notFound } from '../../../platform/errors.js';
import { newId } from '../../../platform/ids.js';
import { NEWEST, text, toPage, type Page, type PageQuery } from '../../../platform/schemas.js';
import { GATEWAY_NAMES } from '../../payment/index.js';
import { isForeign } from '../matching/foreign.js';
import { foreignOrderIds } from '../tables.js';
import { BulkResolution } from './bulk-resolution.js';

const MAX_RULES = 200;

export const foreignIdsRequest = z.strictObject({
  gateway: z.enum(GATEWAY_NAMES),
  prefix: text(64)
    .or(z.literal(''))
    .describe("How the other system's order ids begin. Empty for every id that is not of Tongbo's form."),
  note: text(200).describe('Which system it is.'),
});
export type ForeignIdsRequest = z.output<typeof foreignIdsRequest>;

export const foreignIdsView = z
  .object({ id: z.string(), ...foreignIdsRequest.shape, createdBy: z.string(), createdAt: z.iso.datetime() })
  .meta({ id: 'ForeignOrderIds' });
export type ForeignIdsView = z.output<typeof foreignIdsView>;

const toView = (rule: RowOf<typeof foreignOrderIds>): ForeignIdsView => ({
  ...rule,
  createdAt: rule.createdAt.toISOString(),
});

/** The operators' word on which order ids belong to another system on the same gateway account. */
@Injectable()
export class ForeignIds {
  constructor(
    private readonly db: Database,
    private readonly resolution: BulkResolution,
    private readonly clock: Clock,
  ) {}

  async list({ cursor = NEWEST, limit }: PageQuery): Promise<Page<ForeignIdsView>> {
    const newestFirst = { orderBy: ['id'], descending: true, limit: limit + 1 } as const;
    return toPage(
      await this.db.select(foreignOrderIds, { id: { lt: cursor } }, newestFirst),
      limit,
      ({ id }) => id,
      toView,
    );
  }

  /** Also resolves the open mismatches that it explains. Stating the same ids again only does that. */
  async add(request: ForeignIdsRequest, by: string): Promise<ForeignIdsView> {
    const { gateway, prefix, note } = request;
    const rules = await this.db.select(foreignOrderIds, { gateway });
    if (rules.length >= MAX_RULES) throw conflict('TOO_MANY_PREFIXES', `A gateway can have ${MAX_RULES} prefixes.`);
    const rule = rules.find((one) => one.prefix === prefix) ?? {
      id: newId(),
      ...request,
      createdBy: by,
      createdAt: this.clock.now(),
    };
    await this.db.transaction(async (tx) => tx.insert(foreignOrderIds, [rule], 'keep'));
    await this.resolution.resolveWhere({ gateway }, (id) => isForeign(id, [prefix]), { note, by });
    return toView(rule);
  }

  /** Later runs judge those ids again. What was resolved stays so. */
  remove(id: string): Promise<void> {
    return this.db.transaction(async (tx) => {
      const [rule] = await tx.lock(foreignOrderIds, { id });
      if (!rule) throw notFound('PREFIX_NOT_FOUND', 'There is no such prefix.');
      tx.deleteWhere(foreignOrderIds, { id });
    });
  }
}
