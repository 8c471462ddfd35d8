import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Database } from '../../../platform/database/database.js';
import { conflict, invariant } from '../../../platform/errors.js';
import { Answer, Idempotency, type KeyClaim, type RequestKey } from '../../../platform/idempotency.js';
import { isClosed, orderNameOf, Orders } from '../../order/index.js';
import {
  CashReceiptIssuer,
  CashReceipts,
  toCashReceiptView,
  type CashReceipt,
  type CashReceiptView,
} from '../../payment/index.js';
import { OrderFiles } from '../order-file.js';
import { LineTakings } from '../takings.js';

export const cashReceiptRequest = z.strictObject({
  type: z
    .enum(['PERSONAL', 'BUSINESS'])
    .describe('For an income deduction (소득공제), or as proof of expense (지출증빙).'),
  identityNumber: z
    .string()
    .regex(/^\d(?:[ -]?\d){9,18}$/, 'must be 10 to 19 digits, with or without dashes or spaces between them')
    .describe('A mobile number, a business registration number or a cash receipt card number.'),
});
export type CashReceiptRequest = z.output<typeof cashReceiptRequest>;

export class RequestCashReceipt extends Command<Answer<CashReceiptView>> {
  constructor(
    readonly key: RequestKey,
    readonly orderNo: string,
    readonly request: CashReceiptRequest,
  ) {
    super();
  }
}

@CommandHandler(RequestCashReceipt)
export class RequestCashReceiptHandler implements ICommandHandler<RequestCashReceipt> {
  constructor(
    private readonly db: Database,
    private readonly idempotency: Idempotency,
    private readonly orders: Orders,
    private readonly files: OrderFiles,
    private readonly takings: LineTakings,
    private readonly receipts: CashReceipts,
    private readonly issuer: CashReceiptIssuer,
  ) {}

  execute(command: RequestCashReceipt): Promise<Answer<CashReceiptView>> {
    return this.idempotency.run(command.key, {
      start: async (claim) => {
        const receipt = await this.store(command, claim);
        return answerFor(receipt.status === 'PENDING' ? await this.issuer.advance(receipt) : receipt);
      },
      resume: async (orderNo) => {
        const [receipt] = await this.receipts.ofOrders(this.db, [orderNo]);
        invariant(receipt, 'a key is bound together with its request');
        return answerFor(receipt);
      },
    });
  }

  private async store({ key, orderNo, request }: RequestCashReceipt, claim: KeyClaim): Promise<CashReceipt> {
    await this.orders.get(this.db, orderNo, key.buyerId);
    return this.db.transaction(async (tx) => {
      const file = await this.files.lock(tx, orderNo);
      const { order } = file;
      if (isClosed(order.status)) throw conflict('CASH_RECEIPT_NOT_AVAILABLE', `The order is ${order.status}.`);
      if (!order.gateway || order.gatewayAmount === 0) {
        throw conflict('CASH_RECEIPT_NOT_AVAILABLE', 'No part of this order is paid through a gateway.');
      }
      claim.bind(tx, orderNo);
      const receipt = await this.receipts.request(tx, {
        orderNo,
        gateway: order.gateway,
        orderName: orderNameOf(order),
        orderExpiresAt: order.expiresAt,
        type: request.type,
        identityNumber: request.identityNumber.replace(/[ -]/g, ''),
      });
      await this.takings.restate(tx, file);
      return receipt;
    });
  }
}

function answerFor(receipt: CashReceipt): Answer<CashReceiptView> {
  switch (receipt.status) {
    case 'ISSUED':
      return new Answer(201, toCashReceiptView(receipt));
    case 'WAITING_FOR_PAYMENT':
    case 'PENDING':
      return new Answer(202, toCashReceiptView(receipt));
    case 'ISSUED_BY_GATEWAY':
      throw conflict('CASH_RECEIPT_EXISTS', 'The gateway issued a cash receipt with the payment.');
    case 'CANCELED':
    case 'NOT_NEEDED':
      throw conflict('CASH_RECEIPT_NOT_AVAILABLE', 'The order holds no money paid by transfer or virtual account.');
    case 'FAILED':
      throw conflict('CASH_RECEIPT_FAILED', `The gateway did not issue the receipt. ${receipt.lastError}`);
  }
}
