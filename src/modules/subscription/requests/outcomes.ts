import { Injectable } from '@nestjs/common';
import { Database } from '../../../platform/database/database.js';
import { Refusal } from '../../../platform/errors.js';
import { Answer } from '../../../platform/idempotency.js';
import { CardCharges } from '../../checkout/index.js';
import { SubscriptionRecords } from '../subscription-records.js';
import { toSubscriptionView, type SubscriptionView } from '../view.js';

/** The answers to requests, some of which wait for a charge. */
@Injectable()
export class Outcomes {
  constructor(
    private readonly db: Database,
    private readonly subscriptions: SubscriptionRecords,
    private readonly cardCharges: CardCharges,
  ) {}

  /**
   * `operationId` is the subscription's id, or the number of the order that the request began. The answer is then 202
   * while that is undecided, and a refusal if it has failed.
   */
  of(operationId: string, status: number): Promise<Answer<SubscriptionView>> {
    return this.db.snapshot(async (tx) => {
      const charge = await this.subscriptions.findCharge(tx, operationId);
      const view = toSubscriptionView(await this.subscriptions.get(tx, charge?.subscriptionId ?? operationId));
      const order =
        charge?.status === 'FAILED' && (await this.cardCharges.statesOf(tx, [operationId])).get(operationId);
      if (order && order.outcome === 'FAILED') {
        throw new Refusal('declined', 'PAYMENT_DECLINED', order.message, { declineCode: order.code });
      }
      return new Answer(charge?.status === 'OPEN' ? 202 : status, view);
    });
  }
}
