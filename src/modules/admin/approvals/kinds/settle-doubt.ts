import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Database } from '../../../../platform/database/database.js';
import type { Transaction } from '../../../../platform/database/transaction.js';
import { text } from '../../../../platform/schemas.js';
import { OrderFiles, RefundFlow } from '../../../checkout/index.js';
import { Refunds } from '../../../payment/index.js';
import { reason, type Action, type ApprovalOf, type Plan } from '../action.js';
import type { Proposal } from '../approval.js';

export const settleDoubtRequest = z
  .strictObject({
    outcome: z
      .enum(['MADE', 'NOT_MADE'])
      .optional()
      .describe(
        'In place of `transactionKey`: ends any pending refund whose cancel no lookup shows, as done or as failed.',
      ),
    transactionKey: text(200)
      .nullish()
      .describe(
        "That of the cancel which is the refund's own. Null if the gateway has made none: it is then sent anew.",
      ),
    reason: reason.describe("What the gateway's console or support said."),
  })
  .refine(({ outcome, transactionKey }) => (outcome === undefined) !== (transactionKey === undefined), {
    path: ['transactionKey'],
    error: 'give either transactionKey or outcome',
  });
export type SettleDoubtRequest = z.output<typeof settleDoubtRequest>;

/** Says whether the gateway has made a refund's cancel. A wrong word refunds a buyer twice, or not at all. */
@Injectable()
export class SettleDoubt implements Action<'REFUND_DOUBT'> {
  constructor(
    private readonly db: Database,
    private readonly files: OrderFiles,
    private readonly refunds: Refunds,
    private readonly refundFlow: RefundFlow,
  ) {}

  async propose(refundId: string, { transactionKey = null, outcome, reason }: SettleDoubtRequest): Promise<Proposal> {
    const { orderNo: subject, gatewayAmount: amount } = await this.refunds.get(this.db, refundId);
    return {
      kind: 'REFUND_DOUBT',
      subject,
      amount,
      reason,
      details: { refundId, transactionKey, ...(outcome && { outcome }) },
      sealedAccount: null,
    };
  }

  async plan({ subject: orderNo, details }: ApprovalOf<'REFUND_DOUBT'>, tx: Transaction | null): Promise<Plan> {
    const file = await (tx ? this.files.lock(tx, orderNo) : this.files.read(orderNo));
    const amount = this.refundFlow.amountInDoubt(file, details);
    return {
      facts: {
        amount,
        details,
        destinations: [{ to: 'PAYMENT_METHOD', owner: file.order.buyerId, amount, bankAccount: null }],
      },
      perform: async (tx) => this.refundFlow.settleDoubt(tx, await this.files.lock(tx, orderNo), details),
    };
  }
}
