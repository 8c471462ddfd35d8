import { Controller, Post, Req, type Type } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Documented } from '../../../platform/http/route.js';
import { GATEWAYS, type GatewayDescriptor } from '../../payment/index.js';
import { acknowledgement, ReceiveWebhook, type Acknowledgement } from './receive-webhook.js';

const ANSWERS = 'Only the ids are read, and the payment is looked up. 503 asks the gateway to send it again.';

/** Each gateway has a route of its own, so that the API reference lists it. */
export const WEBHOOK_CONTROLLERS: Type[] = GATEWAYS.map(controllerFor);

function controllerFor({ name, title, webhook }: GatewayDescriptor): Type {
  const description = webhook.signed ? `${ANSWERS} 401 \`INVALID_SIGNATURE\`.` : ANSWERS;

  @ApiTags('Gateway webhooks')
  @Controller('api/v1/webhooks')
  class WebhooksController {
    constructor(private readonly commands: CommandBus) {}

    // The method takes the gateway's name, because the operation's id in the reference is made from it.
    @Post(name)
    @Documented(`Take a webhook from ${title}`, { 200: acknowledgement }, description)
    [name](@Req() { body, headers }: FastifyRequest): Promise<Acknowledgement> {
      return this.commands.execute(new ReceiveWebhook(name, Buffer.isBuffer(body) ? body : Buffer.alloc(0), headers));
    }
  }
  return WebhooksController;
}
