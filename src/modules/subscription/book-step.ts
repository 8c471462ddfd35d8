import { Injectable } from '@nestjs/common';
import { Clock } from '../../platform/clock.js';
import type { Transaction } from '../../platform/database/transaction.js';
import { clip, invariant } from '../../platform/errors.js';
import { newId } from '../../platform/ids.js';
import { Log } from '../../platform/log.js';
import { Outbox } from '../../platform/outbox/outbox.js';
import { seoulDate } from '../../platform/seoul.js';
import { CardCharges, type Sending } from '../checkout/index.js';
import { announce } from './announce.js';
import { daysIn } from './rules/calendar.js';
import { refundFor } from './rules/proration.js';
import { openChargeOf, type ChargeDraft, type Step } from './rules/step.js';
import { monthlyRevenueOf } from './rules/terms.js';
import { SubscriptionFiles, type SubscriptionFile } from './subscription-files.js';
import { charges, history, seats, subscriptions, type Charge, type StepFacts } from './tables.js';

/** Who asked for a step. Null if nobody did. */
export type Actor = 'storefront' | 'buyer' | `operator:${string}` | null;

/** The plans that a subscription keeps the buyer's other subscriptions from. */
function seatsOf(file: SubscriptionFile): string[] {
  const { status, terms, nextTerms } = file.subscription;
  const held = status === 'CANCELED' ? [] : [terms, nextTerms, openChargeOf(file)?.terms];
  return [...new Set(held.flatMap((one) => one?.planId ?? []))];
}

/** Writes what the rules have decided, with its line in the history and its event. */
@Injectable()
export class StepBook {
  constructor(
    private readonly files: SubscriptionFiles,
    private readonly cardCharges: CardCharges,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  /** Returns what is to be sent to the gateway after the commit, if anything. */
  async write(tx: Transaction, file: SubscriptionFile, step: Step, actor: Actor): Promise<Sending | null> {
    const { subscription } = file;
    const { id: subscriptionId, buyerId } = subscription;
    const [revenueBefore, seatsBefore] = [monthlyRevenueOf(subscription), seatsOf(file)];

    if (step.set) tx.change(subscriptions, subscription, step.set);
    for (const charge of file.charges) {
      const changes = step.charges?.[charge.orderNo];
      if (changes) tx.change(charges, charge, changes);
    }
    const begun =
      (step.begin && (await this.charge(tx, file, step.begin))) ??
      (step.refund && (await this.refund(tx, file, step.refund)));
    if (file.charges.some(({ status }) => status === 'RETURNING')) await this.files.readOrders(tx, file);

    const seatsAfter = seatsOf(file);
    for (const planId of seatsBefore) if (!seatsAfter.includes(planId)) tx.deleteWhere(seats, { buyerId, planId });
    for (const planId of seatsAfter)
      if (!seatsBefore.includes(planId)) tx.insert(seats, [{ buyerId, planId, subscriptionId }]);

    const [at, revenueAfter] = [this.clock.now(), monthlyRevenueOf(subscription)];
    const facts = { ...step.facts, ...begun?.facts };
    const movedOn = revenueAfter === revenueBefore ? null : seoulDate(at);
    const { status } = subscription;
    const entry = { subscriptionId, id: newId(), at, step: step.name, actor, status, facts };
    tx.insert(history, [{ ...entry, movedOn, revenueBefore, revenueAfter }]);
    announce(this.outbox, tx, subscription, step);
    tx.afterCommit(() => this.log.info('subscription changed', { subscriptionId, step: step.name, status, ...facts }));
    return begun?.send ?? null;
  }

  private async charge(tx: Transaction, file: SubscriptionFile, draft: ChargeDraft): Promise<Begun> {
    const { id: subscriptionId, buyerId, metadata } = file.subscription;
    const { terms, amount, periodStart, periodEnd } = draft;
    const plan = file.plans.get(terms.planId);
    invariant(plan, 'the file has the plan that it charges');
    const { sellerId, taxFree } = plan;
    // An upgrade's price is no multiple of its quantity, so it is one unit.
    const quantity = draft.kind === 'PERIOD' ? terms.quantity : 1;
    const name = draft.kind === 'PERIOD' ? plan.name : `${clip(plan.name, 90)} (변경 차액)`;
    const line = { sku: plan.id, name, unitPrice: amount / quantity, quantity, sellerId, taxFree };
    const details = { buyerId, metadata, subscriptionId, periodStart, periodEnd };

    const { orderNo, state, send } = await this.cardCharges.begin(tx, file.card, details, line, draft);
    const unrefunded = { unusedDays: null, refundId: null };
    const charge = { orderNo, subscriptionId, status: 'OPEN', ...draft, sellerId, taxFree, ...unrefunded } as const;
    file.charges.push(tx.create(charges, { ...charge, createdAt: this.clock.now() }));
    file.orders.set(orderNo, state);
    tx.change(subscriptions, file.subscription, { latestOrderNo: orderNo });
    return { send, facts: { orderNo, amount, planId: plan.id, quantity: terms.quantity } };
  }

  private async refund(tx: Transaction, file: SubscriptionFile, { orderNo }: Charge): Promise<Begun> {
    const charge = file.charges.find((one) => one.orderNo === orderNo);
    invariant(charge?.unusedDays, 'a charge that goes back has unused days');
    const { unusedDays } = charge;
    // The buyer may see the reason on the card statement, so it is in Korean.
    const reason = `구독 미사용 ${unusedDays}일 환불`;
    const refund = await this.cardCharges.giveBack(tx, orderNo, reason, (netAmount) =>
      refundFor(unusedDays, { amount: netAmount, days: daysIn(charge) }),
    );
    if (refund) tx.change(charges, charge, { refundId: refund.id });
    return { send: refund?.send ?? null, facts: { orderNo, amount: refund?.amount ?? 0 } };
  }
}

interface Begun {
  send: Sending | null;
  facts: StepFacts;
}
