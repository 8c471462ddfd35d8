import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { Database } from '../../../platform/database/database.js';
import { notFound } from '../../../platform/errors.js';
import { Orders } from '../../order/index.js';
import { CashReceipts, toCashReceiptView, type CashReceiptView } from '../../payment/index.js';

export class GetCashReceipt extends Query<CashReceiptView> {
  constructor(
    readonly buyerId: string,
    readonly orderNo: string,
  ) {
    super();
  }
}

@QueryHandler(GetCashReceipt)
export class GetCashReceiptHandler implements IQueryHandler<GetCashReceipt> {
  constructor(
    private readonly db: Database,
    private readonly orders: Orders,
    private readonly receipts: CashReceipts,
  ) {}

  async execute({ buyerId, orderNo }: GetCashReceipt): Promise<CashReceiptView> {
    await this.orders.get(this.db, orderNo, buyerId);
    const [receipt] = await this.receipts.ofOrders(this.db, [orderNo]);
    if (!receipt) throw notFound('CASH_RECEIPT_NOT_FOUND', 'No cash receipt was requested for this order.');
    return toCashReceiptView(receipt);
  }
}
