import { Body, Controller, Get, Param, Post, Put, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { KeyedForShop } from '../../platform/http/buyer.js';
import { Documented } from '../../platform/http/route.js';
import type { Answer, RequestKey } from '../../platform/idempotency.js';
import { pageOf, pageQuery, text, type Page, type PageQuery } from '../../platform/schemas.js';
import { adjustmentRequest, adjustmentView, stockRequest, stockView } from './stock-levels.js';
import { AdjustStock, GetStock, ListAdjustments, PutStock } from './stock-levels.js';
import type { AdjustmentRequest, AdjustmentView, StockRequest, StockView } from './stock-levels.js';

const skuPath = z.object({ sku: text(128) });

@ApiTags('Stock')
@Controller('api/v1/stock')
export class StockController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Put(':sku')
  @Documented('Set the stock of a sku from a count', { 200: stockView })
  put(
    @Param({ schema: skuPath }) { sku }: z.output<typeof skuPath>,
    @Body({ schema: stockRequest }) request: StockRequest,
  ): Promise<StockView> {
    return this.commands.execute(new PutStock(sku, request));
  }

  @Get(':sku')
  @Documented('Read the stock of a sku', { 200: stockView })
  get(@Param({ schema: skuPath }) { sku }: z.output<typeof skuPath>): Promise<StockView> {
    return this.queries.execute(new GetStock(sku));
  }

  @Post(':sku/adjustments')
  @Documented(
    'Add units to the stock of a sku, or take some out',
    { 201: stockView },
    '409 `OUT_OF_STOCK` for more than are on hand, and `STOCK_NOT_COUNTED` for a sku that was never put.',
  )
  adjust(
    @KeyedForShop() key: RequestKey,
    @Param({ schema: skuPath }) { sku }: z.output<typeof skuPath>,
    @Body({ schema: adjustmentRequest }) request: AdjustmentRequest,
  ): Promise<Answer<StockView>> {
    return this.commands.execute(new AdjustStock(key, sku, request));
  }

  @Get(':sku/adjustments')
  @Documented('List the adjustments of a sku, newest first', { 200: pageOf(adjustmentView) })
  adjustments(
    @Param({ schema: skuPath }) { sku }: z.output<typeof skuPath>,
    @Query({ schema: pageQuery }) page: PageQuery,
  ): Promise<Page<AdjustmentView>> {
    return this.queries.execute(new ListAdjustments(sku, page));
  }
}
