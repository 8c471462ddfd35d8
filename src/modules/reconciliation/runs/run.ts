import { z } from 'zod';
import type { RowOf } from '../../../platform/database/table.js';
import { seoulDate } from '../../../platform/seoul.js';
import { GATEWAY_NAMES } from '../../payment/index.js';
import type { reconciliationRuns } from '../tables.js';

export const MAX_DAYS = 92;

export const sourceOfRun = z.enum(['GATEWAY', 'FILE']);

export const runView = z
  .object({
    id: z.string(),
    gateway: z.enum(GATEWAY_NAMES),
    source: sourceOfRun,
    from: z.iso.date(),
    to: z.iso.date(),
    status: z.enum(['RUNNING', 'DONE', 'FAILED']),
    matched: z.int(),
    mismatched: z.int(),
    resolved: z.int().describe('Those of `mismatched` that an operator had already resolved. The rest were left open.'),
    repaired: z.int().describe('Transactions that we had missed, and that a lookup has now brought into the books.'),
    healed: z.int().describe('Earlier mismatches that this run has closed.'),
    payoutsBooked: z.int().nullable().describe("New rows of the gateway's payouts. Null if that list was not read."),
    notes: z.array(z.string()).describe('What was seen and not counted.'),
    error: z.string().nullable(),
    startedAt: z.iso.datetime(),
    finishedAt: z.iso.datetime().nullable(),
  })
  .meta({ id: 'ReconciliationRun' });
export type RunView = z.output<typeof runView>;

export type Run = RowOf<typeof reconciliationRuns>;

/** A file may hold rows of other days. They belong to the first day that it was imported for. */
export function dayOf({ firstDay, lastDay }: Run, at: Date): string {
  const date = seoulDate(at);
  return date >= firstDay && date <= lastDay ? date : firstDay;
}

export function toRunView({ firstDay: from, lastDay: to, startedAt, finishedAt, ...run }: Run): RunView {
  return runView.parse({
    ...run,
    from,
    to,
    startedAt: startedAt.toISOString(),
    finishedAt: finishedAt?.toISOString() ?? null,
  });
}
