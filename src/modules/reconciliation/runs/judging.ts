import type { Period } from '../../../platform/seoul.js';
import type { RecordedMovement } from '../../payment/index.js';
import { MIDNIGHT_GRACE_MS, pair, type Movement } from '../matching/matching.js';
import type { MISMATCH_KINDS } from '../tables.js';
import type { Run } from './run.js';

export interface Finding {
  kind: (typeof MISMATCH_KINDS)[number];
  /** The gateway's transaction, or ours where the gateway has none. */
  movement: Movement;
  internalAmount: number | null;
  externalAmount: number | null;
  detail: string | null;
}

export interface Verdict {
  matched: Movement[];
  findings: Finding[];
  /** Ours that a file lacks, so near to an end of the period that the next file may have them. */
  borderline: number;
}

export interface Scope extends Pick<Run, 'source' | 'startedAt'> {
  period: Period;
  /** Whether an earlier row has this one's transaction key. */
  repeats(movement: Movement): boolean;
}

/** Compares the two sides of one gateway order id. */
export function judge(theirs: Movement[], ours: RecordedMovement[], scope: Scope): Verdict {
  const verdict: Verdict = { matched: [], findings: [], borderline: 0 };
  const fromFile = scope.source === 'FILE';
  const within = ({ at }: Movement): boolean => at >= scope.period.from && at < scope.period.until;
  // Where rows of several orders share a key, the one whose order has that key is the original, wherever it stands.
  const borrowsKey = (one: Movement): boolean =>
    scope.repeats(one) && !ours.some(({ transactionKey }) => transactionKey === one.transactionKey);
  const { pairs, repeats } = pair(
    theirs.filter((one) => !borrowsKey(one)),
    ours,
  );

  for (const movement of theirs) {
    const own = pairs.get(movement);
    const repeated = repeats.has(movement) || borrowsKey(movement);
    // A list is pulled with a margin, which is there only to find ours. Every row of a file is judged.
    if (!fromFile && (repeated || !(within(movement) || (own && own.deposit !== 'REVERSED' && within(own))))) continue;
    if (own?.amount === movement.amount) verdict.matched.push(movement);
    else {
      const place = movement.row ? `Row ${movement.row} of the file` : null;
      verdict.findings.push({
        kind: own ? 'AMOUNT_MISMATCH' : 'EXTERNAL_ONLY',
        movement,
        internalAmount: own?.amount ?? null,
        externalAmount: movement.amount,
        detail: place && (repeated ? `${place} repeats the transaction id of an earlier row` : place),
      });
    }
  }

  const paired = new Set(pairs.values());
  for (const own of ours) {
    // What happened after the list was asked for cannot be in it.
    if (paired.has(own) || own.deposit === 'REVERSED' || !within(own) || own.at > scope.startedAt) continue;
    if (fromFile && nearAnEnd(own.at, scope.period)) verdict.borderline++;
    else
      verdict.findings.push({
        kind: 'INTERNAL_ONLY',
        movement: own,
        internalAmount: own.amount,
        externalAmount: null,
        detail: null,
      });
  }
  return verdict;
}

function nearAnEnd(at: Date, { from, until }: Period): boolean {
  return Math.min(at.getTime() - from.getTime(), until.getTime() - at.getTime()) < MIDNIGHT_GRACE_MS;
}
