import { Controller, Get, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Documented } from '../../../platform/http/route.js';
import { Metrics } from '../../../platform/metrics.js';

@ApiTags('Health')
@Controller('metrics')
export class MetricsController {
  constructor(private readonly metrics: Metrics) {}

  @Get()
  @Documented("This instance's metrics, in Prometheus's text format", { 200: null }, "Needs an operator's token.")
  async scrape(@Res({ passthrough: true }) reply: FastifyReply): Promise<string> {
    const text = await this.metrics.metrics();
    reply.type(this.metrics.contentType);
    return text;
  }
}
