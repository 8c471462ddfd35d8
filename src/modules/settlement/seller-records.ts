import { Command, CommandHandler, Query, QueryHandler, type ICommandHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { isKnownBank, withoutSeparators } from '../../platform/banks.js';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import { invalid } from '../../platform/errors.js';
import { feeRate } from '../../platform/money.js';
import { bankAccount, oneLine, pageQuery, text, toPage, type Page } from '../../platform/schemas.js';
import { maskAccount, maskedAccountView } from './bank-account.js';
import { businessNumber } from './business-number.js';
import { Recipients } from './recipients.js';
import { SellerAccounts } from './seller-accounts.js';
import { Sellers, type Seller } from './sellers.js';
import { sellers } from './tables.js';
import { businessType, holderCheckView, payoutCycle } from './vocabulary.js';

export const sellerIdSchema = text(128);
const newSellerId = oneLine(128);

const KEPT = 'Left out, what is stored stays.';
const REMOVABLE = `${KEPT} Null removes it.`;

const phone = z
  .string()
  .regex(/^\d(?:[ -]?\d){7,14}$/, 'must be 8 to 15 digits, with or without dashes or spaces between them')
  .overwrite(withoutSeparators);

export const sellerRequest = z
  .strictObject({
    name: oneLine(100),
    feeBps: feeRate.describe('For orders made from now on.'),
    bankAccount: bankAccount
      .nullish()
      .describe(
        'Left out, the stored account stays. Null removes it. A change stops payouts until an operator confirms it.',
      ),
    businessType: businessType.nullish().describe(REMOVABLE),
    businessNumber: businessNumber.nullish().describe(`10 digits, with or without dashes. ${REMOVABLE}`),
    representativeName: oneLine(60).nullish().describe(`Of a business, for a payout service. ${REMOVABLE}`),
    email: z.email().max(100).nullish().describe(REMOVABLE),
    phone: phone.nullish().describe(REMOVABLE),
    payoutCycle: payoutCycle.optional().describe(`For statements made from now on; at first \`DAILY\`. ${KEPT}`),
    withholdIncomeTax: z.boolean().optional().describe(`Withholds 3.3% of each payout; at first false. ${KEPT}`),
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
    holderCheck: holderCheckView
      .nullable()
      .describe("What the bank says of the account's holder, where a gateway can ask."),
    businessType: businessType.nullable(),
    businessNumber: z.string().nullable(),
    representativeName: z.string().nullable(),
    email: z.string().nullable(),
    phone: z.string().nullable(),
    contactChangedAt: z.iso.datetime().nullable().describe('When the email or the phone was last replaced or removed.'),
    payoutCycle,
    withholdIncomeTax: z.boolean(),
    hold: z.object({ reason: z.string(), since: z.iso.datetime() }).nullable().describe('While set, nothing is paid.'),
    createdAt: z.iso.datetime(),
    updatedAt: z.iso.datetime(),
  })
  .meta({ id: 'Seller' });
export type SellerView = z.output<typeof sellerView>;

export function viewSeller(seller: Seller): SellerView {
  const { id, name, feeBps, account, accountVersion, holderCheck: check, createdAt, updatedAt } = seller;
  return {
    sellerId: id,
    name,
    feeBps,
    bankAccount: account && maskAccount(account),
    accountConfirmed: account !== null && seller.unconfirmedAccounts === 0,
    accountVersion,
    accountChangedAt: seller.accountChangedAt?.toISOString() ?? null,
    holderCheck: check && { result: check.result, holder: check.holder, problem: check.problem },
    businessType: seller.businessType,
    businessNumber: seller.businessNumber,
    representativeName: seller.representativeName,
    email: seller.email,
    phone: seller.phone,
    contactChangedAt: seller.contactChangedAt?.toISOString() ?? null,
    payoutCycle: seller.payoutCycle,
    withholdIncomeTax: seller.withholdIncomeTax,
    hold: seller.heldAt && { reason: seller.holdReason ?? '', since: seller.heldAt.toISOString() },
    createdAt: createdAt.toISOString(),
    updatedAt: updatedAt.toISOString(),
  };
}

const UNSET = {
  account: null,
  accountChangedAt: null,
  businessType: null,
  businessNumber: null,
  representativeName: null,
  email: null,
  phone: null,
  contactChangedAt: null,
  heldAt: null,
  holdReason: null,
  holderCheck: null,
  dueAt: null,
};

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
    private readonly recipients: Recipients,
    private readonly clock: Clock,
  ) {}

  execute({ sellerId, request: { name, feeBps, bankAccount, ...profile } }: PutSeller): Promise<SellerView> {
    const now = this.clock.now();
    return this.db.transaction(async (tx) => {
      // An id goes into the bank's file too. A seller who is stored under a bad one must stay changeable.
      if (!newSellerId.safeParse(sellerId).success && (await this.sellers.feeRates(tx, [sellerId])).size === 0) {
        throw invalid('sellerId', 'must not be blank, or hold line breaks or control characters');
      }
      const first = { id: sellerId, name, feeBps, ...UNSET, createdAt: now, updatedAt: now };
      tx.insert(sellers, [first], { set: ['name', 'feeBps', 'updatedAt'] });
      const seller = await this.sellers.lock(tx, sellerId);
      // A store key can change both the account and the contact, so the operator who confirms is told of that.
      const replaces = (field: 'email' | 'phone'): boolean =>
        seller[field] !== null && profile[field] !== undefined && profile[field] !== seller[field];
      const contactChangedAt = replaces('email') || replaces('phone') ? now : seller.contactChangedAt;
      tx.change(sellers, seller, { ...profile, contactChangedAt });
      if (seller.withholdIncomeTax && seller.businessType === 'CORPORATE') {
        throw invalid('withholdIncomeTax', 'must be false for a corporation, from which no income tax is withheld');
      }
      // The storefront cannot read a number back, so it must be able to change a rate without sending the account.
      if (bankAccount !== undefined) this.accounts.set(tx, seller, bankAccount);
      this.recipients.request(tx, [sellerId]);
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
    private readonly recipients: Recipients,
  ) {}

  execute({ sellerId, request }: ConfirmAccount): Promise<SellerView> {
    return this.db.transaction(async (tx) => {
      const seller = await this.sellers.lock(tx, sellerId);
      this.accounts.confirm(tx, seller, request.accountVersion);
      this.recipients.request(tx, [sellerId]);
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
