import type { OrderFile } from '../checkout/index.js';
import type { Dispute } from './tables.js';

/**
 * The id of a refund that may be this loss already. Some gateways show a chargeback as an ordinary cancel, and one that
 * comes before anybody has opened the dispute is booked as made in the gateway's console.
 */
export function earlierCancelFor({ payments, refunds }: OrderFile, all: Dispute[], amount: number): string | null {
  // The gateway has taken money for this dispute since, so no earlier cancel was for it.
  if (payments.some(({ awaitedAmount }) => awaitedAmount < 0)) return null;
  const found = refunds.findLast(
    ({ id, cause, status, gatewayAmount }) =>
      cause === 'GATEWAY' && status === 'DONE' && gatewayAmount === amount && !all.some((one) => one.refundId === id),
  );
  return amount > 0 && found ? found.id : null;
}
