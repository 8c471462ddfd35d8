import type { StreamableFile } from '@nestjs/common';
import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Replica } from '../../platform/database/replica.js';
import { csvFile, csvTime, Dated, type CsvColumns } from '../../platform/http/csv.js';
import { filenameOf, givingWay } from '../../platform/http/download.js';
import { buyerId, daysQuery, pageQuery, text, type Page } from '../../platform/schemas.js';
import type { Days } from '../../platform/seoul.js';
import { accountTotalView, Ledger, type EntryFilter, type LedgerEntryView } from './ledger.js';
import { ACCOUNTS } from './rules.js';
import type { AccountTotal } from './totals.js';

export const filterQuery = daysQuery.extend({
  orderNo: text(64).optional(),
  sellerId: text(128).optional(),
  buyerId: buyerId.optional(),
  account: z.enum(ACCOUNTS).optional(),
});

export const entriesQuery = filterQuery.extend(pageQuery.shape);
export type EntriesQuery = z.output<typeof entriesQuery>;

export const trialBalanceView = z.object({ accounts: z.array(accountTotalView) }).meta({ id: 'TrialBalance' });
export type TrialBalanceView = z.output<typeof trialBalanceView>;

export class GetTrialBalance extends Query<TrialBalanceView> {
  constructor(readonly days: Days) {
    super();
  }
}

@QueryHandler(GetTrialBalance)
export class GetTrialBalanceHandler implements IQueryHandler<GetTrialBalance> {
  constructor(
    private readonly replica: Replica,
    private readonly ledger: Ledger,
  ) {}

  async execute({ days }: GetTrialBalance): Promise<TrialBalanceView> {
    return { accounts: await this.ledger.totals(this.replica.reader(), days) };
  }
}

export class ListLedgerEntries extends Query<Page<LedgerEntryView>> {
  constructor(readonly query: EntriesQuery) {
    super();
  }
}

@QueryHandler(ListLedgerEntries)
export class ListLedgerEntriesHandler implements IQueryHandler<ListLedgerEntries> {
  constructor(
    private readonly replica: Replica,
    private readonly ledger: Ledger,
  ) {}

  execute({ query: { limit, cursor, ...filter } }: ListLedgerEntries): Promise<Page<LedgerEntryView>> {
    return this.ledger.page(this.replica.reader(), filter, { direction: 'DESC', limit, cursor });
  }
}

export class ScanLedgerEntries extends Query<AsyncIterable<LedgerEntryView>> {
  constructor(readonly filter: EntryFilter) {
    super();
  }
}

@QueryHandler(ScanLedgerEntries)
export class ScanLedgerEntriesHandler implements IQueryHandler<ScanLedgerEntries> {
  constructor(
    private readonly replica: Replica,
    private readonly ledger: Ledger,
  ) {}

  execute({ filter }: ScanLedgerEntries): Promise<AsyncIterable<LedgerEntryView>> {
    return Promise.resolve(this.ledger.scan(this.replica.reader(), filter));
  }
}

const AMOUNT_COLUMNS: CsvColumns<AccountTotal> = {
  account: (row) => row.account,
  debit: (row) => row.debit,
  credit: (row) => row.credit,
};

const JOURNAL_COLUMNS: CsvColumns<LedgerEntryView & AccountTotal> = {
  entryId: (row) => row.id,
  occurredAtKst: (row) => csvTime(row.occurredAt),
  postedAtKst: (row) => csvTime(row.postedAt),
  type: (row) => row.type,
  orderNo: (row) => row.orderNo,
  sellerId: (row) => row.sellerId,
  buyerId: (row) => row.buyerId,
  ...AMOUNT_COLUMNS,
  countsOn: (row) => new Dated(row.countsOn),
  note: (row) => row.note,
};

export function trialBalanceCsv(days: Days, { accounts }: TrialBalanceView): StreamableFile {
  return csvFile(filenameOf('trial-balance', days, 'csv'), AMOUNT_COLUMNS, accounts);
}

export function journalCsv(days: Days, entries: AsyncIterable<LedgerEntryView>): StreamableFile {
  return csvFile(filenameOf('journal', days, 'csv'), JOURNAL_COLUMNS, linesOf(givingWay(entries)));
}

async function* linesOf(entries: AsyncIterable<LedgerEntryView>): AsyncGenerator<LedgerEntryView & AccountTotal> {
  for await (const entry of entries) for (const line of entry.lines) yield { ...entry, ...line };
}
