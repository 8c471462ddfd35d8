import { Body, Controller, Get, Param, Put, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Database } from '../../../platform/database/database.js';
import { Documented } from '../../../platform/http/route.js';
import { pageOf, pageQuery, type Page, type PageQuery } from '../../../platform/schemas.js';
import { planId, planRequest, Plans, planView, toPlanView, type PlanRequest, type PlanView } from './plans.js';

@ApiTags('Subscriptions')
@Controller('api/v1/plans')
export class PlansController {
  constructor(
    private readonly db: Database,
    private readonly plans: Plans,
  ) {}

  @Put(':planId')
  @Documented(
    'Make or change a plan',
    { 200: planView },
    'Subscribers keep their price and the length of their periods. The name, the seller and `taxFree` count from their next charge.',
  )
  async put(
    @Param('planId', { schema: planId }) id: string,
    @Body({ schema: planRequest }) request: PlanRequest,
  ): Promise<PlanView> {
    return toPlanView(await this.plans.put(id, request));
  }

  @Get()
  @Documented('List the plans', { 200: pageOf(planView) })
  list(@Query({ schema: pageQuery }) page: PageQuery): Promise<Page<PlanView>> {
    return this.plans.list(page);
  }

  @Get(':planId')
  @Documented('Read a plan', { 200: planView })
  async get(@Param('planId', { schema: planId }) id: string): Promise<PlanView> {
    return toPlanView(await this.plans.get(this.db, id));
  }
}
