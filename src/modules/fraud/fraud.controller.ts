import { Body, Controller, Delete, Get, Param, Post, Put, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, SignedIn, type Operator } from '../../platform/http/operator.js';
import { Documented } from '../../platform/http/route.js';
import { pageOf, type Page } from '../../platform/schemas.js';
import {
  DeleteRule,
  ListRules,
  ruleInput,
  rulesQuery,
  ruleView,
  SaveRule,
  type RuleInput,
  type RulesQuery,
  type RuleView,
} from './edit-rules.js';
import { ListReviews, reviewsQuery, type ReviewsQuery } from './list-reviews.js';
import { reviewView, type ReviewView } from './reviews.js';

@ApiTags('Operators: fraud')
@Controller('api/v1/admin')
export class FraudController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Get('fraud-rules')
  @Documented('List fraud rules', { 200: pageOf(ruleView) })
  listRules(@Query({ schema: rulesQuery }) filter: RulesQuery): Promise<Page<RuleView>> {
    return this.queries.execute(new ListRules(filter));
  }

  @Post('fraud-rules')
  @Allow('support')
  @Documented(
    'Add a fraud rule',
    { 201: ruleView },
    'It applies here at once, and on other instances within a second. If the very same rule exists, that is the answer.',
  )
  addRule(@Body({ schema: ruleInput }) input: RuleInput, @SignedIn() operator: Operator): Promise<RuleView> {
    return this.commands.execute(new SaveRule(null, input, operator));
  }

  @Put('fraud-rules/:id')
  @Allow('support')
  @Documented('Replace a fraud rule', { 200: ruleView })
  replaceRule(
    @Param('id') id: string,
    @Body({ schema: ruleInput }) input: RuleInput,
    @SignedIn() operator: Operator,
  ): Promise<RuleView> {
    return this.commands.execute(new SaveRule(id, input, operator));
  }

  @Delete('fraud-rules/:id')
  @Allow('support')
  @Documented('Delete a fraud rule', { 204: null })
  deleteRule(@Param('id') id: string): Promise<void> {
    return this.commands.execute(new DeleteRule(id));
  }

  @Get('fraud-reviews')
  @Documented('List fraud reviews, the open ones by default', { 200: pageOf(reviewView) })
  listReviews(@Query({ schema: reviewsQuery }) filter: ReviewsQuery): Promise<Page<ReviewView>> {
    return this.queries.execute(new ListReviews(filter));
  }
}
