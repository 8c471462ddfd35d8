import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Transaction } from '../../platform/database/transaction.js';
import { Outbox } from '../../platform/outbox/outbox.js';
import { BillingMethodAdded } from '../payment/events.js';
import { BillingMethods } from '../payment/index.js';
import { StepBook } from './book-step.js';
import { decideCard } from './rules/decide-request.js';
import { SubscriptionFiles } from './subscription-files.js';
import { SubscriptionFlow } from './subscription-flow.js';

/** Puts a card that the buyer has registered on a subscription's page to use there, even if their browser is gone. */
@Injectable()
export class NewCards implements OnModuleInit {
  constructor(
    private readonly cards: BillingMethods,
    private readonly files: SubscriptionFiles,
    private readonly book: StepBook,
    private readonly flow: SubscriptionFlow,
    private readonly outbox: Outbox,
  ) {}

  onModuleInit(): void {
    this.outbox.listen({
      name: 'subscription-cards',
      events: [BillingMethodAdded],
      wants: ({ data }) => data.subscriptionId !== null,
      handle: async (tx, events) => {
        for (const { data } of events)
          if (data.subscriptionId) await this.use(tx, data.subscriptionId, data.billingMethodId);
      },
    });
  }

  private async use(tx: Transaction, subscriptionId: string, cardId: string): Promise<void> {
    const file = await this.files.lock(tx, subscriptionId);
    const card = await this.cards.lock(tx, cardId);
    if (file.subscription.status === 'CANCELED' || card?.status !== 'ACTIVE') return;
    file.card = card;
    const step = decideCard(file, card);
    if (step) await this.book.write(tx, file, step, 'buyer');
    await this.flow.takeNews(tx, file);
  }
}
