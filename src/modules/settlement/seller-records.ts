import { Command, CommandHandler, Query, QueryHandler, type ICommandHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Cipher } from '../../platform/cipher.js';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import { basisPoints } from '../../platform/money.js';
import { bankAccount, text, toPage, type Page, type PageQuery } from '../../platform/schemas.js';
import { maskAccount, maskedAccountView, sealAccount } from './bank-account.js';
import { Sellers, type Seller } from './sellers.js';

export const sellerIdSchema = text(128);

export const sellerRequest = z.strictObject({
  name: text(100),
  feeBps: basisPoints.describe('For orders made from now on.'),
  bankAccount: bankAccount.nullish().describe('Left out, the stored account stays. Null removes it.'),
});
export type SellerRequest = z.output<typeof sellerRequest>;

export const sellerView = z
  .object({
    sellerId: z.string(),
    name: z.string(),
    feeBps: z.int(),
    bankAccount: maskedAccountView.nullable(),
    createdAt: z.iso.datetime(),
    updatedAt: z.iso.datetime(),
  })
  .meta({ id: 'Seller' });
export type SellerView = z.output<typeof sellerView>;

function viewSeller({ id, name, feeBps, account, createdAt, updatedAt }: Seller): SellerView {
  return {
    sellerId: id,
    name,
    feeBps,
    bankAccount: account && maskAccount(account),
    createdAt: createdAt.toISOString(),
    updatedAt: updatedAt.toISOString(),
  };
}

export class PutSeller extends Command<SellerView> {
  constructor(
    readonly sellerId: string,
    readonly request: SellerRequest,
  ) {
    super();
  }
}

@CommandHandler(PutSeller)
export class PutSellerHandler implements ICommandHandler<PutSeller> {
  constructor(
    private readonly db: Database,
    private readonly sellers: Sellers,
    private readonly cipher: Cipher,
    private readonly clock: Clock,
  ) {}

  execute({ sellerId, request: { name, feeBps, bankAccount } }: PutSeller): Promise<SellerView> {
    const now = this.clock.now();
    const account = bankAccount ? sealAccount(this.cipher, bankAccount) : null;
    // The storefront cannot read a number back, so it must be able to change a rate without sending the account.
    const replaced = ['name', 'feeBps', 'updatedAt', ...(bankAccount === undefined ? [] : ['account'])];
    return this.db.transaction(async (tx) => {
      tx.insert<Seller>(
        'sellers',
        [{ id: sellerId, name, feeBps, account, createdAt: now, updatedAt: now }],
        `AS given ON DUPLICATE KEY UPDATE ${replaced.map((column) => `${column} = given.${column}`).join(', ')}`,
      );
      return viewSeller(await this.sellers.get(tx, sellerId));
    });
  }
}

export class GetSeller extends Query<SellerView> {
  constructor(readonly sellerId: string) {
    super();
  }
}

@QueryHandler(GetSeller)
export class GetSellerHandler implements IQueryHandler<GetSeller> {
  constructor(
    private readonly db: Database,
    private readonly sellers: Sellers,
  ) {}

  async execute({ sellerId }: GetSeller): Promise<SellerView> {
    return viewSeller(await this.sellers.get(this.db, sellerId));
  }
}

export class ListSellers extends Query<Page<SellerView>> {
  constructor(readonly page: PageQuery) {
    super();
  }
}

@QueryHandler(ListSellers)
export class ListSellersHandler implements IQueryHandler<ListSellers> {
  constructor(
    private readonly db: Database,
    private readonly sellers: Sellers,
  ) {}

  async execute({ page: { cursor = '', limit } }: ListSellers): Promise<Page<SellerView>> {
    const rows = await this.sellers.after(this.db, cursor, limit + 1);
    return toPage(rows, limit, ({ id }) => id, viewSeller);
  }
}
