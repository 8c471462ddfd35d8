import { pathSegment } from '../wire.js';

/** Whose payments are ours. One API secret reaches all of a merchant's stores and channels, test and live. */
export interface PortOneStore {
  storeId: string;
  channelKey: string | undefined;
  channelType: 'TEST' | 'LIVE';
}

export function paymentPath(paymentId: string): string {
  return `/payments/${pathSegment(paymentId)}`;
}

/** PortOne takes an idempotency key as an RFC 8941 string, quotes included. */
export function quoted(idempotencyKey: string): string {
  return `"${idempotencyKey}"`;
}
