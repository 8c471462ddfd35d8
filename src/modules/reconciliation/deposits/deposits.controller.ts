import { Controller, Get, Param, Post, Query, Req } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Allow } from '../../../platform/http/operator.js';
import { Documented } from '../../../platform/http/route.js';
import { pageOf, pageQuery, type Page, type PageQuery } from '../../../platform/schemas.js';
import { uploadIn } from '../files/uploads.js';
import {
  DepositFile,
  depositFileQuery,
  depositFileView,
  type DepositFileQuery,
  type DepositFileView,
} from './deposit-file.js';
import {
  depositLineView,
  DepositLists,
  depositParams,
  depositsQuery,
  depositView,
  overdueTotalsView,
  overdueView,
} from './deposit-lists.js';
import type {
  DepositLineView,
  DepositParams,
  DepositsQuery,
  DepositView,
  OverdueTotalsView,
  OverdueView,
} from './deposit-lists.js';

@ApiTags('Operators: month-end')
@Controller('api/v1/admin/deposits')
export class DepositsController {
  constructor(
    private readonly lists: DepositLists,
    private readonly file: DepositFile,
  ) {}

  @Get()
  @Documented('List what each gateway has paid into the bank on each day', { 200: pageOf(depositView) })
  deposits(@Query({ schema: depositsQuery }) query: DepositsQuery): Promise<Page<DepositView>> {
    return this.lists.deposits(query);
  }

  @Get(':gateway/:date/transactions')
  @Documented("List a deposit's charges and cancels", { 200: pageOf(depositLineView) })
  transactions(
    @Param({ schema: depositParams }) deposit: DepositParams,
    @Query({ schema: pageQuery }) page: PageQuery,
  ): Promise<Page<DepositLineView>> {
    return this.lists.transactions(deposit, page);
  }

  @Get('overdue')
  @Documented('List the orders that no deposit has settled within `GATEWAY_PAYOUT_DAYS`', { 200: pageOf(overdueView) })
  overdue(@Query({ schema: depositsQuery }) query: DepositsQuery): Promise<Page<OverdueView>> {
    return this.lists.overdue(query);
  }

  @Get('overdue/totals')
  @Documented('Add up what is overdue at each gateway', { 200: overdueTotalsView })
  overdueTotals(): Promise<OverdueTotalsView> {
    return this.lists.overdueTotals();
  }

  @Post('import')
  @Allow('finance')
  @ApiConsumes('application/octet-stream', 'text/csv')
  @ApiBody({ schema: { type: 'string', format: 'binary' } })
  @Documented(
    "Book deposits from a gateway's settlement file",
    { 200: depositFileView },
    'The body is the file, CSV or xlsx, with a row for each transaction. Sending it again books nothing twice.',
  )
  import(
    @Query({ schema: depositFileQuery }) query: DepositFileQuery,
    @Req() request: FastifyRequest,
  ): Promise<DepositFileView> {
    return this.file.import(query, uploadIn(request));
  }
}
