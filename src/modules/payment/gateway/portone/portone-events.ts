import type {
  GetAllPaymentEventsByCursorBody,
  GetAllPaymentEventsByCursorResponse,
  PaymentEvent as SdkEvent,
} from '@portone/server-sdk/payment';
import { z } from 'zod';
import type { Period } from '../../../../platform/seoul.js';
import type { GatewayClient } from '../gateway-client.js';
import { pages } from '../paging.js';
import type { GatewayTransaction } from '../port.js';
import { instant, meaningOf } from '../wire.js';
import { readerOf } from './portone-replies.js';
import type { PortOneStore } from './portone-store.js';

const EVENTS_PER_PAGE = 1000;
/** PortOne does not say whether its bounds are inclusive, so we ask for a little more and cut it ourselves. */
const MARGIN_MS = 1000;

const MOVEMENTS: Record<Extract<SdkEvent['type'], string>, 'charge' | 'cancel'> = {
  PAID: 'charge',
  PARTIAL_CANCELLED: 'cancel',
  CANCELLED: 'cancel',
};

const paymentEvent = z.object({
  type: z.string(),
  paymentId: z.string().min(1),
  transactionId: z.string().min(1),
  storeId: z.string(),
  channel: z.object({ type: z.string() }).nullish(),
  createdAt: instant,
  eventAmount: z.int(),
  cancellation: z.object({ id: z.string().min(1) }).nullish(),
});
type PaymentEvent = z.infer<typeof paymentEvent>;

const eventPage = readerOf<GetAllPaymentEventsByCursorResponse>()(
  z.object({ items: z.array(z.object({ paymentEvent, cursor: z.string().min(1) })) }),
).transform(({ items }) => items);

/** From the event list. The payment list has one row per payment, which a later cancel moves to another day. */
export async function* portOneTransactions(
  client: GatewayClient,
  { storeId, channelType }: PortOneStore,
  { from, until }: Period,
): AsyncGenerator<GatewayTransaction[]> {
  const range = {
    from: new Date(from.getTime() - MARGIN_MS).toISOString(),
    until: new Date(until.getTime() + MARGIN_MS).toISOString(),
  };
  const list = pages(
    "PortOne's payment events",
    (cursor) =>
      client.get({
        lane: 'other',
        operation: 'transactions',
        gatewayOrderId: null,
        path: '/payment-events-by-cursor',
        query: {
          requestBody: JSON.stringify({
            storeId,
            ...range,
            cursor,
            size: EVENTS_PER_PAGE,
          } satisfies GetAllPaymentEventsByCursorBody),
        },
        reply: eventPage,
      }),
    (item) => item.cursor,
  );
  for await (const items of list) {
    const page = items
      .map((item) => item.paymentEvent)
      .filter((event) => event.storeId === storeId && (event.channel?.type ?? channelType) === channelType)
      .filter((event) => event.eventAmount !== 0 && event.createdAt >= from && event.createdAt < until)
      .map(toTransaction);
    if (page.length > 0) yield page;
  }
}

function toTransaction(event: PaymentEvent): GatewayTransaction {
  const { type, paymentId, cancellation } = event;
  const payment = { gatewayOrderId: paymentId, paymentKey: paymentId, at: event.createdAt };
  const amount = Math.abs(event.eventAmount);
  const movement = meaningOf(MOVEMENTS, type);
  if (movement === 'charge') return { ...payment, transactionKey: event.transactionId, amount };
  if (movement === 'cancel' && cancellation) {
    return { ...payment, transactionKey: cancellation.id, amount: -amount };
  }
  throw new Error(`PortOne's ${type} event for ${paymentId} moves money, but is neither a payment nor a cancellation`);
}
