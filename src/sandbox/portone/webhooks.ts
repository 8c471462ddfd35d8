import { Webhook } from 'standardwebhooks';
import { billingKeyOf } from '../state/cards.js';
import type { Change, Processor } from '../state/processor.js';
import type { Dialect } from '../webhooks/dialect.js';
import { portOneTime, PortOneViews } from './views.js';

/** PortOne has no event for an expiry, a closed account, a reversed deposit or a cancel that fails. */
const EVENTS: Partial<Record<Change['kind'], string>> = {
  opened: 'Ready',
  issued: 'VirtualAccountIssued',
  charged: 'Paid',
  failed: 'Failed',
  disputed: 'DisputeCreated',
  disputeResolved: 'DisputeResolved',
};

function eventOf(processor: Processor, { kind, payment, cancel }: Change): string | undefined {
  if (cancel?.state === 'PENDING') return 'CancelPending';
  if (cancel?.state !== 'DONE') return EVENTS[kind];
  return new PortOneViews(processor).status(payment) === 'CANCELLED' ? 'Cancelled' : 'PartialCancelled';
}

export const PORTONE_WEBHOOKS: Dialect = {
  timeoutMs: 30_000,
  resendGapsMinutes: [1, 4, 16, 64, 256],
  jittered: true,

  announce(processor, change) {
    const event = eventOf(processor, change);
    if (!event) return [];
    const { payment, cancel } = change;
    const { payments, transactions } = processor.book;
    const type = `Transaction.${event}`;
    const render = (): object => ({
      type,
      timestamp: portOneTime(payment.changedAt),
      data: {
        storeId: payment.terms.storeId,
        paymentId: payment.orderId,
        transactionId: payments.keyOf(payment.id),
        cancellationId: cancel && transactions.keyOf(cancel.transactionId),
      },
    });
    return [{ type, render }];
  },

  announceDeletion: (processor, card) => ({
    type: 'BillingKey.Deleted',
    render: () => ({
      type: 'BillingKey.Deleted',
      timestamp: portOneTime(processor.now()),
      data: { storeId: card.storeId, billingKey: billingKeyOf(processor.book, card) },
    }),
  }),

  headers({ credentials }, { id, body }) {
    // Verifiers read the real clock, whatever clock the sandbox was given.
    const now = new Date();
    return {
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': new Webhook(credentials.portoneWebhookSecret).sign(id, now, body),
    };
  },

  verdict({ switches }, status) {
    if (status === null || status >= 500) return 'resend';
    if (status < 300) return 'delivered';
    return status >= 400 && !switches.portoneResendsAfter4xx ? 'giveUp' : 'resend';
  },
};
