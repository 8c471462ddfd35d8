/**
 * What refunds have left of one line.
 *
 * The buyer's price for a line is always in three parts: refunded, kept by the seller for units that came back (as
 * for return shipping), and open, which pays for the units that the buyer still has.
 */
import { invariant } from '../../platform/errors.js';
import { share } from '../../platform/money.js';
import { linePrice, type Line } from './order.js';

export function unitsLeft(line: Line): number {
  return line.quantity - line.refundedQuantity;
}

/** What the buyer has paid for the line and not got back: the open part and the kept part. */
export function remainingPrice(line: Line): number {
  return linePrice(line) - line.refundedAmount;
}

/** Where none is stored, it is whatever the returned units cost beyond the line's refunds. */
export function keptAmountOf(line: Line): number {
  return line.keptAmount ?? Math.max(priceOfFirst(line, line.refundedQuantity) - line.refundedAmount, 0);
}

export function openPrice(line: Line): number {
  return remainingPrice(line) - keptAmountOf(line);
}

/** What the next units to come back are worth. Earlier refunds by amount may have left less than they cost. */
export function priceOfUnits(line: Line, quantity: number): number {
  const cost = priceOfFirst(line, line.refundedQuantity + quantity) - priceOfFirst(line, line.refundedQuantity);
  return Math.min(cost, openPrice(line));
}

/** A returned unit takes back its whole part of the platform's discount, and money off takes it back in proportion. */
export function remainingPlatformDiscount(line: Line): number {
  const { platformDiscount } = line;
  const price = linePrice(line);
  const forUnits = share(platformDiscount, line.refundedQuantity, line.quantity);
  if (price === 0) return platformDiscount - forUnits;
  // The books of a line without `keptAmount` took the discount back with the refunded money alone.
  if (line.keptAmount === undefined) return platformDiscount - share(platformDiscount, line.refundedAmount, price);
  return platformDiscount - Math.max(forUnits, share(platformDiscount, price - openPrice(line), price));
}

/** What the line's hold has for the seller, before fees. */
export function worthOf(line: Line): number {
  return remainingPrice(line) + remainingPlatformDiscount(line);
}

/**
 * The line after `quantity` units have come back and `amount` has gone to the buyer. What the units are worth beyond
 * the amount is kept. An amount beyond the open part comes out of what was kept before.
 */
export function refundLine(line: Line, { quantity, amount }: { quantity: number; amount: number }): Line {
  invariant(quantity <= unitsLeft(line) && amount <= remainingPrice(line), `line ${line.lineNo} is over-refunded`);
  const open = Math.max(openPrice(line) - Math.max(amount, priceOfUnits(line, quantity)), 0);
  return {
    ...line,
    refundedQuantity: line.refundedQuantity + quantity,
    refundedAmount: line.refundedAmount + amount,
    keptAmount: remainingPrice(line) - amount - open,
  };
}

/** Rounded down, so that the last unit evens out. */
function priceOfFirst(line: Line, units: number): number {
  return share(linePrice(line), units, line.quantity);
}
