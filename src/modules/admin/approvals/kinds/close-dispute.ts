import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Database } from '../../../../platform/database/database.js';
import type { Transaction } from '../../../../platform/database/transaction.js';
import { positiveWon, won } from '../../../../platform/money.js';
import { OrderFiles } from '../../../checkout/index.js';
import { DisputeClosing, Disputes } from '../../../dispute/index.js';
import { BEARERS } from '../../../order/index.js';
import { reason, type Action, type ApprovalOf, type Plan } from '../action.js';
import type { Destination, Proposal } from '../approval.js';

export const closeDisputeRequest = z.strictObject({
  outcome: z.enum(['WON', 'LOST']).describe('A dispute that is lost can still be closed as won, which reverses it.'),
  note: reason,
  bearer: z.enum(BEARERS).default('SELLER').describe('Of a loss. For a top-up, `SELLER` takes it from the wallet.'),
  fee: won.optional().describe('All that the gateway charges for this dispute. The platform bears it.'),
  amount: positiveWon.optional().describe('What was lost, if that is less than was disputed.'),
  separate: z
    .boolean()
    .default(false)
    .describe('An earlier cancel at the gateway of the same amount is taken to be this loss, unless this is true.'),
});
export type CloseDisputeRequest = z.output<typeof closeDisputeRequest>;

/** Ends a dispute, and books or reverses its loss. */
@Injectable()
export class CloseDispute implements Action<'DISPUTE_CLOSE'> {
  constructor(
    private readonly db: Database,
    private readonly files: OrderFiles,
    private readonly disputes: Disputes,
    private readonly closing: DisputeClosing,
  ) {}

  async propose(disputeId: string, { note, amount, fee, ...verdict }: CloseDisputeRequest): Promise<Proposal> {
    const { orderNo: subject } = await this.disputes.get(this.db, disputeId);
    const details = { disputeId, ...verdict, lostAmount: amount ?? null, fee: fee ?? null, bookedAs: null };
    return { kind: 'DISPUTE_CLOSE', subject, amount: 0, reason: note, details, sealedAccount: null };
  }

  async plan(
    { subject: orderNo, details, reason }: ApprovalOf<'DISPUTE_CLOSE'>,
    tx: Transaction | null,
  ): Promise<Plan> {
    const file = await (tx ? this.files.lock(tx, orderNo) : this.files.read(orderNo));
    const all = await this.disputes.ofOrders(tx ?? this.db, [orderNo]);
    const { amount, bookedAs } = this.closing.consequenceOf(file, all, details);
    const toBuyer: Destination = { to: 'PAYMENT_METHOD', owner: file.order.buyerId, amount, bankAccount: null };
    return {
      facts: { amount, details: { ...details, bookedAs }, destinations: amount > 0 ? [toBuyer] : [] },
      perform: (tx) => this.closing.close(tx, orderNo, details, reason),
    };
  }
}
