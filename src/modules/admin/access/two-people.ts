import { Refusal } from '../../../platform/errors.js';
import type { Operator } from '../../../platform/http/operator.js';

/**
 * The rule: a password, a token or a role that is given through the console or the API also counts as the giver's.
 * Whatever one person can obtain there therefore carries their name, however many accounts it passes through.
 * Only the `tongbo operator` command gives something that carries no other name.
 */
export function holdersOf(name: string, ...givers: (string[] | null)[]): string[] {
  return [...new Set([name, ...givers.flatMap((names) => names ?? [])])];
}

/** The holders besides the operator, for the console to show. */
export function othersAmong(name: string, ...givers: (string[] | null)[]): string[] {
  return holdersOf(name, ...givers).slice(1);
}

/** Refuses an approval if one person could have made both it and the request. */
export function requireSecondPerson(
  { requestedBy, requestHolders }: { requestedBy: string; requestHolders: string[] | null },
  approver: Operator,
): void {
  const both = holdersOf(requestedBy, requestHolders).find((name) => approver.holders.includes(name));
  if (both === undefined) return;
  throw new Refusal(
    'forbidden',
    'SELF_APPROVAL',
    `${both} could have made both the request and this approval, because a password, token or role that was given ` +
      "in the console or the API also counts as the giver's. Ask another operator, or get credentials from `tongbo operator`.",
  );
}
