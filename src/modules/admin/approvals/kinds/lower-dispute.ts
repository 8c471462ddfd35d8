import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Database } from '../../../../platform/database/database.js';
import type { Transaction } from '../../../../platform/database/transaction.js';
import { conflict } from '../../../../platform/errors.js';
import { positiveWon } from '../../../../platform/money.js';
import { OrderFiles } from '../../../checkout/index.js';
import { DisputeAmendments, Disputes } from '../../../dispute/index.js';
import { reason, type Action, type ApprovalOf, type Plan } from '../action.js';
import type { Proposal } from '../approval.js';

export const lowerDisputeRequest = z.strictObject({ amount: positiveWon.describe('What is still disputed.'), reason });
export type LowerDisputeRequest = z.output<typeof lowerDisputeRequest>;

/** Frees the difference for the sellers' payouts, as winning that part would. */
@Injectable()
export class LowerDispute implements Action<'DISPUTE_LOWER'> {
  constructor(
    private readonly db: Database,
    private readonly files: OrderFiles,
    private readonly disputes: Disputes,
    private readonly amendments: DisputeAmendments,
  ) {}

  async propose(disputeId: string, { amount: to, reason }: LowerDisputeRequest): Promise<Proposal> {
    const { orderNo: subject } = await this.disputes.get(this.db, disputeId);
    return { kind: 'DISPUTE_LOWER', subject, amount: 0, reason, details: { disputeId, to }, sealedAccount: null };
  }

  async plan({ subject: orderNo, details }: ApprovalOf<'DISPUTE_LOWER'>, tx: Transaction | null): Promise<Plan> {
    const { disputeId, to } = details;
    if (tx) await this.files.lock(tx, orderNo);
    const { status, amount } = await this.disputes.get(tx ?? this.db, disputeId);
    if (status !== 'OPEN') throw conflict('DISPUTE_CLOSED', `This dispute is ${status}.`);
    if (to >= amount) throw conflict('DISPUTE_NOT_LOWER', `Only ${amount} won is disputed.`);
    return {
      facts: { amount: amount - to, details, destinations: [] },
      perform: async (tx) => void (await this.amendments.amend(tx, disputeId, { amount: to }, { approved: true })),
    };
  }
}
