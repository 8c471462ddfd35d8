/** The operators' two answers to a cancel that was made in the gateway's console. */
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Database } from '../../../../platform/database/database.js';
import type { Transaction } from '../../../../platform/database/transaction.js';
import { conflict } from '../../../../platform/errors.js';
import { sum } from '../../../../platform/money.js';
import {
  bearer,
  CancelReviews,
  OrderFiles,
  planReassignment,
  previewOf,
  Reassignments,
  refundIn,
  refundItems,
  type RefundPreview,
} from '../../../checkout/index.js';
import { Refunds } from '../../../payment/index.js';
import { reason, type Action, type ApprovalOf, type Plan } from '../action.js';
import type { Destination, Proposal } from '../approval.js';

export const reassignScope = z.strictObject({
  items: refundItems.describe(
    'They must come to what was canceled. For a cancel under review they may come to more, which goes back as points and wallet.',
  ),
  bearer,
});
export type ReassignScope = z.output<typeof reassignScope>;

export const reassignRequest = reassignScope.extend({ reason });
export type ReassignRequest = z.output<typeof reassignRequest>;

export const keepRequest = z.strictObject({ reason });

/** Moves the cancel to the lines that it was for, and so moves money between sellers. */
@Injectable()
export class ReassignCancel implements Action<'REASSIGN_CANCEL'> {
  constructor(
    private readonly db: Database,
    private readonly files: OrderFiles,
    private readonly refunds: Refunds,
    private readonly reassignments: Reassignments,
  ) {}

  async preview(refundId: string, scope: ReassignScope): Promise<RefundPreview> {
    const { orderNo } = await this.refunds.get(this.db, refundId);
    const moved = planReassignment(await this.files.read(orderNo), refundId, scope);
    return previewOf(moved.plan, moved);
  }

  async propose(refundId: string, { reason, ...scope }: ReassignRequest): Promise<Proposal> {
    const { orderNo: subject, amount } = await this.refunds.get(this.db, refundId);
    const details = { refundId, ...scope, preview: await this.preview(refundId, scope) };
    return { kind: 'REASSIGN_CANCEL', subject, amount, reason, details, sealedAccount: null };
  }

  async plan({ subject: orderNo, details }: ApprovalOf<'REASSIGN_CANCEL'>, tx: Transaction | null): Promise<Plan> {
    const { refundId } = details;
    const file = await (tx ? this.files.lock(tx, orderNo) : this.files.read(orderNo));
    const moved = planReassignment(file, refundId, details);
    const [{ plan }, cancel, owner] = [moved, refundIn(file, refundId), file.order.buyerId];
    const shares: Destination[] = [
      { to: 'WALLET', owner, amount: plan.walletAmount - cancel.walletAmount, bankAccount: null },
      { to: 'POINTS', owner, amount: plan.pointAmount - cancel.pointAmount, bankAccount: null },
    ];
    return {
      facts: {
        amount: plan.amount,
        details: { ...details, preview: previewOf(plan, moved) },
        destinations: shares.filter((share) => share.amount > 0),
      },
      perform: async (tx) => this.reassignments.book(tx, await this.files.lock(tx, orderNo), refundId, details),
    };
  }
}

/** Leaves a cancel under review as it was booked, which lets the rest of its order go to the sellers. */
@Injectable()
export class KeepCancel implements Action<'KEEP_CANCEL'> {
  constructor(
    private readonly db: Database,
    private readonly files: OrderFiles,
    private readonly refunds: Refunds,
    private readonly reviews: CancelReviews,
  ) {}

  async propose(refundId: string, reason: string): Promise<Proposal> {
    const { orderNo: subject } = await this.refunds.get(this.db, refundId);
    return { kind: 'KEEP_CANCEL', subject, amount: 0, reason, details: { refundId }, sealedAccount: null };
  }

  async plan({ subject: orderNo, details }: ApprovalOf<'KEEP_CANCEL'>, tx: Transaction | null): Promise<Plan> {
    const file = await (tx ? this.files.lock(tx, orderNo) : this.files.read(orderNo));
    if (!refundIn(file, details.refundId).review) {
      throw conflict('REFUND_NOT_UNDER_REVIEW', 'This refund does not wait for an operator.');
    }
    const held = sum(file.holds, ({ status, amount }) => (status === 'HELD' ? amount : 0));
    return {
      facts: { amount: held, details, destinations: [] },
      perform: async (tx) => {
        const locked = await this.files.lock(tx, orderNo);
        this.reviews.end(tx, locked, refundIn(locked, details.refundId));
      },
    };
  }
}
