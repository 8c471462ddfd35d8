import { share } from '../../platform/money.js';
import type { Envelope } from '../../platform/outbox/event.js';
import { EscrowReclaimed, EscrowReleased, EscrowReserved } from '../escrow/events.js';
import type { SaleAccrued, SaleReclaimed, SaleReserved } from './events.js';
import { sharesBetween, UNRELEASED } from './tax-split.js';

export const ESCROW_EVENTS = [EscrowReleased, EscrowReclaimed, EscrowReserved];
export type EscrowEvent = Envelope<(typeof ESCROW_EVENTS)[number]>;
export type SaleEvent = Envelope<typeof SaleAccrued | typeof SaleReclaimed | typeof SaleReserved>;

export interface Split {
  amount: number;
  feeAmount: number;
  feeVatAmount: number;
}

/** What a seller keeps for returned units, as for return shipping, is no sale and bears no fee. */
export function splitOf(amount: number, feeBps: number, keptAmount = 0): Split {
  const feeAmount = share(amount - keptAmount, feeBps, 10_000);
  return { amount, feeAmount, feeVatAmount: share(feeAmount, 1, 10) };
}

/** What a seller would lose with that much of a hold, and so what payouts keep back while it is disputed. */
export function reserveFor(reservedAmount: number, feeBps: number): number {
  const { amount, feeAmount, feeVatAmount } = splitOf(reservedAmount, feeBps);
  return amount - feeAmount - feeVatAmount;
}

/** What a release, or a refund or a dispute after one, means for the seller and the shop. */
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
  if (event.type === 'escrow.reserved') {
    const { reserveId, reservedBefore, reservedAfter } = event.data;
    const amount = reserveFor(reservedAfter, feeBps) - reserveFor(reservedBefore, feeBps);
    return {
      ...event,
      type: 'sale.reserved',
      data: { reserveId, sellerId, amount, feeAmount: 0, feeVatAmount: 0, tenders: null },
    };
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
