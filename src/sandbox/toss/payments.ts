import { z } from 'zod';
import { positiveWon, won } from '../../platform/money.js';
import { orderId, type Fault } from '../control/inputs.js';
import type { Processor } from '../state/processor.js';
import { balanceOf, isHeldInEscrow, isOnPhoneBill, type Cancel, type Payment } from '../state/records.js';
import { limitDecline, usualTerms } from '../state/terms.js';
import { cancelUnder, GatewayError, injectedDecline, parse, textField } from '../wire/protocol.js';
import type { Route, WireRequest } from '../wire/protocol.js';
import { isVisible, usesWidgetKey } from './merchants.js';
import { tossStatus, TossViews } from './views.js';

const MAX_TRANSFER_WON = 10_000_000;

const confirmBody = z.object({ paymentKey: z.string().min(1).max(200), orderId, amount: positiveWon });

const cancelBody = z.object({
  cancelReason: z.string().min(1).max(200),
  cancelAmount: positiveWon.optional(),
  taxFreeAmount: won.optional(),
  refundableAmount: won.optional(),
  refundReceiveAccount: z
    .object({ bank: z.string(), accountNumber: z.string(), holderName: z.string().min(1).max(60) })
    .optional(),
});
type CancelBody = z.infer<typeof cancelBody>;

const accountBody = z.object({
  orderId,
  orderName: z.string().min(1).max(100),
  amount: positiveWon,
  customerName: z.string().min(1).max(100),
  bank: z.string().min(1),
  taxFreeAmount: won.default(0),
  validHours: z.int().min(1).max(2160).default(168),
  cashReceipt: z.object({}).optional(),
});

function existing(payment: Payment | undefined): Payment {
  if (!payment) throw new GatewayError('NOT_FOUND_PAYMENT', 'There is no such payment.');
  return payment;
}

function inPath(processor: Processor, request: WireRequest): Payment | undefined {
  const payment = processor.find('toss', request.params.paymentKey ?? '');
  return payment && isVisible(processor, request, payment) ? payment : undefined;
}

function wasApproved({ state }: Payment): boolean {
  return state === 'PAID' || state === 'WAITING_FOR_DEPOSIT' || state === 'CLOSED';
}

function show(processor: Processor, request: WireRequest, found: Payment | undefined): object {
  const visible = found && (processor.switches.tossShowsUnapproved || wasApproved(found));
  return new TossViews(processor, request).payment(existing(visible ? found : undefined));
}

export function requireUnusedOrderId(processor: Processor, id: string): void {
  const { tossReusesPaidOrderId, tossReusesFailedOrderId } = processor.switches;
  const spends = (attempt: Payment): boolean =>
    wasApproved(attempt) ? !tossReusesPaidOrderId : attempt.state !== 'AUTHENTICATED' && !tossReusesFailedOrderId;
  if (processor.attempts('toss', id).some(spends)) {
    throw new GatewayError('DUPLICATED_ORDER_ID', 'This order id has been used already.');
  }
}

function ownDecline({ amount, terms }: Payment): string | null {
  if (terms.method === 'TRANSFER' && amount > MAX_TRANSFER_WON) return 'EXCEED_MAX_ONE_TIME_WITHDRAW_AMOUNT';
  return limitDecline(amount, terms) ?? terms.declineCode;
}

export function confirmToss(processor: Processor, input: unknown, fault?: Fault): Payment {
  const body = parse(confirmBody, input);
  const { switches } = processor;
  const payment = existing(processor.find('toss', body.paymentKey));
  if (payment.orderId !== body.orderId) throw new GatewayError('INVALID_REQUEST', 'The payment is for another order.');
  if (payment.state === 'EXPIRED') {
    throw new GatewayError('NOT_FOUND_PAYMENT_SESSION', 'The time to confirm this payment has passed.');
  }
  if (payment.state !== 'AUTHENTICATED') {
    throw new GatewayError('ALREADY_PROCESSED_PAYMENT', 'This payment has been processed already.');
  }
  if (payment.amount !== body.amount) {
    throw new GatewayError(switches.tossWrongAmountCode, 'The buyer agreed to another amount.');
  }
  requireUnusedOrderId(processor, payment.orderId);
  const decline = injectedDecline(fault) ?? ownDecline(payment);
  if (!decline) return processor.approve(payment);
  if (switches.tossDeclineAborts) processor.fail(payment, decline);
  throw new GatewayError(decline, 'The payment was declined.', fault?.status);
}

function refundAccountFor({ terms }: Payment, { refundReceiveAccount: account }: CancelBody): Cancel['refundAccount'] {
  if (!account) {
    if (terms.method !== 'VIRTUAL_ACCOUNT') return null;
    throw new GatewayError('INVALID_REFUND_ACCOUNT_INFO', 'A deposit is refunded only to a refundReceiveAccount.');
  }
  if (!/^\d{2}$/.test(account.bank)) throw new GatewayError('INVALID_BANK', 'The bank must be a two-digit code.');
  if (!/^\d{1,20}$/.test(account.accountNumber)) {
    throw new GatewayError('INVALID_REFUND_ACCOUNT_NUMBER', 'The account number must be up to 20 digits.');
  }
  return { bank: account.bank, number: account.accountNumber, holder: account.holderName };
}

function cancel(processor: Processor, payment: Payment, body: CancelBody, fault: Fault | undefined): Payment {
  if (tossStatus(payment) === 'CANCELED') {
    throw new GatewayError('ALREADY_CANCELED_PAYMENT', 'This payment has been canceled already.');
  }
  if (!wasApproved(payment)) throw new GatewayError('NOT_CANCELABLE_PAYMENT', 'This payment was never approved.');
  const balance = balanceOf(payment);
  if (!processor.switches.ignoreBalanceGuard && (body.refundableAmount ?? balance.amount) !== balance.amount) {
    throw new GatewayError('NOT_MATCHES_REFUNDABLE_AMOUNT', `The balance is ${balance.amount}.`);
  }
  const amount = body.cancelAmount ?? balance.amount;
  if (amount === 0 || amount > balance.amount) {
    throw new GatewayError('NOT_CANCELABLE_AMOUNT', `The balance is ${balance.amount}.`);
  }
  if (payment.state === 'WAITING_FOR_DEPOSIT') {
    if (amount === balance.amount) return processor.closeAccount(payment, body.cancelReason);
    throw new GatewayError('NOT_ALLOWED_PARTIAL_REFUND_WAITING_DEPOSIT', 'An unpaid account is canceled only in full.');
  }
  if (isOnPhoneBill(payment, processor.now())) {
    throw new GatewayError('EXCEED_MAX_REFUND_DUE', 'A phone payment is canceled only within its month.');
  }
  if (isHeldInEscrow(payment) && amount < balance.amount) {
    throw new GatewayError('FAILED_INTERNAL_SYSTEM_PROCESSING', '[ES12] The purchase is not confirmed in escrow.');
  }
  const taxFreeAmount = body.taxFreeAmount ?? (amount === balance.amount ? balance.taxFreeAmount : 0);
  const taxable = balance.amount - balance.taxFreeAmount;
  if (taxFreeAmount > Math.min(amount, balance.taxFreeAmount) || amount - taxFreeAmount > taxable) {
    throw new GatewayError('NOT_CANCELABLE_AMOUNT', `${taxable} taxable and ${balance.taxFreeAmount} tax-free remain.`);
  }
  return processor.cancel(payment, {
    ...cancelUnder(fault, amount),
    taxFreeAmount,
    reason: body.cancelReason,
    refundAccount: refundAccountFor(payment, body),
    trigger: 'API',
  });
}

function issueAccount(processor: Processor, input: unknown): Payment {
  const { orderId, amount, orderName, taxFreeAmount, validHours, cashReceipt } = parse(accountBody, input);
  if (taxFreeAmount > amount) throw new GatewayError('INVALID_REQUEST', 'taxFreeAmount is more than amount.');
  requireUnusedOrderId(processor, orderId);
  const chosen = { orderName, taxFreeAmount, validHours, cashReceipt: cashReceipt !== undefined };
  const terms = { ...usualTerms(processor.credentials), ...chosen, method: 'VIRTUAL_ACCOUNT' as const };
  return processor.approve(processor.open({ gateway: 'toss', orderId, amount, terms }));
}

function answerIssue(processor: Processor, request: WireRequest, fault?: Fault): unknown {
  const decline = injectedDecline(fault);
  if (decline) throw new GatewayError(decline, 'The bank issued no account.', fault?.status);
  return show(processor, request, issueAccount(processor, request.body));
}

function answerLookupByOrder(processor: Processor, request: WireRequest): unknown {
  if (usesWidgetKey(request)) {
    throw new GatewayError('NOT_FOUND_MERCHANT', "The payment widget's secret cannot look up by order id.");
  }
  const payment = processor.current('toss', request.params.orderId ?? '');
  return show(processor, request, payment && isVisible(processor, request, payment) ? payment : undefined);
}

function identifyCancel(processor: Processor, request: WireRequest): ReturnType<Route['identify']> {
  const payment = inPath(processor, request);
  // Toss withdraws an account by a cancel that names no amount. A deposit may have arrived in the meantime.
  const closes = payment?.account && !('cancelAmount' in Object(request.body));
  return { operation: closes ? 'close' : 'cancel', orderId: payment?.orderId ?? null };
}

function answerCancel(processor: Processor, request: WireRequest, fault?: Fault): unknown {
  const body = parse(cancelBody, request.body);
  return show(processor, request, cancel(processor, existing(inPath(processor, request)), body, fault));
}

export const PAYMENT_ROUTES: Route[] = [
  {
    method: 'POST',
    path: '/v1/payments/confirm',
    identify: (_, { body }) => ({ operation: 'approve', orderId: textField(body, 'orderId') }),
    handle: (processor, request, fault) => show(processor, request, confirmToss(processor, request.body, fault)),
  },
  {
    method: 'POST',
    path: '/v1/virtual-accounts',
    identify: (_, { body }) => ({ operation: 'approve', orderId: textField(body, 'orderId') }),
    handle: answerIssue,
  },
  {
    method: 'GET',
    path: '/v1/payments/:paymentKey',
    identify: (processor, request) => ({ operation: 'lookup', orderId: inPath(processor, request)?.orderId ?? null }),
    handle: (processor, request) => show(processor, request, inPath(processor, request)),
  },
  {
    method: 'GET',
    path: '/v1/payments/orders/:orderId',
    identify: (_, { params }) => ({ operation: 'lookup', orderId: params.orderId ?? null }),
    handle: answerLookupByOrder,
  },
  {
    method: 'POST',
    path: '/v1/payments/:paymentKey/cancel',
    identify: identifyCancel,
    handle: answerCancel,
  },
];
