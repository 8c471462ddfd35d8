import type { StreamableFile } from '@nestjs/common';
import { Command, CommandHandler, Query, QueryHandler, type ICommandHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Database } from '../../platform/database/database.js';
import { csvFile, csvTime, type CsvColumns } from '../../platform/http/csv.js';
import { calendarDate, everyItem, pageQuery, toPage, type Page, type PageQuery } from '../../platform/schemas.js';
import { sellerIdSchema } from './seller-records.js';
import { Sellers } from './sellers.js';
import { Settlements, type StatementFilter } from './settlements.js';
import { Settler, type SettlementRunView } from './settler.js';
import { toStatementView, type Line, type StatementView } from './statement.js';
import { lineKind, statementStatus } from './vocabulary.js';

export const runRequest = z.strictObject({
  date: calendarDate.describe('The last day of the period, in Seoul. Today at the latest.'),
});

export class RunSettlement extends Command<SettlementRunView> {
  constructor(readonly date: string) {
    super();
  }
}

@CommandHandler(RunSettlement)
export class RunSettlementHandler implements ICommandHandler<RunSettlement> {
  constructor(private readonly settler: Settler) {}

  execute({ date }: RunSettlement): Promise<SettlementRunView> {
    return this.settler.run(date);
  }
}

export const statementsQuery = pageQuery.extend({
  sellerId: sellerIdSchema.optional(),
  status: statementStatus.optional(),
});

export class ListStatements extends Query<Page<StatementView>> {
  constructor(readonly filter: StatementFilter) {
    super();
  }
}

@QueryHandler(ListStatements)
export class ListStatementsHandler implements IQueryHandler<ListStatements> {
  constructor(
    private readonly db: Database,
    private readonly settlements: Settlements,
  ) {}

  async execute({ filter }: ListStatements): Promise<Page<StatementView>> {
    return toPage(await this.settlements.list(this.db, filter), filter.limit, ({ id }) => id, toStatementView);
  }
}

export const lineView = z
  .object({
    id: z.string(),
    kind: lineKind,
    orderNo: z.string().nullable(),
    lineNo: z.int().nullable(),
    feeBps: z.int().nullable(),
    amount: z.int().describe('Negative for a refund, and so are its fee and VAT.'),
    feeAmount: z.int(),
    feeVatAmount: z.int(),
    netAmount: z.int(),
    occurredAt: z.iso.datetime(),
  })
  .meta({ id: 'SettlementLine' });
export type LineView = z.output<typeof lineView>;

function toLineView({
  id,
  kind,
  orderNo,
  lineNo,
  feeBps,
  amount,
  feeAmount,
  feeVatAmount,
  occurredAt,
}: Line): LineView {
  const netAmount = amount - feeAmount - feeVatAmount;
  return {
    id,
    kind,
    orderNo,
    lineNo,
    feeBps,
    amount,
    feeAmount,
    feeVatAmount,
    netAmount,
    occurredAt: occurredAt.toISOString(),
  };
}

export class ListLines extends Query<Page<LineView>> {
  constructor(
    readonly settlementId: string,
    readonly page: PageQuery,
  ) {
    super();
  }
}

@QueryHandler(ListLines)
export class ListLinesHandler implements IQueryHandler<ListLines> {
  constructor(
    private readonly db: Database,
    private readonly settlements: Settlements,
  ) {}

  async execute({ settlementId, page }: ListLines): Promise<Page<LineView>> {
    const statement = await this.settlements.get(this.db, settlementId);
    return toPage(await this.settlements.lines(this.db, statement, page), page.limit, ({ id }) => id, toLineView);
  }
}

const LINE_COLUMNS: CsvColumns<LineView> = {
  occurredAtKst: (line) => csvTime(line.occurredAt),
  kind: (line) => line.kind,
  orderNo: (line) => line.orderNo,
  lineNo: (line) => line.lineNo,
  feeBps: (line) => line.feeBps,
  amount: (line) => line.amount,
  feeAmount: (line) => line.feeAmount,
  feeVatAmount: (line) => line.feeVatAmount,
  netAmount: (line) => line.netAmount,
};

export async function linesCsv(
  id: string,
  read: (query: ListLines) => Promise<Page<LineView>>,
): Promise<StreamableFile> {
  // An unknown statement is refused here, before the download has begun.
  await read(new ListLines(id, { limit: 1 }));
  return csvFile(
    `statement-${id}.csv`,
    LINE_COLUMNS,
    everyItem((cursor) => read(new ListLines(id, { limit: 1000, cursor }))),
  );
}

export const sellerBalanceView = z.object({
  payable: z.int().describe('Released and not yet paid out. Can be negative.'),
});
export type SellerBalanceView = z.output<typeof sellerBalanceView>;

export class GetSellerBalance extends Query<SellerBalanceView> {
  constructor(readonly sellerId: string) {
    super();
  }
}

@QueryHandler(GetSellerBalance)
export class GetSellerBalanceHandler implements IQueryHandler<GetSellerBalance> {
  constructor(
    private readonly db: Database,
    private readonly sellers: Sellers,
    private readonly settlements: Settlements,
  ) {}

  async execute({ sellerId }: GetSellerBalance): Promise<SellerBalanceView> {
    await this.sellers.get(this.db, sellerId);
    return { payable: (await this.settlements.balances(this.db, [sellerId])).get(sellerId)?.payable ?? 0 };
  }
}
