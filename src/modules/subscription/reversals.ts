import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../../platform/clock.js';
import type { Transaction } from '../../platform/database/transaction.js';
import { Outbox } from '../../platform/outbox/outbox.js';
import { CardCharges } from '../checkout/index.js';
import { PaymentCanceled } from '../payment/events.js';
import { StepBook } from './book-step.js';
import { decideReversal } from './rules/decide-request.js';
import { SubscriptionFiles } from './subscription-files.js';
import { SubscriptionFlow } from './subscription-flow.js';
import { SubscriptionRecords } from './subscription-records.js';

/** Follows up a charge that has wholly gone back as fraud, or in a lost dispute. Its card's holder does not want another. */
@Injectable()
export class Reversals implements OnModuleInit {
  constructor(
    private readonly subscriptions: SubscriptionRecords,
    private readonly files: SubscriptionFiles,
    private readonly cardCharges: CardCharges,
    private readonly book: StepBook,
    private readonly flow: SubscriptionFlow,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  onModuleInit(): void {
    this.outbox.listen({
      name: 'subscription-reversals',
      events: [PaymentCanceled],
      wants: ({ data: { kind, cause, fullyCanceled } }) =>
        kind === 'SUBSCRIPTION' && fullyCanceled && (cause === 'FRAUD' || cause === 'DISPUTE'),
      handle: async (tx, events) => {
        for (const { subjectId } of events) await this.followUp(tx, subjectId);
      },
    });
  }

  private async followUp(tx: Transaction, orderNo: string): Promise<void> {
    const charge = await this.subscriptions.findCharge(tx, orderNo);
    if (!charge) return;
    const file = await this.files.lock(tx, charge.subscriptionId);
    await this.cardCharges.flagCardOf(tx, orderNo);
    // The subscription may not have heard yet that the charge was paid.
    await this.flow.takeNews(tx, file);
    const step = decideReversal(file, orderNo, this.clock.now());
    if (!step) return;
    await this.book.write(tx, file, step, null);
    await this.flow.takeNews(tx, file);
  }
}
