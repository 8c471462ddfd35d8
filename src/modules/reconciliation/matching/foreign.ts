import { parseGatewayOrderId } from '../../order/index.js';

/**
 * Whether the id is another system's. One of Tongbo's own form never is, whatever the prefixes say: if no order has
 * it, the order may have been lost in a restore, and somebody must hear of that charge.
 */
export function isForeign(gatewayOrderId: string, prefixes: string[]): boolean {
  // Our order numbers open with the time, whose first digit is 0 until the year 3084.
  const couldBeOurs = gatewayOrderId.startsWith('0') && parseGatewayOrderId(gatewayOrderId) !== null;
  return !couldBeOurs && prefixes.some((prefix) => gatewayOrderId.startsWith(prefix));
}
