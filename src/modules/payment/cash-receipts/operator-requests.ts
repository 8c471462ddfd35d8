import { Command, CommandHandler, Query, QueryHandler, type ICommandHandler, type IQueryHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Clock } from '../../../platform/clock.js';
import { Database } from '../../../platform/database/database.js';
import { conflict } from '../../../platform/errors.js';
import { NEWEST, pageQuery, toPage, type Page } from '../../../platform/schemas.js';
import { CASH_RECEIPT_STATUSES, withNewKey } from './cash-receipt.js';
import { CashReceipts } from './cash-receipts.js';
import { CashReceiptIssuer } from './issuer.js';
import { toOperatorView, type OperatorView } from './view.js';
import { cashReceipts } from './tables.js';

export const receiptsQuery = pageQuery.extend({ status: z.enum(CASH_RECEIPT_STATUSES).optional() });
export type ReceiptsQuery = z.output<typeof receiptsQuery>;

export class ListCashReceipts extends Query<Page<OperatorView>> {
  constructor(readonly filter: ReceiptsQuery) {
    super();
  }
}

@QueryHandler(ListCashReceipts)
export class ListCashReceiptsHandler implements IQueryHandler<ListCashReceipts> {
  constructor(private readonly db: Database) {}

  async execute({ filter: { status, cursor = NEWEST, limit } }: ListCashReceipts): Promise<Page<OperatorView>> {
    const rows = await this.db.select(
      cashReceipts,
      { ...(status && { status }), orderNo: { lt: cursor } },
      { orderBy: ['orderNo'], descending: true, limit: limit + 1 },
    );
    return toPage(rows, limit, ({ orderNo }) => orderNo, toOperatorView);
  }
}

export class RetryCashReceipt extends Command<OperatorView> {
  constructor(readonly orderNo: string) {
    super();
  }
}

@CommandHandler(RetryCashReceipt)
export class RetryCashReceiptHandler implements ICommandHandler<RetryCashReceipt> {
  constructor(
    private readonly db: Database,
    private readonly receipts: CashReceipts,
    private readonly issuer: CashReceiptIssuer,
    private readonly clock: Clock,
  ) {}

  async execute({ orderNo }: RetryCashReceipt): Promise<OperatorView> {
    const reopened = await this.db.transaction(async (tx) => {
      const receipt = await this.receipts.lock(tx, orderNo);
      if (receipt.status !== 'FAILED' && receipt.status !== 'PENDING') {
        throw conflict(
          'CASH_RECEIPT_NOT_RETRYABLE',
          `This receipt is ${receipt.status}, so there is nothing to retry.`,
        );
      }
      // A pending call may be on its way this moment, and only its own key keeps a second send from doubling it.
      const key = receipt.status === 'FAILED' && withNewKey(receipt);
      const dueAt = this.clock.after(this.receipts.leaseMs);
      this.receipts.change(tx, receipt, { ...key, status: 'PENDING', retryCount: 0, dueAt });
      return receipt;
    });
    return toOperatorView(await this.issuer.advance(reopened));
  }
}
