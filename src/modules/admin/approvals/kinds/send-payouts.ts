import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Database } from '../../../../platform/database/database.js';
import type { Transaction } from '../../../../platform/database/transaction.js';
import { sum } from '../../../../platform/money.js';
import { Payouts, Transfers } from '../../../settlement/index.js';
import { reason, type Action, type ApprovalOf, type Plan } from '../action.js';
import { MAX_DESTINATIONS, type Proposal } from '../approval.js';
import { destinationOf } from './mark-payouts.js';

export const sendRequest = z.strictObject({ reason });

/** Hands a batch to the payout service. A job makes the transfers, in business hours. */
@Injectable()
export class SendPayouts implements Action<'PAYOUT_SEND'> {
  constructor(
    private readonly db: Database,
    private readonly payouts: Payouts,
    private readonly transfers: Transfers,
  ) {}

  async propose(fileId: string, reason: string): Promise<Proposal> {
    const unsent = await this.transfers.unsentIn(this.db, fileId);
    const details = { payoutIds: unsent.map(({ id }) => id) };
    return {
      kind: 'PAYOUT_SEND',
      subject: fileId,
      amount: sum(unsent, ({ amount }) => amount),
      reason,
      details,
      sealedAccount: null,
    };
  }

  async plan({ subject, details }: ApprovalOf<'PAYOUT_SEND'>, tx: Transaction | null): Promise<Plan> {
    const locked = tx ? await this.payouts.lock(tx, details.payoutIds) : [];
    const unsent = await this.transfers.unsentIn(tx ?? this.db, subject);
    const ids = new Set(unsent.map(({ id }) => id));
    return {
      facts: {
        amount: sum(unsent, ({ amount }) => amount),
        details: { payoutIds: [...ids] },
        destinations: unsent.slice(0, MAX_DESTINATIONS).map(destinationOf),
      },
      perform: (tx) =>
        this.transfers.enqueue(
          tx,
          locked.filter(({ id }) => ids.has(id)),
        ),
    };
  }
}
