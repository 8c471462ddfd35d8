/** How long refunded points last. */
import { DAY_MS } from '../../platform/seoul.js';

export interface RefundedPoints {
  /** Of the lot that the payment drew on. */
  expiresAt: Date;
  /** If an earlier refund made that lot, the expiry with which its points were first given. */
  originExpiresAt: Date | null;
  spentAt: Date;
}

/**
 * The later expiry that refunded points get, or null if they keep their lot's. Points that were spent after their first
 * expiry were living on a grace already and get no other, so that paying and refunding cannot keep them for ever.
 */
export function graceUntil(points: RefundedPoints, now: Date, graceDays: number): Date | null {
  const until = new Date(now.getTime() + graceDays * DAY_MS);
  const spentOnGrace = points.originExpiresAt !== null && points.spentAt >= points.originExpiresAt;
  return graceDays === 0 || spentOnGrace || points.expiresAt >= until ? null : until;
}
