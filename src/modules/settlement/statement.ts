import { z } from 'zod';
import type { Split } from './sale.js';

/** `CARRIED_FORWARD` is the negative balance of the seller's previous statement. */
export const lineKind = z.enum(['SALE', 'REFUND', 'CARRIED_FORWARD']);

/** What a seller has earned or owes for one fact. All three amounts are negative for a refund. */
export interface Line extends Split {
  id: string;
  kind: z.output<typeof lineKind>;
  /** The hold, the refund's share of it, or the previous statement. */
  sourceId: string;
  sellerId: string;
  orderNo: string | null;
  lineNo: number | null;
  feeBps: number | null;
  occurredAt: Date;
  settlementId: string | null;
}

export const statementStatus = z
  .enum(['PENDING', 'EXPORTED', 'PAID', 'RETURNED', 'CARRIED_FORWARD'])
  .describe('`RETURNED` is paid out again like `PENDING`. `CARRIED_FORWARD` has nothing to pay.');

/** The statuses in which the seller is still owed the statement's net amount. */
export const OWED = ['PENDING', 'EXPORTED', 'RETURNED'] as const;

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
      .describe('Refunds after release, net of the fees that they return, and carried balances.'),
    returnedFeeAmount: z.int().describe('The fees that those refunds returned, for the tax invoice.'),
    returnedFeeVatAmount: z.int(),
    netAmount: z.int().describe('Gross, less the fee and its VAT, plus the adjustment.'),
    payoutDate: z.iso.date(),
    status: statementStatus,
    createdAt: z.iso.datetime(),
  })
  .meta({ id: 'Settlement' });
export type StatementView = z.output<typeof statementView>;

/** Only its status ever changes. */
export type Statement = Omit<StatementView, 'createdAt'> & { createdAt: Date };

export function toStatementView(statement: Statement): StatementView {
  return { ...statement, createdAt: statement.createdAt.toISOString() };
}

/** A line's worth to the seller, in SQL. */
export const NET = 'amount - feeAmount - feeVatAmount';
