import { Body, Controller, Get, Param, Put } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Documented } from '../../platform/http/route.js';
import { text } from '../../platform/schemas.js';
import { GetStock, PutStock, stockView, type StockView } from './stock-levels.js';

const skuPath = z.object({ sku: text(128) });
const stockBody = z.strictObject({ available: z.int().min(0).max(1_000_000_000_000) });

@ApiTags('Stock')
@Controller('api/v1/stock')
export class StockController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Put(':sku')
  @Documented('Set how many units can still be sold', { 200: stockView })
  put(
    @Param({ schema: skuPath }) { sku }: z.output<typeof skuPath>,
    @Body({ schema: stockBody }) body: z.output<typeof stockBody>,
  ): Promise<StockView> {
    return this.commands.execute(new PutStock(sku, body.available));
  }

  @Get(':sku')
  @Documented('Read the stock of a sku', { 200: stockView })
  get(@Param({ schema: skuPath }) { sku }: z.output<typeof skuPath>): Promise<StockView> {
    return this.queries.execute(new GetStock(sku));
  }
}
