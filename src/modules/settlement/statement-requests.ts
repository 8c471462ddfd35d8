import type { StreamableFile } from '@nestjs/common';
import { Command, CommandHandler, Query, QueryHandler, type ICommandHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Database } from '../../platform/database/database.js';
import { csvFile, csvTime, type CsvColumns } from '../../platform/http/csv.js';
import { calendarDate, everyItem, pageQuery, toPage, type Page, type PageQuery } from '../../platform/schemas.js';
import { Escrow } from '../escrow/index.js';
import { sellerIdSchema } from './seller-records.js';
import { Sellers } from './sellers.js';
import { Settlements, type StatementFilter } from './settlements.js';
import { Settler, type SettlementRunView } from './settler.js';
import { netOf, statementView, toStatementView, type Line } from './statement.js';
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

export const namedStatementView = statementView.extend({ sellerName: z.string() }).meta({ id: 'NamedSettlement' });
export type NamedStatementView = z.output<typeof namedStatementView>;

export class ListStatements extends Query<Page<NamedStatementView>> {
  constructor(readonly filter: StatementFilter) {
    super();
  }
}

@QueryHandler(ListStatements)
export class ListStatementsHandler implements IQueryHandler<ListStatements> {
  constructor(
    private readonly db: Database,
    private readonly settlements: Settlements,
    private readonly sellers: Sellers,
  ) {}

  async execute({ filter }: ListStatements): Promise<Page<NamedStatementView>> {
    const rows = await this.settlements.list(this.db, filter);
    const names = await this.sellers.names(
      this.db,
      rows.map(({ sellerId }) => sellerId),
    );
    return toPage(
      rows,
      filter.limit,
      ({ id }) => id,
      (row) => ({ ...toStatementView(row), sellerName: names.get(row.sellerId) ?? row.sellerId }),
    );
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
    reason: z.string().nullable().describe('Of an `ADJUSTMENT`.'),
    occurredAt: z.iso.datetime(),
  })
  .meta({ id: 'SettlementLine' });
export type LineView = z.output<typeof lineView>;

function toLineView(line: Line, reason: string | null): LineView {
  const { id, kind, orderNo, lineNo, feeBps, amount, feeAmount, feeVatAmount } = line;
  const occurredAt = line.occurredAt.toISOString();
  return {
    id,
    kind,
    orderNo,
    lineNo,
    feeBps,
    amount,
    feeAmount,
    feeVatAmount,
    netAmount: netOf(line),
    reason,
    occurredAt,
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
    const lines = await this.settlements.lines(this.db, statement, page);
    const reasons = await this.settlements.reasonsFor(this.db, lines);
    return toPage(
      lines,
      page.limit,
      ({ id }) => id,
      (line) => toLineView(line, reasons.get(line.sourceId) ?? null),
    );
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
  reason: (line) => line.reason,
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

export const sellerBalanceView = z
  .object({
    held: z.int().describe('In escrow, before the fee.'),
    payable: z.int().describe('Released and not yet paid out. Can be negative.'),
    inTransit: z.int().describe('The part of `payable` that is in open payouts, with the tax that they withhold.'),
  })
  .meta({ id: 'SellerBalance' });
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
    private readonly escrow: Escrow,
  ) {}

  async execute({ sellerId }: GetSellerBalance): Promise<SellerBalanceView> {
    await this.sellers.get(this.db, sellerId);
    // Money moves from escrow to the balance, so in this order a release that comes between is not counted twice.
    const { payable = 0, inTransit = 0 } = (await this.settlements.balances(this.db, [sellerId])).get(sellerId) ?? {};
    return { held: await this.escrow.heldFor(this.db, sellerId), payable, inTransit };
  }
}
