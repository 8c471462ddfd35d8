import { Body, Controller, Delete, Get, Param, Patch, Post, Put, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { z } from 'zod';
import { Allow, SignedIn, type Operator } from '../../../platform/http/operator.js';
import { Documented } from '../../../platform/http/route.js';
import { pageOf, pageQuery, type Page, type PageQuery } from '../../../platform/schemas.js';
import {
  addedOperatorView,
  AddOperator,
  ChangeOperator,
  ListOperators,
  newOperator,
  operatorChanges,
  operatorView,
  passwordReset,
  ResetPassword,
  type AddedOperatorView,
  type OperatorView,
} from './manage-operators.js';
import { LinkAccount, linkRequest, ResetSecondFactor } from './manage-sign-in.js';
import {
  issuedTokenView,
  IssueToken,
  ListTokens,
  newToken,
  RevokeToken,
  tokenView,
  type IssuedTokenView,
  type TokenView,
} from './manage-tokens.js';

@ApiTags('Operators')
@Controller('api/v1/admin/operators')
export class OperatorsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Get()
  @Allow('admin')
  @Documented('List operators', { 200: pageOf(operatorView) })
  list(@Query({ schema: pageQuery }) page: PageQuery): Promise<Page<OperatorView>> {
    return this.queries.execute(new ListOperators(page));
  }

  @Post()
  @Documented('Add an operator', { 201: addedOperatorView })
  add(
    @Body({ schema: newOperator }) input: z.infer<typeof newOperator>,
    @SignedIn() by: Operator,
  ): Promise<AddedOperatorView> {
    return this.commands.execute(new AddOperator(input, by));
  }

  @Patch(':name')
  @Documented("Change an operator's role, or disable or enable them", { 200: operatorView })
  change(
    @Param('name') name: string,
    @Body({ schema: operatorChanges }) changes: z.infer<typeof operatorChanges>,
    @SignedIn() by: Operator,
  ): Promise<OperatorView> {
    return this.commands.execute(new ChangeOperator(name, changes, by));
  }

  @Put(':name/password')
  @Documented("Set an operator's password", { 204: null }, 'Ends their sessions, and lifts a lockout.')
  setPassword(
    @Param('name') name: string,
    @Body({ schema: passwordReset }) { password }: z.infer<typeof passwordReset>,
    @SignedIn() by: Operator,
  ): Promise<void> {
    return this.commands.execute(new ResetPassword(name, password, by));
  }

  @Delete(':name/second-factor')
  @Documented(
    "Remove an operator's authenticator and recovery codes",
    { 204: null },
    'Ends their sessions. Their next ones also count as yours in a two-person approval.',
  )
  resetSecondFactor(@Param('name') name: string, @SignedIn() by: Operator): Promise<void> {
    return this.commands.execute(new ResetSecondFactor(name, by));
  }

  @Put(':name/single-sign-on')
  @Documented(
    'Link an operator to an account at the OpenID Connect provider',
    { 204: null },
    'Ends their sessions. Those that the account opens also count as yours in a two-person approval. 409 `SSO_ACCOUNT_TAKEN`.',
  )
  link(
    @Param('name') name: string,
    @Body({ schema: linkRequest }) account: z.infer<typeof linkRequest>,
    @SignedIn() by: Operator,
  ): Promise<void> {
    return this.commands.execute(new LinkAccount(name, account, by));
  }

  @Delete(':name/single-sign-on')
  @Documented("Unlink an operator's account at the provider", { 204: null }, 'Ends their sessions.')
  unlink(@Param('name') name: string, @SignedIn() by: Operator): Promise<void> {
    return this.commands.execute(new LinkAccount(name, null, by));
  }

  @Get(':name/tokens')
  @Allow('admin')
  @Documented("List an operator's API tokens", { 200: pageOf(tokenView) })
  listTokens(@Param('name') name: string, @Query({ schema: pageQuery }) page: PageQuery): Promise<Page<TokenView>> {
    return this.queries.execute(new ListTokens(name, page));
  }

  @Post(':name/tokens')
  @Documented('Issue an API token', { 201: issuedTokenView })
  issueToken(
    @Param('name') name: string,
    @Body({ schema: newToken }) terms: z.infer<typeof newToken>,
    @SignedIn() by: Operator,
  ): Promise<IssuedTokenView> {
    return this.commands.execute(new IssueToken(name, terms, by));
  }

  @Delete(':name/tokens/:id')
  @Documented('Revoke an API token', { 204: null })
  revokeToken(@Param('name') name: string, @Param('id') id: string): Promise<void> {
    return this.commands.execute(new RevokeToken(name, id));
  }
}
