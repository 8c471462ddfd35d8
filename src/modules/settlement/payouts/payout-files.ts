import type { StreamableFile } from '@nestjs/common';
import { Command, CommandHandler, Query, QueryHandler, type ICommandHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Cipher } from '../../../platform/cipher.js';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { csvFile, Verbatim, type CsvColumns } from '../../../platform/http/csv.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { calendarDate, NEWEST, toPage, type Page, type PageQuery } from '../../../platform/schemas.js';
import { seoulDate } from '../../../platform/seoul.js';
import { SETTLEMENT_LISTENER } from '../accruals.js';
import { openAccount } from '../bank-account.js';
import { Payouts, type Payout, type PayoutFile } from './payouts.js';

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

export const exportView = z.object({
  ...payoutFileView.shape,
  withoutAccount: z
    .array(z.string())
    .describe('Sellers who are due a payout, and were left out for want of an account.'),
  indebted: z.array(z.string()).describe('Sellers who were left out because later refunds have put them in debt.'),
});
export type ExportView = z.output<typeof exportView>;

export const exportRequest = z
  .strictObject({
    date: calendarDate.optional().describe('Takes what is due by this day. Today by default.'),
    includeIndebted: z.boolean().optional().describe('Also pays sellers whom later refunds have put in debt.'),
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
    private readonly payouts: Payouts,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  async execute({ request, operator }: ExportPayouts): Promise<ExportView> {
    const { date = seoulDate(this.clock.now()), includeIndebted = false } = request;
    await this.outbox.catchUp(SETTLEMENT_LISTENER);
    const file = await this.db.transaction((tx) => this.payouts.export(tx, { date, includeIndebted }, operator));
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
    const files = await this.db.all<PayoutFile & { openCount: number }>(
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

const TRANSFER_COLUMNS: CsvColumns<Payout & ReturnType<typeof openAccount>> = {
  입금은행: (row) => row.bank,
  입금계좌번호: (row) => new Verbatim(row.number),
  이체금액: (row) => row.amount,
  예금주: (row) => row.holder,
  판매자명: (row) => row.sellerName,
  판매자ID: (row) => row.sellerId,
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
