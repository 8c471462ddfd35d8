/** The rules for the bank transfer with which a gateway returns a virtual account's money, days after the cancel. */
import { DAY_MS } from '../../../platform/seoul.js';
import type { Refund, RefundTransfer } from '../../payment/index.js';

export type TransferDecision =
  | { do: 'nothing' }
  | { do: 'arrive'; refundId: string }
  /** The gateway has the money again, and the buyer is still owed it. */
  | { do: 'bounce'; refundId: string }
  /** Somebody has sent it again in the gateway's console. */
  | { do: 'follow-again'; refundId: string }
  /** The gateway does not say how it went. */
  | { do: 'stop-following'; refundId: string }
  | { do: 'report-contradiction'; refundId: string; because: string };

/** A transfer takes about two business days, and a long weekend may lie between them. */
const USUAL_MS = 5 * DAY_MS;
const OVERDUE_MS = 21 * DAY_MS;

export function isFollowed({ transfer }: Refund): boolean {
  return transfer?.status === 'PENDING';
}

/** `said` is the gateway's one word for the whole payment, and `siblings` are all of that payment's refunds. */
export function decideTransfer(
  refund: Refund,
  siblings: Refund[],
  said: RefundTransfer | undefined,
  now: Date,
): TransferDecision {
  const { id: refundId, transfer } = refund;
  if (!transfer) return { do: 'nothing' };
  const others = siblings.flatMap((one) => (one !== refund && one.transfer ? one.transfer : []));
  if (transfer.status !== 'PENDING') {
    // The word is about this transfer only if the payment has had no other since it began.
    const isAboutIt = others.every(({ status, since }) => status === 'ARRIVED' && since < transfer.since);
    if (!isAboutIt || said === undefined || said === 'FAILED') return { do: 'nothing' };
    if (transfer.status === 'BOUNCED') return { do: 'follow-again', refundId };
    if (transfer.status !== 'SENT_BY_SHOP') return { do: 'nothing' };
    const because = 'The gateway has sent a bounced refund again, and so has the shop. The buyer may have it twice.';
    return { do: 'report-contradiction', refundId, because };
  }

  const ageMs = now.getTime() - Date.parse(transfer.since);
  if (said === undefined) return ageMs < USUAL_MS ? { do: 'nothing' } : { do: 'stop-following', refundId };
  if (said === 'PENDING') {
    if (ageMs < OVERDUE_MS) return { do: 'nothing' };
    return { do: 'report-contradiction', refundId, because: "A refund's transfer is still pending after three weeks." };
  }
  // A gateway may go on showing how an earlier transfer ended, until this one has too.
  const mayBeOld =
    said === 'FAILED'
      ? transfer.tries > 1 || others.some(({ bouncedAt }) => bouncedAt !== undefined && bouncedAt <= transfer.since)
      : others.some(({ status }) => status !== 'PENDING');
  if (mayBeOld && ageMs < USUAL_MS) return { do: 'nothing' };
  return { do: said === 'FAILED' ? 'bounce' : 'arrive', refundId };
}
