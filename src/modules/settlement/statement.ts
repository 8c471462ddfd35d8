import { z } from 'zod';
import { newId } from '../../platform/ids.js';
import type { Split } from './sale.js';

export const lineKind = z
  .enum(['SALE', 'REFUND', 'CARRIED_FORWARD', 'SET_OFF', 'SET_OFF_REVERSED'])
  .describe(
    "`CARRIED_FORWARD` is the previous statement's negative balance. `SET_OFF` credits what a payout kept back for " +
      'refunds, so that they are not deducted twice. `SET_OFF_REVERSED` undoes it when that payout is returned.',
  );

/** The kinds that move a balance between a seller's statements. They change nothing in what the seller is owed. */
export const BALANCE_KINDS = ['CARRIED_FORWARD', 'SET_OFF', 'SET_OFF_REVERSED'] as const;

/** What a seller has earned or owes for one fact. All three amounts are negative for a refund. */
export interface Line extends Split {
  id: string;
  kind: z.output<typeof lineKind>;
  /** The hold, the refund's share of it, the previous statement, or the payout. */
  sourceId: string;
  sellerId: string;
  orderNo: string | null;
  lineNo: number | null;
  feeBps: number | null;
  occurredAt: Date;
  settlementId: string | null;
}

export function balanceLine(
  kind: (typeof BALANCE_KINDS)[number],
  line: Pick<Line, 'sourceId' | 'sellerId' | 'amount' | 'occurredAt'>,
): Line {
  const noSale = { feeAmount: 0, feeVatAmount: 0, orderNo: null, lineNo: null, feeBps: null };
  return { id: newId(), kind, ...line, ...noSale, settlementId: null };
}

export const statementStatus = z
  .enum(['PENDING', 'EXPORTED', 'PAID', 'RETURNED', 'CARRIED_FORWARD'])
  .describe('`RETURNED` is paid out again like `PENDING`. `CARRIED_FORWARD` has nothing to pay.');

/** The statuses in which a statement waits for a payout. */
export const UNPAID = ['PENDING', 'RETURNED'] as const;
/** Those in which its money has not left the books. */
export const OWED = [...UNPAID, 'EXPORTED'] as const;

export const statementView = z
  .object({
    id: z.string(),
    sellerId: z.string(),
    periodEnd: z.iso.date(),
    lineCount: z.int(),
    grossAmount: z.int(),
    feeAmount: z.int(),
    feeVatAmount: z.int(),
    adjustmentAmount: z
      .int()
      .describe('Refunds after release, net of the fees that they return, carried balances and set-offs.'),
    returnedFeeAmount: z.int().describe('The fees that those refunds returned, for the tax invoice.'),
    returnedFeeVatAmount: z.int(),
    netAmount: z.int().describe('Gross, less the fee and its VAT, plus the adjustment.'),
    payoutDate: z.iso.date(),
    status: statementStatus,
    payoutId: z.string().nullable().describe('The payout that is open or paid for it.'),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: 'Settlement' });
export type StatementView = z.output<typeof statementView>;

/** Only its status and its payout ever change. */
export type Statement = Omit<StatementView, 'createdAt'> & { createdAt: Date };

export function toStatementView(statement: Statement): StatementView {
  return { ...statement, createdAt: statement.createdAt.toISOString() };
}

/** A line's worth to the seller. */
export function netOf({ amount, feeAmount, feeVatAmount }: Split): number {
  return amount - feeAmount - feeVatAmount;
}

/** The same in SQL. */
export const NET = 'amount - feeAmount - feeVatAmount';
