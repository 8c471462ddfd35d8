import { clip } from '../../platform/errors.js';
import type { GatewayCancel } from './gateway/port.js';
import type { Refund } from './tables.js';

export {
  CANCEL_REVIEWS,
  type CancelReview,
  REFUND_CAUSES,
  REFUND_STATUSES,
  TRANSFER_STATUSES,
  type Transfer,
  type Doubt,
  type Refund,
} from './tables.js';

/** What the gateway has canceled with this refund. It goes on showing the cancel of one that was reversed. */
export function canceledBy({ status, cancelAmount, gatewayAmount }: Refund): number {
  return status === 'DONE' || status === 'REVERSED' ? (cancelAmount ?? gatewayAmount) : 0;
}

export function cancelKeyOf({ id, callState }: Refund): string {
  return `${id}-${callState.keyNo}`;
}

/** The reason is the only text that both gateways give back with a cancel, so it carries the key. */
export function cancelReasonOf(refund: Refund): string {
  return clip(`[${cancelKeyOf(refund)}] ${refund.reason}`, 200);
}

/** The refund and the key that a cancel's reason names, if it names any. */
export function markOf({ reason }: Pick<GatewayCancel, 'reason'>): { refundId: string; keyNo: number } | null {
  const [, refundId, keyNo] = /\[([0-9A-Z]{26})-(\d+)\]/.exec(reason) ?? [];
  return refundId ? { refundId, keyNo: Number(keyNo) } : null;
}
