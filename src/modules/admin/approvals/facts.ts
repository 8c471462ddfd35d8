import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../../../platform/errors.js';
import type { Approval, Destination } from './approval.js';

/** What an approver signs: how much moves, and where to. Other work can change it while the request waits. */
export interface Facts {
  amount: number;
  details: Approval['details'];
  destinations: Destination[];
}

export function versionOf({ amount, details, destinations }: Facts): string {
  const digest = createHash('sha256').update(JSON.stringify([amount, details, destinations]));
  return digest.digest('base64url').slice(0, 22);
}

export function hasChanged(stored: Approval, today: Facts): boolean {
  const { amount, details, destinations } = stored;
  return !isDeepStrictEqual({ amount, details, destinations: destinations ?? today.destinations }, today);
}

/** An approver who names no version is taken to have seen the request as it was made. */
export function requireSeen(stored: Approval, today: Facts, seenVersion: string | undefined): void {
  if (seenVersion === undefined ? !hasChanged(stored, today) : seenVersion === versionOf(today)) return;
  throw new Refusal(
    'conflict',
    'APPROVAL_CHANGED',
    `The facts of this request have changed, and it comes to ${today.amount} won. Read it again, and approve it with its \`version\`.`,
    { amount: today.amount },
  );
}
