import { Injectable, type Type } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { Database } from '../../../platform/database/database.js';
import type { Transaction } from '../../../platform/database/transaction.js';
import { RefundFlow } from '../../checkout/index.js';
import { Refunds, type Refund } from '../../payment/index.js';
import type { Action, Plan } from './action.js';
import type { Approval } from './approval.js';
import type { Facts } from './facts.js';
import { AddStoreKey } from './kinds/add-store-key.js';
import { AdjustBalance } from './kinds/adjust-balance.js';
import { AdjustSeller } from './kinds/adjust-seller.js';
import { CloseDispute } from './kinds/close-dispute.js';
import { ClosePeriod } from './kinds/close-period.js';
import { EndPayment } from './kinds/end-payment.js';
import { ForceCancel } from './kinds/force-cancel.js';
import { LowerDispute } from './kinds/lower-dispute.js';
import { MarkPaid, MarkReturned } from './kinds/mark-payouts.js';
import { PostEntry } from './kinds/post-entry.js';
import { RedirectCompensation } from './kinds/redirect-compensation.js';
import { RejectReview } from './kinds/reject-review.js';
import { SendPayouts } from './kinds/send-payouts.js';
import { KeepCancel, ReassignCancel } from './kinds/review-cancel.js';
import { RecordManualRefund } from './kinds/record-manual-refund.js';
import { ResendTransfer } from './kinds/resend-transfer.js';
import { SettleDoubt } from './kinds/settle-doubt.js';

export const ACTIONS: { [Kind in Approval['kind']]: Type<Action<Kind>> } = {
  BALANCE_ADJUSTMENT: AdjustBalance,
  COMPENSATION_ACCOUNT: RedirectCompensation,
  DISPUTE_CLOSE: CloseDispute,
  DISPUTE_LOWER: LowerDispute,
  FRAUD_REJECTION: RejectReview,
  FORCE_CANCEL: ForceCancel,
  JOURNAL_ENTRY: PostEntry,
  PERIOD_CLOSE: ClosePeriod,
  KEEP_CANCEL: KeepCancel,
  MANUAL_REFUND: RecordManualRefund,
  PAYMENT_END: EndPayment,
  PAYOUT: MarkPaid,
  PAYOUT_RETURN: MarkReturned,
  PAYOUT_SEND: SendPayouts,
  SELLER_ADJUSTMENT: AdjustSeller,
  REASSIGN_CANCEL: ReassignCancel,
  REFUND_DOUBT: SettleDoubt,
  REFUND_RESEND: ResendTransfer,
  STORE_KEY: AddStoreKey,
};

/** Hands a request to the action of its kind. */
@Injectable()
export class Actions {
  constructor(
    private readonly db: Database,
    private readonly refundFlow: RefundFlow,
    private readonly refunds: Refunds,
    private readonly module: ModuleRef,
  ) {}

  /** Takes no lock, so it is only for showing. */
  async preview(approval: Approval): Promise<Facts> {
    return (await this.actionFor(approval).plan(approval, null)).facts;
  }

  /** Locks what the action touches. */
  async prepare(tx: Transaction, approval: Approval): Promise<Plan> {
    return this.actionFor(approval).plan(approval, tx);
  }

  /** What must wait for the commit: the call to the gateway. If this process dies first, a job makes it. */
  async follow({ status, refundId }: Approval): Promise<Refund | null> {
    if (status !== 'APPROVED' || refundId === null) return null;
    return this.refundFlow.finish(await this.refunds.get(this.db, refundId));
  }

  private actionFor({ kind }: Approval): Action<Approval['kind']> {
    return this.module.get<Action<Approval['kind']>>(ACTIONS[kind]);
  }
}
