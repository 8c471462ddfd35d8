import { randomUUID } from 'node:crypto';
import { GatewayError, type Route } from '../wire/protocol.js';

/** The shop counts as having PortOne's platform contract once the sandbox has been told of any account. */
export const HOLDER_ROUTE: Route = {
  method: 'GET',
  path: '/platform/bank-accounts/:bank/:accountNumber/holder',
  identify: () => ({ operation: 'holder', orderId: null }),

  admit({ book }) {
    if (book.paidOut.holders.size > 0) return;
    throw new GatewayError('PLATFORM_NOT_ENABLED', 'The sandbox has been told of no account holder.', 403);
  },

  handle({ book }, { params }) {
    const holderName = book.paidOut.holders.get(params.accountNumber ?? '');
    if (!holderName) throw new GatewayError('PLATFORM_EXTERNAL_API_FAILED', 'The bank gave no name.', 503);
    return { holderName, accountVerificationId: randomUUID() };
  },
};
