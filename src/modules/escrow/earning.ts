/** The points that a released hold has earned the buyer. */
import { share } from '../../platform/money.js';

export interface Earning {
  /** What the buyer has earned by now: refunds after the release change it. */
  earnedPoints: number;
  /** The rate at the release, which later refunds go by whatever the setting has become. */
  earnBps: number;
}

export function earningOn(amount: number, earnBps: number): Earning {
  return { earnedPoints: share(amount, earnBps, 10_000), earnBps };
}

/**
 * A hold that version 0.1 released has no rate, and its `earnedPoints` are those of the release, of which refunds have
 * taken back their proportion. Its rate is the least that earns what the buyer still has on `earningAmount`.
 */
export function earningOf(
  hold: { earnedPoints: number; earnBps: number | null; amount: number; releasedAmount: number },
  earningAmount: number,
): Earning {
  if (hold.earnBps !== null) return { earnedPoints: hold.earnedPoints, earnBps: hold.earnBps };
  const earnedPoints = share(hold.earnedPoints, hold.amount, hold.releasedAmount);
  const earnBps = earningAmount === 0 ? 0 : Math.min(Math.ceil((earnedPoints * 10_000) / earningAmount), 10_000);
  return { earnedPoints, earnBps };
}
