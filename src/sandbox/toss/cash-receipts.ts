import { z } from 'zod';
import { positiveWon, won } from '../../platform/money.js';
import { seoulDay } from '../../platform/seoul.js';
import { orderId } from '../control/inputs.js';
import type { Processor } from '../state/processor.js';
import { receiptBalance, type CashReceipt } from '../state/records.js';
import { GatewayError, Page, parse, textField, type Route, type WireRequest } from '../wire/protocol.js';
import { RECEIPT_TYPES, TossViews } from './views.js';

const issueBody = z
  .object({
    orderId,
    orderName: z.string().min(1).max(100),
    amount: positiveWon,
    taxFreeAmount: won.default(0),
    type: z.enum(RECEIPT_TYPES),
    customerIdentityNumber: z.string().regex(/^\d{1,30}$/, 'Expected up to 30 digits'),
  })
  .refine(({ amount, taxFreeAmount }) => taxFreeAmount <= amount, 'taxFreeAmount is more than amount');

const cancelBody = z.object({ amount: positiveWon.optional() });

const listQuery = z.object({
  requestDate: z.iso.date(),
  cursor: z.coerce.number().int().min(0).default(0),
  limit: z.coerce.number().int().min(1).max(10_000).default(100),
});

function inPath({ book }: Processor, { params }: WireRequest): CashReceipt | undefined {
  const receipt = book.receipts.find(params.receiptKey ?? '');
  return receipt?.gateway === 'toss' ? receipt : undefined;
}

function issue(processor: Processor, request: WireRequest): object {
  const renamed = {
    ...Object(request.body),
    customerIdentityNumber: textField(request.body, 'registrationNumber'),
  } as object;
  const body = processor.switches.tossApiVersion === '2022-06-08' ? renamed : request.body;
  const { type, customerIdentityNumber: identityNumber, ...sale } = parse(issueBody, body);
  if (!processor.mayIssueReceipt('toss', sale.orderId)) {
    throw new GatewayError('DUPLICATED_CASH_RECEIPT', 'This order has a cash receipt already.');
  }
  const receipt = processor.issueReceipt({
    ...sale,
    gateway: 'toss',
    type: type === RECEIPT_TYPES.PERSONAL ? 'PERSONAL' : 'BUSINESS',
    identityNumber,
    byGateway: false,
  });
  return new TossViews(processor, request).receipt(receipt);
}

function cancel(processor: Processor, request: WireRequest): object {
  const receipt = inPath(processor, request);
  if (!receipt) throw new GatewayError('NOT_FOUND', 'There is no such cash receipt.');
  const balance = receiptBalance(receipt);
  const { amount = balance } = parse(cancelBody, request.body ?? {});
  if (balance === 0) throw new GatewayError('ALREADY_CANCELED_CASH_RECEIPT', 'This receipt has been canceled already.');
  if (amount > balance) throw new GatewayError('NOT_CANCELABLE_AMOUNT', `The balance is ${balance}.`);
  const canceled = processor.cancelReceipt(receipt, amount);
  return new TossViews(processor, request).receipt(canceled, canceled.cancels.at(-1));
}

function list(processor: Processor, request: WireRequest): Page {
  const { requestDate, cursor, limit } = parse(listQuery, request.query);
  const { from, until } = seoulDay(requestDate);
  const rows = processor.book.receipts.rows
    .filter(({ gateway }) => gateway === 'toss')
    .flatMap((receipt) =>
      [undefined, ...receipt.cancels].map((cancel) => ({ receipt, cancel, at: cancel?.at ?? receipt.issuedAt })),
    )
    .filter(({ at }) => at >= from.getTime() && at < until.getTime())
    .sort((a, b) => a.at - b.at);
  const views = new TossViews(processor, request);
  const data = rows.slice(cursor, cursor + limit).map((row) => views.receipt(row.receipt, row.cancel));
  const lastCursor = cursor + data.length;
  return new Page(Math.ceil(cursor / limit) + 1, { hasNext: lastCursor < rows.length, lastCursor, data });
}

const identify: Route['identify'] = (processor, request) => ({
  operation: 'receipt',
  orderId: inPath(processor, request)?.orderId ?? textField(request.body, 'orderId'),
});

export const CASH_RECEIPT_ROUTES: Route[] = [
  { method: 'POST', path: '/v1/cash-receipts', identify, handle: issue },
  { method: 'POST', path: '/v1/cash-receipts/:receiptKey/cancel', identify, handle: cancel },
  { method: 'GET', path: '/v1/cash-receipts', identify, handle: list },
];
