import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Database } from '../../../platform/database/database.js';
import type { Sql } from '../../../platform/database/transaction.js';
import { NEWEST, pageQuery, text, toPage, type Page } from '../../../platform/schemas.js';
import { maskAccount, maskedAccountView } from '../bank-account.js';
import { payouts, payoutTransfers } from '../tables.js';
import { BANK_FILE, payoutStatus, transferState } from '../vocabulary.js';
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
    provider: z.string().describe('`file`, or the gateway whose payout service sends it.'),
    transfer: z
      .object({ state: transferState, problem: z.string().nullable(), needsOperator: z.boolean() })
      .nullable()
      .describe('Its way through the payout service. Null until two operators have approved that.'),
    exportedAt: z.iso.datetime(),
    paidAt: z.iso.datetime().nullable(),
    returnedAt: z.iso.datetime().nullable(),
    returnReason: z.string().nullable(),
  })
  .meta({ id: 'Payout' });
export type PayoutView = z.output<typeof payoutView>;

export async function viewPayouts(sql: Sql, rows: Payout[]): Promise<PayoutView[]> {
  const ids = rows.flatMap(({ id, provider }) => (provider === BANK_FILE ? [] : id));
  const transfers = ids.length > 0 ? await sql.select(payoutTransfers, { payoutId: { in: ids } }) : [];
  return rows.map((payout) => {
    const found = transfers.find(({ payoutId }) => payoutId === payout.id);
    return toView(
      payout,
      found ? { state: found.state, problem: found.lastError, needsOperator: found.needsOperator } : null,
    );
  });
}

function toView(
  { account, exportedAt, paidAt, returnedAt, ...payout }: Payout,
  transfer: PayoutView['transfer'],
): PayoutView {
  return {
    ...payout,
    transfer,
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
  only: z.literal('STUCK').optional().describe('Only those whose transfer needs an operator.'),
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
    query: { cursor = NEWEST, limit, fileId, sellerId, status, only },
  }: ListPayouts): Promise<Page<PayoutView>> {
    const stuck = only && (await this.db.select(payoutTransfers, { needsOperator: true }, { columns: ['payoutId'] }));
    const where = {
      ...(fileId && { fileId }),
      ...(sellerId && { sellerId }),
      ...(status && { status }),
      id: { lt: cursor, ...(stuck && { in: stuck.map(({ payoutId }) => payoutId) }) },
    };
    const rows = await this.db.select(payouts, where, { orderBy: ['id'], descending: true, limit: limit + 1 });
    return toPage(
      await viewPayouts(this.db, rows),
      limit,
      ({ id }) => id,
      (view) => view,
    );
  }
}
