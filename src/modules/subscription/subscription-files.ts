import { Injectable } from '@nestjs/common';
import type { Locked } from '../../platform/database/locked.js';
import type { Transaction } from '../../platform/database/transaction.js';
import { invariant, notFound } from '../../platform/errors.js';
import { groupBy } from '../../platform/group-by.js';
import { CardCharges, type CardChargeState } from '../checkout/index.js';
import { BillingMethods, type BillingMethod } from '../payment/index.js';
import type { Standing } from './rules/step.js';
import { upcomingTerms } from './rules/terms.js';
import { charges, plans, subscriptions, type Charge, type Plan, type Subscription } from './tables.js';

/** A subscription under its lock, with all that its steps read. Every write also changes the file in memory. */
export interface SubscriptionFile extends Standing {
  subscription: Locked<Subscription>;
  charges: Locked<Charge>[];
  orders: Map<string, CardChargeState>;
  card: Locked<BillingMethod>;
  /** By id: the upcoming plan, and any that a request has named. */
  plans: Map<string, Plan>;
}

export function subscriptionNotFound(): Error {
  return notFound('SUBSCRIPTION_NOT_FOUND', 'There is no such subscription.');
}

/** Locks are taken in this order: the subscription, its card, its orders. */
@Injectable()
export class SubscriptionFiles {
  constructor(
    private readonly cards: BillingMethods,
    private readonly cardCharges: CardCharges,
  ) {}

  /** Given a buyer, another buyer's subscription is not found. */
  async lock(tx: Transaction, id: string, buyerId?: string): Promise<SubscriptionFile> {
    const [file] = await this.lockAll(tx, [id], 'wait');
    if (!file || (buyerId !== undefined && file.subscription.buyerId !== buyerId)) throw subscriptionNotFound();
    return file;
  }

  /** With `skip`, it leaves out each subscription whose row or card another transaction holds. */
  async lockAll(tx: Transaction, ids: string[], ifLocked: 'wait' | 'skip'): Promise<SubscriptionFile[]> {
    const rows = await tx.lock(subscriptions, { id: { in: ids } }, { index: 'PRIMARY', ifLocked });
    if (rows.length === 0) return [];
    const cardIds = rows.map(({ billingMethodId }) => billingMethodId);
    const cards = new Map((await this.cards.lockAll(tx, cardIds, ifLocked)).map((card) => [card.id, card]));
    const named = await tx.select(plans, { id: { in: rows.map((row) => upcomingTerms(row).planId) } });
    // Every writer of a charge takes its subscription's lock first.
    const live = (await tx.select(charges, {
      subscriptionId: { in: ids },
      status: { in: ['OPEN', 'PAID', 'RETURNING'] },
    })) as Locked<Charge>[];
    const orders = await this.cardCharges.statesOf(
      tx,
      live.flatMap(({ status, orderNo }) => (status === 'PAID' ? [] : orderNo)),
    );

    const chargesOf = groupBy(live, ({ subscriptionId }) => subscriptionId);
    return rows.flatMap((subscription) => {
      const card = cards.get(subscription.billingMethodId);
      if (!card && ifLocked === 'skip') return [];
      invariant(card, 'a subscription has a card');
      const own = chargesOf.get(subscription.id) ?? [];
      return { subscription, charges: own, orders, card, plans: new Map(named.map((plan) => [plan.id, plan])) };
    });
  }

  /** Reads anew what has become of all of the file's orders. Only refunds and upgrades need those that are paid. */
  async readOrders(tx: Transaction, file: SubscriptionFile): Promise<void> {
    const orderNos = file.charges.map(({ orderNo }) => orderNo);
    file.orders = await this.cardCharges.statesOf(tx, orderNos);
  }
}
