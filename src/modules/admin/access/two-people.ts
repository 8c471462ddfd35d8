import { Refusal } from '../../../platform/errors.js';
import type { Operator } from '../../../platform/http/operator.js';
import type { OperatorRow } from '../tables.js';

/**
 * The rule: a password, a token, a role or a link for single sign-on that is given through the console or the API also
 * counts as the giver's, and so does every session of an operator whose second factor was reset there.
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

/** Everybody else who could be behind a console session of this operator, by whichever way it is opened. */
export function giversOf(operator: OperatorRow): string[] {
  const { name, passwordGivenBy, roleGivenBy, secondFactorGivenBy, ssoGivenBy } = operator;
  return othersAmong(name, passwordGivenBy, roleGivenBy, secondFactorGivenBy, ssoGivenBy);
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
    `${both} could have made both the request and this approval, because a way to sign in, a token or a role that was given ` +
      "in the console or the API also counts as the giver's. Ask another operator, or get credentials from `tongbo operator`.",
  );
}
