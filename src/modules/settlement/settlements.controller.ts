import { Body, Controller, Get, Param, Post, Query, type StreamableFile } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow } from '../../platform/http/operator.js';
import { Documented } from '../../platform/http/route.js';
import { pageOf, pageQuery, type Page, type PageQuery } from '../../platform/schemas.js';
import {
  ConfirmAccount,
  confirmationRequest,
  ListSellers,
  sellersQuery,
  sellerView,
  type ConfirmationRequest,
  type SellersQuery,
  type SellerView,
} from './seller-records.js';
import type { StatementFilter } from './settlements.js';
import { settlementRunView, type SettlementRunView } from './settler.js';
import {
  GetSellerBalance,
  linesCsv,
  lineView,
  ListLines,
  ListStatements,
  runRequest,
  RunSettlement,
  sellerBalanceView,
  statementsQuery,
  type LineView,
  type SellerBalanceView,
  namedStatementView,
  type NamedStatementView,
} from './statement-requests.js';

@ApiTags('Operators: settlement')
@Controller('api/v1/admin')
export class SettlementsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Post('settlements/run')
  @Allow('finance')
  @Documented('Settle all that was released up to now or the end of that day', { 200: settlementRunView })
  run(@Body({ schema: runRequest }) { date }: { date: string }): Promise<SettlementRunView> {
    return this.commands.execute(new RunSettlement(date));
  }

  @Get('settlements')
  @Documented("List sellers' statements, newest first", { 200: pageOf(namedStatementView) })
  list(@Query({ schema: statementsQuery }) filter: StatementFilter): Promise<Page<NamedStatementView>> {
    return this.queries.execute(new ListStatements(filter));
  }

  @Get('settlements/:id/lines')
  @Documented("List a statement's lines", { 200: pageOf(lineView) })
  lines(@Param('id') id: string, @Query({ schema: pageQuery }) page: PageQuery): Promise<Page<LineView>> {
    return this.queries.execute(new ListLines(id, page));
  }

  @Get('settlements/:id/lines.csv')
  @Documented("Download a statement's lines as CSV", { 200: null })
  linesCsv(@Param('id') id: string): Promise<StreamableFile> {
    return linesCsv(id, (query) => this.queries.execute(query));
  }

  @Get('sellers')
  @Documented('List sellers', { 200: pageOf(sellerView) })
  sellers(@Query({ schema: sellersQuery }) query: SellersQuery): Promise<Page<SellerView>> {
    return this.queries.execute(new ListSellers(query));
  }

  @Post('sellers/:sellerId/confirm-account')
  @Allow('finance')
  @Documented(
    "Confirm a seller's changed account, so that payouts go to it",
    { 200: sellerView },
    '409 `ACCOUNT_CHANGED` if it may not be the account that you saw.',
  )
  confirmAccount(
    @Param('sellerId') sellerId: string,
    @Body({ schema: confirmationRequest }) request: ConfirmationRequest,
  ): Promise<SellerView> {
    return this.commands.execute(new ConfirmAccount(sellerId, request));
  }

  @Get('sellers/:sellerId/balance')
  @Documented('Read what a seller is owed', { 200: sellerBalanceView })
  balance(@Param('sellerId') sellerId: string): Promise<SellerBalanceView> {
    return this.queries.execute(new GetSellerBalance(sellerId));
  }
}
