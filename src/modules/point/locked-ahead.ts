/**
 * What a transaction that serves many checkouts has read for all of them at once. Each thing is handed out once, to the
 * first who asks. Whoever asks later reads for itself, and so sees what the first has changed.
 */
import type { Transaction } from '../../platform/database/transaction.js';
import { groupBy } from '../../platform/group-by.js';
import { KINDS, valueAccounts, valueLots, valueReservations } from './tables.js';
import type { AccountRow, Lot, Reservation } from './tables.js';

/** Where the buyers have more open lots than this between them, each reads what it needs by itself. */
const MAX_LOTS = 1000;

interface Holdings {
  rows: AccountRow[];
  /** Of each kind, the soonest to expire first. */
  openLots: Lot[];
}

const holdings = new WeakMap<Transaction, Map<string, Holdings>>();
const reservations = new WeakMap<Transaction, Map<string, Reservation[]>>();

/** Waits for nobody, and returns the buyers whose accounts it holds. */
export async function lockAhead(tx: Transaction, buyerIds: string[], paymentIds: string[]): Promise<Set<string>> {
  if (buyerIds.length === 0) return new Set();
  const locked = await tx.lock(valueAccounts, { buyerId: { in: buyerIds } }, { index: 'PRIMARY', ifLocked: 'skip' });
  const held = [...groupBy(locked, ({ buyerId }) => buyerId)].filter(([, rows]) => rows.length === KINDS.length);
  const heldIds = held.map(([buyerId]) => buyerId);

  const lots = await tx.select(
    valueLots,
    { buyerId: { in: heldIds }, kind: { in: KINDS }, isOpen: true },
    { index: 'to_spend', orderBy: ['buyerId', 'kind', 'isOpen', 'expiresAt', 'id'], limit: MAX_LOTS },
  );
  if (lots.length < MAX_LOTS) {
    const lotsOf = groupBy(lots, ({ buyerId }) => buyerId);
    holdings.set(tx, new Map(held.map(([buyerId, rows]) => [buyerId, { rows, openLots: lotsOf.get(buyerId) ?? [] }])));
  }
  if (paymentIds.length > 0) {
    // These need no lock of their own, because whoever changes a reservation holds its buyer's accounts.
    const rows = await tx.select(valueReservations, { operationId: { in: paymentIds }, buyerId: { in: heldIds } });
    reservations.set(
      tx,
      groupBy(rows, ({ operationId }) => operationId),
    );
  }
  return new Set(heldIds);
}

export function takeHoldings(tx: Transaction, buyerId: string): Holdings | undefined {
  return take(holdings.get(tx), buyerId);
}

export function takeReservations(tx: Transaction, operationId: string): Reservation[] | undefined {
  return take(reservations.get(tx), operationId);
}

function take<T>(ahead: Map<string, T> | undefined, key: string): T | undefined {
  const found = ahead?.get(key);
  ahead?.delete(key);
  return found;
}
