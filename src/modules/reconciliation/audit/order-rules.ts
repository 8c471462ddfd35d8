import { sum } from '../../../platform/money.js';
import { livePayment, type OrderFile } from '../../checkout/index.js';
import { remainingPlatformDiscount, remainingPrice } from '../../order/index.js';
import { balanceOf, isCharged, isInWon, type Refund } from '../../payment/index.js';

const TENDERS = [
  ['pointAmount', 'refundedPointAmount'],
  ['walletAmount', 'refundedWalletAmount'],
  ['gatewayAmount', 'refundedGatewayAmount'],
] as const;

/** What the ledger should hold for one order, debits positive. `paidOut` is what the gateway has paid the shop for it. */
export function balancesOf(
  { payments, refunds, holds }: OrderFile,
  paidOut: number,
): Record<'gateway_receivable' | 'escrow_held' | 'refunds_payable', number> {
  const owed = refunds.filter(({ cause, status }) => cause === 'COMPENSATION' && status !== 'DONE');
  return {
    gateway_receivable: sum(payments.filter(isCharged).filter(isInWon), balanceOf) - paidOut,
    escrow_held: -sum(holds, ({ status, amount }) => (status === 'HELD' ? amount : 0)),
    refunds_payable: -sum(owed.filter(isInWon), ({ amount }) => amount),
  };
}

/** Where an order, its payments, its refunds and its holds contradict each other. */
export function* contradictionsIn(file: OrderFile): Generator<string> {
  const { order, payments, holds } = file;
  const live = livePayment(file);
  const paid = live && isCharged(live) ? live : undefined;
  const claimsPaid = order.status === 'PAID' || (order.status === 'CANCELED' && order.closedAt === null);
  if (claimsPaid !== Boolean(paid)) yield `it is ${order.status}, but its payment is ${live?.status ?? 'missing'}`;
  if (paid && paid.amount !== order.gatewayAmount) yield `its payment is ${paid.amount}, not ${order.gatewayAmount}`;
  if (order.totalAmount !== sum(TENDERS, ([tender]) => order[tender])) yield 'its tenders do not add up to its total';

  const done = file.refunds.filter(({ status }) => status === 'DONE');
  const ofOrder = done.filter(({ paymentId }) => payments.some(({ id, rejected }) => id === paymentId && !rejected));
  for (const [tender, refunded] of [...TENDERS, ['amount', 'refundedAmount'] as const]) {
    const [total, limit] = [
      sum(ofOrder, (refund) => refund[tender]),
      order[tender === 'amount' ? 'totalAmount' : tender],
    ];
    if (total !== order[refunded]) yield `its ${refunded} is ${order[refunded]}, but its refunds add up to ${total}`;
    if (Math.max(total, order[refunded]) > limit) yield `more of its ${tender} was refunded than the ${limit} paid`;
  }
  for (const { id, canceledAmount, amount } of payments) {
    const canceled = sum(done, (refund: Refund) => (refund.paymentId === id ? refund.gatewayAmount : 0));
    if (canceled === canceledAmount && canceled <= amount) continue;
    yield `payment ${id} of ${amount} shows ${canceledAmount} as canceled, and its refunds add up to ${canceled}`;
  }

  if (!paid || order.kind !== 'PURCHASE') return;
  for (const line of order.items) {
    const hold = holds.find(({ lineNo }) => lineNo === line.lineNo);
    const left = remainingPrice(line) + remainingPlatformDiscount(line);
    if (hold?.amount !== left)
      yield `line ${line.lineNo} is worth ${left}, but its hold is ${hold?.amount ?? 'missing'}`;
  }
}
