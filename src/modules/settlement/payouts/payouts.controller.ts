import { Body, Controller, Get, Param, Post, Put, Query, type StreamableFile } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, Recorded, SignedIn, type Operator } from '../../../platform/http/operator.js';
import { Documented } from '../../../platform/http/route.js';
import { pageOf, pageQuery, type Page, type PageQuery } from '../../../platform/schemas.js';
import { BankFile, layoutSchema, type Layout } from './bank-file.js';
import { MAX_ROWS_PER_FILE } from './exporter.js';
import {
  ExportPayouts,
  exportRequest,
  exportView,
  ListPayoutFiles,
  payoutFileView,
  type ExportRequest,
  type ExportView,
  type PayoutFileView,
} from './payout-files.js';
import { ListPayouts, payoutsQuery, payoutView, type PayoutsQuery, type PayoutView } from './payout-requests.js';

/** Marking a payout as paid or returned needs a second operator, so those routes are the admin module's. */
@ApiTags('Operators: settlement')
@Controller('api/v1/admin')
export class PayoutsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
    private readonly bankFile: BankFile,
  ) {}

  @Post('payout-files')
  @Allow('finance')
  @Documented(
    'Put the statements that are due into a batch, for the bank or the payout service',
    { 201: exportView },
    `One payout for each seller, of the lesser of what is due and what is owed. At most ${MAX_ROWS_PER_FILE} in one file. 409 \`NOTHING_TO_PAY\`.`,
  )
  export(@Body({ schema: exportRequest }) request: ExportRequest, @SignedIn() by: Operator): Promise<ExportView> {
    return this.commands.execute(new ExportPayouts(request, by.name));
  }

  @Get('payout-files')
  @Documented('List transfer files, newest first', { 200: pageOf(payoutFileView) })
  files(@Query({ schema: pageQuery }) page: PageQuery): Promise<Page<PayoutFileView>> {
    return this.queries.execute(new ListPayoutFiles(page));
  }

  @Get('payout-files/:id/transfers.csv')
  @Recorded({ shown: 'ACCOUNT_NUMBERS' })
  @Allow('finance')
  @Documented("Download a file's open payouts for the bank, with whole account numbers", { 200: null })
  download(@Param('id') id: string): Promise<StreamableFile> {
    return this.bankFile.download(id, 'csv');
  }

  @Get('payout-files/:id/transfers.xlsx')
  @Recorded({ shown: 'ACCOUNT_NUMBERS' })
  @Allow('finance')
  @Documented('Download the same as a workbook', { 200: null })
  downloadWorkbook(@Param('id') id: string): Promise<StreamableFile> {
    return this.bankFile.download(id, 'xlsx');
  }

  @Get('bank-file-layout')
  @Documented("Read the bank file's columns", { 200: layoutSchema })
  layout(): Promise<Layout> {
    return this.bankFile.layout();
  }

  @Put('bank-file-layout')
  @Allow('finance')
  @Documented("Choose the bank file's columns and their order", { 200: layoutSchema })
  setLayout(@Body({ schema: layoutSchema }) layout: Layout): Promise<Layout> {
    return this.bankFile.setLayout(layout);
  }

  @Get('payouts')
  @Documented('List payouts, newest first', { 200: pageOf(payoutView) })
  list(@Query({ schema: payoutsQuery }) query: PayoutsQuery): Promise<Page<PayoutView>> {
    return this.queries.execute(new ListPayouts(query));
  }
}
