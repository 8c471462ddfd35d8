import { z } from 'zod';
import type { FaultCodes } from '../charge-faults.js';
import { verdicts, type Verdicts } from '../outcomes.js';
import { TOSS_FAULTS } from '../toss/toss-errors.js';

/** Whatever the gateway behind PortOne said, from a decline to its own timeout. It comes as a 502. */
export const RELAYED_ERROR: string = 'PG_PROVIDER';

export const portOneError = z
  .object({
    type: z.string().min(1),
    message: z.string().nullish(),
    pgCode: z.string().nullish(),
    pgMessage: z.string().nullish(),
  })
  .transform(({ type, message, pgCode, pgMessage }) => ({
    code: type,
    message: pgCode ? `${pgMessage ?? message ?? type} (${pgCode})` : (message ?? type),
  }));

const BUSY = ['IDEMPOTENCY_OUTSTANDING_REQUEST'];

/** Our secret or request is at fault, so PortOne did nothing. */
const OUR_FAULT = ['INVALID_REQUEST', 'UNAUTHORIZED', 'FORBIDDEN', 'PAYMENT_NOT_FOUND'];

export const APPROVE_VERDICTS: Verdicts = verdicts({
  busy: BUSY,
  alreadyHandled: ['ALREADY_PAID'],
  refused: [...OUR_FAULT, 'INVALID_PAYMENT_TOKEN', 'INFORMATION_MISMATCH'],
});

export const CANCEL_VERDICTS: Verdicts = verdicts({
  busy: BUSY,
  refused: [
    ...OUR_FAULT,
    // This request did nothing, though an earlier try of it may be what moved the balance.
    'CANCELLABLE_AMOUNT_CONSISTENCY_BROKEN',
    'CANCEL_AMOUNT_EXCEEDS_CANCELLABLE_AMOUNT',
    'CANCEL_TAX_AMOUNT_EXCEEDS_CANCELLABLE_TAX_AMOUNT',
    'CANCEL_TAX_FREE_AMOUNT_EXCEEDS_CANCELLABLE_TAX_FREE_AMOUNT',
    'PAYMENT_ALREADY_CANCELLED',
    // The payment or the request
    'MAX_CANCEL_COUNT_REACHED',
    'NEGATIVE_PROMOTION_ADJUSTED_CANCEL_AMOUNT',
    'PAYMENT_NOT_PAID',
    'PAYMENT_NOT_WAITING_FOR_DEPOSIT',
    'PROMOTION_DISCOUNT_RETAIN_OPTION_SHOULD_NOT_BE_CHANGED',
    'SUM_OF_PARTS_EXCEEDS_CANCEL_AMOUNT',
  ],
});

export const CASH_RECEIPT_VERDICTS: Verdicts = verdicts({
  busy: BUSY,
  refused: [
    ...OUR_FAULT,
    'CASH_RECEIPT_ALREADY_ISSUED',
    'CASH_RECEIPT_NOT_FOUND',
    'CASH_RECEIPT_NOT_ISSUED',
    'CHANNEL_NOT_FOUND',
  ],
});

export const KEY_IS_GONE: string[] = ['BILLING_KEY_ALREADY_DELETED', 'BILLING_KEY_NOT_FOUND', 'BILLING_KEY_NOT_ISSUED'];

const NO_BILLING_TERMS = [
  'CHANNEL_NOT_FOUND',
  'MAX_TRANSACTION_COUNT_REACHED',
  'PAYMENT_SCHEDULE_ALREADY_EXISTS',
  'SUM_OF_PARTS_EXCEEDS_TOTAL_AMOUNT',
];

export const BILLING_VERDICTS: Verdicts = verdicts({
  busy: BUSY,
  alreadyHandled: ['ALREADY_PAID'],
  refused: [...OUR_FAULT, ...KEY_IS_GONE, ...NO_BILLING_TERMS, 'BILLING_KEY_ALREADY_ISSUED', 'INFORMATION_MISMATCH'],
});

/** A decline carries the provider's own code. Of those we know only Toss's, so every other provider's is soft. */
export const PORTONE_FAULTS: FaultCodes = {
  hard: [...KEY_IS_GONE, ...TOSS_FAULTS.hard],
  notTheBuyers: [...OUR_FAULT, ...NO_BILLING_TERMS, ...TOSS_FAULTS.notTheBuyers],
};
