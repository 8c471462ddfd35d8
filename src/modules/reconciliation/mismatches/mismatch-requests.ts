import { Command, CommandHandler, Query, QueryHandler, type ICommandHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import type { RowOf } from '../../../platform/database/table.js';
import { conflict, notFound } from '../../../platform/errors.js';
import { NEWEST, pageQuery, text, toPage, type Page } from '../../../platform/schemas.js';
import { GATEWAY_NAMES } from '../../payment/index.js';
import { sourceOfRun } from '../runs/run.js';
import { MISMATCH_KINDS, mismatches } from '../tables.js';

const status = z.enum(['OPEN', 'RESOLVED', 'HEALED']).describe('`HEALED` was no longer found by a later run.');

export const mismatchView = z
  .object({
    id: z.string(),
    gateway: z.enum(GATEWAY_NAMES),
    source: sourceOfRun,
    kind: z.enum(MISMATCH_KINDS),
    gatewayOrderId: z.string(),
    orderNo: z.string().nullable().describe('Null if the id belongs to no order of ours.'),
    transactionKey: z.string().nullable(),
    internalAmount: z.int().nullable().describe('Negative for a cancel, like `externalAmount`.'),
    externalAmount: z.int().nullable(),
    transactionAt: z.iso.datetime(),
    detail: z.string().nullable(),
    status,
    note: z.string().nullable(),
    resolvedBy: z.string().nullable(),
    closedAt: z.iso.datetime().nullable(),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: 'Mismatch' });
export type MismatchView = z.output<typeof mismatchView>;

function toView(mismatch: RowOf<typeof mismatches>): MismatchView {
  return mismatchView.parse({
    ...mismatch,
    transactionAt: mismatch.transactionAt.toISOString(),
    closedAt: mismatch.closedAt?.toISOString() ?? null,
    createdAt: mismatch.createdAt.toISOString(),
  });
}

export const mismatchesQuery = pageQuery.extend({ status: status.default('OPEN') });
export type MismatchesQuery = z.output<typeof mismatchesQuery>;

export class ListMismatches extends Query<Page<MismatchView>> {
  constructor(readonly query: MismatchesQuery) {
    super();
  }
}

@QueryHandler(ListMismatches)
export class ListMismatchesHandler implements IQueryHandler<ListMismatches> {
  constructor(private readonly db: Database) {}

  async execute({ query: { status, cursor = NEWEST, limit } }: ListMismatches): Promise<Page<MismatchView>> {
    const rows = await this.db.select(
      mismatches,
      { status, id: { lt: cursor } },
      { index: 'by_status', orderBy: ['id'], descending: true, limit: limit + 1 },
    );
    return toPage(rows, limit, ({ id }) => id, toView);
  }
}

export const resolveRequest = z.strictObject({ note: text(500).describe('What it was, and what was done about it.') });

export class ResolveMismatch extends Command<MismatchView> {
  constructor(
    readonly id: string,
    readonly note: string,
    readonly operator: string,
  ) {
    super();
  }
}

@CommandHandler(ResolveMismatch)
export class ResolveMismatchHandler implements ICommandHandler<ResolveMismatch> {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  execute({ id, note, operator: resolvedBy }: ResolveMismatch): Promise<MismatchView> {
    return this.db.transaction(async (tx) => {
      const [mismatch] = await tx.lock(mismatches, { id });
      if (!mismatch) throw notFound('MISMATCH_NOT_FOUND', 'There is no such mismatch.');
      if (mismatch.status !== 'OPEN') throw conflict('MISMATCH_CLOSED', `This mismatch is already ${mismatch.status}.`);
      tx.change(mismatches, mismatch, { status: 'RESOLVED', note, resolvedBy, closedAt: this.clock.now() });
      return toView(mismatch);
    });
  }
}
