import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Idempotency, type Answer, type RequestKey } from '../../../platform/idempotency.js';
import { won } from '../../../platform/money.js';
import { text } from '../../../platform/schemas.js';
import { GATEWAYS } from '../../payment/index.js';
import type { OrderView } from '../order-view.js';
import { Confirmer } from './confirmer.js';

export const confirmRequest = z.strictObject({
  orderNo: text(64),
  amount: won.describe("The order's `gatewayAmount`, as the browser brought it back."),
  paymentKey: text(200)
    .nullish()
    .describe(`${GATEWAYS.map(({ window }) => window.confirmToken).join(', or ')}. Otherwise leave it out.`),
});
export type ConfirmRequest = z.output<typeof confirmRequest>;

export class ConfirmPayment extends Command<Answer<OrderView>> {
  constructor(
    readonly key: RequestKey,
    readonly request: ConfirmRequest,
  ) {
    super();
  }
}

@CommandHandler(ConfirmPayment)
export class ConfirmPaymentHandler implements ICommandHandler<ConfirmPayment> {
  constructor(
    private readonly idempotency: Idempotency,
    private readonly confirmer: Confirmer,
  ) {}

  execute({ key, request: { orderNo, amount, paymentKey } }: ConfirmPayment): Promise<Answer<OrderView>> {
    const confirmation = { buyerId: key.buyerId, orderNo, amount, token: paymentKey ?? undefined };
    return this.idempotency.run(key, {
      start: (claim) => this.confirmer.confirm(confirmation, claim),
      resume: (paymentId) => this.confirmer.resume(orderNo, paymentId),
    });
  }
}
