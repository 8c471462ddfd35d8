import type { KeyRequest } from '../../../../platform/keys/key-requests.js';
import type { Hint, OrderFile } from '../../../checkout/index.js';
import type { Dispute } from '../../../dispute/index.js';
import type { Review } from '../../../fraud/index.js';
import type { LedgerEntryView } from '../../../ledger/index.js';
import type { CashReceipt } from '../../../payment/index.js';
import type { SettledSale } from '../../../settlement/index.js';
import type { Approval } from '../../approvals/approval.js';
import { item, itemOfStep, untimed, type TimelineItem } from './item.js';
import { holdItems, paymentItems, refundItems, refundTimes } from './money.js';

export interface Records extends OrderFile {
  hints: Hint[];
  entries: LedgerEntryView[];
  review: Review | null;
  approvals: Approval[];
  receipts: CashReceipt[];
  disputes: Dispute[];
  sales: SettledSale[];
  requests: KeyRequest[];
}

/** All that has happened to an order, oldest first. Each line says what was true at its time, never what is now. */
export function timelineOf(records: Records): TimelineItem[] {
  const { order, review, entries } = records;
  const holds = records.holds.map((hold) => holdItems(hold, records));
  const endedAt = order.closedAt ?? (order.status === 'CANCELED' ? refundTimes(records).at(-1) : undefined);
  // Lines of the same moment stay in this order, which puts causes before their effects.
  return [
    item(order.createdAt, 'ORDER', 'CREATED', order.totalAmount),
    ...records.requests.map(({ createdAt, storeKey, route }) =>
      item(createdAt, 'REQUEST', 'RECEIVED', null, { storeKey, route }),
    ),
    ...records.hints.flatMap(webhookItems),
    ...records.payments.flatMap((payment) => paymentItems(payment, entries)),
    ...holds.map(({ began }) => began),
    ...(review ? reviewItems(review) : []),
    ...records.approvals.flatMap(approvalItems),
    ...records.disputes.flatMap(({ history }) => (history ?? []).map((step) => itemOfStep('DISPUTE', step))),
    ...records.refunds.flatMap(refundItems),
    ...holds.flatMap(({ later }) => later),
    ...records.receipts.flatMap(receiptItems),
    ...(endedAt ? [item(endedAt, 'ORDER', order.status, null)] : []),
    ...entries.map(({ postedAt, type, lines }) => ({ ...item(postedAt, 'LEDGER', type, null), lines })),
    ...records.sales.flatMap(statementItems),
  ].sort((a, b) => a.at.localeCompare(b.at));
}

/** Only the latest of a payment's webhooks is kept by its type. */
function webhookItems({ firstAt, lastAt, dueAt, gateway, eventType, received, lastError }: Hint): TimelineItem[] {
  return [
    ...(received > 1 ? [item(firstAt, 'WEBHOOK', 'RECEIVED', null, { gateway })] : []),
    item(lastAt, 'WEBHOOK', 'RECEIVED', null, { gateway, eventType, received: received > 1 ? received : null }),
    ...(dueAt && lastError ? [untimed(item(lastAt, 'WEBHOOK', 'PENDING', null, { error: lastError }))] : []),
  ];
}

function reviewItems({ createdAt, status, amount, reason, decidedAt, decidedBy, note }: Review): TimelineItem[] {
  const opened = item(createdAt, 'REVIEW', 'OPEN', amount, { reason });
  return decidedAt ? [opened, item(decidedAt, 'REVIEW', status, null, { decidedBy, note })] : [opened];
}

function approvalItems(approval: Approval): TimelineItem[] {
  const { createdAt, status, amount, requestedAmount, reason, requestedBy, decidedAt, decidedBy, note } = approval;
  const asked = item(createdAt, 'APPROVAL', 'PENDING', requestedAmount, { reason, requestedBy });
  return decidedAt ? [asked, item(decidedAt, 'APPROVAL', status, amount, { decidedBy, note })] : [asked];
}

function receiptItems({ createdAt, takenOver, history }: CashReceipt): TimelineItem[] {
  const steps = (history ?? []).map((step) => itemOfStep('CASH_RECEIPT', step));
  return takenOver ? steps : [item(createdAt, 'CASH_RECEIPT', 'RECEIVED', null), ...steps];
}

/** The amount is this line's sale after its fee. A payout is of whole statements, so it has no amount here. */
function statementItems({ lineNo, sellerId, netAmount, settledAt, paidAt }: SettledSale): TimelineItem[] {
  const settled = item(settledAt, 'STATEMENT', 'CREATED', netAmount, { lineNo, sellerId });
  return paidAt ? [settled, item(paidAt, 'STATEMENT', 'PAID', null, { lineNo, sellerId })] : [settled];
}
