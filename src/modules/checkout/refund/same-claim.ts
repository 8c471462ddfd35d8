import type { Refund } from '../../payment/index.js';

/** Whether one refund stands in for the other: the amounts are equal, and so are the units if both name any. */
export function isSameClaim(one: Refund, other: Refund): boolean {
  const [ours, theirs] = [unitsOf(one), unitsOf(other)];
  return one.amount === other.amount && (!ours || !theirs || ours === theirs);
}

function unitsOf({ items }: Refund): string {
  const named = items.filter(({ quantity }) => quantity > 0).map(({ lineNo, quantity }) => `${lineNo}x${quantity}`);
  return named.sort().join();
}
