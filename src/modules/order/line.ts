/**
 * What refunds have left of one line.
 *
 * The buyer's price for a line is always in three parts: refunded, kept by the seller for units that came back (as
 * for return shipping), and open, which pays for the units that the buyer still has. Where the platform has borne a
 * refund, it pays the seller that part in the buyer's place.
 */
import { invariant } from '../../platform/errors.js';
import { share } from '../../platform/money.js';
import { linePrice } from './order.js';
import type { Line, PlatformShare } from './tables.js';

/** Whose money a refund is. The last two are the platform's, and the ledger keeps them apart. */
export type Source = 'SELLER' | 'GOODWILL' | 'DISPUTE';

const NO_SHARE: PlatformShare = { amount: 0, disputed: 0, returnable: 0, kept: 0, discount: 0 };

export function platformShareOf(line: Line): PlatformShare {
  return line.platformShare ?? NO_SHARE;
}

export function unitsLeft(line: Line): number {
  return line.quantity - line.refundedQuantity;
}

/** What the buyer has paid for the line and not got back: the open part and the kept part. */
export function remainingPrice(line: Line): number {
  return linePrice(line) - line.refundedAmount;
}

/** Where none is stored, it is whatever the returned units cost beyond the line's refunds. */
export function keptPrice(line: Line): number {
  return line.keptAmount ?? Math.max(priceOfFirst(line, line.refundedQuantity) - line.refundedAmount, 0);
}

export function openPrice(line: Line): number {
  return remainingPrice(line) - keptPrice(line);
}

/** What the seller keeps for returned units, whether the buyer or the platform pays it. It bears no fee. */
export function keptAmountOf(line: Line): number {
  return keptPrice(line) + platformShareOf(line).kept;
}

/** What the buyer gets for the next units to come back. Earlier refunds by amount may have left less than they cost. */
export function priceOfUnits(line: Line, quantity: number): number {
  return Math.min(costOfUnits(line, quantity), openPrice(line));
}

/**
 * A returned unit takes back its whole part of the platform's discount, and money off takes it back in proportion.
 * A refund that the platform bears takes back none.
 */
export function remainingPlatformDiscount(line: Line): number {
  return line.platformDiscount - discountOfRefunds(line) + platformShareOf(line).discount;
}

/** What the line's hold has for the seller, before fees. */
export function worthOf(line: Line): number {
  return remainingPrice(line) + platformShareOf(line).amount + remainingPlatformDiscount(line);
}

/**
 * The line after `quantity` units have been refunded and `amount` has gone to the buyer. What the units are worth
 * beyond the amount is kept. An amount beyond the open part comes out of what was kept before.
 */
export function refundLine(line: Line, { quantity, amount }: { quantity: number; amount: number }, from: Source): Line {
  invariant(quantity <= unitsLeft(line) && amount <= remainingPrice(line), `line ${line.lineNo} is over-refunded`);
  const [open, forUnits, before] = [openPrice(line), priceOfUnits(line, quantity), platformShareOf(line)];
  const offOpen = Math.min(Math.max(amount, forUnits), open);
  const after = {
    ...line,
    refundedQuantity: line.refundedQuantity + quantity,
    refundedAmount: line.refundedAmount + amount,
    keptAmount: keptPrice(line) + offOpen - amount,
  };
  // What these units cost beyond what the buyer still pays for them is the platform's part of their price.
  const ofUnits = Math.min(costOfUnits(line, quantity) - forUnits, before.returnable);
  const returnable = before.returnable - ofUnits;
  if (from === 'SELLER') {
    if (ofUnits === 0) return after;
    const disputed = Math.max(before.disputed - ofUnits, 0);
    return { ...after, platformShare: { ...before, amount: before.amount - ofUnits, disputed, returnable } };
  }

  const platformShare = {
    amount: before.amount + amount,
    disputed: before.disputed + (from === 'DISPUTE' ? amount : 0),
    returnable: returnable + offOpen - forUnits,
    kept: before.kept + Math.max(amount - open, 0),
    discount: before.discount,
  };
  const discount = before.discount + discountOfRefunds({ ...after, platformShare }) - discountOfRefunds(line);
  return { ...after, platformShare: { ...platformShare, discount } };
}

/** The line without an earlier refund of `amount` alone. What the units that remain cannot account for counts as kept. */
export function unrefundLine(line: Line, amount: number): Line {
  const room = costOfUnits(line, unitsLeft(line)) - openPrice(line) - platformShareOf(line).returnable;
  const keptAmount = keptPrice(line) + Math.max(amount - room, 0);
  return { ...line, refundedAmount: line.refundedAmount - amount, keptAmount };
}

function discountOfRefunds(line: Line): number {
  const { platformDiscount } = line;
  const price = linePrice(line);
  const forUnits = share(platformDiscount, line.refundedQuantity, line.quantity);
  if (price === 0) return forUnits;
  // The books of a line without `keptAmount` took the discount back with the refunded money alone.
  if (line.keptAmount === undefined) return share(platformDiscount, line.refundedAmount, price);
  const stillPaid = openPrice(line) + platformShareOf(line).returnable;
  return Math.max(forUnits, share(platformDiscount, price - stillPaid, price));
}

function costOfUnits(line: Line, quantity: number): number {
  return priceOfFirst(line, line.refundedQuantity + quantity) - priceOfFirst(line, line.refundedQuantity);
}

/** Rounded down, so that the last unit evens out. */
function priceOfFirst(line: Line, units: number): number {
  return share(linePrice(line), units, line.quantity);
}
