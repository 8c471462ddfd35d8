import { sum } from '../../platform/money.js';
import type { Book } from '../state/book.js';
import type { Processor } from '../state/processor.js';
import { issueNumberOf, receiptBalance, type Payment } from '../state/records.js';
import type { OrderRecord } from './api.js';
import { gatewayName, type GatewayName, type Parsed } from './inputs.js';

export function gatewayOf({ book }: Processor, { gateway, orderId }: Parsed<'order'>): GatewayName | undefined {
  return (gateway ? [gateway] : gatewayName.options).find(
    (name) => book.latestAttemptId(name, orderId) !== null || book.receiptsOf(name, orderId).length > 0,
  );
}

export function orderRecord(processor: Processor, order: Parsed<'order'>): OrderRecord {
  const { book } = processor;
  const { orderId } = order;
  const gateway = gatewayOf(processor, order) ?? null;
  const attempts = gateway ? processor.attempts(gateway, orderId) : [];
  const receipts = gateway ? book.receiptsOf(gateway, orderId) : [];
  const paid = attempts.filter(({ state }) => state === 'PAID');
  const cancels = paid.flatMap((payment) => payment.cancels);
  const charged = sum(paid, ({ amount }) => amount);
  const canceled = sum(cancels, ({ state, amount }) => (state === 'DONE' ? amount : 0));
  return {
    gateway,
    orderId,
    charged,
    canceled,
    net: charged - canceled,
    payments: attempts.map((payment) => paymentRecord(book, payment)),
    cancels: cancels.map(({ transactionId, state, amount, taxFreeAmount, reason, refundAccount }) => {
      const transactionKey = book.transactions.keyOf(transactionId);
      return { transactionKey, state, amount, taxFreeAmount, reason, refundAccount };
    }),
    cashReceipts: receipts.map((receipt) => ({
      receiptKey: gateway === 'toss' ? book.receipts.keyOf(receipt.id) : issueNumberOf(receipt),
      type: receipt.type,
      identityNumber: receipt.identityNumber,
      amount: receipt.amount,
      taxFreeAmount: receipt.taxFreeAmount,
      canceledAmount: receipt.amount - receiptBalance(receipt),
      byGateway: receipt.byGateway,
      rejected: receipt.rejected ?? false,
    })),
  };
}

/** Orders by their first attempt. The cursor is a position among the attempts. */
export function orderPage(
  processor: Processor,
  { cursor, limit }: Parsed<'orders'>,
): { data: OrderRecord[]; nextCursor: number | null } {
  const { payments } = processor.book;
  const data: OrderRecord[] = [];
  for (let id = cursor; id < payments.nextId; id++) {
    const payment = payments.get(id);
    if (payment.previousId !== null) continue;
    if (data.length === limit) return { data, nextCursor: id };
    data.push(orderRecord(processor, payment));
  }
  return { data, nextCursor: null };
}

function paymentRecord(book: Book, payment: Payment): OrderRecord['payments'][number] {
  const { orderId, chargeId, state, amount, terms } = payment;
  const key = book.payments.keyOf(payment.id);
  // PortOne knows a payment by the shop's own id, and a charge by the id of its attempt.
  const isToss = payment.gateway === 'toss';
  const chargeKey = (id: number): string => (isToss ? book.transactions.keyOf(id) : key);
  return {
    paymentKey: isToss ? key : orderId,
    transactionKey: chargeId === null ? null : chargeKey(chargeId),
    state,
    method: terms.method,
    amount,
    taxFreeAmount: terms.taxFreeAmount,
  };
}
