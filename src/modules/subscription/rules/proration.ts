/** Prices of part of a period, by whole days. A fraction of a won always goes to the buyer. */
import { share } from '../../../platform/money.js';

/** Money that pays for a number of days. */
export interface Outlay {
  amount: number;
  days: number;
}

export function refundFor(unusedDays: number, { amount, days }: Outlay): number {
  return amount - share(amount, Math.max(days - unusedDays, 0), days);
}

/**
 * What the days left cost at the new price, less what has been paid for them. It rounds once, at the end, so that
 * several upgrades in one period do not add up their roundings.
 */
export function upgradePrice(daysLeft: number, wanted: Outlay, paid: Outlay[]): number {
  let [perDay, denominator] = [BigInt(wanted.amount), BigInt(wanted.days)];
  for (const { amount, days } of paid) {
    perDay = perDay * BigInt(days) - BigInt(amount) * denominator;
    denominator *= BigInt(days);
  }
  return Math.max(Number((perDay * BigInt(daysLeft)) / denominator), 0);
}
