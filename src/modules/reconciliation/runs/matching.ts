import { seoulDate, seoulDay } from '../../../platform/seoul.js';

/** One approval or cancel, in the gateway's records or in ours. */
export interface Movement {
  gatewayOrderId: string;
  /** Console exports have none, and a lookup does not always show an approval's. */
  transactionKey: string | null;
  /** Negative for a cancel. */
  amount: number;
  at: Date;
  /** Where it stands in a file. */
  row?: number | null;
}

/** How far the two sides' times for one transaction may lie apart, across a midnight. */
export const MIDNIGHT_GRACE_MS = 10 * 60_000;

export interface Pairing<Ours extends Movement> {
  /** The amounts of a pair may differ. */
  pairs: Map<Movement, Ours>;
  /** Rows whose transaction key an earlier row already has. They are never paired. */
  repeats: Set<Movement>;
}

type Rule = (theirs: Movement, ours: Movement) => boolean;

/** A file may give only a date, so the whole of their day counts. */
function sameDay(theirs: Movement, ours: Movement): boolean {
  const { from, until } = seoulDay(seoulDate(theirs.at));
  const time = ours.at.getTime();
  return time >= from.getTime() - MIDNIGHT_GRACE_MS && time < until.getTime() + MIDNIGHT_GRACE_MS;
}

function keyless(theirs: Movement, ours: Movement): boolean {
  return theirs.transactionKey === null || ours.transactionKey === null;
}

/** From the surest to the least sure. Equal cancels on different days are different cancels. */
const RULES: Rule[] = [
  (theirs, ours) => !keyless(theirs, ours) && theirs.transactionKey === ours.transactionKey,
  (theirs, ours) => theirs.amount === ours.amount && sameDay(theirs, ours),
  (theirs, ours) => theirs.amount === ours.amount && theirs.amount > 0 && keyless(theirs, ours),
  (theirs, ours) => theirs.amount > 0 === ours.amount > 0 && keyless(theirs, ours) && sameDay(theirs, ours),
];

/** Pairs the movements of one gateway order, each at most once. */
export function pair<Ours extends Movement>(theirs: Movement[], ours: Ours[]): Pairing<Ours> {
  const pairs = new Map<Movement, Ours>();
  const repeats = new Set<Movement>();
  const keys = new Set<string>();
  for (const movement of theirs) {
    if (movement.transactionKey === null) continue;
    if (keys.has(movement.transactionKey)) repeats.add(movement);
    keys.add(movement.transactionKey);
  }

  const free = new Set(ours);
  for (const rule of RULES) {
    for (const movement of theirs) {
      if (free.size === 0) return { pairs, repeats };
      if (pairs.has(movement) || repeats.has(movement)) continue;
      const distance = ({ at }: Ours): number => Math.abs(at.getTime() - movement.at.getTime());
      const [nearest] = [...free].filter((own) => rule(movement, own)).sort((a, b) => distance(a) - distance(b));
      if (!nearest) continue;
      pairs.set(movement, nearest);
      free.delete(nearest);
    }
  }
  return { pairs, repeats };
}
