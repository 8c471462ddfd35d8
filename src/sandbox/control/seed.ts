import { sum } from '../../platform/money.js';
import type { Book } from '../state/book.js';
import { NO_CANCELS, type Processor } from '../state/processor.js';
import type { Cancel, Payment, Terms, Transaction } from '../state/records.js';
import { usualTerms } from '../state/terms.js';
import type { GatewayName, Parsed } from './inputs.js';
import { ControlRefusal } from './refusal.js';

type Seeded = Parsed<'seed'>['payments'][number];

/** Writes history straight into the book, so that it can lie in the past and announces nothing. */
export function seed({ book, credentials }: Processor, { gateway, payments }: Parsed<'seed'>): void {
  const overdrawn = payments.find(({ amount, cancels }) => sum(cancels, (cancel) => cancel.amount) > amount);
  if (overdrawn) throw new ControlRefusal(`The cancels of ${overdrawn.orderId} are more than its amount.`, 400);
  const terms = usualTerms(credentials);
  for (const seeded of payments) {
    let payment = seedCharge(book, gateway, terms, seeded);
    for (const cancel of seeded.cancels) payment = seedCancel(book, payment, cancel);
  }
}

function seedCharge(book: Book, gateway: GatewayName, terms: Terms, seeded: Seeded): Payment {
  const { orderId, amount, at, paymentKey, transactionKey } = seeded;
  const id = book.payments.nextId;
  const chargeId = book.transactions.nextId;
  const payment: Payment = {
    id,
    // PortOne knows a charge by the id of its attempt.
    key: gateway === 'toss' ? paymentKey : transactionKey,
    gateway,
    orderId,
    amount,
    terms,
    previousId: book.latestAttemptId(gateway, orderId),
    state: 'PAID',
    requestedAt: at,
    changedAt: at,
    chargeId,
    lastTransactionId: chargeId,
    cancels: NO_CANCELS,
  };
  book.write({
    payment,
    transaction: { id: chargeId, key: transactionKey, paymentId: id, kind: 'CHARGE', amount, at },
  });
  return payment;
}

function seedCancel(
  book: Book,
  paid: Payment,
  { amount, at, transactionKey: key }: Seeded['cancels'][number],
): Payment {
  const transaction: Transaction = {
    id: book.transactions.nextId,
    key,
    paymentId: paid.id,
    kind: 'CANCEL',
    amount,
    at,
  };
  const cancel: Cancel = {
    transactionId: transaction.id,
    state: 'DONE',
    amount,
    taxFreeAmount: 0,
    reason: 'Canceled in the console',
    refundAccount: null,
    trigger: 'CONSOLE',
    requestedAt: at,
  };
  const payment = { ...paid, changedAt: at, lastTransactionId: transaction.id, cancels: [...paid.cancels, cancel] };
  book.write({ payment, transaction });
  return payment;
}
