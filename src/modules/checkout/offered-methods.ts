import type { Settings } from '../../platform/settings.js';
import { descriptorOf, type WindowMethod } from '../payment/index.js';
import type { OrderView } from './order-view.js';

/** What the hosted page offers: the order's methods, or else all, that the shop allows and the gateway takes. */
export function offeredMethods(
  { gateway, gatewayAmount, methods }: Pick<OrderView, 'gateway' | 'gatewayAmount' | 'methods'>,
  settings: Settings,
): WindowMethod[] {
  if (gateway === null) return [];
  const allowed = settings.HOSTED_PAYMENT_METHODS;
  const limits = descriptorOf(gateway).methods(settings);
  return [...new Set(methods ?? allowed)].filter(
    (method) => allowed.includes(method) && gatewayAmount >= (limits[method]?.minimumAmount ?? Infinity),
  );
}
