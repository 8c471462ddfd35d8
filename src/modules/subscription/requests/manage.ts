import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Clock } from '../../../platform/clock.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { unreachable } from '../../../platform/errors.js';
import { Idempotency, type Answer, type KeyClaim, type RequestKey } from '../../../platform/idempotency.js';
import { positiveWon } from '../../../platform/money.js';
import { text } from '../../../platform/schemas.js';
import { CardCharges, quantity } from '../../checkout/index.js';
import type { Actor } from '../book-step.js';
import { planId, Plans } from '../plans/plans.js';
import { decideChange, decideReprice } from '../rules/decide-change.js';
import { decideCancel, decideCard, decideConsent, decidePause, decideResume } from '../rules/decide-request.js';
import type { Step } from '../rules/step.js';
import { amountOf, upcomingTerms } from '../rules/terms.js';
import { SubscriptionFiles, type SubscriptionFile } from '../subscription-files.js';
import { SubscriptionFlow } from '../subscription-flow.js';
import type { SubscriptionView } from '../view.js';
import { Outcomes } from './outcomes.js';

export const cancelRequest = z.strictObject({ when: z.enum(['PERIOD_END', 'NOW']), reason: text(500).nullish() });
export type CancelRequest = z.output<typeof cancelRequest>;

export const changeRequest = z
  .strictObject({
    planId: planId.optional(),
    quantity: quantity.optional(),
    billingMethodId: text(64)
      .optional()
      .describe('An overdue renewal is tried on it at once, also if it is the same card.'),
  })
  .refine((given) => Object.keys(given).length > 0, { path: ['planId'], error: 'give a plan, a quantity or a card' });
export type ChangeRequest = z.output<typeof changeRequest>;

export const consentRequest = z
  .strictObject({ amount: positiveWon.optional().describe('What the buyer was shown. Any other amount is refused.') })
  .default({});
export type ConsentRequest = z.output<typeof consentRequest>;

export type Wish =
  | ({ to: 'cancel' } & CancelRequest)
  | ({ to: 'change' } & ChangeRequest)
  | ({ to: 'consent' } & ConsentRequest)
  | { to: 'pause' | 'resume' | 'reprice' | 'retry' };

/** Carries out what the storefront, the buyer's page and operators ask of a subscription. */
@Injectable()
export class SubscriptionDesk {
  constructor(
    private readonly idempotency: Idempotency,
    private readonly plans: Plans,
    private readonly files: SubscriptionFiles,
    private readonly cardCharges: CardCharges,
    private readonly flow: SubscriptionFlow,
    private readonly outcomes: Outcomes,
    private readonly clock: Clock,
  ) {}

  /** For the storefront. */
  grantOnce(key: RequestKey, id: string, wish: Wish): Promise<Answer<SubscriptionView>> {
    return this.idempotency.run(key, {
      start: (claim) => this.grant(id, wish, 'storefront', claim),
      resume: (operationId) => this.outcomes.of(operationId, 200),
    });
  }

  async grant(id: string, wish: Wish, actor: Actor, claim?: KeyClaim): Promise<Answer<SubscriptionView>> {
    const open = (tx: Transaction): Promise<SubscriptionFile> => this.files.lock(tx, id, claim?.key.buyerId);
    const operationId = await this.flow.request(open, actor, async (tx, file, take) => {
      if (wish.to === 'change' && wish.billingMethodId !== undefined) {
        await take(await this.useCard(tx, file, wish.billingMethodId));
      }
      const step = await this.decide(tx, file, wish);
      await take(step);
      const awaited = (step?.begin && file.subscription.latestOrderNo) ?? id;
      claim?.bind(tx, awaited);
      return awaited;
    });
    return this.outcomes.of(operationId, 200);
  }

  private async decide(tx: Transaction, file: SubscriptionFile, wish: Wish): Promise<Step | null> {
    const now = this.clock.now();
    switch (wish.to) {
      case 'cancel':
        return decideCancel(file, wish, now);
      case 'pause':
        return decidePause(file, now);
      case 'resume':
        return decideResume(file, now);
      case 'consent':
        return decideConsent(file, wish.amount, now);
      case 'retry':
        return this.useCard(tx, file, file.card.id);
      case 'reprice':
        return this.checked(
          file,
          decideReprice(file, await this.plans.get(tx, upcomingTerms(file.subscription).planId)),
        );
      case 'change':
        return wish.planId === undefined && wish.quantity === undefined ? null : this.change(tx, file, wish, now);
      default:
        return unreachable(wish);
    }
  }

  private async useCard(tx: Transaction, file: SubscriptionFile, cardId: string): Promise<Step | null> {
    file.card = await this.cardCharges.lockUsableCard(tx, cardId, file.subscription.buyerId);
    return decideCard(file, file.card);
  }

  /** What the request leaves out stays as the next period was to have it. */
  private async change(tx: Transaction, file: SubscriptionFile, wish: ChangeRequest, now: Date): Promise<Step | null> {
    const upcoming = upcomingTerms(file.subscription);
    const plan = await this.plans.get(tx, wish.planId ?? upcoming.planId);
    file.plans.set(plan.id, plan);
    await this.files.readOrders(tx, file);
    const minimumAmount = this.cardCharges.minimumFor(file.card);
    const step = decideChange(file, { plan, quantity: wish.quantity ?? upcoming.quantity, minimumAmount }, now);
    if (step?.begin) await this.cardCharges.lockUsableCard(tx, file.card.id, file.subscription.buyerId);
    return this.checked(file, step);
  }

  /** Terms that the gateway would never charge are refused now, and not at each renewal. */
  private checked({ card }: SubscriptionFile, step: Step | null): Step | null {
    const terms = step?.set?.nextTerms ?? step?.set?.terms;
    if (terms) this.cardCharges.checkMinimum(card, amountOf(terms));
    return step;
  }
}
