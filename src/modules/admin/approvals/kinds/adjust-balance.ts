import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { MAX_WON } from '../../../../platform/money.js';
import { buyerId } from '../../../../platform/schemas.js';
import { StoredValue } from '../../../point/index.js';
import { reason, type Action, type ApprovalOf, type Plan } from '../action.js';
import type { Proposal } from '../approval.js';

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

/** Adds to a buyer's points or wallet, or takes from them. */
@Injectable()
export class AdjustBalance implements Action<'BALANCE_ADJUSTMENT'> {
  constructor(private readonly storedValue: StoredValue) {}

  propose({ buyerId: subject, kind, amount, reason }: AdjustmentRequest): Proposal {
    return { kind: 'BALANCE_ADJUSTMENT', subject, amount, reason, details: { kind }, sealedAccount: null };
  }

  plan({ id: operationId, subject: buyerId, amount, reason, details }: ApprovalOf<'BALANCE_ADJUSTMENT'>): Plan {
    const { kind } = details;
    return {
      facts: { amount, details, destinations: [{ to: kind, owner: buyerId, amount, bankAccount: null }] },
      perform: async (tx) => void (await this.storedValue.adjust(tx, { buyerId, operationId, kind, amount, reason })),
    };
  }
}
