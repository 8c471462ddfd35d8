import type { Sql } from '../../platform/database/transaction.js';

export const KINDS = ['POINTS', 'WALLET'] as const;
export type Kind = (typeof KINDS)[number];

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

/** Reads two rows, and the lots that wait for the expiry job or a review, however long the buyer's history is. */
export async function readBalances(sql: Sql, buyerId: string, now: Date): Promise<Record<Kind, Balance>> {
  // The kinds are listed, because a subquery that takes its kind from the outer row walks every open lot.
  const rows = await sql.all<Balance & { kind: Kind }>(
    `SELECT kind, balance, reserved, expected, debt, COALESCE(expired, 0) AS expired, COALESCE(frozen, 0) AS frozen
     FROM value_accounts
     LEFT JOIN (SELECT kind, SUM(remaining) AS expired FROM value_lots FORCE INDEX (to_spend)
                WHERE buyerId = ? AND kind IN (?) AND isOpen = 1 AND expiresAt <= ?
                GROUP BY kind) lots USING (kind)
     LEFT JOIN (SELECT kind, SUM(remaining) AS frozen FROM value_lots FORCE INDEX (frozen_of_buyer)
                WHERE buyerId = ? AND frozen = TRUE GROUP BY kind) reviewed USING (kind)
     WHERE buyerId = ?`,
    [buyerId, [...KINDS], now, buyerId, buyerId],
  );
  const of = (kind: Kind): Balance =>
    rows.find((row) => row.kind === kind) ?? { balance: 0, expired: 0, frozen: 0, reserved: 0, expected: 0, debt: 0 };
  return { POINTS: of('POINTS'), WALLET: of('WALLET') };
}

export function spendable({ balance, expired, frozen }: Balance): number {
  return balance - expired - frozen;
}

/** Reserved value may come back and a top-up under way may arrive, so both count against the cap. */
export function roomUnder(cap: number, { balance, reserved, expected, debt }: Balance): number {
  return Math.max(cap - (balance + reserved + expected - debt), 0);
}
