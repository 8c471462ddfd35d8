import { z } from 'zod';
import { seoulDateTime, type Period } from '../../../../platform/seoul.js';
import type { GatewayClient } from '../gateway-client.js';
import { pages } from '../paging.js';
import type { Gateway, GatewayPayout, GatewayTransaction } from '../port.js';
import { instant, meaningOf } from '../wire.js';
import { tossMethod, type TossStatus } from './toss-payment.js';

const TRANSACTIONS_PER_PAGE = 5000;
/** Below Toss's limit of 5,000, because each row carries the whole card or account. */
const SETTLEMENTS_PER_PAGE = 1000;

/** Toss does not say which sign a cancel row has, so the status gives the direction. */
const DIRECTIONS: Record<TossStatus, 1 | 0 | -1> = {
  DONE: 1,
  CANCELED: -1,
  PARTIAL_CANCELED: -1,
  READY: 0,
  IN_PROGRESS: 0,
  WAITING_FOR_DEPOSIT: 0,
  ABORTED: 0,
  EXPIRED: 0,
};

const transactionRows = z.array(
  z.object({
    transactionKey: z.string().min(1),
    paymentKey: z.string().min(1),
    orderId: z.string().min(1),
    method: z.string().nullish(),
    status: z.string(),
    amount: z.int(),
    transactionAt: instant,
  }),
);
type TransactionRow = z.infer<typeof transactionRows>[number];

const settlementRows = z.array(
  z.object({
    transactionKey: z.string().min(1),
    orderId: z.string().min(1),
    amount: z.int(),
    vat: z.int().nullish(),
    payOutAmount: z.int(),
    paidOutDate: z.iso.date(),
  }),
);

export async function* tossTransactions(
  client: GatewayClient,
  gateway: Pick<Gateway, 'lookUp'>,
  { from, until }: Period,
): AsyncGenerator<GatewayTransaction[]> {
  // Toss takes whole seconds and includes both ends.
  const range = { startDate: seoulDateTime(from), endDate: seoulDateTime(until), limit: TRANSACTIONS_PER_PAGE };
  const list = pages(
    "Toss's transactions",
    (startingAfter) =>
      client.get({
        lane: 'other',
        operation: 'transactions',
        gatewayOrderId: null,
        path: '/v1/transactions',
        query: { ...range, startingAfter },
        reply: transactionRows,
      }),
    (row: TransactionRow) => row.transactionKey,
  );
  for await (const rows of list) {
    const page: GatewayTransaction[] = [];
    for (const row of rows) {
      const { orderId: gatewayOrderId, paymentKey, transactionKey, transactionAt: at } = row;
      const amount = signedAmount(row);
      if (amount === 0 || at < from || at >= until) continue;
      if (mayBeWithdrawal(row) && (await wasNeverPaid(gateway, row))) continue;
      page.push({ gatewayOrderId, paymentKey, transactionKey, amount, at });
    }
    if (page.length > 0) yield page;
  }
}

export async function* tossPayouts(client: GatewayClient, date: string): AsyncGenerator<GatewayPayout[]> {
  const list = pages(
    "Toss's settlements",
    (_after, page) =>
      client.get({
        lane: 'other',
        operation: 'payouts',
        gatewayOrderId: null,
        path: '/v1/settlements',
        query: { startDate: date, endDate: date, dateType: 'paidOutDate', page, size: SETTLEMENTS_PER_PAGE },
        reply: settlementRows,
      }),
    (row) => row.transactionKey,
  );
  for await (const rows of list) {
    yield rows.map((row) => ({
      transactionKey: row.transactionKey,
      gatewayOrderId: row.orderId,
      amount: row.amount,
      feeVatAmount: row.vat ?? Math.round((row.amount - row.payOutAmount) / 11),
      payoutAmount: row.payOutAmount,
      paidOutDate: row.paidOutDate,
    }));
  }
}

function signedAmount({ status, amount, transactionKey }: TransactionRow): number {
  const direction = meaningOf(DIRECTIONS, status);
  if (direction === undefined) throw new Error(`Toss's transaction ${transactionKey} has an unknown status: ${status}`);
  return direction * Math.abs(amount);
}

/** Withdrawing an unpaid account is listed with its full amount, exactly like the refund of a paid one. */
function mayBeWithdrawal({ status, method }: TransactionRow): boolean {
  return status === 'CANCELED' && tossMethod(method) === 'VIRTUAL_ACCOUNT';
}

async function wasNeverPaid(gateway: Pick<Gateway, 'lookUp'>, row: TransactionRow): Promise<boolean> {
  const found = await gateway.lookUp({ gatewayOrderId: row.orderId, paymentKey: row.paymentKey });
  if (found.kind === 'unknown') throw new Error(`Cannot tell whether ${row.orderId} was ever paid: ${found.message}`);
  if (!found.value) throw new Error(`Toss lists ${row.orderId}, but does not show the payment to our key`);
  return found.value.state === 'CLOSED';
}
