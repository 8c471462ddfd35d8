import { Injectable } from '@nestjs/common';
import { Cipher } from '../../../../platform/cipher.js';
import { Database } from '../../../../platform/database/database.js';
import type { Transaction } from '../../../../platform/database/transaction.js';
import { OrderFiles, RefundFlow, type OrderFile } from '../../../checkout/index.js';
import { requireOpen, Reviews } from '../../../fraud/index.js';
import { traitsOf } from '../../../order/index.js';
import { Refunds, type Refund, type RefundAccount } from '../../../payment/index.js';
import type { Action, ApprovalOf, Plan } from '../action.js';
import type { Proposal } from '../approval.js';
import { destinationsOf, refundAccountOf } from '../refund-account.js';

interface Rejection {
  decidedBy: string;
  note: string | null;
  refundAccount: RefundAccount | null;
}

/** Rejects a payment under review, and refunds it. It takes two people only if an operator names the account. */
@Injectable()
export class RejectReview implements Action<'FRAUD_REJECTION'> {
  constructor(
    private readonly db: Database,
    private readonly files: OrderFiles,
    private readonly reviews: Reviews,
    private readonly refunds: Refunds,
    private readonly refundFlow: RefundFlow,
    private readonly cipher: Cipher,
  ) {}

  async propose(reviewId: string, account: RefundAccount, reason: string): Promise<Proposal> {
    const { orderNo: subject } = await this.reviews.get(this.db, reviewId);
    const sealedAccount = this.refunds.seal(account);
    return { kind: 'FRAUD_REJECTION', subject, amount: 0, reason, details: { reviewId }, sealedAccount };
  }

  async plan(approval: ApprovalOf<'FRAUD_REJECTION'>, tx: Transaction | null): Promise<Plan> {
    const { subject: orderNo, details, requestedBy: decidedBy, reason } = approval;
    const file = await (tx ? this.files.lock(tx, orderNo) : this.files.read(orderNo));
    requireOpen(await this.reviews.get(tx ?? this.db, details.reviewId));
    const refundAccount = refundAccountOf(approval, this.cipher);
    const perform: Plan['perform'] = (tx) =>
      this.reject(tx, orderNo, details.reviewId, { decidedBy, note: reason || null, refundAccount });

    const request = await this.refundOf(tx, file, refundAccount);
    if (!request) return { facts: { amount: 0, details, destinations: [] }, perform };
    const { payment, plan } = this.refundFlow.plan(file, request);
    const used = this.refundFlow.accountFor(payment, plan, refundAccount);
    return {
      facts: { amount: plan.amount, details, destinations: destinationsOf(file.order.buyerId, plan, used) },
      perform,
    };
  }

  /** Returns the refund that it began, if any. */
  async reject(
    tx: Transaction,
    orderNo: string,
    id: string,
    { refundAccount, ...by }: Rejection,
  ): Promise<Refund | void> {
    const file = await this.files.lock(tx, orderNo);
    const review = await this.reviews.lockOpen(tx, id);
    const request = await this.refundOf(tx, file, refundAccount);
    const refund = request ? await this.refundFlow.begin(tx, file, request) : undefined;
    this.reviews.decide(tx, review, { status: 'REJECTED', ...by, refundId: refund?.id ?? null });
    return refund;
  }

  /** Null if nothing is left to return: the order was canceled meanwhile, or nothing of its top-up is unspent. */
  private async refundOf(tx: Transaction | null, file: OrderFile, refundAccount: RefundAccount | null) {
    if (file.order.status !== 'PAID') return null;
    const amount = traitsOf(file.order).fillsWallet ? await this.unspent(tx, file) : undefined;
    if (amount === 0) return null;
    // The buyer sees the reason, so it does not hold the operator's note.
    return { cause: 'FRAUD' as const, reason: '결제 심사 거절', amount, refundAccount };
  }

  /** A wallet can be read only under its lock, so showing a request takes one for a moment. */
  private unspent(tx: Transaction | null, file: OrderFile): Promise<number> {
    return tx ? this.refundFlow.unspent(tx, file) : this.db.transaction((own) => this.refundFlow.unspent(own, file));
  }
}
