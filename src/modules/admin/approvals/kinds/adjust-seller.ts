import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { oneLine, text } from '../../../../platform/schemas.js';
import { SellerControls } from '../../../settlement/index.js';
import type { Action, ApprovalOf, Plan } from '../action.js';
import type { Proposal } from '../approval.js';
import { adjustmentRequest } from './adjust-balance.js';

export const sellerAdjustmentRequest = z.strictObject({
  sellerId: text(128),
  amount: adjustmentRequest.shape.amount.describe('Negative for a penalty or an advertising fee.'),
  reason: oneLine(200).describe('The seller reads it in the statement.'),
});
export type SellerAdjustmentRequest = z.output<typeof sellerAdjustmentRequest>;

/** Gives a seller a bonus, or charges one. */
@Injectable()
export class AdjustSeller implements Action<'SELLER_ADJUSTMENT'> {
  constructor(private readonly controls: SellerControls) {}

  propose({ sellerId: subject, amount, reason }: SellerAdjustmentRequest): Proposal {
    return { kind: 'SELLER_ADJUSTMENT', subject, amount, reason, details: {}, sealedAccount: null };
  }

  plan({ id, subject: sellerId, amount, reason, details }: ApprovalOf<'SELLER_ADJUSTMENT'>): Plan {
    return {
      facts: { amount, details, destinations: [{ to: 'SELLER_BALANCE', owner: sellerId, amount, bankAccount: null }] },
      perform: (tx) => this.controls.adjust(tx, { id, sellerId, amount, reason }),
    };
  }
}
