import { Body, Controller, Get, Param, Put } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Documented } from '../../platform/http/route.js';
import {
  GetSeller,
  PutSeller,
  sellerIdSchema,
  sellerRequest,
  sellerView,
  type SellerRequest,
  type SellerView,
} from './seller-records.js';

@ApiTags('Sellers')
@Controller('api/v1/sellers/:sellerId')
export class SellersController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Get()
  @Documented('Read a seller', { 200: sellerView })
  get(@Param('sellerId', { schema: sellerIdSchema }) sellerId: string): Promise<SellerView> {
    return this.queries.execute(new GetSeller(sellerId));
  }

  @Put()
  @Documented('Add or change a seller', { 200: sellerView })
  put(
    @Param('sellerId', { schema: sellerIdSchema }) sellerId: string,
    @Body({ schema: sellerRequest }) request: SellerRequest,
  ): Promise<SellerView> {
    return this.commands.execute(new PutSeller(sellerId, request));
  }
}
