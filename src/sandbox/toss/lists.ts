import { z } from 'zod';
import { share } from '../../platform/money.js';
import { addDays, seoulDate, seoulDay } from '../../platform/seoul.js';
import type { Processor } from '../state/processor.js';
import { vatOf, type Payment } from '../state/records.js';
import { isDated, type Dated } from '../state/timeline.js';
import { GatewayError, Page, parse, type Route, type WireRequest } from '../wire/protocol.js';
import { isVisible } from './merchants.js';
import { MERCHANT_ID, tossTime, TossViews } from './views.js';

const MAX_ROWS = 5000;

const count = z.coerce.number().int().min(1);
/** Seoul's time, without an offset. A bare date is that day's first second. */
const wallTime = z
  .string()
  .regex(/^\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\d)?$/, 'Expected yyyy-MM-ddTHH:mm:ss')
  .transform((text) => Date.parse(`${text.includes('T') ? text : `${text}T00:00:00`}+09:00`))
  .pipe(z.number());

const transactionQuery = z.object({
  startDate: wallTime,
  endDate: wallTime,
  startingAfter: z.string().optional(),
  limit: count.default(100),
});

const settlementQuery = z.object({
  startDate: z.iso.date(),
  endDate: z.iso.date(),
  dateType: z.enum(['soldDate', 'paidOutDate']).default('soldDate'),
  page: count.default(1),
  size: count.default(100),
});

function withinLimit(rows: number): number {
  if (rows > MAX_ROWS) throw new GatewayError('EXCEED_MAX_QUERY_LIMIT', `A page has at most ${MAX_ROWS} rows.`);
  return rows;
}

function statusOf({ kind, amount }: Dated, payment: Payment): string {
  if (kind === 'CHARGE') return 'DONE';
  if (kind === 'ISSUE' || kind === 'REVERSAL') return 'WAITING_FOR_DEPOSIT';
  return amount === payment.amount ? 'CANCELED' : 'PARTIAL_CANCELED';
}

function listTransactions(processor: Processor, request: WireRequest): Page {
  const query = parse(transactionQuery, request.query);
  const { book, switches } = processor;
  const after = query.startingAfter === undefined ? undefined : book.transactions.find(query.startingAfter);
  if (query.startingAfter !== undefined && !isDated(after)) {
    throw new GatewayError('INVALID_REQUEST', 'startingAfter names no transaction.');
  }
  const { rows, number } = (switches.tossListsUnpaidRows ? book.tossHistory : book.movements.toss).page({
    from: query.startDate,
    until: query.endDate + 999,
    newestFirst: switches.listNewestFirst,
    limit: withinLimit(query.limit),
    after: isDated(after) ? after : undefined,
    keep: (row) => isVisible(processor, request, book.payments.get(row.paymentId)),
  });
  const views = new TossViews(processor, request);
  const body = rows.map((row) => {
    const payment = book.payments.get(row.paymentId);
    const negative = switches.tossNegativeCancelRows && row.kind !== 'CHARGE' && row.kind !== 'ISSUE';
    return {
      mId: MERCHANT_ID,
      transactionKey: book.transactions.keyOf(row.id),
      paymentKey: book.payments.keyOf(payment.id),
      orderId: payment.orderId,
      method: views.method(payment.terms.method),
      customerKey: null,
      useEscrow: false,
      status: statusOf(row, payment),
      transactionAt: tossTime(row.at),
      currency: payment.terms.currency,
      amount: negative ? -row.amount : row.amount,
    };
  });
  return new Page(number, body);
}

function settlement({ book, switches }: Processor, views: TossViews, row: Dated): object {
  const payment = book.payments.get(row.paymentId);
  const cancel = payment.cancels.find(({ transactionId }) => transactionId === row.id);
  const sign = cancel ? -1 : 1;
  const fee = share(row.amount, switches.tossFeeBps, 10_000);
  const vat = vatOf({ amount: fee, taxFreeAmount: 0 });
  const soldDate = seoulDate(new Date(row.at));
  return {
    mId: MERCHANT_ID,
    paymentKey: book.payments.keyOf(payment.id),
    transactionKey: book.transactions.keyOf(row.id),
    orderId: payment.orderId,
    currency: payment.terms.currency,
    method: views.method(payment.terms.method),
    amount: sign * row.amount,
    interestFee: 0,
    fees: [{ type: 'BASE', fee: sign * fee }],
    fee: switches.tossSumsFees ? sign * fee : undefined,
    supplyAmount: sign * (fee - vat),
    vat: sign * vat,
    payOutAmount: sign * (row.amount - fee),
    approvedAt: tossTime(book.transactions.get(payment.chargeId ?? row.id).at ?? row.at),
    soldDate,
    paidOutDate: addDays(soldDate, switches.tossPayoutDays),
    ...views.instruments(payment),
    cancel: cancel ? views.cancel(payment, cancel) : null,
  };
}

function listSettlements(processor: Processor, request: WireRequest): Page {
  const { startDate, endDate, dateType, page, size } = parse(settlementQuery, request.query);
  const { book, switches } = processor;
  const daysBack = dateType === 'paidOutDate' ? switches.tossPayoutDays : 0;
  const keep = (row: Dated): boolean => isVisible(processor, request, book.payments.get(row.paymentId));
  const { rows } = book.movements.toss.page({
    from: seoulDay(addDays(startDate, -daysBack)).from.getTime(),
    until: seoulDay(addDays(endDate, -daysBack)).until.getTime() - 1,
    newestFirst: switches.listNewestFirst,
    limit: withinLimit(size),
    skip: (page - 1) * size,
    keep: processor.credentials.tossBillingSecretKey === undefined ? undefined : keep,
  });
  const views = new TossViews(processor, request);
  const body = rows.map((row) => settlement(processor, views, row));
  return new Page(page, body);
}

const identify: Route['identify'] = () => ({ operation: 'list', orderId: null });

export const LIST_ROUTES: Route[] = [
  { method: 'GET', path: '/v1/transactions', identify, handle: listTransactions },
  { method: 'GET', path: '/v1/settlements', identify, handle: listSettlements },
];
