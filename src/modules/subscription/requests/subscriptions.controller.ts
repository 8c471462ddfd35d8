import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Database } from '../../../platform/database/database.js';
import { Buyer, Keyed } from '../../../platform/http/buyer.js';
import { Documented } from '../../../platform/http/route.js';
import type { Answer, RequestKey } from '../../../platform/idempotency.js';
import { pageOf, pageQuery, toPage, type Page } from '../../../platform/schemas.js';
import { SubscriptionRecords } from '../subscription-records.js';
import { SUBSCRIPTION_STATUSES } from '../vocabulary.js';
import { subscriptionView, toSubscriptionView, type SubscriptionView } from '../view.js';
import { cancelRequest, changeRequest, consentRequest, SubscriptionDesk } from './manage.js';
import type { CancelRequest, ChangeRequest, ConsentRequest } from './manage.js';
import { Subscribe, subscribeRequest, type SubscribeRequest } from './subscribe.js';

const listQuery = pageQuery.extend({ status: z.enum(SUBSCRIPTION_STATUSES).optional() });

type Answered = Promise<Answer<SubscriptionView>>;

@ApiTags('Subscriptions')
@Controller('api/v1/subscriptions')
export class SubscriptionsController {
  constructor(
    private readonly db: Database,
    private readonly commands: CommandBus,
    private readonly subscriptions: SubscriptionRecords,
    private readonly desk: SubscriptionDesk,
  ) {}

  @Post()
  @Documented(
    'Subscribe the buyer to a plan',
    { 201: subscriptionView, 202: subscriptionView },
    'Starts the trial, or makes the first charge. 202 while that is unknown. 402 `PAYMENT_DECLINED`, with `declineCode`. ' +
      '409 `ALREADY_SUBSCRIBED`, `BILLING_METHOD_UNUSABLE`.',
  )
  subscribe(@Keyed() key: RequestKey, @Body({ schema: subscribeRequest }) request: SubscribeRequest): Answered {
    return this.commands.execute(new Subscribe(key, request));
  }

  @Get()
  @Documented("List the buyer's subscriptions, newest first", { 200: pageOf(subscriptionView) })
  async list(
    @Buyer() buyerId: string,
    @Query({ schema: listQuery }) query: z.output<typeof listQuery>,
  ): Promise<Page<SubscriptionView>> {
    const rows = await this.subscriptions.list(this.db, { buyerId, status: query.status }, query);
    return toPage(rows, query.limit, ({ id }) => id, toSubscriptionView);
  }

  @Get(':id')
  @Documented('Read a subscription', { 200: subscriptionView })
  async get(@Buyer() buyerId: string, @Param('id') id: string): Promise<SubscriptionView> {
    return toSubscriptionView(await this.subscriptions.get(this.db, id, buyerId));
  }

  @Post(':id/cancel')
  @Documented(
    'Cancel a subscription',
    { 200: subscriptionView },
    '`NOW` refunds the unused whole days. One with no period running, as when it is past due or paused, ends now either way.',
  )
  cancel(
    @Keyed() key: RequestKey,
    @Param('id') id: string,
    @Body({ schema: cancelRequest }) request: CancelRequest,
  ): Answered {
    return this.desk.grantOnce(key, id, { to: 'cancel', ...request });
  }

  @Post(':id/pause')
  @Documented(
    'Pause a subscription',
    { 200: subscriptionView },
    'Its unused whole days are kept for the resume. 409 `SUBSCRIPTION_NOT_ACTIVE`, `PAYMENT_IN_PROGRESS`.',
  )
  pause(@Keyed() key: RequestKey, @Param('id') id: string): Answered {
    return this.desk.grantOnce(key, id, { to: 'pause' });
  }

  @Post(':id/resume')
  @Documented(
    "End a pause, or take back a cancel at the period's end",
    { 200: subscriptionView },
    '409 `SUBSCRIPTION_NOT_ACTIVE` once it is canceled.',
  )
  resume(@Keyed() key: RequestKey, @Param('id') id: string): Answered {
    return this.desk.grantOnce(key, id, { to: 'resume' });
  }

  @Post(':id/change')
  @Documented(
    'Change the plan, the quantity or the card',
    { 200: subscriptionView, 202: subscriptionView },
    'Dearer terms start now, and the difference for the days left is charged: 202 while that is unknown, and 402 ' +
      '`PAYMENT_DECLINED` leaves the terms as they were. Cheaper terms, and periods of another length, start with the next period. ' +
      '409 `ALREADY_SUBSCRIBED`, `BILLING_METHOD_UNUSABLE`, `PAYMENT_IN_PROGRESS`, `REFUND_IN_PROGRESS`, `SUBSCRIPTION_NOT_ACTIVE`.',
  )
  change(
    @Keyed() key: RequestKey,
    @Param('id') id: string,
    @Body({ schema: changeRequest }) request: ChangeRequest,
  ): Answered {
    return this.desk.grantOnce(key, id, { to: 'change', ...request });
  }

  @Post(':id/reprice')
  @Documented(
    "Move a subscriber to the plan's present price",
    { 200: subscriptionView },
    'It counts from the next period. A higher price is charged only once the buyer has consented. 409 `PLAN_INTERVAL_CHANGED`.',
  )
  reprice(@Keyed() key: RequestKey, @Param('id') id: string): Answered {
    return this.desk.grantOnce(key, id, { to: 'reprice' });
  }

  @Post(':id/consent')
  @Documented(
    "Record the buyer's consent to the first charge after a trial, or to a higher price",
    { 200: subscriptionView },
    "Call it only on the buyer's own, separate act. 409 `CONSENT_TOO_EARLY`, with `opensOn`, `CONSENT_NOT_NEEDED`, `AMOUNT_MISMATCH`.",
  )
  consent(
    @Keyed() key: RequestKey,
    @Param('id') id: string,
    @Body({ schema: consentRequest }) request: ConsentRequest,
  ): Answered {
    return this.desk.grantOnce(key, id, { to: 'consent', ...request });
  }
}
