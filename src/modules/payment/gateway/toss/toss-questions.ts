import { z } from 'zod';
import { DAY_MS, seoulDate, seoulDateTime } from '../../../../platform/seoul.js';
import { valueOf, type Answer, type AskedPayment, type Probe, type Question } from '../probe.js';
import { pathSegment } from '../wire.js';

const payment = z.object({
  version: z.string(),
  method: z.string(),
  status: z.string(),
  useEscrow: z.boolean().nullish(),
  isPartialCancelable: z.boolean().nullish(),
});
const transactionRows = z.array(z.object({ paymentKey: z.string(), status: z.string(), amount: z.number() }));
const settlementRows = z.array(
  z.object({
    paymentKey: z.string(),
    amount: z.number(),
    fee: z.number().nullish(),
    payOutAmount: z.number(),
    soldDate: z.iso.date(),
    paidOutDate: z.iso.date(),
  }),
);

async function paymentOf(probe: Probe, { paymentKey }: AskedPayment) {
  return valueOf(await probe.read(payment, `/v1/payments/${pathSegment(paymentKey)}`));
}

async function transactionsOf(probe: Probe, { paymentKey, period }: AskedPayment) {
  const query = { startDate: seoulDateTime(period.from), endDate: seoulDateTime(period.until), limit: 5000 };
  return valueOf(await probe.read(transactionRows, '/v1/transactions', query))?.filter(
    (row) => row.paymentKey === paymentKey,
  );
}

/** Toss's test mode is reported to have no such rows. */
async function saleOf(probe: Probe, { paymentKey, period }: AskedPayment) {
  const query = { startDate: seoulDate(period.from), endDate: seoulDate(period.until), size: 5000 };
  return valueOf(await probe.read(settlementRows, '/v1/settlements', query))?.find(
    (row) => row.paymentKey === paymentKey && row.amount > 0,
  );
}

export const TOSS_QUESTIONS: Question[] = [
  {
    id: 'apiVersion',
    text: 'Which API version is the key on?',
    at: 'paid',
    ask: async (probe, asked) => (await paymentOf(probe, asked))?.version ?? null,
  },
  {
    id: 'language',
    text: 'Are methods named in Korean, in English, or by the Accept-Language header?',
    at: 'paid',
    async ask(probe: Probe, asked: AskedPayment): Promise<Answer> {
      const plain = await paymentOf(probe, asked);
      const english = await paymentOf(probe.withHeaders({ 'accept-language': 'en-US' }), asked);
      if (!plain || !english) return null;
      if (plain.method !== english.method) return 'header';
      return /[가-힣]/.test(plain.method) ? 'korean' : 'english';
    },
  },
  {
    id: 'emptiedStatus',
    text: "What is a payment's status after partial cancels have left nothing?",
    at: 'emptied',
    ask: async (probe, asked) => (await paymentOf(probe, asked))?.status ?? null,
  },
  {
    id: 'negativeCancelRows',
    text: 'Are cancels negative in the transaction list?',
    at: 'emptied',
    async ask(probe: Probe, asked: AskedPayment): Promise<Answer> {
      const cancel = (await transactionsOf(probe, asked))?.find(({ status }) => status.endsWith('CANCELED'));
      return cancel ? cancel.amount < 0 : null;
    },
  },
  {
    id: 'feeBps',
    text: 'What does Toss keep of a card payment, in basis points?',
    at: 'emptied',
    async ask(probe: Probe, asked: AskedPayment): Promise<Answer> {
      const sale = await saleOf(probe, asked);
      return sale ? Math.round(((sale.amount - sale.payOutAmount) * 10_000) / sale.amount) : null;
    },
  },
  {
    id: 'sumsFees',
    text: 'Does a settlement row give the sum of its fees?',
    at: 'emptied',
    async ask(probe: Probe, asked: AskedPayment): Promise<Answer> {
      const sale = await saleOf(probe, asked);
      return sale ? typeof sale.fee === 'number' : null;
    },
  },
  {
    id: 'payoutDays',
    text: 'How many days after a sale is it paid out?',
    at: 'emptied',
    async ask(probe: Probe, asked: AskedPayment): Promise<Answer> {
      const sale = await saleOf(probe, asked);
      return sale ? (Date.parse(sale.paidOutDate) - Date.parse(sale.soldDate)) / DAY_MS : null;
    },
  },
  {
    id: 'flagsEscrow',
    text: "Does a payment in Toss's escrow say that it cannot be canceled in part?",
    at: 'transferred',
    async ask(probe: Probe, asked: AskedPayment): Promise<Answer> {
      const shown = await paymentOf(probe, asked);
      return shown?.useEscrow ? shown.isPartialCancelable === false : null;
    },
  },
  {
    id: 'listsUnpaidRows',
    text: 'Does the transaction list show accounts that were never paid?',
    at: 'closed',
    async ask(probe: Probe, asked: AskedPayment): Promise<Answer> {
      const rows = await transactionsOf(probe, asked);
      return rows ? rows.length > 0 : null;
    },
  },
];
