/**
 * The lines of payments, refunds and holds. A checkout writes no history, so what was true of its payment and its
 * holds is worked out from what never changes: their times, the order's prices and the ledger.
 */
import type { OrderFile } from '../../../checkout/index.js';
import type { Hold } from '../../../escrow/index.js';
import type { LedgerEntryView } from '../../../ledger/index.js';
import type { Payment, Refund } from '../../../payment/index.js';
import { item, itemOfStep, untimed, type Facts, type TimelineItem } from './item.js';

/** A payment's refunds have lines of their own, so its last one here is its charge or its failure. */
export function paymentItems(payment: Payment, entries: LedgerEntryView[]): TimelineItem[] {
  const { id, status, gateway, method, paymentKey, failureCode, createdAt, approvedAt, endedAt, depositNo } = payment;
  const error = failureCode === null ? payment.lastError : `${failureCode}: ${payment.failureMessage}`;
  // The gateway's times are in whole seconds, and may lie before we knew of the payment.
  const line = (at: Date | string, stood: string, facts?: Facts): TimelineItem =>
    item(new Date(at) < createdAt ? createdAt : at, 'PAYMENT', stood, payment.amount, facts);

  const items = [line(createdAt, 'IN_PROGRESS', { gateway })];
  if (payment.virtualAccount) items.push(line(createdAt, 'WAITING_FOR_DEPOSIT', { method }));
  for (const { type, factId, occurredAt } of entries.filter((entry) => entry.factId.startsWith(`${id}:`))) {
    const takenBack = approvedAt === null || factId !== `${id}:${depositNo}`;
    if (type === 'payment.reversed') items.push(line(occurredAt, 'REVERSED'));
    else if (takenBack) items.push(line(occurredAt, 'DONE', { method }));
  }
  const ending = { method, paymentKey, error };
  if (approvedAt) items.push(line(approvedAt, 'DONE', { ...ending, error: payment.rejected ? error : null }));
  else if (endedAt) items.push(line(endedAt, status, ending));
  else if (status === 'UNKNOWN' || status === 'ABORTED' || status === 'EXPIRED') {
    items.push(untimed(line(items.at(-1)?.at ?? createdAt, status, ending)));
  }
  return items;
}

export function refundItems(refund: Refund): TimelineItem[] {
  const { cause, reason, transactionKey, transferReference, cancelAmount, history } = refund;
  const kind = cause === 'COMPENSATION' ? cause : 'REFUND';
  const done = { transactionKey, canceledAtGateway: cancelAmount || null, transferReference };
  return [
    ...(history ?? []).map((step, index) =>
      itemOfStep(kind, step, { ...(index === 0 && { reason }), ...(step.status === 'DONE' && done) }),
    ),
    ...(refund.transfer?.history ?? []).map((step) => itemOfStep('TRANSFER', step)),
  ];
}

/** When refunds changed what the order's lines are worth, oldest first. With a line, only those that may concern it. */
export function refundTimes({ refunds }: OrderFile, lineNo?: number): Date[] {
  return refunds
    .filter(({ cause }) => cause !== 'COMPENSATION')
    .flatMap(({ history, items }) => {
      const steps = (history ?? []).filter(({ status }) => status !== 'PENDING' && status !== 'FAILED');
      // One that has been moved or reversed may once have named other lines.
      const concerns = lineNo === undefined || steps.length > 1 || items.some((one) => one.lineNo === lineNo);
      return concerns ? steps.map(({ at }) => new Date(at)) : [];
    })
    .sort((a, b) => a.getTime() - b.getTime());
}

/** What it began with, and later what refunds left of it and how it ended. */
export function holdItems(hold: Hold, file: OrderFile): { began: TimelineItem; later: TimelineItem[] } {
  const { lineNo, sellerId, status, createdAt, endedAt } = hold;
  const line = (at: Date, stood: string, amount: number | null): TimelineItem =>
    item(at, 'HOLD', stood, amount, { lineNo, sellerId });
  const times = refundTimes(file, lineNo);
  const changedAt = times.findLast((at) => at >= createdAt && at <= (endedAt ?? at));
  const last = status === 'RELEASED' ? hold.releasedAmount : hold.amount;

  const sold = file.order.items[lineNo - 1];
  // Only a hold that follows a reversed deposit can begin after a refund, and so with less than the line's worth.
  const whole = sold && !times.some((at) => at < createdAt);
  const first = whole ? sold.unitPrice * sold.quantity - sold.sellerDiscount : changedAt ? null : last;

  const later = changedAt && last !== first && status !== 'REFUNDED' ? [line(changedAt, 'HELD', last)] : [];
  if (endedAt) later.push(line(endedAt, status, status === 'RELEASED' ? last : null));
  return { began: line(createdAt, 'HELD', first), later };
}
