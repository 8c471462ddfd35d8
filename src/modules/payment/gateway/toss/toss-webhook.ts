import { z } from 'zod';
import type { WebhookReading } from '../port.js';
import { hintedId, parseJson } from '../wire.js';

const statusChanged = z.object({
  eventType: z.literal('PAYMENT_STATUS_CHANGED'),
  data: z.object({ orderId: hintedId(64), paymentKey: hintedId(200).nullish() }),
});

/** The one event that comes flat, with no type and no payment key. */
const depositCallback = z.object({
  eventType: z.literal('DEPOSIT_CALLBACK').nullish(),
  orderId: hintedId(64),
  status: z.string(),
});

const deletedKey = z.object({ billingKey: hintedId(200) });
const deletion = z.object({ eventType: z.literal('BILLING_DELETED') });
/** The key is documented both under `data` and beside the type. */
const billingDeleted = z.union([
  deletion.extend({ data: deletedKey }).transform(({ data }) => data),
  deletion.extend(deletedKey.shape),
]);

/** Toss does not sign payment events. That is safe, because only the ids are taken and the payment is then looked up. */
export function readTossWebhook(rawBody: Buffer): WebhookReading {
  const json = parseJson(rawBody.toString());
  const change = statusChanged.safeParse(json).data;
  if (change) {
    const ref = { gatewayOrderId: change.data.orderId, paymentKey: change.data.paymentKey ?? null };
    return { kind: 'hint', eventType: change.eventType, ref };
  }
  const deleted = billingDeleted.safeParse(json).data;
  if (deleted) return { kind: 'key_deleted', billingKey: deleted.billingKey };
  const deposit = depositCallback.safeParse(json).data;
  if (!deposit) return { kind: 'ignored', reason: 'Not a payment status change or a deposit callback' };
  return { kind: 'hint', eventType: 'DEPOSIT_CALLBACK', ref: { gatewayOrderId: deposit.orderId, paymentKey: null } };
}
