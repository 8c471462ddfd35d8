import { z } from 'zod';
import type { RowOf } from '../../platform/database/table.js';
import { newId } from '../../platform/ids.js';
import type { Split } from './sale.js';
import type { settlementLines, settlements } from './tables.js';
import { statementStatus } from './vocabulary.js';

/** The kinds that move a balance between a seller's statements. They change nothing in what the seller is owed. */
export const BALANCE_KINDS = ['CARRIED_FORWARD', 'SET_OFF', 'SET_OFF_REVERSED'] as const;

export type Line = RowOf<typeof settlementLines>;

/** A line that belongs to no order and bears no fee. */
export function balanceLine(
  kind: (typeof BALANCE_KINDS)[number] | 'ADJUSTMENT',
  line: Pick<Line, 'sourceId' | 'sellerId' | 'amount' | 'occurredAt'>,
): Line {
  const noSale = { feeAmount: 0, feeVatAmount: 0, orderNo: null, lineNo: null, feeBps: null };
  return { id: newId(), kind, ...line, ...noSale, settlementId: null };
}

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
      .describe(
        'Refunds after release, net of the fees that they return, adjustments by operators, carried balances and set-offs.',
      ),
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

export type Statement = RowOf<typeof settlements>;

export function toStatementView(statement: Statement): StatementView {
  return { ...statement, createdAt: statement.createdAt.toISOString() };
}

/** A line's worth to the seller. */
export function netOf({ amount, feeAmount, feeVatAmount }: Split): number {
  return amount - feeAmount - feeVatAmount;
}

/** The same in SQL. */
export const NET = 'amount - feeAmount - feeVatAmount';
