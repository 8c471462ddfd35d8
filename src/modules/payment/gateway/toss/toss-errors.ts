import { z } from 'zod';
import type { FaultCodes } from '../charge-faults.js';
import { classify, refused, verdicts, type ErrorReply, type Verdicts } from '../outcomes.js';
import type { Refused, Unknown } from '../port.js';

export const tossError = z
  .object({ code: z.string().min(1), message: z.string().nullish() })
  .transform(({ code, message }) => ({ code, message: message ?? code }));

const BUSY = ['IDEMPOTENT_REQUEST_PROCESSING', 'FORBIDDEN_CONSECUTIVE_REQUEST'];

/** Our key, contract or request is at fault, so Toss did nothing. */
const OUR_FAULT = [
  'API_VERSION_UPDATE_NEEDED',
  'FORBIDDEN_REQUEST',
  'INCORRECT_BASIC_AUTH_FORMAT',
  'INVALID_API_KEY',
  'INVALID_IDEMPOTENCY_KEY',
  'INVALID_ORDER_ID',
  'INVALID_REQUEST',
  'INVALID_UNREGISTERED_SUBMALL',
  'NOT_FOUND_MERCHANT',
  'NOT_FOUND_PAYMENT',
  'NOT_FOUND_TERMINAL_ID',
  'NOT_REGISTERED_BUSINESS',
  'UNAUTHORIZED_KEY',
];

export const APPROVE_VERDICTS: Verdicts = verdicts({
  busy: BUSY,
  // "Processed" need not mean paid.
  alreadyHandled: ['ALREADY_PROCESSED_PAYMENT', 'ALREADY_COMPLETED_PAYMENT'],
  refused: [
    ...OUR_FAULT,
    'DUPLICATED_ORDER_ID',
    'NOT_FOUND_PAYMENT_SESSION',
    // The card or the buyer
    'EXCEED_MAX_AUTH_COUNT',
    'FDS_ERROR',
    'INVALID_AUTHORIZE_AUTH',
    'INVALID_CARD_EXPIRATION',
    'INVALID_CARD_LOST_OR_STOLEN',
    'INVALID_CARD_NUMBER',
    'INVALID_PASSWORD',
    'INVALID_REJECT_CARD',
    'INVALID_STOPPED_CARD',
    'NOT_ALLOWED_POINT_USE',
    'REJECT_CARD_COMPANY',
    'REJECT_CARD_PAYMENT',
    // Instalments
    'EXCEED_MAX_CARD_INSTALLMENT_PLAN',
    'INVALID_CARD_INSTALLMENT_PLAN',
    'NOT_SUPPORTED_INSTALLMENT_PLAN_CARD_OR_MERCHANT',
    'NOT_SUPPORTED_MONTHLY_INSTALLMENT_PLAN',
    // Limits
    'BELOW_MINIMUM_AMOUNT',
    'EXCEED_MAX_AMOUNT',
    'EXCEED_MAX_DAILY_PAYMENT_COUNT',
    'EXCEED_MAX_MONTHLY_PAYMENT_AMOUNT',
    'EXCEED_MAX_ONE_DAY_AMOUNT',
    'EXCEED_MAX_ONE_DAY_WITHDRAW_AMOUNT',
    'EXCEED_MAX_ONE_TIME_WITHDRAW_AMOUNT',
    'EXCEED_MAX_PAYMENT_AMOUNT',
    // The bank account
    'INVALID_ACCOUNT_INFO_RE_REGISTER',
    'NOT_AVAILABLE_BANK',
    'NOT_AVAILABLE_PAYMENT',
    'REJECT_ACCOUNT_PAYMENT',
    'REJECT_TOSSPAY_INVALID_ACCOUNT',
    'RESTRICTED_TRANSFER_ACCOUNT',
  ],
});

const CANCEL_VERDICTS: Verdicts = verdicts({
  busy: BUSY,
  refused: [
    ...OUR_FAULT,
    // This request did nothing, though an earlier try of it may be what moved the balance.
    'ALREADY_CANCELED_PAYMENT',
    'ALREADY_REFUND_PAYMENT',
    'NOT_CANCELABLE_AMOUNT',
    'NOT_MATCHES_REFUNDABLE_AMOUNT',
    // The refund account
    'FORBIDDEN_BANK_REFUND_REQUEST',
    'INVALID_BANK',
    'INVALID_REFUND_ACCOUNT_INFO',
    'INVALID_REFUND_ACCOUNT_NUMBER',
    'NOT_AVAILABLE_BANK',
    // The payment or the contract
    'EXCEED_CANCEL_AMOUNT_DISCOUNT_AMOUNT',
    'EXCEED_CANCEL_LIMIT',
    'EXCEED_MAX_REFUND_AMOUNT',
    'EXCEED_MAX_REFUND_DUE',
    'NOT_ALLOWED_PARTIAL_REFUND',
    'NOT_ALLOWED_PARTIAL_REFUND_WAITING_DEPOSIT',
    'NOT_CANCELABLE_PAYMENT',
    'NOT_CANCELABLE_PAYMENT_FOR_DORMANT_USER',
    'NOT_SUPPORTED_REFUND',
    'REFUND_REJECTED',
  ],
});

export function classifyCancel(reply: ErrorReply | Unknown): Refused | Unknown {
  // Toss passes on its escrow's firm refusal as a server error. Only the mark in the message tells the two apart.
  if (reply.kind === 'error' && reply.code === 'FAILED_INTERNAL_SYSTEM_PROCESSING' && /\bES12\b/.test(reply.message)) {
    const advice = "Register the shipment in Toss's console, and ask again once the purchase is confirmed there.";
    return refused('PARTIAL_REFUND_NOT_ALLOWED', `Toss's escrow returns this payment only in full. ${advice}`);
  }
  const outcome = classify(reply, CANCEL_VERDICTS);
  return outcome.kind === 'refused' && outcome.code === 'NOT_AVAILABLE_BANK'
    ? { ...outcome, bankClosed: true }
    : outcome;
}

export const CASH_RECEIPT_VERDICTS: Verdicts = verdicts({
  busy: BUSY,
  refused: [...OUR_FAULT, 'DUPLICATED_CASH_RECEIPT'],
});

/** Toss has no such billing key. A secret key of another merchant id may get the same answers. */
export const KEY_IS_GONE: string[] = [
  'ALREADY_REMOVED_BILLING_KEY',
  'BILLING_KEY_NOT_FOUND',
  'INVALID_BILL_KEY_REQUEST',
  'NOT_FOUND_BILLING',
];

const NO_BILLING_TERMS = ['BELOW_MINIMUM_AMOUNT', 'NOT_MATCHES_CUSTOMER_KEY', 'NOT_SUPPORTED_METHOD'];

export const TOSS_FAULTS: FaultCodes = {
  hard: [
    ...KEY_IS_GONE,
    'INVALID_CARD_EXPIRATION',
    'INVALID_CARD_LOST_OR_STOLEN',
    'INVALID_CARD_NUMBER',
    'INVALID_REJECT_CARD',
    'INVALID_STOPPED_CARD',
    'NOT_SUPPORTED_CARD_TYPE',
  ],
  notTheBuyers: [
    ...OUR_FAULT,
    ...BUSY,
    ...NO_BILLING_TERMS,
    'DUPLICATED_ORDER_ID',
    // Outages. They settle nothing as a reply, but a lookup may show one as the reason why a payment failed.
    'CARD_PROCESSING_ERROR',
    'COMMON_ERROR',
    'FAILED_CARD_COMPANY_RESPONSE',
    'FAILED_DB_PROCESSING',
    'FAILED_INTERNAL_SYSTEM_PROCESSING',
    'FAILED_PAYMENT_INTERNAL_SYSTEM_PROCESSING',
    'NOT_AVAILABLE_BANK',
    'NOT_AVAILABLE_PAYMENT',
    'PROVIDER_ERROR',
    'UNKNOWN_PAYMENT_ERROR',
  ],
};

export const BILLING_VERDICTS: Verdicts = new Map([
  ...APPROVE_VERDICTS,
  ...verdicts({
    busy: BUSY,
    // Each charge has an order id of its own, so only an earlier send of this charge can have used it.
    alreadyHandled: ['DUPLICATED_ORDER_ID'],
    refused: [...TOSS_FAULTS.hard, ...NO_BILLING_TERMS, 'INVALID_BILLING_AUTH'],
  }),
]);
