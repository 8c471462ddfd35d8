import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Outbox } from '../../../platform/outbox/outbox.js';
import { Reviews } from '../../fraud/index.js';
import { Orders } from '../../order/index.js';
import {
  PaymentCanceled,
  PaymentReversed,
  RefundFailed,
  RefundReassigned,
  RefundReversed,
} from '../../payment/events.js';

export const REVIEWS_LISTENER = 'fraud-reviews';

/** Keeps an undecided review open for just as long as its order is paid. */
@Injectable()
export class FollowOrders implements OnModuleInit {
  constructor(
    private readonly reviews: Reviews,
    private readonly orders: Orders,
    private readonly outbox: Outbox,
  ) {}

  onModuleInit(): void {
    this.outbox.listen({
      name: REVIEWS_LISTENER,
      events: [RefundFailed, PaymentCanceled, RefundReassigned, PaymentReversed, RefundReversed],
      wants: ({ data }) => !('fullyCanceled' in data) || data.fullyCanceled,
      handle: async (tx, events) => {
        for (const { type, orderNo, data } of events) {
          if (!orderNo || !(await this.reviews.ofOrder(tx, orderNo))) continue;
          // The order decides and not the event, because it may have been paid again since.
          const { status } = await this.orders.lock(tx, orderNo);
          if (type === 'refund.failed') this.reviews.reopenAfterFailedRefund(tx, orderNo, data.refundId, data.message);
          this.reviews.followOrder(tx, orderNo, { paid: status === 'PAID' });
        }
      },
    });
  }
}
