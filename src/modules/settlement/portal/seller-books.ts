import { Injectable } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { Database } from '../../../platform/database/database.js';
import type { Page, PageQuery } from '../../../platform/schemas.js';
import { ListPayouts, viewPayouts, type PayoutView } from '../payouts/payout-requests.js';
import { Payouts } from '../payouts/payouts.js';
import { Sellers } from '../sellers.js';
import { Settlements } from '../settlements.js';
import {
  GetSellerBalance,
  ListLines,
  ListStatements,
  type LineView,
  type SellerBalanceView,
} from '../statement-requests.js';
import { toStatementView, type StatementView } from '../statement.js';

/** All that the API and the page show to one seller. Every read names the seller, so no id leads to another's data. */
@Injectable()
export class SellerBooks {
  constructor(
    private readonly db: Database,
    private readonly queries: QueryBus,
    private readonly sellers: Sellers,
    private readonly settlements: Settlements,
    private readonly payoutRows: Payouts,
  ) {}

  balance(sellerId: string): Promise<SellerBalanceView> {
    return this.queries.execute(new GetSellerBalance(sellerId));
  }

  async statements(sellerId: string, page: PageQuery): Promise<Page<StatementView>> {
    await this.sellers.get(this.db, sellerId);
    return this.queries.execute(new ListStatements({ ...page, sellerId }));
  }

  async statement(sellerId: string, id: string): Promise<StatementView> {
    return toStatementView(await this.settlements.get(this.db, id, sellerId));
  }

  async lines(sellerId: string, statementId: string, page: PageQuery): Promise<Page<LineView>> {
    const { id } = await this.statement(sellerId, statementId);
    return this.queries.execute(new ListLines(id, page));
  }

  async payouts(sellerId: string, page: PageQuery): Promise<Page<PayoutView>> {
    await this.sellers.get(this.db, sellerId);
    return this.queries.execute(new ListPayouts({ ...page, sellerId }));
  }

  async payout(sellerId: string, id: string): Promise<{ payout: PayoutView; statements: StatementView[] }> {
    const payout = await this.payoutRows.get(this.db, id, sellerId);
    const statements = await this.settlements.among(this.db, payout.settlementIds);
    const [view] = await viewPayouts(this.db, [payout]);
    return { payout: view!, statements: statements.map(toStatementView) };
  }
}
