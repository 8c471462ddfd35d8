import { Injectable } from '@nestjs/common';
import { Cipher } from '../../../../platform/cipher.js';
import { Clock } from '../../../../platform/clock.js';
import { Database } from '../../../../platform/database/database.js';
import type { Transaction } from '../../../../platform/database/transaction.js';
import { conflict, invariant } from '../../../../platform/errors.js';
import { OrderFiles, RefundFlow } from '../../../checkout/index.js';
import { Refunds, type Refund, type RefundAccount } from '../../../payment/index.js';
import type { Action, ApprovalOf, Plan } from '../action.js';
import type { Proposal } from '../approval.js';
import { destinationsOf, refundAccountOf } from '../refund-account.js';

/** Tries a compensation again, to a bank account that an operator has named. */
@Injectable()
export class RedirectCompensation implements Action<'COMPENSATION_ACCOUNT'> {
  constructor(
    private readonly db: Database,
    private readonly files: OrderFiles,
    private readonly refunds: Refunds,
    private readonly refundFlow: RefundFlow,
    private readonly cipher: Cipher,
    private readonly clock: Clock,
  ) {}

  propose({ id: refundId, orderNo: subject, amount }: Refund, account: RefundAccount, reason: string): Proposal {
    const sealedAccount = this.refunds.seal(account);
    return { kind: 'COMPENSATION_ACCOUNT', subject, amount, reason, details: { refundId }, sealedAccount };
  }

  async plan(approval: ApprovalOf<'COMPENSATION_ACCOUNT'>, tx: Transaction | null): Promise<Plan> {
    const { subject: orderNo, details } = approval;
    const { order } = await (tx ? this.files.lock(tx, orderNo) : this.files.read(orderNo));
    const refund = await this.refunds.get(tx ?? this.db, details.refundId);
    if (refund.status === 'DONE') throw conflict('COMPENSATION_DONE', 'This money has gone back already.');
    const account = refundAccountOf(approval, this.cipher);
    invariant(account, 'a pending request keeps its account');
    return {
      facts: { amount: refund.amount, details, destinations: destinationsOf(order.buyerId, refund, account) },
      // It is due at once, and the job that makes every other try of a compensation makes this one too.
      perform: async (tx) =>
        this.refundFlow.renewCompensation(tx, await this.files.lock(tx, orderNo), refund.id, account, this.clock.now()),
    };
  }
}
