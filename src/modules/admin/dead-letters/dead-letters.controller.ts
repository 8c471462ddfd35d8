import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { z } from 'zod';
import { Allow } from '../../../platform/http/operator.js';
import { Documented } from '../../../platform/http/route.js';
import { pageOf, type Page } from '../../../platform/schemas.js';
import {
  deadLetterId,
  deadLettersQuery,
  deadLetterView,
  ListDeadLetters,
  replayAllRequest,
  ReplayDeadLetters,
  replayView,
  type DeadLettersQuery,
  type DeadLetterView,
  type ReplayView,
} from './dead-letters.js';

const IN_THE_BACKGROUND = 'Delivery starts at once, in the background, with a full set of tries.';

@ApiTags('Operators: dead letters')
@Controller('api/v1/admin/dead-letters')
export class DeadLettersController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Get()
  @Documented('List the events that a listener gave up on, oldest first', { 200: pageOf(deadLetterView) })
  list(@Query({ schema: deadLettersQuery }) filter: DeadLettersQuery): Promise<Page<DeadLetterView>> {
    return this.queries.execute(new ListDeadLetters(filter));
  }

  @Post('retry')
  @Allow('support', 'finance')
  @Documented('Replay every dead letter', { 200: replayView }, IN_THE_BACKGROUND)
  retryAll(@Body({ schema: replayAllRequest }) { listener }: z.infer<typeof replayAllRequest>): Promise<ReplayView> {
    return this.commands.execute(new ReplayDeadLetters({ listener }));
  }

  @Post(':id/retry')
  @Allow('support', 'finance')
  @Documented('Replay a dead letter', { 200: replayView }, IN_THE_BACKGROUND)
  retry(@Param('id', { schema: deadLetterId }) id: string): Promise<ReplayView> {
    return this.commands.execute(new ReplayDeadLetters({ id }));
  }
}
