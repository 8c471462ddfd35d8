import type { CancelCashReceiptResponse, IssueCashReceiptResponse } from '@portone/server-sdk/payment/cashReceipt';
import { z } from 'zod';
import { positiveWon, won } from '../../platform/money.js';
import { orderId } from '../control/inputs.js';
import type { Processor } from '../state/processor.js';
import { receiptBalance, type CashReceipt } from '../state/records.js';
import { GatewayError, parse, textField, type Route, type WireRequest } from '../wire/protocol.js';
import { identifyAs } from './payments.js';
import { checkReceipt } from './providers.js';
import { portOneTime, PortOneViews } from './views.js';

const issueBody = z.object({
  paymentId: orderId,
  channelKey: z.string(),
  type: z.enum(['PERSONAL', 'CORPORATE']),
  orderName: z.string().min(1),
  currency: z.literal('KRW'),
  amount: z
    .object({ total: positiveWon, taxFree: won.default(0) })
    .refine(({ total, taxFree }) => taxFree <= total, 'taxFree is more than total'),
  customer: z.object({
    identityNumber: z.string().regex(/^\d{1,30}$/, 'Expected up to 30 digits'),
    identityNumberType: z.enum(['PHONE', 'CARD', 'BUSINESS']).optional(),
  }),
  businessRegistrationNumber: z
    .string()
    .regex(/^\d{10}$/, 'Expected 10 digits')
    .optional(),
  paymentMethod: z.enum(['TRANSFER', 'VIRTUAL_ACCOUNT']).optional(),
});

function latest({ book, switches }: Processor, { params }: WireRequest): CashReceipt {
  const receipt = book.receiptsOf('portone', params.paymentId ?? '').at(-1);
  if (!receipt || (receipt.byGateway && !switches.portoneNumbersReceipts))
    throw new GatewayError('CASH_RECEIPT_NOT_FOUND', 'This payment has no cash receipt.');
  return receipt;
}

function issue(processor: Processor, request: WireRequest): IssueCashReceiptResponse {
  const body = parse(issueBody, request.body);
  if (body.channelKey !== processor.credentials.portoneChannelKey) {
    throw new GatewayError('CHANNEL_NOT_FOUND', 'There is no such channel.');
  }
  checkReceipt(processor.switches.portoneProvider, body, processor.current('portone', body.paymentId) !== undefined);
  if (!processor.mayIssueReceipt('portone', body.paymentId)) {
    throw new GatewayError('CASH_RECEIPT_ALREADY_ISSUED', 'This payment has a cash receipt already.');
  }
  const receipt = processor.issueReceipt({
    gateway: 'portone',
    orderId: body.paymentId,
    orderName: body.orderName,
    type: body.type === 'PERSONAL' ? 'PERSONAL' : 'BUSINESS',
    identityNumber: body.customer.identityNumber,
    amount: body.amount.total,
    taxFreeAmount: body.amount.taxFree,
    byGateway: false,
  });
  return { cashReceipt: new PortOneViews(processor).receiptSummary(receipt) };
}

function cancel(processor: Processor, request: WireRequest): CancelCashReceiptResponse {
  const receipt = latest(processor, request);
  const cancelledAmount = receiptBalance(receipt);
  if (cancelledAmount === 0) throw new GatewayError('CASH_RECEIPT_NOT_ISSUED', 'The cash receipt has been cancelled.');
  processor.cancelReceipt(receipt, cancelledAmount);
  return { cancelledAmount, cancelledAt: portOneTime(processor.now()) };
}

export const CASH_RECEIPT_ROUTES: Route[] = [
  {
    method: 'POST',
    path: '/cash-receipts',
    identify: (_, { body }) => ({ operation: 'receipt', orderId: textField(body, 'paymentId') }),
    handle: issue,
  },
  {
    method: 'GET',
    path: '/payments/:paymentId/cash-receipt',
    identify: identifyAs('receipt'),
    handle: (processor, request) => new PortOneViews(processor).receipt(latest(processor, request)),
  },
  { method: 'POST', path: '/payments/:paymentId/cash-receipt/cancel', identify: identifyAs('receipt'), handle: cancel },
];
