import { z } from 'zod';
import { institutionCodeOf, withoutSeparators } from '../../../../platform/banks.js';
import { verdicts, type Verdicts } from '../outcomes.js';
import type { BankAccount } from '../port.js';
import type { Recipient, ServiceTransfer } from '../seller-port.js';
import { meaningOf } from '../wire.js';
import { tossError } from './toss-errors.js';

/** Errors come in the envelope of version 2, or bare from the layer in front of it. */
export const payoutError = z.union([z.object({ error: tossError }).transform(({ error }) => error), tossError]);

export function entity<T>(body: z.ZodType<T>): z.ZodType<T> {
  return z
    .object({ entityBody: z.unknown() })
    .transform(({ entityBody }) => entityBody)
    .pipe(body);
}

export const money = z.object({ currency: z.literal('KRW'), value: z.int() }).transform(({ value }) => value);

const SELLER_STATUSES = {
  APPROVAL_REQUIRED: 'IDENTITY_REQUIRED',
  PARTIALLY_APPROVED: 'LIMITED',
  KYC_REQUIRED: 'KYC_REQUIRED',
  APPROVED: 'APPROVED',
} as const;

const tossAccount = z.object({ bankCode: z.string(), accountNumber: z.string() });

export const tossSeller: z.ZodType<Recipient> = z
  .object({ id: z.string().min(1), status: z.string(), account: tossAccount })
  .transform(({ id, status, account }) => ({
    id,
    // A status that Toss adds later is not taken for leave to pay.
    status: meaningOf(SELLER_STATUSES, status) ?? 'KYC_REQUIRED',
    paysTo: (ours: BankAccount) => isSame(account, ours),
  }));

/** Toss may answer with the two-digit code of a bank, and may mask digits of the number. */
function isSame({ bankCode, accountNumber }: z.output<typeof tossAccount>, ours: BankAccount): boolean {
  const [shown, digits] = [withoutSeparators(accountNumber), withoutSeparators(ours.number)];
  const agrees = shown.length === digits.length && [...shown].every((sign, at) => sign === '*' || sign === digits[at]);
  return agrees && institutionCodeOf(bankCode) === institutionCodeOf(ours.bank);
}

const PAYOUT_STATES = {
  REQUESTED: 'UNDER_WAY',
  IN_PROGRESS: 'UNDER_WAY',
  COMPLETED: 'PAID',
  FAILED: 'FAILED',
  CANCELED: 'FAILED',
  REJECTED: 'FAILED',
  DELETED: 'FAILED',
} as const;

export const tossPayout: z.ZodType<ServiceTransfer> = z
  .object({
    id: z.string().min(1),
    destination: z.string(),
    amount: money,
    status: z.string(),
    error: tossError.nullish(),
  })
  .transform(({ id, destination, amount, status, error }) => {
    // Under a status that Toss adds later the money stays reserved.
    const state = meaningOf(PAYOUT_STATES, status) ?? 'UNDER_WAY';
    const failure = state === 'FAILED' ? (error ?? { code: status, message: 'Toss did not make the transfer' }) : null;
    return { id, recipientId: destination, amount, state, failure };
  });

/** The shop's balance, key or contract is at fault, so every other seller's transfer would be refused too. */
export const SHOP_REFUSALS: readonly string[] = [
  'EXCEEDED_PAYOUT_BALANCE_AMOUNT',
  'FORBIDDEN_OVERDUE_PAYOUT_FEE',
  'FORBIDDEN_REQUEST',
  'INVALID_ENCRYPTION',
  'UNAUTHORIZED_KEY',
];

export const PAYOUT_VERDICTS: Verdicts = verdicts({
  busy: ['PREVIOUS_REQUEST_IN_PROGRESS', 'IDEMPOTENT_REQUEST_PROCESSING', 'EXCEED_MAXIMUM_REQUESTS'],
  alreadyHandled: ['DUPLICATE_PAYOUT_REQUEST', 'DUPLICATE_SELLER'],
  refused: [
    ...SHOP_REFUSALS,
    'BANK_ACCOUNT_VERIFICATION_FAIL',
    'FORBIDDEN_SELLER_MODIFY',
    'FORBIDDEN_SELLER_PAYOUT',
    'INVALID_ACCOUNT_INFO',
    'INVALID_BUSINESS_NUMBER',
    'INVALID_REQUEST',
    'INVALID_SELLER_INFO',
    'NOT_FOUND_SELLER',
    'NOT_SELLER_ACCOUNT',
  ],
});
