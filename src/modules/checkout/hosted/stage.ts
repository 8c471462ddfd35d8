import { DAY_MS } from '../../../platform/seoul.js';
import type { OrderView } from '../order-view.js';

/** What the page shows. */
export type Stage = 'pay' | 'waiting' | 'deposit' | 'paid' | 'canceled' | 'failed';

/** A link lingers in histories and chats, so it shows a finished order only for this long. */
const LINGER_MS = DAY_MS;

/** Null once the link has expired. It never does while money may be on its way. */
export function stageOf({ status, expiresAt, payment }: OrderView, now: Date): Stage | null {
  const finishedBy = Math.max(Date.parse(expiresAt), Date.parse(payment?.approvedAt ?? expiresAt));
  const lingering = now.getTime() < finishedBy + LINGER_MS;
  switch (status) {
    case 'PENDING_PAYMENT':
      return now < new Date(expiresAt) ? 'pay' : null;
    case 'PAYMENT_IN_PROGRESS':
      return 'waiting';
    case 'WAITING_FOR_DEPOSIT':
      return 'deposit';
    case 'PAID':
      return lingering ? 'paid' : null;
    case 'CANCELED':
      return lingering ? 'canceled' : null;
    case 'FAILED':
      return lingering ? 'failed' : null;
    case 'EXPIRED':
      return null;
  }
}

/** The way back to the shop, with `orderNo` added. It carries no status, because the buyer could forge one. */
export function shopUrlOf({ returnUrl, cancelUrl, orderNo }: OrderView, stage: Stage): string | null {
  // Only a buyer who has not paid goes to `cancelUrl`, where the shop may well cancel the order.
  const address = stage === 'pay' ? (cancelUrl ?? returnUrl) : returnUrl;
  return address && withQuery(address, { orderNo });
}

export function withQuery(address: string, fields: Record<string, string>): string {
  const url = new URL(address);
  // Not through `searchParams`, which would spell the shop's own parameters anew.
  url.search += `${url.search ? '&' : ''}${new URLSearchParams(fields).toString()}`;
  return url.href;
}
