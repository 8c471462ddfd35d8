/** The kinds and statuses that the tables and the API share. */
import { z } from 'zod';

export const lineKind = z
  .enum(['SALE', 'REFUND', 'ADJUSTMENT', 'DISPUTE_RESERVE', 'CARRIED_FORWARD', 'SET_OFF', 'SET_OFF_REVERSED'])
  .describe(
    "`ADJUSTMENT` is a bonus or a charge by the operators. `CARRIED_FORWARD` is the previous statement's negative balance. `SET_OFF` credits what a payout kept back for " +
      'a later refund or charge, so that it is not deducted twice. `SET_OFF_REVERSED` undoes it when that payout is returned. ' +
      '`DISPUTE_RESERVE` keeps a disputed sale back, and a second one gives it back when the dispute ends.',
  );
export type LineKind = z.output<typeof lineKind>;

export const statementStatus = z
  .enum(['PENDING', 'EXPORTED', 'PAID', 'RETURNED', 'CARRIED_FORWARD'])
  .describe('`RETURNED` is paid out again like `PENDING`. `CARRIED_FORWARD` has nothing to pay.');
export type StatementStatus = z.output<typeof statementStatus>;

export const payoutStatus = z.enum(['EXPORTED', 'PAID', 'RETURNED']);
export type PayoutStatus = z.output<typeof payoutStatus>;

export const businessType = z.enum(['CORPORATE', 'SOLE_PROPRIETOR', 'INDIVIDUAL']);
export type BusinessType = z.output<typeof businessType>;

export const payoutCycle = z
  .enum(['DAILY', 'WEEKLY', 'SEMI_MONTHLY', 'MONTHLY'])
  .describe("A cycle ends each day, on Sunday, on the 15th and the month's last day, or on the month's last day.");
export type PayoutCycle = z.output<typeof payoutCycle>;
