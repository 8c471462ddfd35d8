import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import { NEWEST, toPage, type Page, type PageQuery } from '../../platform/schemas.js';
import { readBalances, spendable, type Balance, type Kind } from './balances.js';
import { CHANGE_TYPES, valueHistory } from './tables.js';

export const balanceView = z.object({ balance: z.int().describe('What can be spent now.') }).meta({ id: 'Balance' });
export type BalanceView = z.output<typeof balanceView>;

const accountView = balanceView.extend({
  reserved: z
    .int()
    .describe('Set aside for payments and top-up refunds that are under way, and top-ups under fraud review.'),
  debt: z.int().describe('Taken back after it was spent. Later credits repay it first.'),
});

export const balancesView = z.object({ buyerId: z.string(), points: accountView, wallet: accountView });
export type BalancesView = z.output<typeof balancesView>;

export const changeView = z
  .object({
    id: z.string(),
    type: z.enum(CHANGE_TYPES),
    amount: z.int().describe('Signed. All lines add up to the balance plus what is reserved, less any debt.'),
    orderNo: z.string().nullable(),
    reason: z.string().nullable(),
    storeKey: z.string().nullable().describe('The named key that made a grant.'),
    expiresAt: z.iso.datetime().nullable(),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: 'ValueChange' });
export type ChangeView = z.output<typeof changeView>;

export class GetBalances extends Query<BalancesView> {
  constructor(readonly buyerId: string) {
    super();
  }
}

@QueryHandler(GetBalances)
export class GetBalancesHandler implements IQueryHandler<GetBalances> {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  async execute({ buyerId }: GetBalances): Promise<BalancesView> {
    const { POINTS, WALLET } = await this.db.snapshot((tx) => readBalances(tx, buyerId, this.clock.now()));
    const view = (row: Balance) => ({ balance: spendable(row), reserved: row.reserved + row.frozen, debt: row.debt });
    return { buyerId, points: view(POINTS), wallet: view(WALLET) };
  }
}

export class ListChanges extends Query<Page<ChangeView>> {
  constructor(
    readonly buyerId: string,
    readonly kind: Kind,
    readonly page: PageQuery,
  ) {
    super();
  }
}

@QueryHandler(ListChanges)
export class ListChangesHandler implements IQueryHandler<ListChanges> {
  constructor(private readonly db: Database) {}

  async execute({ buyerId, kind, page }: ListChanges): Promise<Page<ChangeView>> {
    const rows = await this.db.select(
      valueHistory,
      { buyerId, kind, id: { lt: page.cursor ?? NEWEST } },
      { orderBy: ['id'], descending: true, limit: page.limit + 1 },
    );
    return toPage(
      rows,
      page.limit,
      ({ id }) => id,
      ({ id, type, amount, orderNo, reason, storeKey, expiresAt, createdAt }) => ({
        id,
        type,
        amount,
        orderNo,
        reason,
        storeKey,
        expiresAt: expiresAt?.toISOString() ?? null,
        createdAt: createdAt.toISOString(),
      }),
    );
  }
}
