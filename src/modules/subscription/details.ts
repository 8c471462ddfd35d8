import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import { invariant } from '../../platform/errors.js';
import { sum } from '../../platform/money.js';
import { seoulDate } from '../../platform/seoul.js';
import { CardCharges, type CardChargeState } from '../checkout/index.js';
import { BillingMethods, GATEWAY_NAMES } from '../payment/index.js';
import { Plans } from './plans/plans.js';
import { daysIn } from './rules/calendar.js';
import { unusedDaysOf } from './rules/decide-request.js';
import { refundFor } from './rules/proration.js';
import { SubscriptionRecords } from './subscription-records.js';
import { STEP_NAMES, type Charge } from './tables.js';
import { SUBSCRIPTION_STATUSES } from './vocabulary.js';
import { subscriptionView, toSubscriptionView } from './view.js';

const chargeView = z.object({
  orderNo: z.string(),
  kind: z.enum(['PERIOD', 'UPGRADE']),
  outcome: z.enum(['UNDECIDED', 'PAID', 'FAILED']),
  planId: z.string(),
  amount: z.int(),
  refundedAmount: z.int(),
  declineCode: z.string().nullable(),
  receiptUrl: z.string().nullable(),
  periodStart: z.iso.date(),
  periodEnd: z.iso.date(),
  createdAt: z.iso.datetime(),
});

const entryView = z.object({
  at: z.iso.datetime(),
  step: z.enum(STEP_NAMES),
  actor: z.string().nullable().describe('`storefront`, `buyer` or `operator:NAME`. Null if nobody asked for it.'),
  status: z.enum(SUBSCRIPTION_STATUSES).describe('As the step left it.'),
  facts: z
    .object({
      planId: z.string(),
      quantity: z.int(),
      amount: z.int(),
      date: z.iso.date(),
      orderNo: z.string(),
      code: z.string(),
    })
    .partial(),
});

export const detailView = z
  .object({
    subscription: subscriptionView,
    planName: z.string(),
    unusedAmount: z.int().describe('What a cancel now would refund.'),
    card: z.object({
      gateway: z.enum(GATEWAY_NAMES),
      usable: z.boolean(),
      issuer: z.string().nullable(),
      number: z.string().nullable(),
    }),
    charges: z.array(chargeView).describe('Oldest first.'),
    timeline: z.array(entryView).describe('Oldest first.'),
  })
  .meta({ id: 'SubscriptionDetails' });
export type DetailView = z.output<typeof detailView>;

/** All that there is to show of one subscription, as it stood at one moment. */
@Injectable()
export class SubscriptionDetails {
  constructor(
    private readonly db: Database,
    private readonly subscriptions: SubscriptionRecords,
    private readonly plans: Plans,
    private readonly cards: BillingMethods,
    private readonly cardCharges: CardCharges,
    private readonly clock: Clock,
  ) {}

  of(id: string): Promise<DetailView> {
    return this.db.snapshot(async (tx) => {
      const subscription = await this.subscriptions.get(tx, id);
      const method = await this.cards.find(tx, subscription.billingMethodId);
      invariant(method, 'a subscription has a card');
      const charges = await this.subscriptions.chargesOf(tx, [id]);
      const orders = await this.cardCharges.statesOf(
        tx,
        charges.map(({ orderNo }) => orderNo),
      );
      const history = await this.subscriptions.historyOf(tx, id);
      const unusedDays = unusedDaysOf(subscription, seoulDate(this.clock.now()));
      const unusedOf = (charge: Charge, order = orders.get(charge.orderNo)): number =>
        charge.status === 'PAID' && order?.outcome === 'PAID'
          ? refundFor(unusedDays, { amount: order.netAmount, days: daysIn(charge) })
          : 0;
      return {
        subscription: toSubscriptionView(subscription),
        unusedAmount: sum(charges, unusedOf),
        planName: (await this.plans.get(tx, subscription.terms.planId)).name,
        card: { gateway: method.gateway, usable: method.status === 'ACTIVE', ...method.card },
        charges: charges.map((charge) => toChargeView(charge, orders.get(charge.orderNo))),
        timeline: history.map(({ at, step, actor, status, facts }) => ({
          at: at.toISOString(),
          step,
          actor,
          status,
          facts,
        })),
      };
    });
  }
}

function toChargeView(charge: Charge, order: CardChargeState | undefined): z.output<typeof chargeView> {
  const { orderNo, kind, amount, periodStart, periodEnd } = charge;
  return {
    orderNo,
    kind,
    outcome: order?.outcome ?? 'UNDECIDED',
    planId: charge.terms.planId,
    amount,
    refundedAmount: order?.outcome === 'PAID' ? amount - order.netAmount : 0,
    declineCode: order?.outcome === 'FAILED' ? order.code : null,
    receiptUrl: order?.outcome === 'PAID' ? order.receiptUrl : null,
    periodStart,
    periodEnd,
    createdAt: charge.createdAt.toISOString(),
  };
}
