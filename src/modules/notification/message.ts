import { z } from 'zod';
import { defineEvent, type EventType } from '../../platform/outbox/event.js';
import { DisputeClosed, DisputeOpened } from '../dispute/events.js';
import { EscrowReleased } from '../escrow/events.js';
import { OrderExpired } from '../order/events.js';
import {
  BillingMethodAdded,
  BillingMethodFlagged,
  BillingMethodRemoved,
  PaymentCanceled,
  PaymentConfirmed,
  PaymentFailed,
  PaymentReversed,
  PaymentWaitingForDeposit,
  RefundFailed,
  RefundReassigned,
  RefundReversed,
  RefundTransferFailed,
} from '../payment/events.js';
import { PayoutPaid, PayoutReturned, SellerAccountChanged, StatementCreated } from '../settlement/events.js';
import {
  SubscriptionCanceled,
  SubscriptionChanged,
  SubscriptionChargeUpcoming,
  SubscriptionConsentRequired,
  SubscriptionPastDue,
  SubscriptionRenewed,
  SubscriptionStarted,
} from '../subscription/events.js';

/** The events that leave the process, each with its name and meaning in the API reference. */
const CATALOG: [event: EventType, id: string, description: string][] = [
  [PaymentConfirmed, 'PaymentConfirmedEvent', 'The order is paid.'],
  [PaymentCanceled, 'PaymentCanceledEvent', 'A refund, partial or full, is done.'],
  [PaymentFailed, 'PaymentFailedEvent', 'A payment attempt ended without paying the order.'],
  [PaymentWaitingForDeposit, 'PaymentWaitingForDepositEvent', 'A virtual account was issued. Nothing is paid yet.'],
  [PaymentReversed, 'PaymentReversedEvent', 'The bank took a deposit back. The order is no longer paid.'],
  [RefundFailed, 'RefundFailedEvent', 'The gateway refused a refund. No money moved.'],
  [RefundReassigned, 'RefundReassignedEvent', "A cancel made in the gateway's console was moved to other lines."],
  [
    RefundTransferFailed,
    'RefundTransferFailedEvent',
    "The bank bounced a virtual account's refund, which is still owed.",
  ],
  [RefundReversed, 'RefundReversedEvent', 'A lost dispute was won after all, so its refund no longer counts.'],
  [DisputeOpened, 'DisputeOpenedEvent', 'The buyer disputes the payment. The order takes no refund or release.'],
  [DisputeClosed, 'DisputeClosedEvent', 'A dispute was won or lost.'],
  [EscrowReleased, 'EscrowReleasedEvent', "One order line's hold was released to its seller."],
  [OrderExpired, 'OrderExpiredEvent', 'The order was not paid in time.'],
  [SellerAccountChanged, 'SellerAccountChangedEvent', "A seller's bank account was replaced or removed."],
  [BillingMethodAdded, 'BillingMethodAddedEvent', 'A buyer has registered a card.'],
  [BillingMethodFlagged, 'BillingMethodFlaggedEvent', 'A registered card can be charged no more. Ask for a new one.'],
  [BillingMethodRemoved, 'BillingMethodRemovedEvent', 'A registered card was removed.'],
  [SubscriptionStarted, 'SubscriptionStartedEvent', 'A trial has begun, or a first charge with no trial is paid.'],
  [SubscriptionRenewed, 'SubscriptionRenewedEvent', 'A further period, or the first after a trial, is paid.'],
  [SubscriptionChargeUpcoming, 'SubscriptionChargeUpcomingEvent', 'A charge is due in seven days. Tell the buyer.'],
  [SubscriptionConsentRequired, 'SubscriptionConsentRequiredEvent', "A charge needs the buyer's consent. Ask for it."],
  [SubscriptionPastDue, 'SubscriptionPastDueEvent', 'A try to renew was declined.'],
  [SubscriptionChanged, 'SubscriptionChangedEvent', 'Its terms, card, consent, pause or planned end have changed.'],
  [SubscriptionCanceled, 'SubscriptionCanceledEvent', 'The subscription has ended.'],
  [StatementCreated, 'StatementCreatedEvent', "A seller's statement was made."],
  [PayoutPaid, 'PayoutPaidEvent', 'A transfer has reached a seller.'],
  [PayoutReturned, 'PayoutReturnedEvent', 'A transfer was refused or sent back. The seller is owed it again.'],
];

export const PUBLIC_EVENTS: EventType[] = CATALOG.map(([event]) => event);

export const eventTypeSchema: z.ZodType<string, string> = z
  .enum(PUBLIC_EVENTS.map(({ type }) => type))
  .meta({ id: 'EventType' });

/** Sent to one webhook endpoint when an operator asks, and never published. */
export const TestEvent: EventType = defineEvent('webhook.test', z.object({ endpointId: z.string() }));

const TEST: (typeof CATALOG)[number] = [TestEvent, 'WebhookTestEvent', 'An operator tests the endpoint.'];

export const messageSchema: z.ZodType = z
  .xor(
    [...CATALOG, TEST].map(([{ type, schema }, id, description]) =>
      z
        .object({
          id: z.string().describe('The same in every delivery of this event.'),
          type: z.literal(type),
          occurredAt: z.iso.datetime(),
          orderNo: /^(webhook|seller|statement|payout|subscription|billing_method)\./.test(type)
            ? z.null()
            : z.string(),
          reference: z.string().nullable(),
          metadata: z
            .record(z.string(), z.string())
            .describe("The order's, or the subscription's. Empty if there is none."),
          sequence: z.int().describe('Rises within an order, a subscription, a card, a seller or a payout, with gaps.'),
          data: schema,
        })
        .meta({ id, description }),
    ),
  )
  .meta({
    id: 'Event',
    description: 'The body of a webhook, the value of a Kafka message, and an item of `GET /events`.',
  });
