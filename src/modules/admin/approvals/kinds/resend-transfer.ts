import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { lastDigitsOf } from '../../../../platform/banks.js';
import { Database } from '../../../../platform/database/database.js';
import type { Transaction } from '../../../../platform/database/transaction.js';
import { bankAccount, text } from '../../../../platform/schemas.js';
import { bouncedRefundIn, OrderFiles, TransferBook } from '../../../checkout/index.js';
import { Refunds } from '../../../payment/index.js';
import { maskAccount } from '../../../settlement/index.js';
import { reason, type Action, type ApprovalOf, type Plan } from '../action.js';
import type { Proposal } from '../approval.js';

export const resendRequest = z.strictObject({
  reason,
  refundAccount: bankAccount.describe('Where it goes this time. Only its masked form is kept.'),
  transferReference: text(100)
    .nullable()
    .describe("That of the transfer from the shop's own bank. Null if the gateway sends it again, which is followed."),
});
export type ResendRequest = z.output<typeof resendRequest>;

/** Books that a bounced refund goes out again. No gateway has a call for that, so the operators make the transfer. */
@Injectable()
export class ResendTransfer implements Action<'REFUND_RESEND'> {
  constructor(
    private readonly db: Database,
    private readonly files: OrderFiles,
    private readonly refunds: Refunds,
    private readonly transfers: TransferBook,
  ) {}

  async propose(refundId: string, { reason, refundAccount, transferReference }: ResendRequest): Promise<Proposal> {
    const { orderNo: subject, gatewayAmount: amount } = await this.refunds.get(this.db, refundId);
    const account = maskAccount({ ...refundAccount, lastDigits: lastDigitsOf(refundAccount.number) });
    const details = { refundId, transferReference, account };
    return { kind: 'REFUND_RESEND', subject, amount, reason, details, sealedAccount: null };
  }

  async plan({ subject: orderNo, details }: ApprovalOf<'REFUND_RESEND'>, tx: Transaction | null): Promise<Plan> {
    const { refundId, transferReference, account: bankAccount } = details;
    const file = await (tx ? this.files.lock(tx, orderNo) : this.files.read(orderNo));
    const amount = bouncedRefundIn(file, refundId).gatewayAmount;
    return {
      facts: {
        amount,
        details,
        destinations: [{ to: 'BANK_ACCOUNT', owner: file.order.buyerId, amount, bankAccount }],
      },
      perform: async (tx) => this.transfers.resend(tx, await this.files.lock(tx, orderNo), refundId, transferReference),
    };
  }
}
