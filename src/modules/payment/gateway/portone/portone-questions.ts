import { z } from 'zod';
import { valueOf, type Answer, type AskedPayment, type Probe, type Question } from '../probe.js';
import type { PortOneSettings } from './portone-settings.js';
import { paymentPath } from './portone-store.js';

type PortOneProbe = Probe<PortOneSettings>;

const payment = z.object({
  status: z.string(),
  channel: z.object({ pgProvider: z.string() }).nullish(),
  cashReceipt: z.object({}).nullish(),
  cashReceiptIssuanceStatus: z.string().nullish(),
});
const eventPage = z.object({
  items: z.array(
    z.object({ paymentEvent: z.object({ id: z.string(), paymentId: z.string(), createdAt: z.string() }) }),
  ),
});

async function paymentOf(probe: PortOneProbe, { gatewayOrderId }: AskedPayment) {
  return valueOf(await probe.read(payment, paymentPath(gatewayOrderId), { storeId: probe.settings.PORTONE_STORE_ID }));
}

async function statusOf(probe: PortOneProbe, asked: AskedPayment): Promise<Answer> {
  return (await paymentOf(probe, asked))?.status ?? null;
}

async function eventsIn(probe: PortOneProbe, range: { from: Date | string; until: Date | string }) {
  const requestBody = JSON.stringify({ storeId: probe.settings.PORTONE_STORE_ID, ...range, size: 1000 });
  return valueOf(await probe.read(eventPage, '/payment-events-by-cursor', { requestBody }))?.items.map(
    ({ paymentEvent }) => paymentEvent,
  );
}

/** Lists the events again, with one bound set to the time of one of them, exactly as PortOne wrote it. */
function isInclusive(bound: 'from' | 'until'): Question<PortOneSettings>['ask'] {
  return async (probe, { gatewayOrderId, period }) => {
    const event = (await eventsIn(probe, period))?.find(({ paymentId }) => paymentId === gatewayOrderId);
    const again = event && (await eventsIn(probe, { ...period, [bound]: event.createdAt }));
    return again?.some(({ id }) => id === event?.id) ?? null;
  };
}

export const PORTONE_QUESTIONS: Question<PortOneSettings>[] = [
  {
    id: 'provider',
    text: 'Which provider is behind the channel?',
    at: 'paid',
    ask: async (probe, asked) => (await paymentOf(probe, asked))?.channel?.pgProvider ?? null,
  },
  {
    id: 'emptiedStatus',
    text: "What is a payment's status after partial cancels have left nothing?",
    at: 'emptied',
    ask: statusOf,
  },
  {
    id: 'fromInclusive',
    text: 'Does the list of events include its lower bound?',
    at: 'emptied',
    ask: isInclusive('from'),
  },
  {
    id: 'untilInclusive',
    text: 'Does the list of events include its upper bound?',
    at: 'emptied',
    ask: isInclusive('until'),
  },
  {
    id: 'numbersReceipts',
    text: 'Does a payment show the cash receipt that was issued in its window?',
    at: 'transferred',
    async ask(probe: PortOneProbe, asked: AskedPayment): Promise<Answer> {
      const shown = await paymentOf(probe, asked);
      if (shown?.cashReceipt) return true;
      return shown?.cashReceiptIssuanceStatus === 'ISSUED' ? false : null;
    },
  },
  {
    id: 'closedStatus',
    text: "What is a payment's status after its virtual account is closed?",
    at: 'closed',
    ask: statusOf,
  },
  {
    id: 'abandonedStatus',
    text: "What is a payment's status once it is too late to confirm it?",
    at: 'lapsed',
    ask: statusOf,
  },
];
