import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Idempotency, type Answer, type RequestKey } from '../../../platform/idempotency.js';
import { OrderFiles, refundInFlight } from '../order-file.js';
import { OrderViews, type OrderView } from '../order-view.js';
import { lineNos } from '../limits.js';
import { refundInProgress } from '../refund/refund-order.js';
import { heldLines, Releases } from './releases.js';

export const purchaseRequest = z.strictObject({ lineNos }).default({});
export type PurchaseRequest = z.output<typeof purchaseRequest>;

export class ConfirmPurchase extends Command<Answer<OrderView>> {
  constructor(
    readonly key: RequestKey,
    readonly orderNo: string,
    readonly request: PurchaseRequest,
  ) {
    super();
  }
}

@CommandHandler(ConfirmPurchase)
export class ConfirmPurchaseHandler implements ICommandHandler<ConfirmPurchase> {
  constructor(
    private readonly idempotency: Idempotency,
    private readonly files: OrderFiles,
    private readonly views: OrderViews,
    private readonly releases: Releases,
  ) {}

  execute({ key, orderNo, request }: ConfirmPurchase): Promise<Answer<OrderView>> {
    return this.idempotency.once(key, 200, async (tx) => {
      const file = await this.files.lock(tx, orderNo, key.buyerId);
      const holds = heldLines(file, request.lineNos);
      if (refundInFlight(file)) throw refundInProgress();
      await this.releases.release(tx, file, holds, false);
      return this.views.of(file);
    });
  }
}
