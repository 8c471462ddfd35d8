import type { IncomingHttpHeaders } from 'node:http';
import { Webhook } from 'standardwebhooks';
import { z } from 'zod';
import type { WebhookReading } from '../port.js';
import { hintedId, parseJson } from '../wire.js';

const paymentId = hintedId(64);

/** The shop picks one of two body versions in PortOne's console: 2024-04-25 or 2024-01-01. */
const event = z.union([
  z
    .object({ type: z.string().regex(/^Transaction\.\w{1,40}$/), data: z.object({ paymentId }) })
    .transform(({ type, data }) => ({ eventType: type, id: data.paymentId })),
  z
    .object({ status: z.string().regex(/^\w{1,40}$/), payment_id: paymentId })
    .transform(({ status, payment_id }) => ({ eventType: `Transaction.${status}`, id: payment_id })),
]);

const keyDeleted = z.object({ type: z.literal('BillingKey.Deleted'), data: z.object({ billingKey: hintedId(200) }) });

export class PortOneWebhooks {
  private readonly verifiers: Webhook[];

  /** Two secrets are valid at once during a rotation. With none, a message is an unsigned hint, like Toss's. */
  constructor(secrets: readonly string[]) {
    this.verifiers = secrets.map((secret, index) => {
      try {
        return new Webhook(secret);
      } catch (cause) {
        throw new Error(`PortOne webhook secret ${index + 1} is not base64, with or without "whsec_"`, { cause });
      }
    });
  }

  read(rawBody: Buffer, headers: IncomingHttpHeaders): WebhookReading {
    const forgery = this.forgery(rawBody, headers);
    if (forgery !== null) return { kind: 'forged', reason: forgery };
    const text = rawBody.toString();
    const isForm = headers['content-type']?.startsWith('application/x-www-form-urlencoded');
    const body = isForm ? Object.fromEntries(new URLSearchParams(text)) : parseJson(text);
    const deleted = keyDeleted.safeParse(body).data;
    if (deleted) return { kind: 'key_deleted', billingKey: deleted.data.billingKey };
    const hint = event.safeParse(body).data;
    if (!hint) return { kind: 'ignored', reason: 'Not an event about a payment' };
    return { kind: 'hint', eventType: hint.eventType, ref: { gatewayOrderId: hint.id, paymentKey: hint.id } };
  }

  private forgery(rawBody: Buffer, headers: IncomingHttpHeaders): string | null {
    const signed = {
      'webhook-id': String(headers['webhook-id'] ?? ''),
      'webhook-timestamp': String(headers['webhook-timestamp'] ?? ''),
      'webhook-signature': String(headers['webhook-signature'] ?? ''),
    };
    let reason: string | null = null;
    for (const verifier of this.verifiers) {
      try {
        verifier.verify(rawBody, signed, { jsonParse: false });
        return null;
      } catch (error) {
        reason = (error as Error).message;
      }
    }
    return reason;
  }
}
