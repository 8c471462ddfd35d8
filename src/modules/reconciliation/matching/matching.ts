import { DAY_MS, seoulDate, seoulDay } from '../../../platform/seoul.js';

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
  /** What the gateway paid for it, where a settlement file says so. */
  payout?: { payoutAmount: number; feeVatAmount: number; paidOutDate: string | null };
}

/** How far the two sides' times for one transaction may lie apart, across a midnight. */
export const MIDNIGHT_GRACE_MS = 10 * 60_000;

const SEOUL_OFFSET_MS = 9 * 3_600_000;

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

function sameKey(theirs: Movement, ours: Movement): boolean {
  return !keyless(theirs, ours) && theirs.transactionKey === ours.transactionKey;
}

/** From the surest to the least sure. Equal cancels on different days are different cancels. */
const RULES: Rule[] = [
  sameKey,
  (theirs, ours) => theirs.amount === ours.amount && sameDay(theirs, ours),
  (theirs, ours) => theirs.amount === ours.amount && theirs.amount > 0 && keyless(theirs, ours),
  (theirs, ours) => theirs.amount > 0 === ours.amount > 0 && keyless(theirs, ours) && sameDay(theirs, ours),
];

/** Pairs the movements of one gateway order, each at most once. */
export function pair<Ours extends Movement>(theirs: Movement[], ours: Ours[]): Pairing<Ours> {
  const repeats = new Set<Movement>();
  const keys = new Set<string>();
  for (const movement of theirs) {
    if (movement.transactionKey === null) continue;
    if (keys.has(movement.transactionKey)) repeats.add(movement);
    keys.add(movement.transactionKey);
  }

  return {
    pairs: pairBy(
      RULES,
      theirs.filter((movement) => !repeats.has(movement)),
      ours,
    ),
    repeats,
  };
}

/** A file may leave out the seconds, or the whole time of day. Two times agree if they do as far as both go. */
function sameTime(one: Movement, other: Movement): boolean {
  const [a, b] = [one.at.getTime() + SEOUL_OFFSET_MS, other.at.getTime() + SEOUL_OFFSET_MS];
  const unit = [DAY_MS, 60_000].find((ms) => a % ms === 0 || b % ms === 0) ?? 1000;
  return Math.floor(a / unit) === Math.floor(b / unit);
}

/** An order id is approved once, so its charge is known by its amount. Equal cancels are told apart by their time. */
const RESTATEMENTS: Rule[] = [
  sameKey,
  (later, earlier) => keyless(later, earlier) && later.amount === earlier.amount && sameTime(later, earlier),
  (later, earlier) => keyless(later, earlier) && later.amount === earlier.amount && later.amount > 0,
  (later, earlier) => keyless(later, earlier) && later.amount > 0 === earlier.amount > 0 && sameTime(later, earlier),
];

/** For one gateway order, the row of an earlier file that each row of a later one repeats or corrects. */
export function restated<Earlier extends Movement>(later: Movement[], earlier: Earlier[]): Map<Movement, Earlier> {
  return pairBy(RESTATEMENTS, later, earlier);
}

function pairBy<Other extends Movement>(rules: Rule[], movements: Movement[], others: Other[]): Map<Movement, Other> {
  const pairs = new Map<Movement, Other>();
  const free = new Set(others);
  for (const rule of rules) {
    for (const movement of movements) {
      if (free.size === 0) return pairs;
      if (pairs.has(movement)) continue;
      const distance = ({ at }: Other): number => Math.abs(at.getTime() - movement.at.getTime());
      const [nearest] = [...free].filter((other) => rule(movement, other)).sort((a, b) => distance(a) - distance(b));
      if (!nearest) continue;
      pairs.set(movement, nearest);
      free.delete(nearest);
    }
  }
  return pairs;
}
