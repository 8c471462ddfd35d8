import { pathSegment } from '../wire.js';
import type { ProviderName } from './portone-providers.js';

/** Whose payments are ours. One API secret reaches all of a merchant's stores and channels, test and live. */
export interface PortOneStore {
  storeId: string;
  channelKey: string | undefined;
  channelType: 'TEST' | 'LIVE';
  provider: ProviderName | undefined;
  /** Where cards are registered, and the provider behind that channel. */
  billingChannelKey?: string | undefined;
  billingProvider?: ProviderName | undefined;
  /** The shop's own business registration number. */
  businessNumber: string | undefined;
}

/** Stands for the key of a receipt from the window whose number the provider did not pass on. */
export const UNNUMBERED_RECEIPT: string = 'unnumbered';

export function paymentPath(paymentId: string): string {
  return `/payments/${pathSegment(paymentId)}`;
}

/** PortOne takes an idempotency key as an RFC 8941 string, quotes included. */
export function quoted(idempotencyKey: string): string {
  return `"${idempotencyKey}"`;
}
