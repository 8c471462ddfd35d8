import type { Transaction } from '../../platform/database/transaction.js';
import { Refusal } from '../../platform/errors.js';
import type { StoreKey } from '../../platform/keys/store-keys.js';
import { seoulDate } from '../../platform/seoul.js';
import { dailyGrants } from './tables.js';

/**
 * Counts a grant against its key's cap, or refuses it. Adding locks the day's row until the transaction ends, so the
 * grants of one key take turns on all instances, and one that is rolled back or repeated counts for nothing.
 */
export async function countGrant(tx: Transaction, key: StoreKey, amount: number, now: Date): Promise<void> {
  const { name: storeKey, dailyPointCap: cap } = key;
  if (storeKey === null || cap === null) return;
  const today = { storeKey, day: seoulDate(now) };
  tx.insert(dailyGrants, [{ ...today, amount }], { add: ['amount'] });
  const [granted] = await tx.select(dailyGrants, today);
  if (granted!.amount <= cap) return;
  const remaining = cap - (granted!.amount - amount);
  const detail = `The key ${storeKey} may grant ${cap} points a day, and has ${remaining} left until midnight in Seoul.`;
  throw new Refusal('conflict', 'POINT_CAP_EXCEEDED', detail, { remaining });
}
