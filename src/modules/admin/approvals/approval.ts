import { z } from 'zod';
import type { RowOf } from '../../../platform/database/table.js';
import type { Role } from '../../../platform/http/operator.js';
import { SCOPES } from '../../../platform/keys/scopes.js';
import { accountTotalView } from '../../ledger/index.js';
import { bearer, refundItems, refundPreview, tenderOrder } from '../../checkout/index.js';
import { BEARERS } from '../../order/index.js';
import { PAYMENT_METHODS } from '../../payment/index.js';
import { maskedAccountView, payoutView } from '../../settlement/index.js';
import type { approvals } from '../tables.js';

export const approvalStatus = z.enum(['PENDING', 'APPROVED', 'REJECTED', 'WITHDRAWN']);

export const NOTHING_YET = 'Nothing moves until another operator approves it.';

/** A file has up to 2,000 payouts, which is too many for a row of a list. */
export const MAX_DESTINATIONS = 50;

const destination = z
  .object({
    to: z.enum(['PAYMENT_METHOD', 'BANK_ACCOUNT', 'POINTS', 'WALLET', 'SELLER_BALANCE']),
    owner: z.string().describe("The buyer's or the seller's id."),
    amount: z.int(),
    bankAccount: maskedAccountView.nullable(),
  })
  .meta({ id: 'Destination' });
export type Destination = z.output<typeof destination>;

const problem = z.object({ code: z.string(), message: z.string() });

const common = z.object({
  id: z.string(),
  status: approvalStatus,
  subject: z
    .string()
    .describe('The order, the payout or its file, the seller, or the buyer. It has one pending request of a kind.'),
  file: z
    .object({ id: z.string(), date: z.iso.date() })
    .nullable()
    .describe('The transfer file that is its subject, or that holds the payout which is.'),
  payout: payoutView
    .pick({ sellerId: true, sellerName: true, status: true })
    .nullable()
    .describe('As it stands today.'),
  unseenBuyer: z.boolean().describe('It is pending, and would credit a buyer id that has never been used.'),
  amount: z.int().describe('While it is pending, what approving it would move today. Once approved, what it moved.'),
  requestedAmount: z.int().describe('What it came to when it was asked for.'),
  destinations: z
    .array(destination)
    .describe(`Where \`amount\` goes. Of a larger file, the first ${MAX_DESTINATIONS} payouts.`),
  version: z
    .string()
    .nullable()
    .describe('Stands for the facts shown here. Send it when you approve. Null unless it can be approved.'),
  changed: z.boolean().describe('Its facts are not those that it was asked with, so approving it needs `version`.'),
  obstacle: problem.nullable().describe('Why a pending request cannot be approved at present.'),
  gatewayRefusal: problem.nullable().describe('It was approved, but its refund failed and nothing was returned.'),
  reason: z.string(),
  requestedBy: z.string(),
  decidedBy: z.string().nullable(),
  decidedAt: z.iso.datetime().nullable(),
  note: z.string().nullable(),
  refundId: z.string().nullable().describe('The refund that approving it began. The order shows its outcome.'),
  createdAt: z.iso.datetime(),
});

function ofKind<const Kind extends string, Details extends z.ZodRawShape>(kind: Kind, details: Details) {
  return common.extend({ kind: z.literal(kind), details: z.object(details) });
}

export const approvalView = z
  .discriminatedUnion('kind', [
    ofKind('BALANCE_ADJUSTMENT', { kind: z.enum(['POINTS', 'WALLET']) }),
    ofKind('JOURNAL_ENTRY', { date: z.iso.date(), lines: z.array(accountTotalView) }),
    ofKind('PERIOD_CLOSE', {}),
    ofKind('STORE_KEY', {
      scopes: z.array(z.enum(SCOPES)),
      dailyPointCap: z.int().nullable(),
      digest: z.string().describe("The key's SHA-256, in hex."),
    }),
    ofKind('FORCE_CANCEL', {
      full: z.boolean().describe('Refunds all that remains.'),
      hasRefundAccount: z.boolean(),
      items: refundItems.optional(),
      bearer,
      tenderOrder,
      preview: refundPreview.optional(),
    }),
    ofKind('KEEP_CANCEL', { refundId: z.string() }),
    ofKind('PAYOUT', { payoutIds: z.array(z.string()) }),
    ofKind('PAYOUT_RETURN', {
      wasPaid: z.boolean().describe('It is marked as paid, so the ledger takes the money back.'),
    }),
    ofKind('PAYOUT_SEND', { payoutIds: z.array(z.string()) }),
    ofKind('SELLER_ADJUSTMENT', {}),
    ofKind('REASSIGN_CANCEL', { refundId: z.string(), items: refundItems, bearer, preview: refundPreview }),
    ofKind('REFUND_DOUBT', {
      refundId: z.string(),
      transactionKey: z.string().nullable(),
      outcome: z.enum(['MADE', 'NOT_MADE']).optional(),
    }),
    ofKind('REFUND_RESEND', {
      refundId: z.string(),
      transferReference: z.string().nullable().describe('Null if the gateway sends it again.'),
      account: maskedAccountView,
    }),
    ofKind('MANUAL_REFUND', {
      transferReference: z.string(),
      amount: z.int().optional(),
      items: refundItems.optional(),
      refundId: z.string().optional(),
      bearer,
      tenderOrder,
    }),
    ofKind('PAYMENT_END', {
      paymentId: z.string(),
      chargedBy: z.enum(PAYMENT_METHODS).nullable().describe('Null if nothing was charged.'),
    }),
    ofKind('COMPENSATION_ACCOUNT', { refundId: z.string() }),
    ofKind('FRAUD_REJECTION', { reviewId: z.string() }),
    ofKind('DISPUTE_LOWER', { disputeId: z.string(), to: z.int().describe('`amount` is the difference.') }),
    ofKind('DISPUTE_CLOSE', {
      disputeId: z.string(),
      outcome: z.enum(['WON', 'LOST']),
      bearer: z.enum(BEARERS),
      lostAmount: z.int().nullable(),
      fee: z.int().nullable(),
      separate: z.boolean(),
      bookedAs: z.string().nullable().describe('The earlier cancel at the gateway that holds this loss already.'),
    }),
  ])
  .meta({ id: 'Approval' });
export type ApprovalView = z.output<typeof approvalView>;

/** The kind with its details, still as a union. */
type Action<View = ApprovalView> = View extends ApprovalView ? Pick<View, 'kind' | 'details'> : never;

/** Who may ask for each kind, and who may decide it, besides `admin`. */
export const ROLES_FOR: Record<Action['kind'], Role[]> = {
  BALANCE_ADJUSTMENT: ['support', 'finance'],
  FORCE_CANCEL: ['support', 'finance'],
  JOURNAL_ENTRY: ['finance'],
  PERIOD_CLOSE: ['finance'],
  STORE_KEY: [],
  KEEP_CANCEL: ['support', 'finance'],
  PAYOUT: ['finance'],
  PAYOUT_RETURN: ['finance'],
  PAYOUT_SEND: ['finance'],
  SELLER_ADJUSTMENT: ['finance'],
  REASSIGN_CANCEL: ['support', 'finance'],
  REFUND_DOUBT: ['support', 'finance'],
  REFUND_RESEND: ['support', 'finance'],
  MANUAL_REFUND: ['support', 'finance'],
  PAYMENT_END: ['support', 'finance'],
  DISPUTE_CLOSE: ['support', 'finance'],
  DISPUTE_LOWER: ['support', 'finance'],
  COMPENSATION_ACCOUNT: ['support', 'finance'],
  // Finance decides no review and so cannot ask for this, but it can check an account.
  FRAUD_REJECTION: ['support', 'finance'],
};

/** What an operator asks for. A refund account is kept until the refund is done or the request is given up. */
export type Proposal = Action & Pick<ApprovalView, 'subject' | 'amount' | 'reason'> & { sealedAccount: string | null };

/** Its amount, details and destinations are those that it was asked with, or else those that were last approved. */
export type Approval = Stored & Action & { destinations: Destination[] | null };

type Stored = RowOf<typeof approvals>;

/** A table's description cannot say that the kind decides the shape of the details. Both come from one `Proposal`. */
export function toApproval<Row extends Stored>(row: Row): Row & Approval {
  return row as Row & Approval;
}

/** A request about a file is also one about each of its payouts. */
export function subjectsOf({ subject, details }: Proposal): string[] {
  return [...new Set([subject, ...('payoutIds' in details ? details.payoutIds : [])])];
}
