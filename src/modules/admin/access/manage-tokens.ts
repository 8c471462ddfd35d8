import { Command, CommandHandler, Query, QueryHandler, type ICommandHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Clock } from '../../../platform/clock.js';
import { invalid, notFound } from '../../../platform/errors.js';
import type { Operator } from '../../../platform/http/operator.js';
import { instant, NEWEST, text, toPage, type Page, type PageQuery } from '../../../platform/schemas.js';
import { Credentials, type Credential } from './credentials.js';
import { Operators } from './operators.js';
import { othersAmong } from './two-people.js';

export const newToken = z
  .strictObject({
    label: text(100).optional(),
    expiresAt: instant.optional(),
    reason: text(200).optional().describe('For the audit log.'),
  })
  .default({});

export const tokenView = z
  .object({
    id: z.string(),
    label: z.string().nullable(),
    alsoCountsAs: z.array(z.string()).describe('Who issued it through the console or the API.'),
    createdAt: z.iso.datetime(),
    expiresAt: z.iso.datetime().nullable(),
  })
  .meta({ id: 'OperatorToken' });
export type TokenView = z.infer<typeof tokenView>;

export const issuedTokenView = tokenView.extend({ token: z.string().describe('Shown this once.') });
export type IssuedTokenView = z.infer<typeof issuedTokenView>;

function toTokenView(name: string, { id, label, givenBy, createdAt, expiresAt }: Credential): TokenView {
  return {
    id,
    label,
    alsoCountsAs: othersAmong(name, givenBy),
    createdAt: createdAt.toISOString(),
    expiresAt: expiresAt?.toISOString() ?? null,
  };
}

export class ListTokens extends Query<Page<TokenView>> {
  constructor(
    readonly name: string,
    readonly page: PageQuery,
  ) {
    super();
  }
}

@QueryHandler(ListTokens)
export class ListTokensHandler implements IQueryHandler<ListTokens> {
  constructor(
    private readonly operators: Operators,
    private readonly credentials: Credentials,
  ) {}

  async execute({ name, page: { cursor = NEWEST, limit } }: ListTokens): Promise<Page<TokenView>> {
    const { id } = await this.operators.get(name);
    const tokens = await this.credentials.tokensOf(id, cursor, limit + 1);
    return toPage(
      tokens,
      limit,
      (row) => row.id,
      (row) => toTokenView(name, row),
    );
  }
}

export class IssueToken extends Command<IssuedTokenView> {
  constructor(
    readonly name: string,
    readonly terms: z.infer<typeof newToken>,
    readonly by: Operator,
  ) {
    super();
  }
}

@CommandHandler(IssueToken)
export class IssueTokenHandler implements ICommandHandler<IssueToken> {
  constructor(
    private readonly operators: Operators,
    private readonly clock: Clock,
  ) {}

  async execute({ name, terms, by }: IssueToken): Promise<IssuedTokenView> {
    const expiresAt = terms.expiresAt ? new Date(terms.expiresAt) : null;
    if (expiresAt && expiresAt <= this.clock.now()) throw invalid('expiresAt', 'must lie in the future');
    const issued = await this.operators.issueToken(name, { label: terms.label, expiresAt, givenBy: by.holders });
    return { ...toTokenView(name, issued), token: issued.secret };
  }
}

export class RevokeToken extends Command<void> {
  constructor(
    readonly name: string,
    readonly tokenId: string,
  ) {
    super();
  }
}

@CommandHandler(RevokeToken)
export class RevokeTokenHandler implements ICommandHandler<RevokeToken> {
  constructor(
    private readonly operators: Operators,
    private readonly credentials: Credentials,
  ) {}

  async execute({ name, tokenId }: RevokeToken): Promise<void> {
    const { id } = await this.operators.get(name);
    if (!(await this.credentials.revoke(id, tokenId))) throw notFound('TOKEN_NOT_FOUND', `${name} has no such token.`);
  }
}
