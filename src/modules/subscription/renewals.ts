import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../../platform/clock.js';
import type { Transaction } from '../../platform/database/transaction.js';
import { Jobs } from '../../platform/jobs/jobs.js';
import { Outbox } from '../../platform/outbox/outbox.js';
import { Settings } from '../../platform/settings.js';
import { gatewayLeaseMs } from '../checkout/index.js';
import { PaymentCanceled, PaymentConfirmed, PaymentFailed, RefundFailed } from '../payment/events.js';
import { Pace } from './pace.js';
import { scheduledTryAt, willRenew } from './rules/terms.js';
import { SubscriptionFiles } from './subscription-files.js';
import { SubscriptionFlow } from './subscription-flow.js';
import { charges, subscriptions } from './tables.js';

/** Enough for 300 charges a second at a gateway that takes 300 ms. */
const CONCURRENCY = 128;

/** Takes up each subscription when its time has come, or when an order that it waits for has news. */
@Injectable()
export class Renewals implements OnModuleInit {
  constructor(
    private readonly files: SubscriptionFiles,
    private readonly flow: SubscriptionFlow,
    private readonly pace: Pace,
    private readonly jobs: Jobs,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  onModuleInit(): void {
    this.jobs.queue({
      name: 'renew-subscriptions',
      table: subscriptions,
      concurrency: CONCURRENCY,
      leaseMs: gatewayLeaseMs(this.settings),
      handle: async (seen) => {
        if (willRenew(seen) && scheduledTryAt(seen) <= this.clock.now()) await this.pace.turn(seen.gateway);
        await this.flow.advance(seen.id);
      },
    });
    this.outbox.listen({
      name: 'subscription-orders',
      events: [PaymentConfirmed, PaymentFailed, PaymentCanceled, RefundFailed],
      wants: ({ data }) => !('kind' in data) || data.kind === 'SUBSCRIPTION',
      handle: (tx, events) =>
        this.takeNews(
          tx,
          events.map(({ subjectId }) => subjectId),
        ),
    });
  }

  private async takeNews(tx: Transaction, orderNos: string[]): Promise<void> {
    const where = { orderNo: { in: orderNos }, status: { in: ['OPEN', 'RETURNING'] as const } };
    const ids = (await tx.select(charges, where, { columns: ['subscriptionId'] })).map((one) => one.subscriptionId);
    if (ids.length === 0) return;
    for (const file of await this.files.lockAll(tx, ids, 'wait')) {
      tx.beginPart();
      await this.flow.takeNews(tx, file);
    }
  }
}
