import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Database } from '../../../platform/database/database.js';
import { NEWEST, pageQuery, text, toPage, type Page } from '../../../platform/schemas.js';
import { maskAccount, maskedAccountView } from '../bank-account.js';
import { payouts } from '../tables.js';
import { payoutStatus } from '../vocabulary.js';
import type { Payout } from './payouts.js';

export const payoutView = z
  .object({
    id: z.string(),
    fileId: z.string(),
    settlementId: z.string().describe('The first of `settlementIds`.'),
    settlementIds: z.array(z.string()).describe('The statements that it pays, oldest first.'),
    sellerId: z.string(),
    sellerName: z.string(),
    bankAccount: maskedAccountView.describe('As it stood at the export.'),
    amount: z.int().describe('What the bank transfers: the statements, less the set-off and both taxes.'),
    incomeTax: z.int().describe('Withheld from a seller with `withholdIncomeTax`.'),
    localTax: z.int(),
    setOffAmount: z.int().describe("What was kept back from the statements' sum for refunds and charges made since."),
    status: payoutStatus,
    exportedAt: z.iso.datetime(),
    paidAt: z.iso.datetime().nullable(),
    returnedAt: z.iso.datetime().nullable(),
    returnReason: z.string().nullable(),
  })
  .meta({ id: 'Payout' });
export type PayoutView = z.output<typeof payoutView>;

export function toPayoutView({ account, exportedAt, paidAt, returnedAt, ...payout }: Payout): PayoutView {
  return {
    ...payout,
    bankAccount: maskAccount(account),
    exportedAt: exportedAt.toISOString(),
    paidAt: paidAt?.toISOString() ?? null,
    returnedAt: returnedAt?.toISOString() ?? null,
  };
}

export const payoutsQuery = pageQuery.extend({
  fileId: text(64).optional(),
  sellerId: text(128).optional(),
  status: payoutStatus.optional(),
});
export type PayoutsQuery = z.output<typeof payoutsQuery>;

export class ListPayouts extends Query<Page<PayoutView>> {
  constructor(readonly query: PayoutsQuery) {
    super();
  }
}

@QueryHandler(ListPayouts)
export class ListPayoutsHandler implements IQueryHandler<ListPayouts> {
  constructor(private readonly db: Database) {}

  async execute({
    query: { cursor = NEWEST, limit, fileId, sellerId, status },
  }: ListPayouts): Promise<Page<PayoutView>> {
    const where = {
      ...(fileId && { fileId }),
      ...(sellerId && { sellerId }),
      ...(status && { status }),
      id: { lt: cursor },
    };
    const rows = await this.db.select(payouts, where, { orderBy: ['id'], descending: true, limit: limit + 1 });
    return toPage(rows, limit, ({ id }) => id, toPayoutView);
  }
}
