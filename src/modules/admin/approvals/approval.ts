import { z } from 'zod';
import type { Role } from '../../../platform/http/operator.js';

export const approvalStatus = z.enum(['PENDING', 'APPROVED', 'REJECTED', 'WITHDRAWN']);

const common = z.object({
  id: z.string(),
  status: approvalStatus,
  subject: z
    .string()
    .describe('The order, the payout or its file, or the buyer. It has one pending request of a kind.'),
  amount: z.int(),
  reason: z.string(),
  requestedBy: z.string(),
  decidedBy: z.string().nullable(),
  decidedAt: z.iso.datetime().nullable(),
  note: z.string().nullable(),
  refundId: z
    .string()
    .nullable()
    .describe('The refund that approving a forced cancel began. The order shows its outcome.'),
  createdAt: z.iso.datetime(),
});

const action = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('FORCE_CANCEL'),
    details: z.object({
      full: z.boolean().describe('Refunds all that remains when it is approved, which may be less than `amount`.'),
      hasRefundAccount: z.boolean(),
    }),
  }),
  z.object({ kind: z.literal('PAYOUT'), details: z.object({ payoutIds: z.array(z.string()) }) }),
  z.object({ kind: z.literal('BALANCE_ADJUSTMENT'), details: z.object({ kind: z.enum(['POINTS', 'WALLET']) }) }),
]);
type Action = z.output<typeof action>;

export const approvalView = z
  .discriminatedUnion('kind', [
    common.extend(action.options[0].shape),
    common.extend(action.options[1].shape),
    common.extend(action.options[2].shape),
  ])
  .meta({ id: 'Approval' });
export type ApprovalView = z.output<typeof approvalView>;

/** Who may ask for each kind, and who may decide it, besides `admin`. */
export const ROLES_FOR: Record<Action['kind'], Role[]> = {
  FORCE_CANCEL: ['support', 'finance'],
  PAYOUT: ['finance'],
  BALANCE_ADJUSTMENT: ['support', 'finance'],
};

/** What an operator asks for. A refund account is kept only until the decision. */
export type Proposal = Action & Pick<ApprovalView, 'subject' | 'amount' | 'reason'> & { sealedAccount: string | null };

export type Approval = Proposal &
  Omit<z.output<typeof common>, 'decidedAt' | 'createdAt'> & {
    requestHolders: string[] | null;
    decidedAt: Date | null;
    createdAt: Date;
  };

export function toApprovalView(approval: Approval): ApprovalView {
  const times = { decidedAt: approval.decidedAt?.toISOString() ?? null, createdAt: approval.createdAt.toISOString() };
  return approvalView.parse({ ...approval, ...times });
}
