import { Controller, Get, Query, type StreamableFile } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Documented } from '../../platform/http/route.js';
import { daysQuery, pageOf, type Page } from '../../platform/schemas.js';
import type { Days } from '../../platform/seoul.js';
import { ledgerEntryView, type EntryFilter, type LedgerEntryView } from './ledger.js';
import {
  entriesQuery,
  filterQuery,
  GetTrialBalance,
  journalCsv,
  ListLedgerEntries,
  ScanLedgerEntries,
  trialBalanceCsv,
  trialBalanceView,
  type EntriesQuery,
  type TrialBalanceView,
} from './reports.js';

@ApiTags('Operators: ledger')
@Controller('api/v1/admin/ledger')
export class LedgerController {
  constructor(private readonly queries: QueryBus) {}

  @Get('trial-balance')
  @Documented("Add up each account's debits and credits, for all time or a period", { 200: trialBalanceView })
  trialBalance(@Query({ schema: daysQuery }) days: Days): Promise<TrialBalanceView> {
    return this.queries.execute(new GetTrialBalance(days));
  }

  @Get('trial-balance.csv')
  @Documented('Download the trial balance as CSV', { 200: null })
  async trialBalanceCsv(@Query({ schema: daysQuery }) days: Days): Promise<StreamableFile> {
    return trialBalanceCsv(days, await this.queries.execute(new GetTrialBalance(days)));
  }

  @Get('entries')
  @Documented('List journal entries, newest first', { 200: pageOf(ledgerEntryView) })
  entries(@Query({ schema: entriesQuery }) query: EntriesQuery): Promise<Page<LedgerEntryView>> {
    return this.queries.execute(new ListLedgerEntries(query));
  }

  @Get('entries.csv')
  @Documented('Download journal entries as CSV: oldest first, a row for each line', { 200: null })
  async entriesCsv(@Query({ schema: filterQuery }) filter: EntryFilter): Promise<StreamableFile> {
    return journalCsv(filter, await this.queries.execute(new ScanLedgerEntries(filter)));
  }
}
