import { Controller, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Allow } from '../../../platform/http/operator.js';
import { Documented } from '../../../platform/http/route.js';
import { Transfers } from './transfers.js';

/** Sending a batch needs a second operator, so that route is the admin module's. */
@ApiTags('Operators: settlement')
@Controller('api/v1/admin')
export class TransfersController {
  constructor(private readonly transfers: Transfers) {}

  @Post('payouts/:id/retry')
  @Allow('finance')
  @Documented(
    "Take up a payout's transfer now",
    { 204: null },
    'One that may have been made is looked up first, as always.',
  )
  retry(@Param('id') id: string): Promise<void> {
    return this.transfers.retry(id);
  }
}
