import type { Credentials } from './identity.js';
import type { Terms } from './records.js';

const MINIMUM_WON: Record<Terms['method'], number> = {
  CARD: 100,
  EASY_PAY: 100,
  MOBILE: 100,
  TRANSFER: 200,
  VIRTUAL_ACCOUNT: 200,
};

export const LEAST_INSTALLMENT_WON: number = 50_000;
export const TEST_CARD_NUMBER: string = '43301234****123*';

/** Toss's limits, which also stand for those of the provider behind a PortOne channel. */
export function limitDecline(
  amount: number,
  { method, installmentMonths = 0 }: Pick<Terms, 'method' | 'installmentMonths'>,
): string | null {
  if (amount < MINIMUM_WON[method]) return 'BELOW_MINIMUM_AMOUNT';
  if (installmentMonths === 0) return null;
  const splits = drawsOnCard(method) && installmentMonths > 1 && amount >= LEAST_INSTALLMENT_WON;
  return splits ? null : 'INVALID_CARD_INSTALLMENT_PLAN';
}

export function drawsOnCard(method: Terms['method']): boolean {
  return method === 'CARD' || method === 'EASY_PAY';
}

export function isCash(method: Terms['method']): boolean {
  return method === 'TRANSFER' || method === 'VIRTUAL_ACCOUNT';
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
