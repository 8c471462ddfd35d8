import { DAY_MS } from '../../platform/seoul.js';
import { INPUTS } from '../control/inputs.js';
import { GatewayError, type Protocol, type Route } from '../wire/protocol.js';
import { BILLING_ROUTES } from './billing.js';
import { CASH_RECEIPT_ROUTES } from './cash-receipts.js';
import { tossStatusOf } from './errors.js';
import { LIST_ROUTES } from './lists.js';
import { userOf } from './merchants.js';
import { PAYMENT_ROUTES } from './payments.js';

interface Alterable {
  orderId?: string;
  totalAmount?: number;
  cancels?: { cancelAmount: number }[] | null;
}

/** Under a test key, a header makes a request fail with any code. A confirm that is refused so counts as declined. */
function failingOnRequest(route: Route): Route {
  return {
    ...route,
    handle(processor, request, fault) {
      const code = request.headers['tosspayments-test-code']?.toString();
      if (!code) return route.handle(processor, request, fault);
      if (route.identify(processor, request).operation === 'approve' && tossStatusOf(code) < 500) {
        return route.handle(processor, request, INPUTS.addFault.parse({ kind: 'decline', code }));
      }
      throw new GatewayError(code, 'The request asked for this error.');
    },
  };
}

export const TOSS: Protocol = {
  gateway: 'toss',
  routes: [...PAYMENT_ROUTES, ...BILLING_ROUTES, ...LIST_ROUTES, ...CASH_RECEIPT_ROUTES].map(failingOnRequest),
  idempotencyLifetimeMs: 15 * DAY_MS,
  codes: {
    inFlight: 'IDEMPOTENT_REQUEST_PROCESSING',
    serverError: 'FAILED_INTERNAL_SYSTEM_PROCESSING',
    cancelRefused: 'NOT_CANCELABLE_PAYMENT',
    refused: 'FORBIDDEN_REQUEST',
  },

  admit({ credentials }, { authorization = '' }, idempotencyKey) {
    const pair = userOf({ authorization });
    if (authorization !== '' && (!authorization.startsWith('Basic ') || !pair.endsWith(':'))) {
      throw new GatewayError('INCORRECT_BASIC_AUTH_FORMAT', 'Send the secret key and a colon, in base64.');
    }
    const { tossSecretKey, tossBillingSecretKey = tossSecretKey } = credentials;
    if (pair !== `${tossSecretKey}:` && pair !== `${tossBillingSecretKey}:`)
      throw new GatewayError('UNAUTHORIZED_KEY', 'Unknown secret key.');
    if (idempotencyKey !== null && (idempotencyKey === '' || idempotencyKey.length > 300)) {
      throw new GatewayError('INVALID_IDEMPOTENCY_KEY', 'An idempotency key has 1 to 300 characters.');
    }
  },

  envelope: ({ code, message, status }) => ({ status: status ?? tossStatusOf(code), body: { code, message } }),

  alter(body, operation, { replyAmount, replyOrderId }) {
    const payment = body as Alterable;
    const cancel = operation === 'cancel' ? payment.cancels?.at(-1) : undefined;
    if (cancel) cancel.cancelAmount = replyAmount ?? cancel.cancelAmount;
    else payment.totalAmount = replyAmount ?? payment.totalAmount;
    payment.orderId = replyOrderId ?? payment.orderId;
  },
};
