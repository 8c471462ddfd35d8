import type { Transaction } from '../../platform/database/transaction.js';
import { takeReservations } from './locked-ahead.js';
import { valueReservations, type Reservation } from './tables.js';

export async function lockReservations(
  tx: Transaction,
  { buyerId, operationId }: { buyerId: string; operationId: string },
): Promise<Reservation[]> {
  return takeReservations(tx, operationId) ?? tx.lock(valueReservations, { operationId, buyerId });
}

export function updateReservation(tx: Transaction, reservation: Reservation, changes: Partial<Reservation>): void {
  tx.update(valueReservations, changes, { operationId: reservation.operationId, kind: reservation.kind });
}

/** `earlier` are the operation's released reservations, whose rows are used again. */
export function addReservation(
  tx: Transaction,
  fields: Omit<Reservation, 'status' | 'round'>,
  earlier: readonly Reservation[] = [],
): void {
  const released = earlier.find(({ kind }) => kind === fields.kind);
  if (released) updateReservation(tx, released, { ...fields, status: 'RESERVED' });
  else tx.insert(valueReservations, [{ ...fields, status: 'RESERVED', round: 0 }]);
}
