import { Command, CommandHandler, Query, QueryHandler, type ICommandHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { column } from '../../../platform/database/table.js';
import { invalid } from '../../../platform/errors.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { calendarDate, NEWEST, text, toPage, type Page, type PageQuery } from '../../../platform/schemas.js';
import { addDays, seoulDate } from '../../../platform/seoul.js';
import { SETTLEMENT_LISTENER } from '../accruals.js';
import { payoutFiles } from '../tables.js';
import { BANK_FILE } from '../vocabulary.js';
import { PayoutChannels } from './channels.js';
import { Exporter, omissionsView } from './exporter.js';
import { PendingRefunds } from './pending-refunds.js';

export const payoutFileView = z
  .object({
    id: z.string(),
    provider: z.string().describe('`file` for the bank, or the gateway whose payout service sends it.'),
    date: z.iso.date(),
    payoutCount: z.int(),
    amount: z.int(),
    openCount: z.int().describe('Its payouts that are neither paid nor returned.'),
    unsentCount: z.int().describe('Those of them that wait for two operators to send them to the payout service.'),
    createdBy: z.string(),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: 'PayoutFile' });
export type PayoutFileView = z.output<typeof payoutFileView>;

export const exportView = z.object({ ...payoutFileView.shape, ...omissionsView.shape });
export type ExportView = z.output<typeof exportView>;

/** Enough to prepare a file before the longest run of holidays. */
const MAX_DAYS_AHEAD = 14;

export const exportRequest = z
  .strictObject({
    date: calendarDate
      .optional()
      .describe(`Takes what is due by this day: today by default, and at most ${MAX_DAYS_AHEAD} days ahead.`),
    provider: text(10).optional().describe('`file` makes a bank file although `PAYOUT_PROVIDER` names a service.'),
  })
  .default({});
export type ExportRequest = z.output<typeof exportRequest>;

export class ExportPayouts extends Command<ExportView> {
  constructor(
    readonly request: ExportRequest,
    readonly operator: string,
  ) {
    super();
  }
}

@CommandHandler(ExportPayouts)
export class ExportPayoutsHandler implements ICommandHandler<ExportPayouts> {
  constructor(
    private readonly db: Database,
    private readonly exporter: Exporter,
    private readonly pendingRefunds: PendingRefunds,
    private readonly channels: PayoutChannels,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  async execute({ request, operator }: ExportPayouts): Promise<ExportView> {
    const today = seoulDate(this.clock.now());
    const { date = today } = request;
    if (date > addDays(today, MAX_DAYS_AHEAD)) throw invalid('date', `may be at most ${MAX_DAYS_AHEAD} days ahead`);
    const channel = this.channels.get(request.provider);
    await this.outbox.catchUp(SETTLEMENT_LISTENER);
    // These are read first. One that completes in between is kept back twice, and the next statement gives that back.
    const refunding = await this.pendingRefunds.bySeller();
    const file = await this.db.transaction((tx) => this.exporter.export(tx, channel, date, operator, refunding));
    const unsentCount = file.provider === BANK_FILE ? 0 : file.payoutCount;
    return { ...file, openCount: file.payoutCount, unsentCount, createdAt: file.createdAt.toISOString() };
  }
}

export class ListPayoutFiles extends Query<Page<PayoutFileView>> {
  constructor(readonly page: PageQuery) {
    super();
  }
}

@QueryHandler(ListPayoutFiles)
export class ListPayoutFilesHandler implements IQueryHandler<ListPayoutFiles> {
  constructor(private readonly db: Database) {}

  async execute({ page: { cursor = NEWEST, limit } }: ListPayoutFiles): Promise<Page<PayoutFileView>> {
    const files = await this.db.query(
      { ...payoutFiles.columns, openCount: column.bigint(), unsentCount: column.bigint() },
      `SELECT f.*, (SELECT COUNT(*) FROM payouts WHERE fileId = f.id AND status = 'EXPORTED') AS openCount,
         (SELECT COUNT(*) FROM payouts p WHERE fileId = f.id AND status = 'EXPORTED' AND f.provider <> ?
            AND NOT EXISTS (SELECT 1 FROM payout_transfers WHERE payoutId = p.id)) AS unsentCount
       FROM payout_files f WHERE id < ? ORDER BY id DESC LIMIT ?`,
      [BANK_FILE, cursor, limit + 1],
    );
    return toPage(
      files,
      limit,
      ({ id }) => id,
      (file) => ({ ...file, createdAt: file.createdAt.toISOString() }),
    );
  }
}
