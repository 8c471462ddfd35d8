import { Body, Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Allow, SignedIn, type Operator } from '../../../platform/http/operator.js';
import { Documented } from '../../../platform/http/route.js';
import { SCOPES } from '../../../platform/keys/scopes.js';
import { newStoreSecret, StoreKeys, type StoredKey } from '../../../platform/keys/store-keys.js';
import { NEWEST, pageOf, pageQuery, toPage, type Page, type PageQuery } from '../../../platform/schemas.js';
import { Propose } from '../approvals/decisions.js';
import { AddStoreKey, keyRequest, type KeyRequest } from '../approvals/kinds/add-store-key.js';

const keyView = z
  .object({
    name: z.string(),
    scopes: z.array(z.enum(SCOPES)),
    dailyPointCap: z.int().nullable(),
    createdBy: z.string().nullable().describe('The operator who asked for it. Null for the command line.'),
    createdAt: z.iso.datetime(),
    lastUsedAt: z.iso.datetime().nullable().describe('Written once a minute.'),
    revokedAt: z.iso.datetime().nullable(),
  })
  .meta({ id: 'StoreKey' });
type KeyView = z.output<typeof keyView>;

const requestedKeyView = z.object({
  id: z.string().describe('Of the approval.'),
  key: z.string().describe('Shown this once.'),
});

function toKeyView({ name, scopes, dailyPointCap, createdBy, createdAt, lastUsedAt, revokedAt }: StoredKey): KeyView {
  return {
    name,
    scopes,
    dailyPointCap,
    createdBy,
    createdAt: createdAt.toISOString(),
    lastUsedAt: lastUsedAt?.toISOString() ?? null,
    revokedAt: revokedAt?.toISOString() ?? null,
  };
}

@ApiTags('Operators: store keys')
@Controller('api/v1/admin/store-keys')
export class StoreKeysController {
  constructor(
    private readonly commands: CommandBus,
    private readonly keys: StoreKeys,
    private readonly additions: AddStoreKey,
  ) {}

  @Get()
  @Allow('admin')
  @Documented('List the named store keys, newest first', { 200: pageOf(keyView) })
  async list(@Query({ schema: pageQuery }) { cursor = NEWEST, limit }: PageQuery): Promise<Page<KeyView>> {
    return toPage(await this.keys.list(cursor, limit + 1), limit, ({ id }) => id, toKeyView);
  }

  @Post()
  @Documented(
    'Ask for a store key',
    { 201: requestedKeyView },
    'The key works once another admin has approved it. 409 `KEY_EXISTS`.',
  )
  async request(
    @Body({ schema: keyRequest }) request: KeyRequest,
    @SignedIn() by: Operator,
  ): Promise<z.output<typeof requestedKeyView>> {
    const { secret, digest } = newStoreSecret();
    const { id } = await this.commands.execute(new Propose(this.additions.propose(request, digest), by));
    return { id, key: secret };
  }

  @Delete(':name')
  @Documented('Revoke a store key', { 200: keyView }, 'It stops on every instance within 3 seconds.')
  async revoke(@Param('name') name: string): Promise<KeyView> {
    return toKeyView(await this.keys.revoke(name));
  }
}
