import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Database } from '../../../../platform/database/database.js';
import type { Transaction } from '../../../../platform/database/transaction.js';
import { Periods } from '../../../ledger/index.js';
import { MonthEnd } from '../../../report/index.js';
import { reason, type Action, type ApprovalOf, type Plan } from '../action.js';
import type { Proposal } from '../approval.js';

export const closeRequest = z.strictObject({ note: reason });

/** Closes a month for good, together with any open month before it. */
@Injectable()
export class ClosePeriod implements Action<'PERIOD_CLOSE'> {
  constructor(
    private readonly db: Database,
    private readonly periods: Periods,
    private readonly monthEnd: MonthEnd,
  ) {}

  async propose(month: string, note: string): Promise<Proposal> {
    // Catching up posts entries, which a request that is refused should not do.
    await this.periods.requireClosable(this.db, month);
    await this.monthEnd.catchUp();
    return { kind: 'PERIOD_CLOSE', subject: month, amount: 0, reason: note, details: {}, sealedAccount: null };
  }

  async plan(
    { id: approvalId, subject: month, reason: note, details }: ApprovalOf<'PERIOD_CLOSE'>,
    tx: Transaction | null,
  ): Promise<Plan> {
    await this.periods.requireClosable(tx ?? this.db, month);
    return {
      facts: { amount: 0, details, destinations: [] },
      perform: (tx) => this.monthEnd.close(tx, { month, note, approvalId }),
    };
  }
}
