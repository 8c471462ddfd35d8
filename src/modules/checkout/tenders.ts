import { sum } from '../../platform/money.js';
import { remainingPlatformDiscount, type Order } from '../order/index.js';
import type { Claim } from '../point/index.js';

interface Split {
  amount: number;
  pointAmount: number;
  walletAmount: number;
  gatewayAmount: number;
}

/** The amounts that every payment event carries. */
export function tendersOf(
  order: Order,
  { amount, pointAmount, walletAmount, gatewayAmount }: Split,
  platformDiscount = sum(order.items, remainingPlatformDiscount),
): Split & Pick<Order, 'kind' | 'buyerId'> & { platformDiscount: number } {
  const { kind, buyerId } = order;
  return { kind, buyerId, amount, pointAmount, walletAmount, gatewayAmount, platformDiscount };
}

/** How a payment or a refund is known to the buyer's points and wallet. */
export function claimOf({ buyerId, orderNo }: Order, operationId: string): Claim {
  return { buyerId, orderNo, operationId };
}
