import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import type { Where } from '../../../platform/database/statements.js';
import { calendarDate, text } from '../../../platform/schemas.js';
import { periodOf } from '../../../platform/seoul.js';
import { GATEWAY_NAMES } from '../../payment/index.js';
import { BULK } from '../bulk.js';
import { MISMATCH_KINDS, mismatches } from '../tables.js';
import { resolveRequest } from './mismatch-requests.js';

const BATCH_SIZE = 1000;

const matching = z
  .strictObject({
    gateway: z.enum(GATEWAY_NAMES),
    from: calendarDate.describe('By the time of the transaction, in Seoul.'),
    to: calendarDate,
    kind: z.enum(MISMATCH_KINDS).optional(),
    prefix: text(64).optional().describe('Of the gateway order id.'),
  })
  .refine(({ from, to }) => from <= to, { path: ['to'], message: 'must not lie before `from`' });

export const bulkRequest = resolveRequest
  .extend({ ids: z.array(text(26)).min(1).max(BATCH_SIZE).optional(), matching: matching.optional() })
  .refine(({ ids, matching }) => !ids !== !matching, { path: ['ids'], message: 'give either ids or matching' });
export type BulkRequest = z.output<typeof bulkRequest>;

export const bulkView = z.object({ resolved: z.int().describe('Those that were closed already do not count.') });
export type BulkView = z.output<typeof bulkView>;

@Injectable()
export class BulkResolution {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  async resolve({ ids = [], matching, note }: BulkRequest, by: string): Promise<BulkView> {
    if (!matching) return { resolved: await this.close(ids, { note, by }) };
    const { gateway, kind, prefix = '' } = matching;
    const { from, until } = periodOf(matching);
    const where = { gateway, transactionAt: { gte: from, lt: until }, ...(kind && { kind }) };
    return { resolved: await this.resolveWhere(where, (id) => id.startsWith(prefix), { note, by }) };
  }

  /** In batches, so that no transaction holds many rows for long. */
  async resolveWhere(
    where: Where<typeof mismatches.columns>,
    concerns: (gatewayOrderId: string) => boolean,
    word: { note: string; by: string },
  ): Promise<number> {
    let resolved = 0;
    for (let after: string | undefined = ''; after !== undefined;) {
      const open: { id: string; gatewayOrderId: string }[] = await this.db
        .within(BULK)
        .select(
          mismatches,
          { ...where, status: 'OPEN', id: { gt: after } },
          { columns: ['id', 'gatewayOrderId'], index: 'by_status', orderBy: ['id'], limit: BATCH_SIZE },
        );
      resolved += await this.close(
        open.flatMap(({ id, gatewayOrderId }) => (concerns(gatewayOrderId) ? id : [])),
        word,
      );
      after = open[BATCH_SIZE - 1]?.id;
    }
    return resolved;
  }

  private async close(ids: string[], { note, by }: { note: string; by: string }): Promise<number> {
    if (ids.length === 0) return 0;
    return this.db.run(
      `UPDATE mismatches SET status = 'RESOLVED', note = ?, resolvedBy = ?, closedAt = ? WHERE id IN (?) AND status = 'OPEN'`,
      [note, by, this.clock.now(), ids],
      BULK,
    );
  }
}
