import type { Credentials } from './identity.js';
import type { Terms } from './records.js';

/** A plain card payment to our own store. */
export function usualTerms({ portoneStoreId }: Credentials): Terms {
  return {
    method: 'CARD',
    taxFreeAmount: 0,
    orderName: 'Sandbox order',
    currency: 'KRW',
    channelType: 'TEST',
    storeId: portoneStoreId,
    cashReceipt: false,
    validHours: 168,
    webhookDelayMs: 0,
    declineCode: null,
  };
}
