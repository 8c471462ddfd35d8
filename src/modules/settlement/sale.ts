import { share } from '../../platform/money.js';
import type { Envelope } from '../../platform/outbox/event.js';
import { EscrowReclaimed, EscrowReleased } from '../escrow/events.js';
import type { SaleAccrued, SaleReclaimed } from './events.js';
import { sharesBetween, UNRELEASED } from './tax-split.js';

export const ESCROW_EVENTS = [EscrowReleased, EscrowReclaimed];
export type EscrowEvent = Envelope<(typeof ESCROW_EVENTS)[number]>;
export type SaleEvent = Envelope<typeof SaleAccrued | typeof SaleReclaimed>;

export interface Split {
  amount: number;
  feeAmount: number;
  feeVatAmount: number;
}

/** What a seller keeps for returned units, as for return shipping, is no sale and bears no fee. */
function splitOf(amount: number, feeBps: number, keptAmount = 0): Split {
  const feeAmount = share(amount - keptAmount, feeBps, 10_000);
  return { amount, feeAmount, feeVatAmount: share(feeAmount, 1, 10) };
}

/** What a release, or a refund after one, means for the seller and the shop. */
export function saleFor(event: EscrowEvent): SaleEvent {
  const at = event.occurredAt.toISOString();
  const { sellerId, feeBps, holdId } = event.data;
  if (event.type === 'escrow.released') {
    const tenders = sharesBetween(UNRELEASED, event.data, sellerId === null);
    const data = {
      holdId,
      sellerId,
      ...splitOf(event.data.amount, feeBps, event.data.keptAmount),
      tenders,
      releasedAt: at,
    };
    return { ...event, type: 'sale.accrued', data };
  }
  // As a difference, so that refunds in any steps return the fee and its VAT to the won.
  const before = splitOf(event.data.amountBefore, feeBps, event.data.keptBefore);
  const after = splitOf(event.data.amountAfter, feeBps, event.data.keptAfter);
  const data = {
    reclaimId: event.data.reclaimId,
    sellerId,
    amount: before.amount - after.amount,
    feeAmount: before.feeAmount - after.feeAmount,
    feeVatAmount: before.feeVatAmount - after.feeVatAmount,
    tenders: sharesBetween(
      { amount: after.amount, takings: event.data.takingsAfter },
      { amount: before.amount, takings: event.data.takingsBefore },
      sellerId === null,
    ),
    reclaimedAt: at,
  };
  return { ...event, type: 'sale.reclaimed', data };
}
