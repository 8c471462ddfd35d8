import { sum } from '../../../platform/money.js';
import { livePayment } from '../../checkout/index.js';
import { openAmountOf, type Dispute } from '../../dispute/index.js';
import type { AuditedFile } from './order-rules.js';

/** Where an order's disputes contradict its payment, its refunds or its holds. */
export function* disputeContradictions(file: AuditedFile, disputes: Dispute[]): Generator<string> {
  const { disputedAmount = 0, disputeFeeAmount = 0 } = livePayment(file) ?? {};
  const [open, fees] = [openAmountOf(disputes), sum(disputes, ({ fee }) => fee)];
  if (disputedAmount !== open) yield `its payment shows ${disputedAmount} as disputed, and its open disputes ${open}`;
  if (disputeFeeAmount !== fees)
    yield `its payment shows ${disputeFeeAmount} in dispute fees, and its disputes ${fees}`;

  for (const { lineNo, disputed, reservedAmount } of file.holds) {
    if (open > 0 && !disputed) yield `line ${lineNo} is disputed, but its hold is not frozen`;
    if (open === 0 && (disputed || reservedAmount > 0)) yield `the hold of line ${lineNo} is kept back for no dispute`;
  }
  for (const { id, status, amount, refundId } of disputes) {
    const refund = file.refunds.find((one) => one.id === refundId);
    const booked = refund?.status === 'DONE' ? refund.gatewayAmount : 0;
    if (booked !== (status === 'LOST' ? amount : 0))
      yield `dispute ${id} of ${amount} is ${status}, and ${booked} is booked`;
  }
  for (const { id, cause, amount } of file.refunds) {
    const stray = cause === 'DISPUTE' && amount > 0 && !disputes.some(({ refundId }) => refundId === id);
    if (stray) yield `refund ${id} is the loss of no dispute`;
  }
}
