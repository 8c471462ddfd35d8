import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { Allow, SignedIn, type Operator } from '../../../platform/http/operator.js';
import { Documented } from '../../../platform/http/route.js';
import { buyerId, pageOf, pageQuery, text, toPage, type Page, type PageQuery } from '../../../platform/schemas.js';
import { seoulDate } from '../../../platform/seoul.js';
import { SubscriptionDesk } from '../requests/manage.js';
import { SubscriptionRecords } from '../subscription-records.js';
import { SUBSCRIPTION_STATUSES } from '../vocabulary.js';
import { subscriptionView, toSubscriptionView, type SubscriptionView } from '../view.js';
import { detailView, SubscriptionDetails, type DetailView } from '../details.js';
import { recurringRevenue, revenueView, type RevenueView } from './revenue.js';

const listQuery = pageQuery.extend({ status: z.enum(SUBSCRIPTION_STATUSES).optional(), buyerId: buyerId.optional() });
const revenueQuery = z.strictObject({ months: z.coerce.number().int().min(1).max(120).default(12) });
const cancelRequest = z.strictObject({ reason: text(500) });

@ApiTags('Operators: subscriptions')
@Controller('api/v1/admin/subscriptions')
export class SubscriptionOperatorsController {
  constructor(
    private readonly db: Database,
    private readonly subscriptions: SubscriptionRecords,
    private readonly details: SubscriptionDetails,
    private readonly desk: SubscriptionDesk,
    private readonly clock: Clock,
  ) {}

  @Get()
  @Documented('List subscriptions, newest first', { 200: pageOf(subscriptionView) })
  async list(@Query({ schema: listQuery }) query: z.output<typeof listQuery>): Promise<Page<SubscriptionView>> {
    return toPage(
      await this.subscriptions.list(this.db, query, query),
      query.limit,
      ({ id }) => id,
      toSubscriptionView,
    );
  }

  @Get('postponed')
  @Documented("List the subscriptions whose renewal fails through no fault of the buyer's", {
    200: pageOf(subscriptionView),
  })
  async postponed(@Query({ schema: pageQuery }) page: PageQuery): Promise<Page<SubscriptionView>> {
    return toPage(await this.subscriptions.postponed(this.db, page), page.limit, ({ id }) => id, toSubscriptionView);
  }

  @Get('revenue')
  @Documented('Show monthly recurring revenue and churn', { 200: revenueView })
  revenue(@Query({ schema: revenueQuery }) { months }: z.output<typeof revenueQuery>): Promise<RevenueView> {
    return recurringRevenue(this.db, seoulDate(this.clock.now()), months);
  }

  @Get(':id')
  @Documented('Read a subscription, with its card, its charges and its timeline', { 200: detailView })
  get(@Param('id') id: string): Promise<DetailView> {
    return this.details.of(id);
  }

  @Post(':id/retry')
  @Allow('support', 'finance')
  @Documented('Try an overdue renewal now', { 200: subscriptionView }, 'It uses up none of the dunning schedule.')
  async retry(@Param('id') id: string, @SignedIn() by: Operator): Promise<SubscriptionView> {
    return (await this.desk.grant(id, { to: 'retry' }, `operator:${by.name}`)).body;
  }

  @Post(':id/cancel')
  @Allow('support')
  @Documented(
    "Cancel a subscription at its period's end",
    { 200: subscriptionView },
    'To return money as well, ask for a forced cancel of its order, which takes two operators.',
  )
  async cancel(
    @Param('id') id: string,
    @Body({ schema: cancelRequest }) { reason }: z.output<typeof cancelRequest>,
    @SignedIn() by: Operator,
  ): Promise<SubscriptionView> {
    return (await this.desk.grant(id, { to: 'cancel', when: 'PERIOD_END', reason }, `operator:${by.name}`)).body;
  }
}
