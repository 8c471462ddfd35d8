import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Cipher } from '../../../../platform/cipher.js';
import type { Transaction } from '../../../../platform/database/transaction.js';
import { positiveWon } from '../../../../platform/money.js';
import { refundAccountInput, text } from '../../../../platform/schemas.js';
import {
  bearer,
  OrderFiles,
  previewOf,
  RefundFlow,
  refundItems,
  tenderOrder,
  type RefundPreview,
} from '../../../checkout/index.js';
import { applyRefund, type RefundScope } from '../../../order/index.js';
import { Refunds } from '../../../payment/index.js';
import { reason, type Action, type ApprovalOf, type Plan } from '../action.js';
import type { Proposal } from '../approval.js';
import { destinationsOf, refundAccountOf } from '../refund-account.js';

const scope = z.strictObject({
  orderNo: text(64),
  amount: positiveWon.optional().describe('Without it and without `items`, all that remains.'),
  items: refundItems.optional(),
  bearer,
  tenderOrder,
});

function notBoth<Schema extends z.ZodType<RefundScope>>(schema: Schema): Schema {
  return schema.refine(({ items, amount }) => items === undefined || amount === undefined, {
    path: ['amount'],
    error: 'give items or amount, not both',
  });
}

export const forceCancelScope = notBoth(scope);
export type ForceCancelScope = z.output<typeof forceCancelScope>;

export const forceCancelRequest = notBoth(scope.extend({ reason, refundAccount: refundAccountInput.optional() }));
export type ForceCancelRequest = z.output<typeof forceCancelRequest>;

/** Refunds an order, wholly or in part. */
@Injectable()
export class ForceCancel implements Action<'FORCE_CANCEL'> {
  constructor(
    private readonly files: OrderFiles,
    private readonly refundFlow: RefundFlow,
    private readonly refunds: Refunds,
    private readonly cipher: Cipher,
  ) {}

  preview({ orderNo, ...scope }: ForceCancelScope): Promise<RefundPreview> {
    return this.refundFlow.preview(orderNo, { ...scope, cause: 'OPERATOR' });
  }

  async propose({ reason, refundAccount, ...scope }: ForceCancelRequest): Promise<Proposal> {
    const { orderNo, amount, ...choices } = scope;
    const preview = await this.preview(scope);
    const full = amount === undefined && scope.items === undefined;
    return {
      kind: 'FORCE_CANCEL',
      subject: orderNo,
      reason,
      amount: preview.amount,
      details: { full, hasRefundAccount: refundAccount !== undefined, ...choices, preview },
      sealedAccount: refundAccount ? this.refunds.seal(refundAccount) : null,
    };
  }

  async plan(approval: ApprovalOf<'FORCE_CANCEL'>, tx: Transaction | null): Promise<Plan> {
    const { subject: orderNo, amount, reason, details } = approval;
    const file = await (tx ? this.files.lock(tx, orderNo) : this.files.read(orderNo));
    const refundAccount = refundAccountOf(approval, this.cipher);
    const { full, items, bearer, tenderOrder } = details;
    const scope = { items, amount: full || items ? undefined : amount, bearer, tenderOrder };
    const request = { ...scope, cause: 'OPERATOR' as const, reason, refundAccount };
    const { payment, plan } = this.refundFlow.plan(file, request);
    const used = this.refundFlow.accountFor(payment, plan, refundAccount);
    // A request that version 0.1 stored has no preview, and gaining one would make it count as changed.
    const preview = details.preview && { preview: previewOf(plan, applyRefund(file.order, plan)) };
    return {
      facts: {
        amount: plan.amount,
        details: { ...details, ...preview },
        destinations: destinationsOf(file.order.buyerId, plan, used),
      },
      perform: async (tx) => this.refundFlow.begin(tx, await this.files.lock(tx, orderNo), request),
    };
  }
}
