import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database } from '../../../platform/database/database.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { Jobs } from '../../../platform/jobs/jobs.js';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { DAY_MS } from '../../../platform/seoul.js';
import { Settings } from '../../../platform/settings.js';
import { orderNameOf } from '../../order/index.js';
import { PaymentConfirmed } from '../../payment/events.js';
import {
  cashHeld,
  CashReceiptIssuer,
  CashReceipts,
  isCash,
  UNKNOWN_BUYER,
  type CashReceipt,
} from '../../payment/index.js';
import { livePayment, OrderFiles } from '../order-file.js';
import { requiredReceipts } from '../tables.js';
import { LineTakings } from '../takings.js';

/** From this price, VAT included, the law wants a receipt for whatever part of a sale is paid in cash. */
const REQUIRED_FROM_WON = 100_000;
/** The law allows five days. The buyer has two of them to ask, which leaves three for retries and for an operator. */
const BUYERS_TURN_MS = 2 * DAY_MS;

/** Issues the receipt for a large cash sale whose buyer has asked for none, to the tax office's own number. */
@Injectable()
export class RequiredReceipts implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly files: OrderFiles,
    private readonly receipts: CashReceipts,
    private readonly issuer: CashReceiptIssuer,
    private readonly takings: LineTakings,
    private readonly outbox: Outbox,
    private readonly jobs: Jobs,
    private readonly settings: Settings,
  ) {}

  onModuleInit(): void {
    this.outbox.listen({
      name: 'required-receipts',
      events: [PaymentConfirmed],
      wants: ({ data }) => isCash(data) && data.amount - data.pointAmount >= REQUIRED_FROM_WON,
      handle: async (tx, events) => {
        if (!this.settings.CASH_RECEIPT_AUTO_ISSUE) return;
        const rows = events.flatMap(({ orderNo, data }) =>
          orderNo ? [{ orderNo, dueAt: new Date(Date.parse(data.approvedAt) + BUYERS_TURN_MS) }] : [],
        );
        tx.insert(requiredReceipts, rows, { set: ['dueAt'] });
      },
    });
    this.jobs.queue({
      name: 'required-receipts',
      table: requiredReceipts,
      concurrency: 2,
      leaseMs: this.receipts.leaseMs,
      handle: async ({ orderNo }) => {
        const receipt = await this.db.transaction((tx) => this.request(tx, orderNo));
        if (receipt) await this.issuer.advance(receipt);
      },
    });
  }

  /** Under the order's lock, so that a buyer who asks at the same moment gets either the receipt or a refusal. */
  private async request(tx: Transaction, orderNo: string): Promise<CashReceipt | null> {
    const file = await this.files.lock(tx, orderNo);
    const [{ order }, payment] = [file, livePayment(file)];
    const [asked] = await this.receipts.ofOrders(tx, [orderNo]);
    tx.deleteWhere(requiredReceipts, { orderNo });
    if (asked || !payment?.gateway || payment.hasCashReceipt || cashHeld(payment).amount === 0) return null;

    const receipt = await this.receipts.request(tx, {
      orderNo,
      gateway: payment.gateway,
      orderName: orderNameOf(order),
      orderExpiresAt: order.expiresAt,
      type: 'PERSONAL',
      identityNumber: UNKNOWN_BUYER,
    });
    await this.takings.restate(tx, file);
    return receipt;
  }
}
