import { Controller, Post, Req } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Documented } from '../../../platform/http/route.js';
import type { GatewayName } from '../../payment/index.js';
import { acknowledgement, ReceiveWebhook, type Acknowledgement } from './receive-webhook.js';

const ANSWERS = 'Only the ids are read, and the payment is looked up. 503 asks the gateway to send it again.';

@ApiTags('Gateway webhooks')
@Controller('api/v1/webhooks')
export class WebhooksController {
  constructor(private readonly commands: CommandBus) {}

  @Post('toss')
  @Documented('Take a webhook from Toss Payments', { 200: acknowledgement }, ANSWERS)
  toss(@Req() request: FastifyRequest): Promise<Acknowledgement> {
    return this.receive('toss', request);
  }

  @Post('portone')
  @Documented('Take a webhook from PortOne', { 200: acknowledgement }, `${ANSWERS} 401 \`INVALID_SIGNATURE\`.`)
  portone(@Req() request: FastifyRequest): Promise<Acknowledgement> {
    return this.receive('portone', request);
  }

  private receive(gateway: GatewayName, { body, headers }: FastifyRequest): Promise<Acknowledgement> {
    return this.commands.execute(new ReceiveWebhook(gateway, Buffer.isBuffer(body) ? body : Buffer.alloc(0), headers));
  }
}
