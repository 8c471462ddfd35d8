import { seoulDateTime } from '../../platform/seoul.js';
import type { Announcement, Dialect } from '../webhooks/dialect.js';
import { tossStatus, tossTime, TossViews } from './views.js';

export const TOSS_WEBHOOKS: Dialect = {
  timeoutMs: 10_000,
  resendGapsMinutes: [1, 4, 16, 64, 256, 1024, 4096],
  jittered: false,

  announce(processor, { kind, payment, cancel }) {
    if (kind === 'opened' || kind === 'disputed' || kind === 'disputeResolved' || (cancel && cancel.state !== 'DONE'))
      return [];
    const { orderId, changedAt, lastTransactionId } = payment;
    const views = new TossViews(processor);
    const createdAt = (): string => `${seoulDateTime(new Date(changedAt))}.000000`;
    const statusChanged: Announcement = {
      type: 'PAYMENT_STATUS_CHANGED',
      render: () => ({ eventType: 'PAYMENT_STATUS_CHANGED', createdAt: createdAt(), data: views.payment(payment) }),
    };
    if (!payment.account || lastTransactionId === null) return [statusChanged];
    const depositCallback: Announcement = {
      type: 'DEPOSIT_CALLBACK',
      render: () => ({
        createdAt: createdAt(),
        secret: views.secret(payment),
        status: tossStatus(payment),
        transactionKey: processor.book.transactions.keyOf(lastTransactionId),
        orderId,
      }),
    };
    return [statusChanged, depositCallback];
  },

  headers: (processor, { id, tries }) => ({
    'tosspayments-webhook-transmission-id': id,
    'tosspayments-webhook-transmission-time': tossTime(processor.now()),
    'tosspayments-webhook-transmission-retried-count': String(tries),
  }),

  verdict: (_, status) => (status === 200 ? 'delivered' : 'resend'),
};
