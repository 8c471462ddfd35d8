import type { Where } from '../../platform/database/statements.js';
import type { Sql } from '../../platform/database/transaction.js';
import { sum } from '../../platform/money.js';
import { valueAccounts, valueLots, type AccountRow, type Kind, type Lot } from './tables.js';

export { KINDS, type Kind } from './tables.js';

export interface Balance {
  /** The sum of the lots. */
  balance: number;
  /** The part of `balance` in lots that have expired, which the job has yet to book. */
  expired: number;
  /** The part of `balance` in top-ups that are under fraud review. */
  frozen: number;
  reserved: number;
  /** Top-ups under way. */
  expected: number;
  debt: number;
}

/**
 * Reads two rows, and the lots that wait for the expiry job or a review, however long the buyer's history is. It takes
 * up to three reads, which agree only under the buyer's lock or in a snapshot.
 */
export async function readBalances(sql: Sql, buyerId: string, now: Date): Promise<Record<Kind, Balance>> {
  const { POINTS, WALLET } = balancesOf(await sql.select(valueAccounts, { buyerId }), [], now);

  const inLots = async (index: string, where: Where<typeof valueLots.columns>): Promise<number> =>
    sum(await sql.select(valueLots, { buyerId, ...where }, { columns: ['remaining'], index }), (lot) => lot.remaining);
  // Only points expire, and only top-ups are reviewed.
  if (POINTS.balance > 0)
    POINTS.expired = await inLots('to_spend', { kind: 'POINTS', isOpen: true, expiresAt: { lte: now } });
  if (WALLET.balance > 0) WALLET.frozen = await inLots('frozen_of_buyer', { frozen: true });
  return { POINTS, WALLET };
}

/** From a buyer's rows and all of the buyer's open lots. */
export function balancesOf(rows: AccountRow[], openLots: Lot[], now: Date): Record<Kind, Balance> {
  const of = (kind: Kind): Balance => {
    const { balance = 0, reserved = 0, expected = 0, debt = 0 } = rows.find((row) => row.kind === kind) ?? {};
    const inLots = (counts: (lot: Lot) => boolean): number =>
      sum(openLots, (lot) => (lot.kind === kind && counts(lot) ? lot.remaining : 0));
    const [expired, frozen] = [inLots((lot) => lot.expiresAt <= now), inLots((lot) => lot.frozen)];
    return { balance, reserved, expected, debt, expired, frozen };
  };
  return { POINTS: of('POINTS'), WALLET: of('WALLET') };
}

export function spendable({ balance, expired, frozen }: Balance): number {
  return balance - expired - frozen;
}

/** Reserved value may come back and a top-up under way may arrive, so both count against the cap. */
export function roomUnder(cap: number, { balance, reserved, expected, debt }: Balance): number {
  return Math.max(cap - (balance + reserved + expected - debt), 0);
}
