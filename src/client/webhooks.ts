import { Webhook } from 'standardwebhooks';
import type { Schemas } from './types.js';

export { WebhookVerificationError } from 'standardwebhooks';

/** `type` tells the shape of `data`. Ignore the types that you do not know: more may come. */
export type TongboEvent = Schemas['Event'];

/**
 * Returns the event that a webhook request carries. Throws `WebhookVerificationError` unless it was signed with
 * `secret` within the last five minutes.
 */
export function verifyWebhook(
  rawBody: string | Uint8Array,
  headers: Headers | Record<string, string | string[] | undefined>,
  secret: string,
): TongboEvent {
  if (typeof rawBody !== 'string' && !ArrayBuffer.isView(rawBody)) {
    throw new TypeError('verifyWebhook needs the body as it arrived, as a string or bytes, not parsed as JSON');
  }
  if (!secret) throw new TypeError("verifyWebhook needs the endpoint's secret, such as STORE_WEBHOOK_SECRET");
  const fields = Symbol.iterator in headers ? Object.fromEntries(headers) : headers;
  return new Webhook(secret).verify(rawBody, fields as Record<string, string>) as TongboEvent;
}
