/** What subscribers pay, worked out anew. */
import { isDeepStrictEqual } from 'node:util';
import { lengthOf, type Span } from './days.js';
import type { Offer } from './subscriber.js';

export interface Deal {
  offer: Offer;
  unitPrice: number;
  quantity: number;
}

/** One try to collect money. */
export interface Bill extends Span {
  orderNo: string;
  deal: Deal;
  isUpgrade: boolean;
  /** False for a try that the buyer has asked for. */
  scheduled: boolean;
  amount: number;
  /** What the buyer should be out of pocket for it, as things stand. */
  net: number;
  /** Whether Tongbo has booked it as paid. */
  paid: boolean;
}

export const priceOf = ({ unitPrice, quantity }: Deal): number => unitPrice * quantity;

export const haveSameCycle = (a: Deal, b: Deal): boolean => isDeepStrictEqual(a.offer.cycle, b.offer.cycle);

export function areSameSale({ offer: a }: Deal, { offer: b }: Deal): boolean {
  return a.sellerId === b.sellerId && a.taxFree === b.taxFree;
}

/** Leaves the shop what the used days are worth, and the buyer any fraction of a won. */
export function returnDays(bill: Bill, unusedDays: number): void {
  bill.net = Math.floor((bill.net * Math.max(lengthOf(bill) - unusedDays, 0)) / lengthOf(bill));
}

/** What `days` cost on the new deal, less what the bills have paid for them, rounded down once. */
export function differenceFor(days: number, deal: Deal, periodDays: number, bills: Bill[]): number {
  const whole = bills.reduce((product, bill) => product * BigInt(lengthOf(bill)), BigInt(periodDays));
  const partOf = (won: number, ofDays: number): bigint => (whole / BigInt(ofDays)) * BigInt(won * days);
  const paid = bills.reduce((sum, bill) => sum + partOf(bill.net, lengthOf(bill)), 0n);
  return Math.max(Number((partOf(priceOf(deal), periodDays) - paid) / whole), 0);
}
