import { z } from 'zod';
import type { KeyRequest } from '../../../platform/keys/key-requests.js';
import type { Hint, OrderFile } from '../../checkout/index.js';
import type { Hold } from '../../escrow/index.js';
import type { Review } from '../../fraud/index.js';
import { ledgerEntryView, type LedgerEntryView } from '../../ledger/index.js';
import type { CashReceipt, Payment, Refund } from '../../payment/index.js';
import type { Approval } from '../approvals/approval.js';

export const timelineItem = z
  .object({
    at: z.iso.datetime(),
    kind: z.enum([
      'ORDER',
      'PAYMENT',
      'WEBHOOK',
      'REFUND',
      'COMPENSATION',
      'HOLD',
      'LEDGER',
      'REVIEW',
      'APPROVAL',
      'CASH_RECEIPT',
      'REQUEST',
    ]),
    status: z.string().describe('As it stands now. For a ledger entry, its type.'),
    amount: z.int().nullable(),
    facts: z.record(z.string(), z.union([z.string(), z.number()])).describe('For people to read. Its keys may change.'),
    lines: ledgerEntryView.shape.lines.optional(),
  })
  .meta({ id: 'TimelineItem' });
export type TimelineItem = z.output<typeof timelineItem>;

export interface Records extends OrderFile {
  hints: Hint[];
  entries: LedgerEntryView[];
  review: Review | null;
  approvals: Approval[];
  receipts: CashReceipt[];
  requests: KeyRequest[];
}

type Facts = Record<string, string | number | null>;

function item(
  at: Date,
  kind: TimelineItem['kind'],
  status: string,
  amount: number | null,
  given: Facts = {},
): TimelineItem {
  const facts = Object.entries(given).filter((fact): fact is [string, string | number] => fact[1] !== null);
  return { at: at.toISOString(), kind, status, amount, facts: Object.fromEntries(facts) };
}

/** All that has happened to an order, oldest first. */
export function timelineOf({ order, review, ...records }: Records): TimelineItem[] {
  return [
    item(order.createdAt, 'ORDER', 'CREATED', order.totalAmount),
    ...records.requests.map(({ createdAt, storeKey, route }) =>
      item(createdAt, 'REQUEST', 'RECEIVED', null, { storeKey, route }),
    ),
    ...records.hints.map(webhook),
    ...records.payments.map(attempt),
    ...(review
      ? [
          item(review.createdAt, 'REVIEW', review.status, review.amount, {
            reason: review.reason,
            decidedBy: review.decidedBy,
            note: review.note,
          }),
        ]
      : []),
    ...records.approvals.map(({ createdAt, status, amount, reason, requestedBy, decidedBy }) =>
      item(createdAt, 'APPROVAL', status, amount, { reason, requestedBy, decidedBy }),
    ),
    ...records.refunds.map(refund),
    ...records.holds.flatMap(hold),
    ...records.receipts.map(({ createdAt, status, amount, issueNumber, lastError }) =>
      item(createdAt, 'CASH_RECEIPT', status, amount, { issueNumber, error: lastError }),
    ),
    ...(order.closedAt ? [item(order.closedAt, 'ORDER', order.status, null)] : []),
    ...records.entries.map(({ postedAt, type, lines }) => ({
      ...item(new Date(postedAt), 'LEDGER', type, null),
      lines,
    })),
  ].sort((a, b) => a.at.localeCompare(b.at));
}

function attempt(payment: Payment): TimelineItem {
  const { gateway, method, paymentKey, failureCode, failureMessage, lastError } = payment;
  const error = failureCode === null ? lastError : `${failureCode}: ${failureMessage}`;
  return item(payment.createdAt, 'PAYMENT', payment.status, payment.amount, { gateway, method, paymentKey, error });
}

function webhook({ firstAt, dueAt, gateway, eventType, received, lastError }: Hint): TimelineItem {
  return item(firstAt, 'WEBHOOK', dueAt ? 'PENDING' : 'DONE', null, { gateway, eventType, received, error: lastError });
}

function refund({ createdAt, cause, status, amount, reason, lastError: error, ...rest }: Refund): TimelineItem {
  const { transactionKey, transfer } = rest;
  const outside = {
    canceledAtGateway: rest.cancelAmount || null,
    transfer: transfer?.status ?? null,
    transferReference: rest.transferReference ?? transfer?.reference ?? null,
  };
  if (cause === 'COMPENSATION')
    return item(createdAt, cause, status, amount, { reason, transactionKey, ...outside, error });
  return item(createdAt, 'REFUND', status, amount, { cause, reason, transactionKey, ...outside, error });
}

function hold({ lineNo, sellerId, status, amount, releasedAmount, createdAt, endedAt }: Hold): TimelineItem[] {
  const held = item(createdAt, 'HOLD', 'HELD', status === 'HELD' ? amount : null, { lineNo, sellerId });
  if (!endedAt) return [held];
  return [held, item(endedAt, 'HOLD', status, status === 'RELEASED' ? releasedAmount : null, { lineNo, sellerId })];
}
