/** When a cancel made at the gateway needs an operator to say what it was for. */
import { hasRestToCancel, remainingTenders, traitsOf } from '../../order/index.js';
import { markOf, type CancelReview, type Refund } from '../../payment/index.js';
import type { OrderFile } from '../order-file.js';

/** For a cancel that has just been booked as a refund with the cause `GATEWAY`. */
export function reviewFor({ order, refunds }: OrderFile, cancel: Pick<Refund, 'reason'>): CancelReview | null {
  if (!traitsOf(order).hasEscrow) return null;
  // Only Tongbo writes such a mark, so the refund that it names was lost, as in a restore from a backup.
  const mark = markOf(cancel);
  if (mark && !refunds.some(({ id }) => id === mark.refundId)) return 'LOST_REFUND';
  // Whoever canceled all that the gateway shows most likely meant the whole order, and could not see its points.
  const left = remainingTenders(order);
  return left.gatewayAmount === 0 && left.amount > 0 ? 'GATEWAY_SHARE_GONE' : null;
}

/** Once every unit is back, it does not matter any more which of them a cancel was for. */
export function reviewsAreMoot({ order }: OrderFile): boolean {
  return !hasRestToCancel(order);
}
