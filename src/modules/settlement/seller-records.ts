import { Command, CommandHandler, Query, QueryHandler, type ICommandHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { isKnownBank } from '../../platform/banks.js';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import { invalid } from '../../platform/errors.js';
import { feeRate } from '../../platform/money.js';
import { bankAccount, oneLine, pageQuery, text, toPage, type Page } from '../../platform/schemas.js';
import { maskAccount, maskedAccountView } from './bank-account.js';
import { SellerAccounts } from './seller-accounts.js';
import { Sellers, type Seller } from './sellers.js';
import { sellers } from './tables.js';

export const sellerIdSchema = text(128);
const newSellerId = oneLine(128);

export const sellerRequest = z
  .strictObject({
    name: oneLine(100),
    feeBps: feeRate.describe('For orders made from now on.'),
    bankAccount: bankAccount
      .nullish()
      .describe(
        'Left out, the stored account stays. Null removes it. A change stops payouts until an operator confirms it.',
      ),
  })
  .refine(({ bankAccount }) => !bankAccount || isKnownBank(bankAccount.bank), {
    path: ['bankAccount', 'bank'],
    message: 'is no bank that is known: give its Korean name or its code, such as 신한은행 or 088',
  });
export type SellerRequest = z.output<typeof sellerRequest>;

export const sellerView = z
  .object({
    sellerId: z.string(),
    name: z.string(),
    feeBps: z.int(),
    bankAccount: maskedAccountView.nullable(),
    accountConfirmed: z
      .boolean()
      .describe('Whether payouts go to this account. False from a change until an operator confirms it.'),
    accountVersion: z.int().describe('Rises whenever the account is given, replaced or removed.'),
    accountChangedAt: z.iso.datetime().nullable(),
    createdAt: z.iso.datetime(),
    updatedAt: z.iso.datetime(),
  })
  .meta({ id: 'Seller' });
export type SellerView = z.output<typeof sellerView>;

function viewSeller(seller: Seller): SellerView {
  const { id, name, feeBps, account, accountVersion, createdAt, updatedAt } = seller;
  return {
    sellerId: id,
    name,
    feeBps,
    bankAccount: account && maskAccount(account),
    accountConfirmed: account !== null && seller.unconfirmedAccounts === 0,
    accountVersion,
    accountChangedAt: seller.accountChangedAt?.toISOString() ?? null,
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
    private readonly accounts: SellerAccounts,
    private readonly clock: Clock,
  ) {}

  execute({ sellerId, request: { name, feeBps, bankAccount } }: PutSeller): Promise<SellerView> {
    const now = this.clock.now();
    return this.db.transaction(async (tx) => {
      // An id goes into the bank's file too. A seller who is stored under a bad one must stay changeable.
      if (!newSellerId.safeParse(sellerId).success && (await this.sellers.feeRates(tx, [sellerId])).size === 0) {
        throw invalid('sellerId', 'must not be blank, or hold line breaks or control characters');
      }
      const first = {
        id: sellerId,
        name,
        feeBps,
        account: null,
        accountChangedAt: null,
        createdAt: now,
        updatedAt: now,
      };
      tx.insert(sellers, [first], { set: ['name', 'feeBps', 'updatedAt'] });
      const seller = await this.sellers.lock(tx, sellerId);
      // The storefront cannot read a number back, so it must be able to change a rate without sending the account.
      if (bankAccount !== undefined) this.accounts.set(tx, seller, bankAccount);
      return viewSeller(seller);
    });
  }
}

export const confirmationRequest = z
  .strictObject({
    accountVersion: z
      .int()
      .optional()
      .describe('That of the account which you checked. Needed if several were given since the last confirmation.'),
  })
  .default({});
export type ConfirmationRequest = z.output<typeof confirmationRequest>;

export class ConfirmAccount extends Command<SellerView> {
  constructor(
    readonly sellerId: string,
    readonly request: ConfirmationRequest,
  ) {
    super();
  }
}

@CommandHandler(ConfirmAccount)
export class ConfirmAccountHandler implements ICommandHandler<ConfirmAccount> {
  constructor(
    private readonly db: Database,
    private readonly sellers: Sellers,
    private readonly accounts: SellerAccounts,
  ) {}

  execute({ sellerId, request }: ConfirmAccount): Promise<SellerView> {
    return this.db.transaction(async (tx) => {
      const seller = await this.sellers.lock(tx, sellerId);
      this.accounts.confirm(tx, seller, request.accountVersion);
      return viewSeller(seller);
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

export const sellersQuery = pageQuery.extend({
  account: z.literal('UNCONFIRMED').optional().describe('Only the sellers whose account waits for an operator.'),
});
export type SellersQuery = z.output<typeof sellersQuery>;

export class ListSellers extends Query<Page<SellerView>> {
  constructor(readonly query: SellersQuery) {
    super();
  }
}

@QueryHandler(ListSellers)
export class ListSellersHandler implements IQueryHandler<ListSellers> {
  constructor(
    private readonly db: Database,
    private readonly sellers: Sellers,
  ) {}

  async execute({ query: { account, cursor = '', limit } }: ListSellers): Promise<Page<SellerView>> {
    const rows = account
      ? await this.sellers.unconfirmedAfter(this.db, cursor, limit + 1)
      : await this.sellers.after(this.db, cursor, limit + 1);
    return toPage(rows, limit, ({ id }) => id, viewSeller);
  }
}
