/** A shop may have a second merchant id, for registered cards. Each secret key then sees only its own payments. */
import type { IncomingHttpHeaders } from 'node:http';
import type { Processor } from '../state/processor.js';
import type { Payment } from '../state/records.js';
import type { WireRequest } from '../wire/protocol.js';

/** With the colon that follows it. */
export function userOf({ authorization = '' }: IncomingHttpHeaders): string {
  return Buffer.from(authorization.slice('Basic '.length), 'base64').toString();
}

export function usesWidgetKey({ headers }: WireRequest): boolean {
  return userOf(headers).includes('_gsk_');
}

export function mayChargeCards({ credentials }: Processor, request: WireRequest): boolean {
  const secretKey = credentials.tossBillingSecretKey ?? credentials.tossSecretKey;
  return userOf(request.headers) === `${secretKey}:` && !usesWidgetKey(request);
}

export function isVisible(processor: Processor, request: WireRequest, { terms }: Payment): boolean {
  if (processor.credentials.tossBillingSecretKey === undefined) return true;
  return mayChargeCards(processor, request) === (terms.cardId !== undefined);
}
