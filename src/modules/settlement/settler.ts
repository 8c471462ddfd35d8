import { Injectable, type OnModuleInit } from '@nestjs/common';
import pMap from 'p-map';
import { z } from 'zod';
import { Clock } from '../../platform/clock.js';
import { Database } from '../../platform/database/database.js';
import { column } from '../../platform/database/table.js';
import type { Transaction } from '../../platform/database/transaction.js';
import { invalid } from '../../platform/errors.js';
import { newId } from '../../platform/ids.js';
import { Jobs } from '../../platform/jobs/jobs.js';
import { Log } from '../../platform/log.js';
import { sum } from '../../platform/money.js';
import { Outbox } from '../../platform/outbox/outbox.js';
import { addDays, nextSeoulHour, seoulDate, seoulDay } from '../../platform/seoul.js';
import { SETTLEMENT_LISTENER } from './accruals.js';
import { StatementCreated } from './events.js';
import { payoutDateFor } from './payout-cycle.js';
import { BALANCE_KINDS, balanceLine, netOf, type Statement } from './statement.js';
import { sellers, settlementLines, settlements } from './tables.js';

const DAILY_HOUR = 1;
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

/** Gives each seller a statement of all that is unsettled, however old. Each seller is one transaction. */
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
    const settle = ({ sellerId }: { sellerId: string }): Promise<Statement | null> =>
      this.db
        .transaction((tx) => this.settle(tx, sellerId, periodEnd), SWEEP)
        .catch((error: unknown) => (failures.push(error), null));
    const made = (await pMap(unsettled, settle, { concurrency: 2 })).filter((statement) => statement !== null);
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

  private async settle(tx: Transaction, sellerId: string, periodEnd: string): Promise<Statement | null> {
    // Another run waits here, and then finds the lines taken.
    const [seller] = await tx.lock(sellers, { id: sellerId }, { columns: ['payoutCycle'] });
    const { until } = seoulDay(periodEnd);
    const unsettled = 'settlement_lines FORCE INDEX (by_settlement)';
    const due = `settlementId IS NULL AND sellerId = ? AND (occurredAt < ? OR kind IN (?))`;
    // A balance that is only being carried needs no new statement every day.
    const [news] = await tx.query(
      settlementLines.pick('id'),
      `SELECT id FROM ${unsettled} WHERE ${due} AND kind NOT IN (?) LIMIT 1`,
      [sellerId, until, ALWAYS_DUE, BALANCE_KINDS],
    );
    if (!news && !(await hasOnlyCredit(tx, sellerId))) return null;

    const id = newId();
    // Marked first and added up afterwards, so that a line which arrives meanwhile is in both or in neither.
    tx.queue(`UPDATE ${unsettled} SET settlementId = ? WHERE ${due}`, [id, sellerId, until, ALWAYS_DUE]);
    const kinds = await tx.query(
      { ...settlementLines.pick('kind', 'amount', 'feeAmount', 'feeVatAmount'), count: column.bigint() },
      `SELECT kind, COUNT(*) AS count, SUM(amount) AS amount, SUM(feeAmount) AS feeAmount, SUM(feeVatAmount) AS feeVatAmount
       FROM settlement_lines WHERE settlementId = ? GROUP BY kind`,
      [id],
    );
    const [sales, others] = [kinds.filter(({ kind }) => kind === 'SALE'), kinds.filter(({ kind }) => kind !== 'SALE')];
    const netAmount = sum(kinds, netOf);
    const statement: Statement = {
      id,
      sellerId,
      periodEnd,
      payoutDate: payoutDateFor(seller?.payoutCycle ?? 'DAILY', periodEnd).date,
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
    tx.insert(settlements, [statement]);
    const announced = { statementId: id, sellerId, periodEnd, payoutDate: statement.payoutDate, netAmount };
    this.outbox.publish(tx, StatementCreated, { stream: `seller:${sellerId}` }, announced);
    if (netAmount < 0) {
      const debt = { sourceId: id, sellerId, amount: netAmount, occurredAt: statement.createdAt };
      tx.insert(settlementLines, [balanceLine('CARRIED_FORWARD', debt)]);
    }
    return statement;
  }
}

/** A payout kept money back for a refund that never came. The seller must not need another sale to get it. */
async function hasOnlyCredit(tx: Transaction, sellerId: string): Promise<boolean> {
  const found = await tx.query(
    settlementLines.pick('sellerId'),
    `SELECT sellerId FROM settlement_lines FORCE INDEX (by_settlement) WHERE settlementId IS NULL AND sellerId = ?
     GROUP BY sellerId HAVING SUM(amount) > 0 AND MIN(kind IN (?))`,
    [sellerId, BALANCE_KINDS],
  );
  return found.length > 0;
}
