import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import { column } from '../../platform/database/table.js';
import type { Sql, Transaction } from '../../platform/database/transaction.js';
import { clip } from '../../platform/errors.js';
import { newId } from '../../platform/ids.js';
import { Jobs } from '../../platform/jobs/jobs.js';
import { RuleBook } from './rule-book.js';
import { judge, MAX_WINDOW_SECONDS, type Activity, type Candidate, type Rule, type Screening } from './rules.js';
import { fraudBuyerLocks, fraudReviews, fraudScreenings } from './tables.js';

const PURGE_BATCH_SIZE = 2000;

/** What checkout asks of fraud. */
@Injectable()
export class Fraud implements OnModuleInit {
  constructor(
    private readonly ruleBook: RuleBook,
    private readonly db: Database,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
  ) {}

  onModuleInit(): void {
    this.jobs.schedule({
      name: 'purge-fraud-screenings',
      next: (now) => new Date(now.getTime() + 3_600_000),
      run: async () => {
        await this.purgeScreenings();
        await this.purgeBuyerLocks();
      },
    });
  }

  /**
   * Call under the order's lock, and before locking stock or balances: a velocity rule locks the buyer. A `scheduled`
   * charge says nothing of how fast its buyer spends, so such rules neither judge it nor count it.
   */
  async screen(tx: Transaction, candidate: Candidate, { scheduled }: { scheduled: boolean }): Promise<Screening> {
    const all = await this.ruleBook.rulesFor(tx, candidate.buyerId);
    const rules = scheduled ? all.filter(({ condition }) => condition.kind !== 'VELOCITY') : all;
    // The buyer's other orders wait here until this one has committed, and then count it.
    if (rules.some(({ condition }) => condition.kind === 'VELOCITY')) {
      tx.insert(fraudBuyerLocks, [{ buyerId: candidate.buyerId }], 'keep');
    }
    const activity = await this.activity(tx, rules, candidate);
    const screening = judge(rules, candidate, activity);
    // Only velocity rules read these, so a shop that has none does not pay for them.
    if (activity.size > 0 && screening.verdict !== 'BLOCK') {
      const { orderNo, buyerId, amount } = candidate;
      tx.insert(fraudScreenings, [{ orderNo, buyerId, amount, screenedAt: this.clock.now() }], { set: ['screenedAt'] });
    }
    return screening;
  }

  /** Whether `screen` would block at this moment. It leaves no trace, so it counts towards no velocity rule. */
  async wouldBlock(sql: Sql, candidate: Candidate): Promise<boolean> {
    const rules = await this.ruleBook.rulesFor(sql, candidate.buyerId);
    return judge(rules, candidate, await this.activity(sql, rules, candidate)).verdict === 'BLOCK';
  }

  /**
   * Call in the transaction that accepts the payment and freezes its holds. An order has one review. If that was
   * decided before, it opens again: a second deposit after a reversal makes new frozen holds, which need a way out.
   */
  openReview(tx: Transaction, { orderNo, buyerId, amount, reason }: Candidate & { reason: string | null }): void {
    const review = { id: newId(), orderNo, buyerId, amount, reason: reason && clip(reason, 500) };
    const undecided = { decidedBy: null, decidedAt: null, note: null, refundId: null, lastError: null };
    tx.insert(fraudReviews, [{ ...review, ...undecided, status: 'OPEN', createdAt: this.clock.now() }], {
      set: ['status', 'decidedBy', 'decidedAt', 'note'],
    });
  }

  private async activity(sql: Sql, rules: Rule[], candidate: Candidate): Promise<Map<number, Activity>> {
    const { buyerId, orderNo } = candidate;
    const windows = new Set(
      rules.flatMap(({ condition }) => (condition.kind === 'VELOCITY' ? condition.windowSeconds : [])),
    );
    const activity = new Map<number, Activity>();
    for (const seconds of windows) {
      const [found] = await sql.query(
        { orders: column.bigint(), amount: column.bigint() },
        `SELECT COUNT(*) AS orders, COALESCE(SUM(amount), 0) AS amount FROM fraud_screenings FORCE INDEX (by_buyer)
         WHERE buyerId = ? AND screenedAt > ? AND orderNo <> ?`,
        [buyerId, this.clock.after(-seconds * 1000), orderNo],
      );
      if (found) activity.set(seconds, found);
    }
    return activity;
  }

  private async purgeScreenings(): Promise<void> {
    const cutOff = this.clock.after(-MAX_WINDOW_SECONDS * 1000);
    let removed: number;
    do {
      removed = await this.db.run('DELETE FROM fraud_screenings WHERE screenedAt < ? LIMIT ?', [
        cutOff,
        PURGE_BATCH_SIZE,
      ]);
    } while (removed === PURGE_BATCH_SIZE);
  }

  /** Such a row holds no data, and the buyer's next screening makes it again. One that is in use is left for next time. */
  private async purgeBuyerLocks(): Promise<void> {
    let removed: number;
    do {
      removed = await this.db.transaction(async (tx) => {
        const idle = await tx.lock(fraudBuyerLocks, {}, { limit: PURGE_BATCH_SIZE, ifLocked: 'skip' });
        for (const { buyerId } of idle) tx.deleteWhere(fraudBuyerLocks, { buyerId });
        return idle.length;
      });
    } while (removed === PURGE_BATCH_SIZE);
  }
}
