/** What a cancel that no open refund made is for, on a payment whose money may have gone back in other ways too. */
import { sum } from '../../../platform/money.js';
import { markOf, unreturnedOf, type GatewayCancel, type Payment, type Refund } from '../../payment/index.js';

/** The parts add up to the cancel's amount. */
export interface CancelShares {
  /** Booked before, on the operators' word: as a lost dispute, or as a refund that the gateway's support confirmed. */
  awaited: number;
  /** Taken for a dispute. It is booked when operators close that, because they say who bears it. */
  disputed: number;
  /** A new refund of the order. */
  refunded: number;
  /** Beyond all that the buyer had left to get back. */
  overpaid: number;
}

export const ENDED_BY_OPERATORS = 'ENDED_BY_OPERATORS';

/** Booked on the operators' word, with no cancel of the gateway's to show for it and no transfer of the shop's. */
function isUnshown({ status, cancelAmount, gatewayAmount, transferReference }: Refund): boolean {
  return status === 'DONE' && cancelAmount === 0 && gatewayAmount > 0 && transferReference === null;
}

/**
 * A cancel goes to a dispute, or to what was booked before, if the gateway says so or the amounts are the same. Any
 * other is a new refund as far as the undisputed money reaches. `refunds` are the payment's own.
 */
export function shareCancel(payment: Payment, refunds: Refund[], cancel: GatewayCancel): CancelShares {
  const awaited = Math.max(payment.awaitedAmount, 0);
  const taken = Math.max(-payment.awaitedAmount, 0);
  const left = unreturnedOf(payment) - taken;
  const disputed =
    cancel.chargeback && !payment.rejected ? left : Math.min(Math.max(payment.disputedAmount - taken, 0), left);
  const fits = (refund: Refund): boolean =>
    isUnshown(refund) && (refund.gatewayAmount === cancel.amount || refund.id === markOf(cancel)?.refundId);

  const shares = { awaited: 0, disputed: 0, refunded: 0, overpaid: cancel.amount };
  const give = (part: 'awaited' | 'disputed' | 'refunded', upTo: number): void => {
    const amount = Math.min(upTo - shares[part], shares.overpaid);
    shares[part] += amount;
    shares.overpaid -= amount;
  };
  if (cancel.chargeback || cancel.amount === awaited || refunds.some(fits)) give('awaited', awaited);
  if (cancel.chargeback || shares.overpaid === disputed) give('disputed', disputed);
  give('refunded', left - disputed);
  give('awaited', awaited);
  give('disputed', disputed);
  return shares;
}

/** Why a person must look at this cancel, if so. Booking it leaves the books true, but somebody may be paid twice. */
export function objectionToCancel(
  payment: Payment,
  refunds: Refund[],
  cancel: GatewayCancel,
  { refunded, overpaid }: CancelShares,
): string | null {
  if (overpaid > 0) return `The buyer has got back ${overpaid} won more than they paid. Ask them to return it.`;
  if (refunded === 0) return null;
  const mayBeIt = ({ id, gatewayAmount }: Refund): boolean =>
    markOf(cancel) ? markOf(cancel)?.refundId === id : gatewayAmount === cancel.amount;
  if (refunds.some((refund) => refund.failureCode === ENDED_BY_OPERATORS && mayBeIt(refund))) {
    return 'The gateway has made a refund that operators ended as not made. Check that it was not paid again.';
  }
  if (refunds.some(({ transferReference }) => transferReference !== null)) {
    return 'The gateway canceled after the shop had refunded by bank transfer. Check that both were meant.';
  }
  return payment.awaitedAmount > 0 || payment.disputedAmount > 0
    ? 'This cancel fits no dispute and nothing that operators booked, so it is booked as a further refund.'
    : null;
}

/** What operators have booked as made by the gateway, and the gateway does not show. It need never show a dispute. */
export function missingCancels(payment: Payment, refunds: Refund[]): number {
  const losses = refunds.filter((refund) => isUnshown(refund) && refund.cause === 'DISPUTE');
  return Math.max(payment.awaitedAmount - sum(losses, (loss) => loss.gatewayAmount), 0);
}
