import type { StreamableFile } from '@nestjs/common';
import { Command, CommandHandler, Query, QueryHandler, type ICommandHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Cipher } from '../../../platform/cipher.js';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { column } from '../../../platform/database/table.js';
import { invalid } from '../../../platform/errors.js';
import { csvFile, Verbatim, type CsvColumns } from '../../../platform/http/csv.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { calendarDate, NEWEST, toOneLine, toPage, type Page, type PageQuery } from '../../../platform/schemas.js';
import { addDays, seoulDate } from '../../../platform/seoul.js';
import { SETTLEMENT_LISTENER } from '../accruals.js';
import { openAccount } from '../bank-account.js';
import { payoutFiles } from '../tables.js';
import { Exporter, omissionsView } from './exporter.js';
import { Payouts, type Payout } from './payouts.js';

export const payoutFileView = z
  .object({
    id: z.string(),
    date: z.iso.date(),
    payoutCount: z.int(),
    amount: z.int(),
    openCount: z.int().describe('Its payouts that are neither paid nor returned.'),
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
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  async execute({ request, operator }: ExportPayouts): Promise<ExportView> {
    const today = seoulDate(this.clock.now());
    const { date = today } = request;
    if (date > addDays(today, MAX_DAYS_AHEAD)) throw invalid('date', `may be at most ${MAX_DAYS_AHEAD} days ahead`);
    await this.outbox.catchUp(SETTLEMENT_LISTENER);
    const file = await this.db.transaction((tx) => this.exporter.export(tx, date, operator));
    return { ...file, openCount: file.payoutCount, createdAt: file.createdAt.toISOString() };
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
      { ...payoutFiles.columns, openCount: column.bigint() },
      `SELECT f.*, (SELECT COUNT(*) FROM payouts WHERE fileId = f.id AND status = 'EXPORTED') AS openCount
       FROM payout_files f WHERE id < ? ORDER BY id DESC LIMIT ?`,
      [cursor, limit + 1],
    );
    return toPage(
      files,
      limit,
      ({ id }) => id,
      (file) => ({ ...file, createdAt: file.createdAt.toISOString() }),
    );
  }
}

/** Stored text may hold a line break, which a bank's upload would take for the start of another transfer. */
const TRANSFER_COLUMNS: CsvColumns<Payout & ReturnType<typeof openAccount>> = {
  입금은행: (row) => toOneLine(row.bank),
  입금계좌번호: (row) => new Verbatim(row.number),
  이체금액: (row) => row.amount,
  예금주: (row) => toOneLine(row.holder) || toOneLine(row.sellerName),
  판매자명: (row) => toOneLine(row.sellerName) || toOneLine(row.sellerId),
  판매자ID: (row) => toOneLine(row.sellerId),
  지급ID: (row) => row.id,
};

export class DownloadPayoutFile extends Query<StreamableFile> {
  constructor(readonly id: string) {
    super();
  }
}

@QueryHandler(DownloadPayoutFile)
export class DownloadPayoutFileHandler implements IQueryHandler<DownloadPayoutFile> {
  constructor(
    private readonly db: Database,
    private readonly payouts: Payouts,
    private readonly cipher: Cipher,
  ) {}

  /** Without the rows that are paid or returned, so that an old file, downloaded again, cannot pay them twice. */
  async execute({ id }: DownloadPayoutFile): Promise<StreamableFile> {
    const { date } = await this.payouts.file(this.db, id);
    const open = await this.payouts.openIn(this.db, id);
    const rows = open.map((payout) => ({ ...payout, ...openAccount(this.cipher, payout.account) }));
    return csvFile(`payouts-${date}-${id}.csv`, TRANSFER_COLUMNS, rows);
  }
}
