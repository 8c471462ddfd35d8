import type { Credentials } from './identity.js';
import type { Terms } from './records.js';

const MINIMUM_WON: Record<Terms['method'], number> = { CARD: 100, TRANSFER: 200, VIRTUAL_ACCOUNT: 200 };

/** Toss's minimums, which also stand for those of the provider behind a PortOne channel. */
export function minimumDecline(amount: number, method: Terms['method']): string | null {
  return amount < MINIMUM_WON[method] ? 'BELOW_MINIMUM_AMOUNT' : null;
}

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
