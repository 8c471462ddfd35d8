import { Controller, Get, Param } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Documented } from '../../../platform/http/route.js';
import { buyerId as buyerIdSchema } from '../../../platform/schemas.js';
import { Buyers } from './buyers.js';

const buyerView = z.object({
  buyerId: z.string(),
  seen: z.boolean().describe('It has had an order, a subscription, points or money in the wallet.'),
});

@ApiTags('Operators: buyers')
@Controller('api/v1/admin/buyers')
export class BuyersController {
  constructor(private readonly buyers: Buyers) {}

  @Get(':buyerId')
  @Documented('See whether a buyer id has ever been used', { 200: buyerView })
  async read(@Param('buyerId', { schema: buyerIdSchema }) buyerId: string): Promise<z.output<typeof buyerView>> {
    return { buyerId, seen: await this.buyers.hasSeen(buyerId) };
  }
}
