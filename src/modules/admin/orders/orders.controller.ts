import { Controller, Get, Param, Query } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Documented } from '../../../platform/http/route.js';
import { pageOf, type Page } from '../../../platform/schemas.js';
import { GetTimeline, timelineView, type TimelineView } from './timeline/get-timeline.js';
import { orderSummary, SearchOrders, searchQuery, type OrderSummary, type SearchQuery } from './search-orders.js';

@ApiTags('Operators: orders')
@Controller('api/v1/admin/orders')
export class OrderSearchController {
  constructor(private readonly queries: QueryBus) {}

  @Get()
  @Documented('Search orders, newest first', { 200: pageOf(orderSummary) })
  search(@Query({ schema: searchQuery }) search: SearchQuery): Promise<Page<OrderSummary>> {
    return this.queries.execute(new SearchOrders(search));
  }

  @Get(':orderNo/timeline')
  @Documented('Read an order with all that has happened to it, oldest first', { 200: timelineView })
  timeline(@Param('orderNo') orderNo: string): Promise<TimelineView> {
    return this.queries.execute(new GetTimeline(orderNo));
  }
}
