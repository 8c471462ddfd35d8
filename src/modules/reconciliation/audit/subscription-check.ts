/** One charge for each period served. Each order vouches for its charge, and the charges for their subscription. */
import type { Sql } from '../../../platform/database/transaction.js';
import { livePayment } from '../../checkout/index.js';
import { subscriptionsCharged, subscriptionsForAudit } from '../../subscription/index.js';
import type { AuditedCharge, AuditedSubscription } from '../../subscription/index.js';
import type { Check } from './check.js';
import type { AuditedFile } from './order-rules.js';

export function subscriptionCheck(sql: Sql): Check {
  return {
    name: 'subscriptions',
    touched: (recent) => subscriptionsCharged(sql, recent),
    inspect: async (ids) =>
      (await subscriptionsForAudit(sql, ids)).flatMap((subscription) => {
        const { id, buyerId } = subscription;
        return [...periodContradictions(subscription)].map((fault) => ({
          key: id,
          check: 'subscription',
          message: `Subscription ${id}: ${fault}.`,
          subscriptionId: id,
          buyerId,
        }));
      }),
  };
}

/** Where an order contradicts the charge that it was made for. One that is `OPEN` may not have heard its outcome yet. */
export function* chargeContradictions(file: AuditedFile, charge: AuditedCharge | undefined): Generator<string> {
  const { kind, totalAmount, refundedAmount } = file.order;
  if ((kind === 'SUBSCRIPTION') !== (charge !== undefined))
    yield 'its kind disagrees with the charges of subscriptions';
  if (!charge) return;
  if (charge.amount !== totalAmount) yield `it is for ${totalAmount}, and its subscription charged ${charge.amount}`;
  if (charge.status === 'OPEN') return;

  const isPaid = livePayment(file) !== undefined;
  if (isPaid && charge.status === 'FAILED') yield 'it is paid, but its subscription counts it as failed';
  if (!isPaid && charge.status !== 'FAILED') yield 'it is not paid, but its subscription counts it as paid';
  const wasOwed = charge.status === 'CLOSED' && charge.unusedDays !== null && refundedAmount < totalAmount;
  if (wasOwed && !file.refunds.some(({ id }) => id === charge.refundId)) yield 'its unused days were never refunded';
}

function* periodContradictions(subscription: AuditedSubscription): Generator<string> {
  const { status, onTrial, periodStart, periodsServed, charges } = subscription;
  const paid = charges
    .filter((charge) => charge.kind === 'PERIOD' && charge.status !== 'OPEN' && charge.status !== 'FAILED')
    .toSorted((a, b) => a.periodStart.localeCompare(b.periodStart));
  for (const [index, charge] of paid.entries()) {
    const before = paid[index - 1];
    if (before && charge.periodStart <= before.periodEnd) yield `${charge.periodStart} is paid for twice`;
  }

  // A renewal that a cancel has raced buys no period, and goes back.
  const isBegun = (charge: AuditedCharge): boolean => periodsServed > 0 && charge.periodStart <= periodStart;
  const kept = paid.filter((charge) => isBegun(charge) || charge.unusedDays === null).length;
  if (kept !== periodsServed) yield `the periods served are ${periodsServed}, and those charged ${kept}`;

  // After a move to another seller's plan, the upgrade alone pays for the rest of the period.
  const present = charges.filter((charge) => charge.status === 'PAID');
  const isPaidFor = !onTrial && status !== 'INCOMPLETE' && status !== 'CANCELED';
  if (present.length > 0 !== isPaidFor || present.some((charge) => charge.periodStart < periodStart))
    yield `it is ${status}, and its present period disagrees with its charges`;
}
