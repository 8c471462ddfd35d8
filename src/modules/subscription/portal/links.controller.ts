import { Controller, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Buyer } from '../../../platform/http/buyer.js';
import { Documented } from '../../../platform/http/route.js';
import { linkView, type LinkView } from '../../../platform/schemas.js';
import { LINK_DAYS, PortalLinks } from './links.js';

@ApiTags('Subscriptions')
@Controller('api/v1/subscriptions/:id/portal-links')
export class PortalLinksController {
  constructor(private readonly links: PortalLinks) {}

  @Post()
  @Documented(
    "Make a link to the buyer's page",
    { 201: linkView },
    `For ${LINK_DAYS} days, whoever has it can see the subscription, change its card, consent and cancel. Each call makes a new one.`,
  )
  make(@Buyer() buyerId: string, @Param('id') id: string): Promise<LinkView> {
    return this.links.make(id, buyerId);
  }
}
