import { Body, Controller, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, SignedIn, type Operator } from '../../platform/http/operator.js';
import { Documented } from '../../platform/http/route.js';
import { pageOf, type Page } from '../../platform/schemas.js';
import { AmendDispute, amendRequest, OpenDispute, openRequest } from './open-dispute.js';
import type { AmendRequest, OpenRequest } from './open-dispute.js';
import { disputesQuery, evidenceView, GetEvidence, ListDisputes } from './read-disputes.js';
import type { DisputesQuery, EvidenceView } from './read-disputes.js';
import { disputeView, type DisputeView } from './view.js';

@ApiTags('Operators: disputes')
@Controller('api/v1/admin/disputes')
export class DisputesController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Post()
  @Allow('support', 'finance')
  @Documented(
    'Open a dispute',
    { 201: disputeView },
    'While it is open, no hold of the order is released (409 `ESCROW_FROZEN`), no refund is taken (409 `ORDER_DISPUTED`), and its money stays out of payouts.',
  )
  open(@Body({ schema: openRequest }) request: OpenRequest, @SignedIn() by: Operator): Promise<DisputeView> {
    return this.commands.execute(new OpenDispute(request, by.name));
  }

  @Get()
  @Documented('List disputes, newest first', { 200: pageOf(disputeView) })
  list(@Query({ schema: disputesQuery }) query: DisputesQuery): Promise<Page<DisputeView>> {
    return this.queries.execute(new ListDisputes(query));
  }

  @Patch(':id')
  @Allow('support', 'finance')
  @Documented(
    "Correct an open dispute's amount, deadline, reason or reference",
    { 200: disputeView },
    '409 `APPROVAL_REQUIRED` for a lower amount, which takes two operators.',
  )
  amend(@Param('id') id: string, @Body({ schema: amendRequest }) request: AmendRequest): Promise<DisputeView> {
    return this.commands.execute(new AmendDispute(id, request));
  }

  @Get(':id/evidence')
  @Documented('Gather what Tongbo knows of the disputed sale', { 200: evidenceView })
  evidence(@Param('id') id: string): Promise<EvidenceView> {
    return this.queries.execute(new GetEvidence(id));
  }
}
