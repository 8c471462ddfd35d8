import { Injectable, type OnModuleInit } from '@nestjs/common';
import pMap from 'p-map';
import { z } from 'zod';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import { column } from '../../platform/database/table.js';
import type { Transaction } from '../../platform/database/transaction.js';
import { invalid } from '../../platform/errors.js';
import { groupBy } from '../../platform/group-by.js';
import { newId } from '../../platform/ids.js';
import { Jobs } from '../../platform/jobs/jobs.js';
import { Log } from '../../platform/log.js';
import { sum } from '../../platform/money.js';
import { Outbox } from '../../platform/outbox/outbox.js';
import { addDays, nextSeoulHour, seoulDate, seoulDay } from '../../platform/seoul.js';
import { SETTLEMENT_LISTENER } from './accruals.js';
import { StatementCreated } from './events.js';
import { payoutDateFor } from './payout-cycle.js';
import type { Split } from './sale.js';
import { BALANCE_KINDS, balanceLine, netOf, type Line, type Statement } from './statement.js';
import { sellers, settlementLines, settlements } from './tables.js';

const DAILY_HOUR = 1;
/** A commit for each seller would take most of a run. */
const SELLERS_AT_ONCE = 50;
/** One UPDATE marks all of a seller's lines, which takes long for a large seller. */
const SWEEP = { timeoutMs: 120_000 };

export const settlementRunView = z.object({
  periodEnd: z.iso.date(),
  payoutDate: z.iso.date().describe('For sellers who are paid daily.'),
  holidaysKnown: z.boolean().describe('False past the last year of the holiday calendar: only weekends were skipped.'),
  statements: z.int(),
  netAmount: z.int(),
});
export type SettlementRunView = z.output<typeof settlementRunView>;

/** Lines of these kinds go into the next statement, even if they were made after the end of its period.  */
const ALWAYS_DUE = [...BALANCE_KINDS, 'ADJUSTMENT'];

/** Gives each seller a statement of all that is unsettled, however old. A seller's is made in one transaction. */
@Injectable()
export class Settler implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly outbox: Outbox,
    private readonly jobs: Jobs,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  onModuleInit(): void {
    this.jobs.schedule({
      name: 'settle',
      next: (now) => nextSeoulHour(now, DAILY_HOUR),
      run: async () => void (await this.run(addDays(seoulDate(this.clock.now()), -1))),
    });
  }

  async run(periodEnd: string): Promise<SettlementRunView> {
    const today = seoulDate(this.clock.now());
    if (periodEnd > today) throw invalid('date', `must not be in the future: it is ${today} in Seoul`);
    await this.outbox.catchUp(SETTLEMENT_LISTENER);
    const { date: payoutDate, holidaysKnown } = payoutDateFor('DAILY', periodEnd);
    if (!holidaysKnown) this.log.warn('no holidays are known for the payout date, so upgrade Tongbo', { payoutDate });

    const unsettled = await this.db
      .within(SWEEP)
      .query(
        settlementLines.pick('sellerId'),
        'SELECT DISTINCT sellerId FROM settlement_lines WHERE settlementId IS NULL',
      );
    const failures: unknown[] = [];
    const settle = async (sellerIds: string[]): Promise<Statement[]> => {
      try {
        return await this.db.transaction((tx) => this.settle(tx, sellerIds, periodEnd), SWEEP);
      } catch (error) {
        // One seller's trouble must not keep the others of the group from their statements.
        if (sellerIds.length > 1) return (await pMap(sellerIds, (id) => settle([id]), { concurrency: 1 })).flat();
        failures.push(error);
        return [];
      }
    };
    const groups = Array.from({ length: Math.ceil(unsettled.length / SELLERS_AT_ONCE) }, (_, index) =>
      unsettled.slice(index * SELLERS_AT_ONCE, (index + 1) * SELLERS_AT_ONCE).map(({ sellerId }) => sellerId),
    );
    const made = (await pMap(groups, settle, { concurrency: 2 })).flat();
    // The others are settled. Running again takes up those that failed.
    if (failures.length > 0) throw failures[0];
    return {
      periodEnd,
      payoutDate,
      holidaysKnown,
      statements: made.length,
      netAmount: sum(made, (one) => one.netAmount),
    };
  }

  private async settle(tx: Transaction, sellerIds: string[], periodEnd: string): Promise<Statement[]> {
    // Another run waits here, and then finds the lines taken.
    const locked = await tx.lock(
      sellers,
      { id: { in: sellerIds } },
      { columns: ['id', 'payoutCycle'], orderBy: ['id'] },
    );
    const { until } = seoulDay(periodEnd);
    const lines = 'settlement_lines FORCE INDEX (by_settlement)';
    const due = '(occurredAt < ? OR kind IN (?))';
    // A debt that is only being carried needs no new statement every day. A credit by itself does: a payout kept money
    // back for a refund that never came, and the seller must not need another sale to get it.
    const withNews = await tx.query(
      settlementLines.pick('sellerId'),
      `SELECT sellerId FROM ${lines} WHERE settlementId IS NULL AND sellerId IN (?)
       GROUP BY sellerId HAVING MAX(${due} AND kind NOT IN (?)) OR (SUM(amount) > 0 AND MIN(kind IN (?)))`,
      [sellerIds, until, ALWAYS_DUE, BALANCE_KINDS, BALANCE_KINDS],
    );
    if (withNews.length === 0) return [];

    const heads = withNews.map(({ sellerId }) => {
      const cycle = locked.find(({ id }) => id === sellerId)?.payoutCycle ?? 'DAILY';
      return { id: newId(), sellerId, periodEnd, payoutDate: payoutDateFor(cycle, periodEnd).date };
    });
    // Marked first and added up afterwards, so that a line which arrives meanwhile is in both or in neither.
    for (const { id, sellerId } of heads) {
      const marked = `UPDATE ${lines} SET settlementId = ? WHERE settlementId IS NULL AND sellerId = ? AND ${due}`;
      tx.queue(marked, [id, sellerId, until, ALWAYS_DUE]);
    }
    const sums = await tx.query(
      {
        ...settlementLines.pick('settlementId', 'kind', 'amount', 'feeAmount', 'feeVatAmount'),
        count: column.bigint(),
      },
      `SELECT settlementId, kind, COUNT(*) AS count, SUM(amount) AS amount, SUM(feeAmount) AS feeAmount,
         SUM(feeVatAmount) AS feeVatAmount
       FROM ${lines} WHERE settlementId IN (?) GROUP BY settlementId, kind`,
      [heads.map(({ id }) => id)],
    );
    const sumsOf = groupBy(sums, ({ settlementId }) => settlementId);
    const statements = heads.map((head) => this.statementOf(head, sumsOf.get(head.id) ?? []));

    tx.insert(settlements, statements);
    for (const { id, sellerId, payoutDate, netAmount, createdAt } of statements) {
      const announced = { statementId: id, sellerId, periodEnd, payoutDate, netAmount };
      this.outbox.publish(tx, StatementCreated, { stream: `seller:${sellerId}` }, announced);
      const debt = { sourceId: id, sellerId, amount: netAmount, occurredAt: createdAt };
      if (netAmount < 0) tx.insert(settlementLines, [balanceLine('CARRIED_FORWARD', debt)]);
    }
    return statements;
  }

  private statementOf(
    head: Pick<Statement, 'id' | 'sellerId' | 'periodEnd' | 'payoutDate'>,
    kinds: (Split & Pick<Line, 'kind'> & { count: number })[],
  ): Statement {
    const [sales, others] = [kinds.filter(({ kind }) => kind === 'SALE'), kinds.filter(({ kind }) => kind !== 'SALE')];
    const netAmount = sum(kinds, netOf);
    return {
      ...head,
      netAmount,
      lineCount: sum(kinds, (part) => part.count),
      grossAmount: sum(sales, (part) => part.amount),
      feeAmount: sum(sales, (part) => part.feeAmount),
      feeVatAmount: sum(sales, (part) => part.feeVatAmount),
      adjustmentAmount: sum(others, netOf),
      returnedFeeAmount: sum(others, (part) => -part.feeAmount),
      returnedFeeVatAmount: sum(others, (part) => -part.feeVatAmount),
      status: netAmount > 0 ? 'PENDING' : 'CARRIED_FORWARD',
      payoutId: null,
      createdAt: this.clock.now(),
    };
  }
}
