import { differsFrom, paymentTokenOf } from '../portone/payments.js';
import { USUAL_DECLINE, type Processor } from '../state/processor.js';
import { wentThrough, type Payment } from '../state/records.js';
import { limitDecline } from '../state/terms.js';
import type { PayResult } from './api.js';
import type { Parsed } from './inputs.js';
import { ControlRefusal } from './refusal.js';

/** The buyer goes through the payment window. */
export function pay(processor: Processor, input: Parsed<'pay'>): PayResult {
  const { gateway, orderId, amount, decline, storeId, manualConfirm, ignorePreRegistration, ...chosen } = input;
  if (chosen.taxFreeAmount > amount) throw new ControlRefusal('taxFreeAmount is more than amount.', 400);
  const declineCode = decline === true ? USUAL_DECLINE : decline || limitDecline(amount, chosen);
  const terms = {
    ...chosen,
    declineCode,
    provider: gateway === 'portone' ? processor.switches.portoneProvider : undefined,
    storeId: storeId ?? processor.credentials.portoneStoreId,
  };
  const attempt = { gateway, orderId, amount, terms };
  const { payments } = processor.book;
  if (gateway === 'toss') return { orderId, paymentKey: payments.keyOf(processor.open(attempt).id) };

  const refusal = portOneRefusal(processor, input, ignorePreRegistration);
  if (refusal) return { orderId, ...refusal };
  const payment = processor.open(attempt);
  const result = { orderId, txId: payments.keyOf(payment.id) };
  if (manualConfirm ?? processor.switches.portoneManualConfirm) {
    return { ...result, paymentToken: paymentTokenOf(processor, payment) };
  }
  if (declineCode) {
    processor.fail(payment, declineCode);
    return { ...result, code: 'FAILURE_TYPE_PG', message: 'The payment was declined.' };
  }
  processor.approve(payment);
  return result;
}

/** Why PortOne's window would take no payment. */
export function portOneRefusal(
  processor: Processor,
  { orderId, amount, ...terms }: Parsed<'pay'>,
  ignorePreRegistration: boolean = false,
): { code: string; message: string } | undefined {
  if (processor.attempts('portone', orderId).some(wentThrough)) {
    return { code: 'PaymentAlreadyPaid', message: 'This payment has gone through already.' };
  }
  if (!ignorePreRegistration && differsFrom(processor.book.registrations.get(orderId) ?? {}, { amount, terms })) {
    return { code: 'AmountNotEqualToPredefined', message: 'The shop registered another amount.' };
  }
  return undefined;
}

/** The buyer sends the money to a virtual account. */
export function deposit(processor: Processor, { state, account, id, orderId }: Payment): Payment {
  if (state !== 'WAITING_FOR_DEPOSIT' || !account) {
    throw new ControlRefusal(`${orderId} is not waiting for a deposit: it is ${state}.`);
  }
  if (processor.now() > account.dueAt) throw new ControlRefusal(`The account of ${orderId} is past its deadline.`);
  return processor.charge(processor.book.payments.get(id));
}
