import type { Failure } from '../../../platform/outside-call.js';
import type { Shortfall } from '../../point/index.js';

/** The rule stays unnamed, because this message may reach the buyer. */
export const FRAUD_BLOCKED: Failure = { code: 'FRAUD_BLOCKED', message: 'The shop does not accept this payment.' };

export function outOfStock(skus: string[]): Failure {
  return { code: 'OUT_OF_STOCK', message: `Too few are left of: ${skus.join(', ')}` };
}

const SHORTFALLS: Record<Shortfall, string> = {
  INSUFFICIENT_POINTS: 'The buyer no longer has the points that this order uses.',
  INSUFFICIENT_WALLET: "The buyer's wallet no longer holds what this order uses.",
  WALLET_CAP_EXCEEDED: "This top-up would take the buyer's wallet past its cap.",
};

export function shortOf(shortfall: Shortfall): Failure {
  return { code: shortfall, message: SHORTFALLS[shortfall] };
}
