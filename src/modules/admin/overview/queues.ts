import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Database } from '../../../platform/database/database.js';
import { Deliveries } from '../../../platform/outbox/deliveries.js';
import { Disputes } from '../../dispute/index.js';
import { Reviews } from '../../fraud/index.js';
import { PaymentFigures } from '../../payment/index.js';
import { Mismatches } from '../../reconciliation/index.js';
import { Settlements, Transfers } from '../../settlement/index.js';
import { SubscriptionRecords } from '../../subscription/index.js';
import { Approvals } from '../approvals/approvals.js';

export const queuesView = z
  .object({
    unknownPayments: z.int(),
    pendingRefunds: z.int(),
    refundsInDoubt: z.int().describe('The pending refunds that wait for an operator.'),
    cancelsToReview: z.int().describe("Cancels made in the gateway's console that wait for an operator."),
    failedCompensations: z.int(),
    failedCashReceipts: z.int(),
    refusedRefunds: z.int(),
    bouncedRefunds: z.int(),
    disputes: z.int(),
    disputesDue: z.int().describe('The open ones whose deadline is within three days, past or unknown.'),
    pastDueSubscriptions: z.int(),
    postponedRenewals: z.int().describe("Renewals that have failed through no fault of the buyer's."),
    mismatches: z.int(),
    approvals: z.int(),
    fraudReviews: z.int(),
    deadLetters: z.int().describe('Counted up to 10,000 for each listener.'),
    payoutsDue: z.int().describe('Unpaid statements whose payout date has come.'),
    stuckPayouts: z.int().describe('Transfers through the payout service that need an operator.'),
  })
  .meta({ id: 'Queues' });
export type QueuesView = z.infer<typeof queuesView>;

/** What waits for a person. Each count reads only the rows that it counts, never the history behind them. */
@Injectable()
export class Queues {
  constructor(
    private readonly db: Database,
    private readonly payments: PaymentFigures,
    private readonly disputes: Disputes,
    private readonly subscriptions: SubscriptionRecords,
    private readonly mismatches: Mismatches,
    private readonly approvals: Approvals,
    private readonly reviews: Reviews,
    private readonly deliveries: Deliveries,
    private readonly settlements: Settlements,
    private readonly transfers: Transfers,
  ) {}

  /** One query at a time: open consoles poll this, and must not take the pool from checkouts. */
  async count(): Promise<QueuesView> {
    const disputes = await this.disputes.countOpen(this.db);
    const renewals = await this.subscriptions.countQueues(this.db);
    return {
      unknownPayments: (await this.payments.unknownPayments(this.db)).count,
      pendingRefunds: (await this.payments.pendingRefunds(this.db)).count,
      refundsInDoubt: (await this.payments.refundsInDoubt(this.db)).count,
      cancelsToReview: (await this.payments.cancelsToReview(this.db)).count,
      failedCompensations: (await this.payments.failedCompensations(this.db)).count,
      failedCashReceipts: (await this.payments.failedCashReceipts(this.db)).count,
      refusedRefunds: (await this.payments.refundsIn(this.db, 'REFUSED')).count,
      bouncedRefunds: (await this.payments.refundsIn(this.db, 'BOUNCED')).count,
      disputes: disputes.open,
      disputesDue: disputes.due,
      pastDueSubscriptions: renewals.pastDue,
      postponedRenewals: renewals.postponed,
      mismatches: await this.mismatches.countOpen(this.db),
      approvals: await this.approvals.countPending(this.db),
      fraudReviews: await this.reviews.countOpen(this.db),
      deadLetters: await this.deliveries.countDeadLetters(),
      payoutsDue: await this.settlements.countDue(this.db),
      stuckPayouts: await this.transfers.countStuck(this.db),
    };
  }
}
