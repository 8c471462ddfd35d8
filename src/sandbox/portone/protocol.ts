import { GatewayError, type Protocol } from '../wire/protocol.js';
import { BILLING_ROUTES } from './billing.js';
import { CASH_RECEIPT_ROUTES } from './cash-receipts.js';
import { EVENT_ROUTES } from './events.js';
import { HOLDER_ROUTE } from './holders.js';
import { PAYMENT_ROUTES } from './payments.js';

/** PortOne's own error types. Any other code comes from the gateway behind the channel. */
const STATUSES = new Map(
  Object.entries({
    INVALID_REQUEST: 400,
    INVALID_PAYMENT_TOKEN: 400,
    MAX_TRANSACTION_COUNT_REACHED: 400,
    NEGATIVE_PROMOTION_ADJUSTED_CANCEL_AMOUNT: 400,
    PROMOTION_DISCOUNT_RETAIN_OPTION_SHOULD_NOT_BE_CHANGED: 400,
    UNAUTHORIZED: 401,
    FORBIDDEN: 403,
    BILLING_KEY_NOT_FOUND: 404,
    CASH_RECEIPT_NOT_FOUND: 404,
    CASH_RECEIPT_NOT_ISSUED: 404,
    CHANNEL_NOT_FOUND: 404,
    PAYMENT_NOT_FOUND: 404,
    ALREADY_PAID: 409,
    BILLING_KEY_ALREADY_DELETED: 409,
    BILLING_KEY_ALREADY_ISSUED: 409,
    CANCELLABLE_AMOUNT_CONSISTENCY_BROKEN: 409,
    CANCEL_AMOUNT_EXCEEDS_CANCELLABLE_AMOUNT: 409,
    CANCEL_TAX_AMOUNT_EXCEEDS_CANCELLABLE_TAX_AMOUNT: 409,
    CANCEL_TAX_FREE_AMOUNT_EXCEEDS_CANCELLABLE_TAX_FREE_AMOUNT: 409,
    CASH_RECEIPT_ALREADY_ISSUED: 409,
    IDEMPOTENCY_OUTSTANDING_REQUEST: 409,
    INFORMATION_MISMATCH: 409,
    MAX_CANCEL_COUNT_REACHED: 409,
    PAYMENT_ALREADY_CANCELLED: 409,
    PAYMENT_NOT_PAID: 409,
    PAYMENT_NOT_WAITING_FOR_DEPOSIT: 409,
    SUM_OF_PARTS_EXCEEDS_CANCEL_AMOUNT: 409,
    SUM_OF_PARTS_EXCEEDS_TOTAL_AMOUNT: 409,
  }),
);

interface Alterable {
  id?: string;
  amount?: { total: number };
  cancellation?: { totalAmount: number };
}

export const PORTONE: Protocol = {
  gateway: 'portone',
  routes: [...PAYMENT_ROUTES, ...BILLING_ROUTES, ...EVENT_ROUTES, ...CASH_RECEIPT_ROUTES, HOLDER_ROUTE],
  idempotencyLifetimeMs: 3 * 3_600_000,
  codes: {
    inFlight: 'IDEMPOTENCY_OUTSTANDING_REQUEST',
    serverError: 'INTERNAL',
    cancelRefused: 'MAX_CANCEL_COUNT_REACHED',
    refused: 'FORBIDDEN',
  },

  admit({ credentials }, { authorization }, idempotencyKey) {
    if (authorization !== `PortOne ${credentials.portoneApiSecret}`) {
      throw new GatewayError('UNAUTHORIZED', 'Unknown API secret.');
    }
    if (idempotencyKey !== null && !/^"[ -~]{16,256}"$/.test(idempotencyKey)) {
      throw new GatewayError('INVALID_REQUEST', 'An idempotency key is 16 to 256 ASCII characters in double quotes.');
    }
  },

  envelope({ code, message, status = STATUSES.get(code) ?? 502 }) {
    if (status !== 502) return { status, body: { type: code, message } };
    return { status, body: { type: 'PG_PROVIDER', message, pgCode: code, pgMessage: message } };
  },

  alter(body, operation, { replyAmount, replyOrderId }) {
    const reply = body as Alterable;
    if (reply.cancellation) reply.cancellation.totalAmount = replyAmount ?? reply.cancellation.totalAmount;
    if (operation !== 'lookup' || !reply.amount) return;
    reply.amount.total = replyAmount ?? reply.amount.total;
    reply.id = replyOrderId ?? reply.id;
  },
};
