import type { Transaction } from '../../platform/database/transaction.js';
import { subscriptions } from './tables.js';

/** Clears the free text on a buyer's subscriptions, all of which must have ended, and returns their ids. */
export async function clearSubscriptionNotes(tx: Transaction, buyerId: string): Promise<string[]> {
  const ids = (await tx.select(subscriptions, { buyerId }, { columns: ['id'] })).map(({ id }) => id);
  for (const id of ids) tx.update(subscriptions, { metadata: null, cancelReason: null }, { id });
  return ids;
}
