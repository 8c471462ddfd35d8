import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Buyer, Keyed } from '../../platform/http/buyer.js';
import { Documented } from '../../platform/http/route.js';
import type { Answer, RequestKey } from '../../platform/idempotency.js';
import { buyerId as buyerIdSchema, pageOf, pageQuery, type Page, type PageQuery } from '../../platform/schemas.js';
import { GrantPoints, grantRequest, grantView, type GrantRequest, type GrantView } from './grant-points.js';
import {
  balancesView,
  balanceView,
  changeView,
  GetBalances,
  ListChanges,
  type BalancesView,
  type BalanceView,
  type ChangeView,
} from './queries.js';

@ApiTags('Points and wallet')
@Controller('api/v1')
export class PointController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Post('points/grants')
  @Documented(
    'Grant points',
    { 201: grantView },
    "409 `POINT_CAP_EXCEEDED`, with `remaining`, past the key's daily cap.",
  )
  grant(@Keyed() key: RequestKey, @Body({ schema: grantRequest }) request: GrantRequest): Promise<Answer<GrantView>> {
    return this.commands.execute(new GrantPoints(key, request));
  }

  @Get('points')
  @Documented('Read the balance of points', { 200: balanceView })
  async points(@Buyer() buyerId: string): Promise<BalanceView> {
    return { balance: (await this.queries.execute(new GetBalances(buyerId))).points.balance };
  }

  @Get('wallet')
  @Documented('Read the balance of the wallet', { 200: balanceView })
  async wallet(@Buyer() buyerId: string): Promise<BalanceView> {
    return { balance: (await this.queries.execute(new GetBalances(buyerId))).wallet.balance };
  }

  @Get('points/history')
  @Documented('List the changes to points, newest first', { 200: pageOf(changeView) })
  pointHistory(@Buyer() buyerId: string, @Query({ schema: pageQuery }) page: PageQuery): Promise<Page<ChangeView>> {
    return this.queries.execute(new ListChanges(buyerId, 'POINTS', page));
  }

  @Get('wallet/history')
  @Documented('List the changes to the wallet, newest first', { 200: pageOf(changeView) })
  walletHistory(@Buyer() buyerId: string, @Query({ schema: pageQuery }) page: PageQuery): Promise<Page<ChangeView>> {
    return this.queries.execute(new ListChanges(buyerId, 'WALLET', page));
  }
}

@ApiTags('Operators: buyers')
@Controller('api/v1/admin/buyers/:buyerId')
export class PointAdminController {
  constructor(private readonly queries: QueryBus) {}

  @Get('balances')
  @Documented("Read a buyer's balances, reservations and debts", { 200: balancesView })
  balances(@Param('buyerId', { schema: buyerIdSchema }) buyerId: string): Promise<BalancesView> {
    return this.queries.execute(new GetBalances(buyerId));
  }

  @Get('points/history')
  @Documented("List the changes to a buyer's points, newest first", { 200: pageOf(changeView) })
  pointHistory(
    @Param('buyerId', { schema: buyerIdSchema }) buyerId: string,
    @Query({ schema: pageQuery }) page: PageQuery,
  ): Promise<Page<ChangeView>> {
    return this.queries.execute(new ListChanges(buyerId, 'POINTS', page));
  }

  @Get('wallet/history')
  @Documented("List the changes to a buyer's wallet, newest first", { 200: pageOf(changeView) })
  walletHistory(
    @Param('buyerId', { schema: buyerIdSchema }) buyerId: string,
    @Query({ schema: pageQuery }) page: PageQuery,
  ): Promise<Page<ChangeView>> {
    return this.queries.execute(new ListChanges(buyerId, 'WALLET', page));
  }
}
