import type { Transaction } from '../../../platform/database/transaction.js';
import { webhookDeliveries } from '../tables.js';

/** Clears what endpoints answered about these orders or subscriptions, because an answer may quote the buyer's data. */
export function forgetAnswers(tx: Transaction, subjectIds: string[]): void {
  if (subjectIds.length === 0) return;
  tx.update(webhookDeliveries, { responseBody: null }, { subjectId: { in: subjectIds } });
}
