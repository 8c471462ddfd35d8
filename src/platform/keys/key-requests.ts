/**
 * Which named key did what to an order. A request is noted in the row of its idempotency key, which its transaction
 * writes anyway, so a checkout pays no statement for it. When that row is purged, the note moves to `key_requests`.
 */
import type { Row } from '../database/table.js';
import type { Sql, Transaction } from '../database/transaction.js';
import { newId } from '../ids.js';
import { keyRequests } from '../tables.js';
import type { StoreKey } from './store-keys.js';

/** Who sent a storefront request, and to which route. */
export interface Sender {
  key: StoreKey;
  /** Such as `POST /orders/:orderNo/refunds`. */
  route: string;
  /** The order that the request names, if it does. */
  orderNo: string | null;
}

const columns = keyRequests.pick('storeKey', 'route', 'createdAt');
export type KeyRequest = Row<typeof columns>;

/** For a request that has no idempotency key. */
export function noteRequest(tx: Transaction, { key, route, orderNo }: Sender, createdAt: Date): void {
  if (key.name && orderNo) tx.insert(keyRequests, [{ orderNo, id: newId(), storeKey: key.name, route, createdAt }]);
}

export function requestsAbout(
  sql: Sql,
  { orderNo, buyerId }: { orderNo: string; buyerId: string },
): Promise<KeyRequest[]> {
  return sql.query(
    columns,
    `SELECT storeKey, route, createdAt FROM key_requests WHERE orderNo = ?
     UNION ALL SELECT storeKey, route, createdAt FROM idempotency_keys WHERE buyerId = ? AND orderNo = ?
     ORDER BY createdAt`,
    [orderNo, buyerId, orderNo],
  );
}
