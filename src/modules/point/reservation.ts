import type { Transaction } from '../../platform/database/transaction.js';
import type { Kind } from './balances.js';
import type { Part } from './parts.js';

/** What a payment or a refund has set aside of one kind of value. It is kept once settled, for refunds to go by. */
export interface Reservation {
  operationId: string;
  kind: Kind;
  buyerId: string;
  /** A `TOP_UP` holds room under the cap. The other two hold value. */
  purpose: 'SPEND' | 'TOP_UP' | 'TOP_UP_REFUND';
  status: 'RESERVED' | 'SETTLED' | 'RELEASED';
  /** Less what has been refunded. */
  amount: number;
  /** The lots that it drew on, the soonest to expire first. */
  parts: Part[];
  /** The top-up that it refunds. */
  paymentId: string | null;
  /** One more after each reversed deposit, so that the history takes the same operation again. */
  round: number;
}

export function lockReservations(
  tx: Transaction,
  { buyerId, operationId }: { buyerId: string; operationId: string },
): Promise<Reservation[]> {
  return tx.all('SELECT * FROM value_reservations WHERE operationId = ? AND buyerId = ? FOR UPDATE', [
    operationId,
    buyerId,
  ]);
}

export function updateReservation(tx: Transaction, reservation: Reservation, changes: Partial<Reservation>): void {
  tx.update('value_reservations', changes, { operationId: reservation.operationId, kind: reservation.kind });
}

/** `earlier` are the operation's released reservations, whose rows are used again. */
export function addReservation(
  tx: Transaction,
  earlier: readonly Reservation[],
  fields: Omit<Reservation, 'status' | 'round'>,
): void {
  const released = earlier.find(({ kind }) => kind === fields.kind);
  if (released) updateReservation(tx, released, { ...fields, status: 'RESERVED' });
  else tx.insert('value_reservations', [{ ...fields, status: 'RESERVED', round: 0 }]);
}
