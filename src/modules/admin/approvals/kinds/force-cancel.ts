import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { lastDigitsOf } from '../../../../platform/banks.js';
import { Cipher } from '../../../../platform/cipher.js';
import { Database } from '../../../../platform/database/database.js';
import type { Transaction } from '../../../../platform/database/transaction.js';
import { positiveWon } from '../../../../platform/money.js';
import { refundAccountInput, text } from '../../../../platform/schemas.js';
import { OrderFiles, RefundFlow } from '../../../checkout/index.js';
import { cancelAmountOf, Orders } from '../../../order/index.js';
import { Refunds, type BankAccount } from '../../../payment/index.js';
import { maskAccount } from '../../../settlement/index.js';
import { reason, type Action, type ApprovalOf, type Plan } from '../action.js';
import type { Destination, Proposal } from '../approval.js';

export const forceCancelRequest = z.strictObject({
  orderNo: text(64),
  reason,
  amount: positiveWon.optional().describe('Without it, all that remains.'),
  refundAccount: refundAccountInput.optional(),
});
export type ForceCancelRequest = z.output<typeof forceCancelRequest>;

/** Refunds an order, wholly or in part. */
@Injectable()
export class ForceCancel implements Action<'FORCE_CANCEL'> {
  constructor(
    private readonly db: Database,
    private readonly orders: Orders,
    private readonly files: OrderFiles,
    private readonly refundFlow: RefundFlow,
    private readonly refunds: Refunds,
    private readonly cipher: Cipher,
  ) {}

  async propose({ orderNo, reason, amount, refundAccount }: ForceCancelRequest): Promise<Proposal> {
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

  async plan(approval: ApprovalOf<'FORCE_CANCEL'>, tx: Transaction | null): Promise<Plan> {
    const { subject: orderNo, amount, reason, details, sealedAccount } = approval;
    const file = await (tx ? this.files.lock(tx, orderNo) : this.files.read(orderNo));
    const refundAccount = sealedAccount === null ? null : (JSON.parse(this.cipher.open(sealedAccount)) as BankAccount);
    const request = { cause: 'OPERATOR' as const, reason, amount: details.full ? undefined : amount, refundAccount };
    const { plan, refundAccount: used } = this.refundFlow.plan(file, request);
    const bankAccount = used ? maskAccount({ ...used, lastDigits: lastDigitsOf(used.number) }) : null;
    const owner = file.order.buyerId;
    const shares: Destination[] = [
      { to: bankAccount ? 'BANK_ACCOUNT' : 'PAYMENT_METHOD', owner, amount: plan.gatewayAmount, bankAccount },
      { to: 'WALLET', owner, amount: plan.walletAmount, bankAccount: null },
      { to: 'POINTS', owner, amount: plan.pointAmount, bankAccount: null },
    ];
    return {
      facts: { amount: plan.amount, details, destinations: shares.filter((share) => share.amount > 0) },
      perform: async (tx) => this.refundFlow.begin(tx, await this.files.lock(tx, orderNo), request),
    };
  }
}
