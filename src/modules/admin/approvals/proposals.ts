import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { Database } from '../../../platform/database/database.js';
import { conflict } from '../../../platform/errors.js';
import type { Operator } from '../../../platform/http/operator.js';
import { MAX_WON, positiveWon, sum } from '../../../platform/money.js';
import { bankAccount, buyerId, text } from '../../../platform/schemas.js';
import { Orders, cancelAmountOf } from '../../order/index.js';
import { Refunds } from '../../payment/index.js';
import { Payouts } from '../../settlement/index.js';
import { ApprovalViews } from './approval-views.js';
import type { ApprovalView, Proposal } from './approval.js';
import { Approvals } from './approvals.js';

const reason = text(200);

export const forceCancelRequest = z.strictObject({
  orderNo: text(64),
  reason,
  amount: positiveWon.optional().describe('Without it, all that remains.'),
  refundAccount: bankAccount.optional(),
});
export type ForceCancelRequest = z.output<typeof forceCancelRequest>;

export const markPaidRequest = z.strictObject({ reason: reason.describe("Such as the bank's reference.") });

export const markReturnedRequest = z.strictObject({ reason: reason.describe('What the bank said.') });

export const adjustmentRequest = z.strictObject({
  buyerId,
  kind: z.enum(['POINTS', 'WALLET']),
  amount: z
    .int()
    .min(-MAX_WON)
    .max(MAX_WON)
    .refine((amount) => amount !== 0, 'must not be zero')
    .describe('Negative to take away.'),
  reason,
});
export type AdjustmentRequest = z.output<typeof adjustmentRequest>;

type Wish =
  | { forceCancel: ForceCancelRequest }
  | { adjustment: AdjustmentRequest }
  | { returned: string; reason: string }
  | { paid: 'payout' | 'file'; id: string; reason: string };

export class Propose extends Command<ApprovalView> {
  constructor(
    readonly wish: Wish,
    readonly by: Operator,
  ) {
    super();
  }
}

/** Writes down what the second operator is to see, and to approve. */
@CommandHandler(Propose)
export class ProposeHandler implements ICommandHandler<Propose> {
  constructor(
    private readonly db: Database,
    private readonly approvals: Approvals,
    private readonly views: ApprovalViews,
    private readonly orders: Orders,
    private readonly refunds: Refunds,
    private readonly payouts: Payouts,
  ) {}

  async execute({ wish, by }: Propose): Promise<ApprovalView> {
    return this.views.of(await this.approvals.request(await this.proposalFor(wish), by));
  }

  private async proposalFor(wish: Wish): Promise<Proposal> {
    if ('forceCancel' in wish) {
      const { orderNo, reason, amount, refundAccount } = wish.forceCancel;
      const order = await this.orders.get(this.db, orderNo);
      return {
        kind: 'FORCE_CANCEL',
        subject: orderNo,
        reason,
        amount: amount ?? cancelAmountOf(order),
        details: { full: amount === undefined, hasRefundAccount: refundAccount !== undefined },
        sealedAccount: refundAccount ? this.refunds.seal(refundAccount) : null,
      };
    }
    if ('adjustment' in wish) {
      const { buyerId: subject, kind, amount, reason } = wish.adjustment;
      return { kind: 'BALANCE_ADJUSTMENT', subject, amount, reason, details: { kind }, sealedAccount: null };
    }
    if ('returned' in wish) {
      const { id: subject, amount, status } = await this.payouts.get(this.db, wish.returned);
      const details = { wasPaid: status === 'PAID' };
      return { kind: 'PAYOUT_RETURN', subject, amount, reason: wish.reason, details, sealedAccount: null };
    }

    const { paid, id, reason } = wish;
    const payouts =
      paid === 'payout'
        ? [await this.payouts.get(this.db, id)]
        : await this.payouts.openIn(this.db, (await this.payouts.file(this.db, id)).id);
    if (payouts.length === 0) throw conflict('PAYOUT_NOT_OPEN', 'Every payout of this file is paid or returned.');
    const details = { payoutIds: payouts.map((payout) => payout.id) };
    return {
      kind: 'PAYOUT',
      subject: id,
      amount: sum(payouts, (payout) => payout.amount),
      reason,
      details,
      sealedAccount: null,
    };
  }
}
