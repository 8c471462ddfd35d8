import type { Customer } from '../../../platform/customer.js';
import { invalidFields } from '../../../platform/errors.js';
import type { Settings } from '../../../platform/settings.js';
import { descriptorOf, type CustomerField, type WindowMethod } from '../../payment/index.js';
import { offeredMethods } from '../offered-methods.js';
import type { OrderView } from '../order-view.js';

/** One way to pay. */
export interface Offer {
  method: WindowMethod;
  /** What the gateway's window needs to know of the buyer and the order does not say, so that the page must ask. */
  asks: CustomerField[];
}

/** `order` must have its customer filled in. */
export function offersFor(order: OrderView, settings: Settings): Offer[] {
  if (order.gateway === null) return [];
  const { window } = descriptorOf(order.gateway);
  return offeredMethods(order, settings).map((method) => ({
    method,
    asks: window.needs(method, settings).filter((field) => !order.customer?.[field]),
  }));
}

export function requireDetails(asks: CustomerField[], typed: Customer): void {
  const missing = asks.filter((field) => !typed[field]);
  if (missing.length === 0) return;
  throw invalidFields(missing.map((field) => ({ field: `customer.${field}`, message: 'is needed by the gateway' })));
}

/** The lower of the order's limit and the shop's, or null if neither has one. One month is a single payment, or 0. */
export function installmentLimitOf(order: OrderView, settings: Settings): number | null {
  const months = Math.min(order.maxInstallmentMonths ?? Infinity, settings.HOSTED_MAX_INSTALLMENT_MONTHS ?? Infinity);
  if (months === Infinity) return null;
  return months === 1 ? 0 : months;
}
