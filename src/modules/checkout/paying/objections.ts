import { sum } from '../../../platform/money.js';
import type { Order } from '../../order/index.js';
import type { Snapshot } from '../../payment/index.js';
import type { Failure } from './attempts.js';

export const ALREADY_PAID: Failure = { code: 'ORDER_NOT_PAYABLE', message: 'The order has another payment.' };

export const NOT_PAID: Failure = { code: 'NOT_PAID', message: 'The buyer has not paid at the gateway.' };

/** Why this is not the payment that the order asked for, or null if it is. The browser chose all of these. */
export function objectionTo(snapshot: Snapshot, order: Order): Failure | null {
  const { gateway, wrongChannel, amount, currency, taxFreeAmount } = snapshot;
  if (gateway !== order.gateway) return { code: 'WRONG_CHANNEL', message: `The payment went through ${gateway}.` };
  if (wrongChannel) return { code: 'WRONG_CHANNEL', message: wrongChannel };
  if (amount !== order.gatewayAmount || currency !== 'KRW') {
    return {
      code: 'AMOUNT_MISMATCH',
      message: `The payment is ${amount} ${currency}, not ${order.gatewayAmount} KRW.`,
    };
  }
  if (taxFreeAmount !== order.taxFreeAmount) {
    const message = `The payment's tax-free amount is ${taxFreeAmount}, not ${order.taxFreeAmount}.`;
    return { code: 'AMOUNT_MISMATCH', message };
  }
  // Accepting it would tell the storefront to ship an order whose money is gone.
  if (sum(snapshot.cancels, (cancel) => (cancel.state === 'DONE' ? cancel.amount : 0)) >= amount) {
    return { code: 'CANCELED_AT_GATEWAY', message: 'The payment was canceled at the gateway.' };
  }
  return null;
}
