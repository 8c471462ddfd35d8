import { Injectable } from '@nestjs/common';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import { isDuplicate } from '../../platform/database/errors.js';
import { GroupCommit } from '../../platform/database/group-commit.js';
import type { Transaction } from '../../platform/database/transaction.js';
import { conflict, invariant } from '../../platform/errors.js';
import { Jobs } from '../../platform/jobs/jobs.js';
import { Settings } from '../../platform/settings.js';
import type { Sending } from '../checkout/index.js';
import { StepBook, type Actor } from './book-step.js';
import { decideOutcome } from './rules/decide-outcome.js';
import { decideStep } from './rules/decide-step.js';
import type { Policy, Step } from './rules/step.js';
import { SubscriptionFiles, type SubscriptionFile } from './subscription-files.js';
import { subscriptions } from './tables.js';

/** No sound run of steps is this long, so a longer one is a loop. */
const MAX_STEPS = 200;

/** What somebody wants of a subscription. It calls `take` with each step, and may refuse by throwing. */
export type Request<T> = (
  tx: Transaction,
  file: SubscriptionFile,
  take: (step: Step | null) => Promise<void>,
) => Promise<T>;

/**
 * Moves a subscription on: in one transaction every step that is due, then the gateway, then whatever follows from its
 * answer. Requests and the job all come through here. If the process dies in between, checkout's recovery finishes the
 * payment or the refund, and the subscription takes up from what its orders show.
 */
@Injectable()
export class SubscriptionFlow {
  /** Renewals fall due together, and share their commits so that they leave the pool to the storefront. */
  private readonly renewals: GroupCommit<string, Map<string, SubscriptionFile>>;

  constructor(
    private readonly db: Database,
    private readonly files: SubscriptionFiles,
    private readonly book: StepBook,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {
    this.renewals = new GroupCommit(db, async (tx, ids) => {
      const locked = await files.lockAll(tx, ids, 'skip');
      return new Map(locked.map((file) => [file.subscription.id, file]));
    });
  }

  /** Takes every step that is due. It is safe at any time, and on several instances at once. */
  async advance(id: string): Promise<void> {
    for (const send of await this.turn(id)) await send();
  }

  /** Books what a subscription's orders now show. A listener calls no gateway, so further steps are left to the job. */
  async takeNews(tx: Transaction, file: SubscriptionFile): Promise<void> {
    const policy = this.policy();
    const outcome = decideOutcome(file, policy);
    if (outcome) await this.book.write(tx, file, outcome, null);
    const next = decideStep(file, policy);
    tx.change(subscriptions, file.subscription, { dueAt: next === null || next instanceof Date ? next : policy.now });
  }

  /** Carries out a request, and then whatever it makes due. `open` locks the subscription, or makes it. */
  async request<T>(
    open: (tx: Transaction) => Promise<SubscriptionFile>,
    actor: Actor,
    request: Request<T>,
  ): Promise<T> {
    const { id, result, sendings } = await this.db
      .transaction(async (tx) => {
        const file = await open(tx);
        const sendings: Sending[] = [];
        const take = async (step: Step | null, by = actor): Promise<void> => {
          const sending = step && (await this.book.write(tx, file, step, by));
          if (sending) sendings.push(sending);
        };
        // The request must see an outcome that is known, but it goes before a renewal that has not begun.
        await take(decideOutcome(file, this.policy()), null);
        const result = await request(tx, file, take);
        return { id: file.subscription.id, result, sendings: [...sendings, ...(await this.catchUp(tx, file))] };
      })
      .catch((error: unknown) => {
        if (!isDuplicate(error, 'subscription_seats.PRIMARY')) throw error;
        throw conflict(
          'ALREADY_SUBSCRIBED',
          'The buyer has a live subscription to this plan, or one that moves to it.',
        );
      });
    // The caller waits for the outcome, so it is booked here and not left to the events.
    for (let pending = sendings; pending.length > 0; pending = await this.turn(id)) {
      for (const send of pending) await send();
    }
    return result;
  }

  /** Takes the steps that need no answer from outside, and sets when to look again. */
  private async catchUp(tx: Transaction, file: SubscriptionFile): Promise<Sending[]> {
    const sendings: Sending[] = [];
    for (let steps = 0; ; steps++) {
      invariant(steps < MAX_STEPS, 'the steps of a subscription come to an end');
      const next = decideStep(file, this.policy());
      if (next === null || next instanceof Date) {
        tx.change(subscriptions, file.subscription, { dueAt: next });
        return sendings;
      }
      const sending = await this.book.write(tx, file, next, null);
      if (sending) sendings.push(sending);
    }
  }

  /** A subscription that its group could not lock, or has served already, waits for its lock by itself. */
  private async turn(id: string): Promise<Sending[]> {
    const sendings = await this.renewals.run(id, (tx, locked) => {
      const file = locked.get(id);
      locked.delete(id);
      return file && this.catchUp(tx, file);
    });
    return sendings ?? this.db.transaction(async (tx) => this.catchUp(tx, await this.files.lock(tx, id)));
  }

  private policy(): Policy {
    // Each try is an order that the storefront hears of, so even the first wait is the second step of the backoff.
    const retryAt = (outages: number): Date => this.jobs.retryAt(outages + 1);
    return { now: this.clock.now(), dunningDays: this.settings.DUNNING_DAYS, retryAt };
  }
}
