import { z } from 'zod';
import type { Role } from '../../../platform/http/operator.js';

export const approvalStatus = z.enum(['PENDING', 'APPROVED', 'REJECTED', 'WITHDRAWN']);

/** What each kind keeps besides its subject and amount. */
export const DETAILS = {
  FORCE_CANCEL: z.object({
    full: z
      .boolean()
      .describe('Refunds all that remains when it is approved, which may be less than `amount` by then.'),
    hasRefundAccount: z.boolean(),
  }),
  PAYOUT: z.object({ sellerId: z.string(), payoutDate: z.iso.date() }),
  BALANCE_ADJUSTMENT: z.object({ kind: z.enum(['POINTS', 'WALLET']) }),
};
export type ApprovalKind = keyof typeof DETAILS;

/** Who may ask for each kind, and who may decide it, besides `admin`. */
export const ROLES_FOR: Record<ApprovalKind, Role[]> = {
  FORCE_CANCEL: ['support', 'finance'],
  PAYOUT: ['finance'],
  BALANCE_ADJUSTMENT: ['support', 'finance'],
};

/** What an operator asks for. */
export interface Proposal<Kind extends ApprovalKind = ApprovalKind> {
  kind: Kind;
  /** The order, statement or buyer. It has at most one pending approval of a kind. */
  subject: string;
  amount: number;
  details: z.infer<(typeof DETAILS)[Kind]>;
  reason: string;
  /** Kept only until the decision. */
  sealedAccount: string | null;
}

export interface Approval<Kind extends ApprovalKind = ApprovalKind> extends Proposal<Kind> {
  id: string;
  status: z.infer<typeof approvalStatus>;
  requestedBy: string;
  decidedBy: string | null;
  decidedAt: Date | null;
  note: string | null;
  /** The refund that approving a forced cancel began. */
  refundId: string | null;
  createdAt: Date;
}
