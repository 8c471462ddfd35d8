import type {
  CancelPaymentResponse,
  CloseVirtualAccountResponse,
  ConfirmedPaymentSummary,
} from '@portone/server-sdk/payment';
import { z } from 'zod';
import { positiveWon, won } from '../../platform/money.js';
import type { Fault, Operation } from '../control/inputs.js';
import type { Processor } from '../state/processor.js';
import { balanceOf, refundsOf, wentThrough, type Payment, type Registration, type Terms } from '../state/records.js';
import { cancelUnder, GatewayError, injectedDecline, parse } from '../wire/protocol.js';
import type { Route, WireRequest } from '../wire/protocol.js';
import { checkCancel } from './providers.js';
import { portOneTime, PortOneViews } from './views.js';

const expectation = z.object({
  totalAmount: won.optional(),
  taxFreeAmount: won.optional(),
  currency: z.string().length(3).optional(),
});

const confirmBody = expectation.extend({
  paymentToken: z.string().min(1),
  isTest: z.boolean().optional(),
  txId: z.string().optional(),
});

const cancelBody = z.object({
  reason: z.string().min(1),
  amount: positiveWon.optional(),
  taxFreeAmount: won.optional(),
  currentCancellableAmount: won.optional(),
  refundAccount: z
    .object({
      bank: z.string().regex(/^[A-Z_]+$/, 'Expected a bank such as SHINHAN'),
      number: z.string().regex(/^\d{1,20}$/, 'Expected up to 20 digits'),
      holderName: z.string().min(1),
      holderPhoneNumber: z.string().optional(),
    })
    .optional(),
});

export function paymentTokenOf({ book }: Processor, { id }: Payment): string {
  return `token-${book.payments.keyOf(id)}`;
}

/** A figure that the shop left out is not compared. */
export function differsFrom(
  expected: Omit<Registration, 'orderId'>,
  { amount, terms }: { amount: number; terms: Pick<Terms, 'taxFreeAmount' | 'currency'> },
): boolean {
  return (
    (expected.totalAmount ?? amount) !== amount ||
    (expected.taxFreeAmount ?? terms.taxFreeAmount) !== terms.taxFreeAmount ||
    (expected.currency ?? terms.currency) !== terms.currency
  );
}

export function identifyAs(operation: Operation): Route['identify'] {
  return (_, { params }) => ({ operation, orderId: params.paymentId ?? null });
}

function inPath(processor: Processor, { params }: WireRequest): Payment {
  const payment = processor.current('portone', params.paymentId ?? '');
  if (!payment) throw new GatewayError('PAYMENT_NOT_FOUND', 'There is no such payment.');
  return payment;
}

function preRegister(processor: Processor, { params, body }: WireRequest): object {
  const orderId = params.paymentId ?? '';
  const registration = { ...parse(expectation, body), orderId };
  if (processor.current('portone', orderId)?.state === 'PAID') {
    throw new GatewayError('ALREADY_PAID', 'This payment has been paid already.');
  }
  processor.book.write({ registration });
  return {};
}

function confirm(processor: Processor, request: WireRequest, fault?: Fault): ConfirmedPaymentSummary {
  const body = parse(confirmBody, request.body);
  const current = inPath(processor, request);
  if (wentThrough(current)) throw new GatewayError('ALREADY_PAID', 'This payment has been confirmed already.');
  const payment = processor
    .attempts('portone', current.orderId)
    .find((attempt) => paymentTokenOf(processor, attempt) === body.paymentToken);
  if (payment?.state !== 'AUTHENTICATED') {
    throw new GatewayError('INVALID_PAYMENT_TOKEN', 'The token is unknown, used or expired.');
  }
  const isTest = payment.terms.channelType === 'TEST';
  const txId = processor.book.payments.keyOf(payment.id);
  if (differsFrom(body, payment) || (body.isTest ?? isTest) !== isTest || (body.txId ?? txId) !== txId) {
    throw new GatewayError('INFORMATION_MISMATCH', 'The buyer agreed to other terms.');
  }
  const decline = injectedDecline(fault) ?? payment.terms.declineCode;
  if (!decline) return new PortOneViews(processor).approval(processor.approve(payment));
  processor.fail(payment, decline);
  throw new GatewayError(decline, 'The payment was declined.', fault?.status);
}

function cancel(processor: Processor, request: WireRequest, fault?: Fault): CancelPaymentResponse {
  const body = parse(cancelBody, request.body);
  const payment = inPath(processor, request);
  if (payment.state !== 'PAID') throw new GatewayError('PAYMENT_NOT_PAID', 'This payment has not been paid.');
  const balance = balanceOf(payment);
  const amount = body.amount ?? balance.amount;
  const taxFreeAmount = body.taxFreeAmount ?? (body.amount === undefined ? balance.taxFreeAmount : 0);
  const expected = processor.switches.ignoreBalanceGuard ? undefined : body.currentCancellableAmount;
  const breaches = {
    PAYMENT_ALREADY_CANCELLED: balanceOf({ ...payment, cancels: refundsOf(payment) }).amount === 0,
    CANCELLABLE_AMOUNT_CONSISTENCY_BROKEN: (expected ?? balance.amount) !== balance.amount,
    CANCEL_AMOUNT_EXCEEDS_CANCELLABLE_AMOUNT: amount === 0 || amount > balance.amount,
    SUM_OF_PARTS_EXCEEDS_CANCEL_AMOUNT: taxFreeAmount > amount,
    CANCEL_TAX_FREE_AMOUNT_EXCEEDS_CANCELLABLE_TAX_FREE_AMOUNT: taxFreeAmount > balance.taxFreeAmount,
    CANCEL_TAX_AMOUNT_EXCEEDS_CANCELLABLE_TAX_AMOUNT: amount - taxFreeAmount > balance.amount - balance.taxFreeAmount,
  };
  const [breach] = Object.entries(breaches).find(([, breached]) => breached) ?? [];
  if (breach) throw new GatewayError(breach, `The balance is ${balance.amount}, ${balance.taxFreeAmount} tax-free.`);
  const account = body.refundAccount;
  if (payment.account && !account) {
    throw new GatewayError('INVALID_REQUEST', 'A deposit is refunded only to a refundAccount.');
  }
  checkCancel(payment, body, processor.now());
  const { cancels } = processor.cancel(payment, {
    ...cancelUnder(fault, amount),
    taxFreeAmount,
    reason: body.reason,
    refundAccount: account
      ? { bank: account.bank, number: account.number, holder: account.holderName, phone: account.holderPhoneNumber }
      : null,
    trigger: 'API',
  });
  return { cancellation: new PortOneViews(processor).cancellation(cancels.at(-1)!) };
}

function closeAccount(processor: Processor, request: WireRequest): CloseVirtualAccountResponse {
  const payment = inPath(processor, request);
  if (payment.state !== 'WAITING_FOR_DEPOSIT') {
    throw new GatewayError('PAYMENT_NOT_WAITING_FOR_DEPOSIT', 'This payment is not waiting for a deposit.');
  }
  return { closedAt: portOneTime(processor.closeAccount(payment, 'Closed by the shop').changedAt) };
}

const PATH = '/payments/:paymentId';

export const PAYMENT_ROUTES: Route[] = [
  {
    method: 'GET',
    path: PATH,
    identify: identifyAs('lookup'),
    handle: (processor, request) => new PortOneViews(processor).payment(inPath(processor, request)),
  },
  { method: 'POST', path: `${PATH}/pre-register`, identify: identifyAs('preRegister'), handle: preRegister },
  { method: 'POST', path: `${PATH}/confirm`, identify: identifyAs('approve'), handle: confirm },
  { method: 'POST', path: `${PATH}/cancel`, identify: identifyAs('cancel'), handle: cancel },
  { method: 'POST', path: `${PATH}/virtual-account/close`, identify: identifyAs('close'), handle: closeAccount },
];
