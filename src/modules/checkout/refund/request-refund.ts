import { Command, CommandHandler, Query, QueryHandler, type ICommandHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Database } from '../../../platform/database/database.js';
import { Answer, Idempotency, type KeyClaim, type RequestKey } from '../../../platform/idempotency.js';
import { positiveWon, won } from '../../../platform/money.js';
import { refundAccountInput, text } from '../../../platform/schemas.js';
import { BEARERS, Orders, TENDER_ORDERS, type RefundScope } from '../../order/index.js';
import { Refunds, type Refund } from '../../payment/index.js';
import { OrderFiles } from '../order-file.js';
import { toRefundView, type RefundView } from '../order-view.js';
import { lineNo, MAX_LINES, MAX_QUANTITY } from '../limits.js';
import type { RefundPreview } from './preview.js';
import { RefundFlow, refundRefused } from './refund-order.js';

export const cancelRequest = z.strictObject({
  reason: text(500),
  refundAccount: refundAccountInput
    .nullish()
    .describe('Required when money goes back to a buyer who paid by virtual account.'),
});
export type CancelRequest = z.output<typeof cancelRequest>;

export const refundItems = z
  .array(
    z.strictObject({
      lineNo,
      quantity: z
        .int()
        .min(0)
        .max(MAX_QUANTITY)
        .describe('With 0, `amount` is money off the line, and the goods stay.'),
      amount: won
        .optional()
        .describe('Less than the price, down to 0, as for return shipping. The seller keeps the rest, with no fee.'),
      restock: z.boolean().optional().describe('False for units that cannot be sold again.'),
    }),
  )
  .min(1)
  .max(MAX_LINES);

export const bearer = z
  .enum(BEARERS)
  .optional()
  .describe("By default `SELLER`. `PLATFORM` leaves the seller's money whole, and so restocks nothing.");

export const tenderOrder = z
  .enum(TENDER_ORDERS)
  .optional()
  .describe('By default `POINTS_FIRST`: points, wallet, gateway. `GATEWAY_FIRST` is the reverse.');

const refundFields = cancelRequest.extend({
  items: refundItems.optional(),
  amount: positiveWon.optional().describe('Spread over the lines that remain. No units come back.'),
  bearer,
  tenderOrder,
});

function itemsOrAmount<Schema extends z.ZodType<RefundScope>>(schema: Schema): Schema {
  return schema.refine(({ items, amount }) => (items === undefined) !== (amount === undefined), {
    path: ['amount'],
    error: 'give either items or amount',
  });
}

export const refundRequest = itemsOrAmount(refundFields);
export type RefundRequest = z.output<typeof refundRequest>;

export const previewRequest = itemsOrAmount(refundFields.partial({ reason: true }));
export type PreviewRequest = z.output<typeof previewRequest>;

export class PreviewRefund extends Query<RefundPreview> {
  constructor(
    readonly buyerId: string,
    readonly orderNo: string,
    readonly request: PreviewRequest,
  ) {
    super();
  }
}

@QueryHandler(PreviewRefund)
export class PreviewRefundHandler {
  constructor(private readonly refundFlow: RefundFlow) {}

  execute({ buyerId, orderNo, request }: PreviewRefund): Promise<RefundPreview> {
    return this.refundFlow.preview(orderNo, { ...request, cause: 'CUSTOMER' }, buyerId);
  }
}

export class RequestRefund extends Command<Answer<RefundView>> {
  constructor(
    readonly key: RequestKey,
    readonly orderNo: string,
    readonly request: RefundRequest,
  ) {
    super();
  }
}

@CommandHandler(RequestRefund)
export class RequestRefundHandler implements ICommandHandler<RequestRefund> {
  constructor(
    private readonly db: Database,
    private readonly idempotency: Idempotency,
    private readonly orders: Orders,
    private readonly refunds: Refunds,
    private readonly files: OrderFiles,
    private readonly refundFlow: RefundFlow,
  ) {}

  execute(command: RequestRefund): Promise<Answer<RefundView>> {
    return this.idempotency.run(command.key, {
      start: (claim) => this.start(command, claim),
      resume: async (refundId) => answerFor(await this.refunds.get(this.db, refundId)),
    });
  }

  private async start({ key, orderNo, request }: RequestRefund, claim: KeyClaim): Promise<Answer<RefundView>> {
    const order = await this.orders.get(this.db, orderNo, key.buyerId);
    const begun = await this.files.change(order, async (tx, file) => {
      const refund = await this.refundFlow.begin(tx, file, { ...request, cause: 'CUSTOMER' });
      claim.bind(tx, refund.id);
      return refund;
    });
    return answerFor(await this.refundFlow.finish(begun));
  }
}

function answerFor(refund: Refund): Answer<RefundView> {
  if (refund.status === 'FAILED') throw refundRefused(refund);
  return new Answer(refund.status === 'DONE' ? 201 : 202, toRefundView(refund));
}
