import { Body, Controller, Delete, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Allow } from '../../../platform/http/operator.js';
import { Documented } from '../../../platform/http/route.js';
import { pageOf, pageQuery, toPage, type Page, type PageQuery } from '../../../platform/schemas.js';
import { DeliveryLog } from './delivery-log.js';
import {
  deliveriesQuery,
  deliveryView,
  endpointChanges,
  endpointInput,
  endpointView,
  endpointWithSecret,
  rotationInput,
  type DeliveriesQuery,
  type DeliveryView,
  type EndpointChanges,
  type EndpointInput,
  type EndpointView,
  type EndpointWithSecret,
  type RotationInput,
} from './endpoint-schemas.js';
import { Endpoints } from './endpoints.js';

/** Only an admin decides where events go. A URL or an answer may hold a secret, so support alone may read them too. */
@ApiTags('Operators: webhook endpoints')
@Controller('api/v1/admin/webhook-endpoints')
export class WebhookEndpointsController {
  constructor(
    private readonly endpoints: Endpoints,
    private readonly log: DeliveryLog,
  ) {}

  @Get()
  @Allow('support')
  @Documented('List the webhook endpoints, each with its backlog', { 200: pageOf(endpointView) })
  async list(@Query({ schema: pageQuery }) { cursor, limit }: PageQuery): Promise<Page<EndpointView>> {
    const all = await this.endpoints.list();
    const rest = all.slice(all.findIndex(({ id }) => id === cursor) + 1);
    return toPage(
      rest,
      limit,
      ({ id }) => id,
      (view) => view,
    );
  }

  @Post()
  @Documented('Add a webhook endpoint', { 201: endpointWithSecret }, 'It gets the events from this moment on.')
  add(@Body({ schema: endpointInput }) input: EndpointInput): Promise<EndpointWithSecret> {
    return this.endpoints.add(input);
  }

  @Get(':id')
  @Allow('support')
  @Documented('Read a webhook endpoint', { 200: endpointView })
  get(@Param('id') id: string): Promise<EndpointView> {
    return this.endpoints.get(id);
  }

  @Patch(':id')
  @Documented(
    'Change or pause a webhook endpoint',
    { 200: endpointView },
    'Its backlog goes to the new URL. New types apply to the events from this moment on.',
  )
  change(@Param('id') id: string, @Body({ schema: endpointChanges }) changes: EndpointChanges): Promise<EndpointView> {
    return this.endpoints.change(id, changes);
  }

  @Delete(':id')
  @Documented('Delete a webhook endpoint', { 204: null }, 'Its backlog and its dead letters are dropped.')
  remove(@Param('id') id: string): Promise<void> {
    return this.endpoints.remove(id);
  }

  @Post(':id/rotate-secret')
  @Documented("Replace a webhook endpoint's secret", { 200: endpointWithSecret })
  rotateSecret(
    @Param('id') id: string,
    @Body({ schema: rotationInput }) input: RotationInput,
  ): Promise<EndpointWithSecret> {
    return this.endpoints.rotateSecret(id, input.overlapHours);
  }

  @Post(':id/test')
  @Allow('support')
  @Documented('Send a test event', { 200: deliveryView }, 'Posts one `webhook.test`, and waits for the answer.')
  sendTest(@Param('id') id: string): Promise<DeliveryView> {
    return this.log.sendTest(id);
  }

  @Get(':id/deliveries')
  @Allow('support')
  @Documented('List the requests to a webhook endpoint, newest first', { 200: pageOf(deliveryView) })
  deliveries(
    @Param('id') id: string,
    @Query({ schema: deliveriesQuery }) query: DeliveriesQuery,
  ): Promise<Page<DeliveryView>> {
    return this.log.list(id, query);
  }

  @Post(':id/deliveries/:deliveryId/resend')
  @Allow('support')
  @Documented(
    "Send a delivery's event again",
    { 202: z.object({ queued: z.literal(true) }) },
    'It goes in the background, under the same event id, with a full set of tries.',
  )
  async resend(@Param('id') id: string, @Param('deliveryId') deliveryId: string): Promise<{ queued: true }> {
    await this.log.resend(id, deliveryId);
    return { queued: true };
  }
}
