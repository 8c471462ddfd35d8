/** The kinds and statuses that the tables and the API share. */
import { z } from 'zod';

export const lineKind = z
  .enum(['SALE', 'REFUND', 'CARRIED_FORWARD', 'SET_OFF', 'SET_OFF_REVERSED'])
  .describe(
    "`CARRIED_FORWARD` is the previous statement's negative balance. `SET_OFF` credits what a payout kept back for " +
      'refunds, so that they are not deducted twice. `SET_OFF_REVERSED` undoes it when that payout is returned.',
  );
export type LineKind = z.output<typeof lineKind>;

export const statementStatus = z
  .enum(['PENDING', 'EXPORTED', 'PAID', 'RETURNED', 'CARRIED_FORWARD'])
  .describe('`RETURNED` is paid out again like `PENDING`. `CARRIED_FORWARD` has nothing to pay.');
export type StatementStatus = z.output<typeof statementStatus>;

export const payoutStatus = z.enum(['EXPORTED', 'PAID', 'RETURNED']);
export type PayoutStatus = z.output<typeof payoutStatus>;
