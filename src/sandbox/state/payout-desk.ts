import { sum } from '../../platform/money.js';
import { DAY_MS } from '../../platform/seoul.js';
import type { PayoutRecord } from './payout-book.js';
import type { Processor } from './processor.js';

/** A transfer completes by itself after this long. */
const TRANSFER_MS = 30_000;

/** Every transfer as it stands now, oldest first. */
export function payoutsNow(processor: Processor): PayoutRecord[] {
  return [...processor.book.paidOut.payouts.values()].map((payout) => payoutNow(processor, payout));
}

export function payoutNow(processor: Processor, payout: PayoutRecord): PayoutRecord {
  const arrived = payout.status === 'REQUESTED' && processor.now() >= payout.requestedAt + TRANSFER_MS;
  return arrived ? { ...payout, status: 'COMPLETED' } : payout;
}

export function paidInLastWeek(processor: Processor, sellerId: string): number {
  const counts = ({ destination, status, requestedAt }: PayoutRecord): boolean =>
    destination === sellerId && status !== 'FAILED' && requestedAt > processor.now() - 7 * DAY_MS;
  return sum(payoutsNow(processor).filter(counts), ({ amount }) => amount);
}

/** The money goes back to the shop's balance. */
export function failPayout({ book }: Processor, payout: PayoutRecord): void {
  if (payout.status === 'FAILED') return;
  book.write({ payout: { ...payout, status: 'FAILED' }, payoutBalance: book.paidOut.balance + payout.amount });
}
