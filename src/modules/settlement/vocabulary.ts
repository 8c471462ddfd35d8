/** The kinds and statuses that the tables and the API share. */
import { z } from 'zod';
import { RECIPIENT_STATUSES } from '../payment/index.js';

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

/** The `provider` of payouts that an operator carries to the bank. Any other is the name of a gateway. */
export const BANK_FILE = 'file';

export const transferState = z
  .enum(['QUEUED', 'SENT', 'ACCEPTED', 'IN_DOUBT', 'COMPLETED', 'ENDED'])
  .describe(
    '`QUEUED`: approved, and no money has moved. `SENT`: the outcome is unknown. `ACCEPTED`: the service is making it. ' +
      "`IN_DOUBT`: the service's list contradicts its answer. `COMPLETED`: paid, and watched for a return. " +
      "`ENDED`: see the payout's status.",
  );
export type TransferState = z.output<typeof transferState>;

export const recipientStatus = z
  .enum(['UNREGISTERED', ...RECIPIENT_STATUSES])
  .describe('`LIMITED` is paid up to a weekly limit, `APPROVED` without one, and the others not at all.');
export type RecipientStatus = z.output<typeof recipientStatus>;

export const holderCheckView = z.object({
  result: z.enum(['PENDING', 'MATCHES', 'DIFFERS', 'UNAVAILABLE']),
  holder: z.string().nullable().describe('The name that the bank has.'),
  problem: z.string().nullable().describe('Why there is no answer.'),
});
export type HolderCheck = z.output<typeof holderCheckView> & { tries: number };

export const bankFileField = z.enum([
  'BANK_NAME',
  'BANK_CODE',
  'ACCOUNT_NUMBER',
  'ACCOUNT_DIGITS',
  'AMOUNT',
  'HOLDER',
  'SELLER_NAME',
  'SELLER_ID',
  'PAYOUT_ID',
  'TEXT',
]);

export interface BankFileColumn {
  field: z.output<typeof bankFileField>;
  header: string;
  text?: string | undefined;
}
