import { seoulDateTime } from '../../platform/seoul.js';
import { billingKeyOf } from '../state/cards.js';
import type { Announcement, Dialect } from '../webhooks/dialect.js';
import { tossStatus, tossTime, TossViews } from './views.js';

const eventTime = (at: number): string => `${seoulDateTime(new Date(at))}.000000`;

export const TOSS_WEBHOOKS: Dialect = {
  timeoutMs: 10_000,
  resendGapsMinutes: [1, 4, 16, 64, 256, 1024, 4096],
  jittered: false,

  announce(processor, { kind, payment, cancel }) {
    if (kind === 'opened' || kind === 'disputed' || kind === 'disputeResolved' || (cancel && cancel.state !== 'DONE'))
      return [];
    if (kind === 'charged' && payment.terms.cardId !== undefined) return [];
    const { orderId, changedAt, lastTransactionId } = payment;
    const views = new TossViews(processor);
    const createdAt = (): string => eventTime(changedAt);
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

  announceDeletion: (processor, card) => ({
    type: 'BILLING_DELETED',
    render: () => ({
      eventType: 'BILLING_DELETED',
      createdAt: eventTime(processor.now()),
      data: { billingKey: billingKeyOf(processor.book, card), reason: '빌링키 삭제' },
    }),
  }),

  headers: (processor, { id, tries }) => ({
    'tosspayments-webhook-transmission-id': id,
    'tosspayments-webhook-transmission-time': tossTime(processor.now()),
    'tosspayments-webhook-transmission-retried-count': String(tries),
  }),

  verdict: (_, status) => (status === 200 ? 'delivered' : 'resend'),
};
