import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Clock } from '../../../platform/clock.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { newId } from '../../../platform/ids.js';
import { Answer, Idempotency, type RequestKey } from '../../../platform/idempotency.js';
import { text } from '../../../platform/schemas.js';
import { addDays, seoulDate } from '../../../platform/seoul.js';
import { CardCharges, metadata, quantity } from '../../checkout/index.js';
import { planId, Plans } from '../plans/plans.js';
import { daysIn, periodAround } from '../rules/calendar.js';
import { termsOf } from '../rules/decide-change.js';
import { NOTHING_OWED, type Step } from '../rules/step.js';
import { amountOf } from '../rules/terms.js';
import type { SubscriptionFile } from '../subscription-files.js';
import { SubscriptionFlow } from '../subscription-flow.js';
import { seats, subscriptions, type Subscription } from '../tables.js';
import type { SubscriptionView } from '../view.js';
import { Outcomes } from './outcomes.js';

export const subscribeRequest = z.strictObject({
  planId,
  billingMethodId: text(64),
  quantity: quantity.default(1),
  reference: text(128).nullish().describe("The storefront's own id."),
  metadata: metadata.nullish().describe('Repeated on each of its orders and in its events. Put no personal data here.'),
});
export type SubscribeRequest = z.output<typeof subscribeRequest>;

export class Subscribe extends Command<Answer<SubscriptionView>> {
  constructor(
    readonly key: RequestKey,
    readonly request: SubscribeRequest,
  ) {
    super();
  }
}

/** Starts a trial, or makes the first charge. */
@CommandHandler(Subscribe)
export class SubscribeHandler implements ICommandHandler<Subscribe> {
  constructor(
    private readonly idempotency: Idempotency,
    private readonly plans: Plans,
    private readonly cardCharges: CardCharges,
    private readonly flow: SubscriptionFlow,
    private readonly outcomes: Outcomes,
    private readonly clock: Clock,
  ) {}

  execute({ key, request }: Subscribe): Promise<Answer<SubscriptionView>> {
    return this.idempotency.run(key, {
      start: async (claim) => {
        const open = (tx: Transaction): Promise<SubscriptionFile> => this.create(tx, key.buyerId, request);
        const operationId = await this.flow.request(open, 'storefront', async (tx, { subscription }, take) => {
          for (const step of firstSteps(subscription)) await take(step);
          const awaited = subscription.latestOrderNo ?? subscription.id;
          claim.bind(tx, awaited);
          return awaited;
        });
        return this.outcomes.of(operationId, 201);
      },
      resume: (operationId) => this.outcomes.of(operationId, 201),
    });
  }

  private async create(tx: Transaction, buyerId: string, request: SubscribeRequest): Promise<SubscriptionFile> {
    const plan = await this.plans.get(tx, request.planId);
    const card = await this.cardCharges.lockUsableCard(tx, request.billingMethodId, buyerId);
    const terms = termsOf(plan, request.quantity);
    this.cardCharges.checkMinimum(card, amountOf(terms));

    const createdAt = this.clock.now();
    const today = seoulDate(createdAt);
    const [onTrial, anchor] = [plan.trialDays > 0, addDays(today, plan.trialDays)];
    const period = onTrial
      ? { periodStart: today, periodEnd: addDays(anchor, -1) }
      : periodAround(today, anchor, terms);
    const subscription = tx.create(subscriptions, {
      id: newId(),
      buyerId,
      status: onTrial ? 'TRIALING' : 'INCOMPLETE',
      reference: request.reference ?? null,
      metadata: request.metadata ?? null,
      billingMethodId: card.id,
      gateway: card.gateway,
      terms,
      nextTerms: null,
      askedUnitAmount: null,
      consent: null,
      onTrial,
      anchor,
      ...period,
      periodDays: daysIn(period),
      pausedOn: null,
      ...NOTHING_OWED,
      notices: {},
      latestOrderNo: null,
      cancelAtPeriodEnd: false,
      cancelCause: null,
      cancelReason: null,
      createdAt,
      canceledAt: null,
      dueAt: null,
    });
    tx.insert(seats, [{ buyerId, planId: plan.id, subscriptionId: subscription.id }]);
    return { subscription, charges: [], orders: new Map(), card, plans: new Map([[plan.id, plan]]) };
  }
}

function firstSteps({ onTrial, terms, periodStart, periodEnd }: Subscription): Step[] {
  const amount = amountOf(terms);
  return [
    { name: 'SUBSCRIBED', facts: { planId: terms.planId, quantity: terms.quantity, amount } },
    onTrial
      ? { name: 'TRIAL_STARTED', facts: { date: periodEnd } }
      : { name: 'CHARGE_BEGUN', begin: { kind: 'PERIOD', scheduled: false, terms, amount, periodStart, periodEnd } },
  ];
}
