import { groupBy } from '../../../platform/group-by.js';
import { share, sum } from '../../../platform/money.js';
import { isUnderReview, livePayment } from '../../checkout/index.js';
import type { AuditedHold } from '../../escrow/index.js';
import {
  borneFor,
  earningAmountOf,
  isFullyRefunded,
  keptAmountOf,
  moneyByLine,
  platformShareOf,
  remainingTenders,
  reservationsOf,
  taxFreeGoodsOf,
  traitsOf,
  worthOf,
  type AuditedOrder,
} from '../../order/index.js';
import { canceledBy, isCharged, isInWon, unreturnedOf, type AuditedPayment, type Refund } from '../../payment/index.js';
import { reserveFor } from '../../settlement/index.js';

/** An order with all that belongs to it, in the columns that the audit reads. */
export interface AuditedFile {
  order: AuditedOrder;
  payments: AuditedPayment[];
  refunds: Refund[];
  holds: AuditedHold[];
}

const TENDERS = [
  ['pointAmount', 'refundedPointAmount'],
  ['walletAmount', 'refundedWalletAmount'],
  ['gatewayAmount', 'refundedGatewayAmount'],
] as const;

export const ORDER_ACCOUNTS = [
  'gateway_receivable',
  'refunds_overpaid',
  'escrow_held',
  'dispute_reserve',
  'refunds_payable',
  'sales',
  'goodwill_expense',
  'dispute_losses',
] as const;

/** What the ledger should hold for one order, debits positive. `paidOut` is what the gateway has paid the shop for it. */
export function balancesOf(file: AuditedFile, paidOut: number): Record<(typeof ORDER_ACCOUNTS)[number], number> {
  const { order, holds } = file;
  const [payments, refunds] = [file.payments.filter(isCharged).filter(isInWon), file.refunds.filter(isInWon)];
  const total = (fits: (refund: Refund) => boolean): number => sum(refunds.filter(fits), (one) => one.gatewayAmount);
  const bounced = total(({ transfer }) => transfer?.status === 'BOUNCED');
  // The gateway still has what the shop has paid from its own bank in the gateway's place.
  const sentByShop = total((one) => one.transferReference !== null || one.transfer?.status === 'SENT_BY_SHOP');
  const overpaid = sum(refunds, (refund) => refund.overpaidAmount);
  const fees = sum(payments, (payment) => payment.disputeFeeAmount);
  // While a deposit is taken back, nothing of its order is in the books.
  const inBooks = payments.some(({ rejected }) => !rejected);
  const borne = inBooks ? borneFor(order) : { goodwillAmount: 0, disputeLossAmount: 0 };
  return {
    gateway_receivable: sum(payments, unreturnedOf) + sentByShop + bounced - overpaid - fees - paidOut,
    refunds_overpaid: overpaid,
    escrow_held: -sum(holds, ({ status, amount }) => (status === 'HELD' ? amount : 0)),
    dispute_reserve: -sum(holds, ({ reservedAmount, feeBps }) => reserveFor(reservedAmount, feeBps)),
    refunds_payable: -total(({ cause, status }) => cause === 'COMPENSATION' && status !== 'DONE') - bounced,
    sales: -ownSalesOf(order, holds),
    goodwill_expense: borne.goodwillAmount,
    dispute_losses: borne.disputeLossAmount + fees,
  };
}

/** The shop's own released lines less their VAT, which is worked out anew from the order. 0.1.0 released without VAT. */
function ownSalesOf(order: AuditedOrder, holds: AuditedFile['holds']): number {
  const own = holds.filter(({ status, sellerId }) => status === 'RELEASED' && sellerId === null);
  const money = own.length > 0 ? moneyByLine(order) : [];
  return sum(own, ({ lineNo, amount, hasTakings }) => {
    const { gatewayAmount = 0, walletAmount = 0 } = money[lineNo - 1] ?? {};
    const taxed = hasTakings && !order.items[lineNo - 1]?.taxFree;
    return amount - (taxed ? Math.round((gatewayAmount + walletAmount) / 11) : 0);
  });
}

/** Where an order, its payments, its refunds and its holds contradict each other. `frozenTopUps` holds ids of payments. */
export function* contradictionsIn(file: AuditedFile, frozenTopUps: Set<string>): Generator<string> {
  const { order, payments } = file;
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
    const canceled = sum(file.refunds, (refund) => (refund.paymentId === id ? canceledBy(refund) : 0));
    if (canceled === canceledAmount && canceled <= amount) continue;
    yield `payment ${id} of ${amount} shows ${canceledAmount} as canceled, and its refunds add up to ${canceled}`;
  }

  if (!paid) return;
  const left = remainingTenders(order).gatewayAmount;
  if (unreturnedOf(paid) !== left) yield `its payment has ${unreturnedOf(paid)} left to refund, not ${left}`;
  if (isFullyRefunded(order) !== (order.status === 'CANCELED'))
    yield `it is ${order.status}, which its lines contradict`;
  yield* lineContradictions(order, ofOrder);
  yield* taxContradictions(order, paid, ofOrder);
  if (traitsOf(order).hasEscrow) yield* holdContradictions(file);
  else if (frozenTopUps.has(paid.id) !== (paid.reviewReason !== null || paid.disputedAmount > 0)) {
    yield frozenTopUps.has(paid.id) ? 'its top-up is frozen with no review' : 'its top-up can be spent under review';
  }
}

export function* reservationContradictions(
  order: AuditedOrder,
  stored: { sku: string; quantity: number }[],
): Generator<string> {
  const expected = reservationsOf(order);
  if (stored.length + expected.length === 0) return;
  const [is, shouldBe] = [stored, expected].map(
    (units) =>
      units
        .map(({ sku, quantity }) => `${quantity} of ${sku}`)
        .sort()
        .join(', ') || 'nothing',
  );
  if (is !== shouldBe) yield `it has reserved ${is}, and should have reserved ${shouldBe}`;
}

function* lineContradictions({ items }: AuditedOrder, refunds: Refund[]): Generator<string> {
  const namedFor = groupBy(
    refunds.flatMap(({ items, bearer }) => items.map((item) => ({ ...item, bearer }))),
    (item) => item.lineNo,
  );
  for (const line of items) {
    const { lineNo, refundedQuantity, refundedAmount } = line;
    const named = namedFor.get(lineNo) ?? [];
    const [paid, borne] = [
      platformShareOf(line).amount,
      sum(named, (item) => (item.bearer === 'PLATFORM' ? item.amount : 0)),
    ];
    if (paid > borne) yield `the platform pays ${paid} of line ${lineNo}, but has borne refunds of only ${borne}`;
    const [quantity, amount] = [sum(named, (item) => item.quantity), sum(named, (item) => item.amount)];
    if (quantity === refundedQuantity && amount === refundedAmount) continue;
    yield `line ${lineNo} shows ${refundedQuantity} units and ${refundedAmount} won as refunded, and its refunds name ${quantity} and ${amount}`;
  }
}

/** The gateway reports VAT on what it holds, so it must hold no more of a tax class than there are goods of it. */
function* taxContradictions(order: AuditedOrder, paid: AuditedPayment, refunds: Refund[]): Generator<string> {
  // Nobody can put right the split of a cancel made in the gateway's console, or by version 0.1, which stored no `keptAmount`.
  const planned = ({ cause, items }: Refund): boolean =>
    cause !== 'GATEWAY' && cause !== 'DISPUTE' && items.every((item) => item.keptAmount !== undefined);
  if (paid.taxFreeAmount !== order.taxFreeAmount || !refunds.every(planned)) return;
  const { amount, gatewayAmount, taxFreeAmount } = remainingTenders(order);
  const taxFreeGoods = taxFreeGoodsOf(order);
  const [taxable, taxableGoods] = [gatewayAmount - taxFreeAmount, amount - taxFreeGoods];
  if (taxFreeAmount > taxFreeGoods) yield `the gateway holds ${taxFreeAmount} tax-free for goods of ${taxFreeGoods}`;
  if (taxable > taxableGoods) yield `the gateway holds ${taxable} taxable for goods of ${taxableGoods}`;
}

function* holdContradictions(file: AuditedFile): Generator<string> {
  const { order, holds } = file;
  const frozen = isUnderReview(file);
  if (holds.some((hold) => hold.status === 'HELD' && hold.frozen !== frozen)) {
    yield frozen ? 'its holds can be released under review' : 'its holds are frozen with no review';
  }
  const holdOf = new Map(holds.map((hold) => [hold.lineNo, hold]));
  for (const line of order.items) {
    const { lineNo } = line;
    const hold = holdOf.get(lineNo);
    if (hold?.amount !== worthOf(line))
      yield `line ${lineNo} is worth ${worthOf(line)}, but its hold is ${hold?.amount ?? 'missing'}`;
    // A hold gets its kept amount and its rate at the release.
    if (!hold || hold.earnBps === null) continue;
    const [kept, points] = [keptAmountOf(line), share(earningAmountOf(order, line), hold.earnBps, 10_000)];
    if (hold.keptAmount !== kept) yield `${kept} of line ${lineNo} bears no fee, but its hold says ${hold.keptAmount}`;
    if (hold.earnedPoints !== points)
      yield `line ${lineNo} earns ${points} points, but its hold says ${hold.earnedPoints}`;
  }
}
