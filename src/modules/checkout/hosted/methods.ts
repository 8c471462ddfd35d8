import type { Settings } from '../../../platform/settings.js';
import { descriptorOf, type WindowMethod } from '../../payment/index.js';
import type { OrderView } from '../order-view.js';

/** The shop's methods, in the shop's order, that the order's gateway takes for this amount. */
export function methodsFor({ gateway, gatewayAmount }: OrderView, settings: Settings): WindowMethod[] {
  if (gateway === null) return [];
  const limits = descriptorOf(gateway).methods(settings);
  return settings.HOSTED_PAYMENT_METHODS.filter(
    (method) => gatewayAmount >= (limits[method]?.minimumAmount ?? Infinity),
  );
}
