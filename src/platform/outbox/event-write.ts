import { insertRows } from '../database/row-writes.js';
import type { NewRow } from '../database/table.js';
import { bind, type Mergeable } from '../database/writes.js';
import { outboxEvents } from '../tables.js';

interface Audiences {
  local: string[];
  /** Of these listeners and groups, only those that are subscribed to the event's type get it. */
  remote: string[];
}

/**
 * Inserts an event, and a delivery for each listener. Events of one type with the same listeners share both statements.
 * The two are one write, so that no other insert can come between the events and LAST_INSERT_ID.
 */
export function eventWrite(
  event: NewRow<typeof outboxEvents.columns>,
  audiences: Audiences,
): Mergeable<{ id: string; tuple: string }> {
  const { piece: tuple, toSql: insertEvents } = insertRows(outboxEvents, [event]);
  return {
    kind: `publish ${event.type} ${audiences.local.join()}`,
    piece: { id: event.id, tuple },
    toSql(pieces) {
      const events = insertEvents(pieces.map(({ tuple }) => tuple));
      const listeners = listenersOf(event.type, audiences);
      if (!listeners) return events;
      // LAST_INSERT_ID is the first event's sequence. Under READ COMMITTED these reads take no lock.
      return `${events};
        INSERT INTO outbox_deliveries (listener, stream, sequence, dueAt)
        SELECT l.listener, e.stream, e.sequence, e.occurredAt FROM outbox_events e STRAIGHT_JOIN (${listeners}) l
        WHERE e.sequence >= LAST_INSERT_ID() AND ${bind('e.id IN (?)', [pieces.map(({ id }) => id)])}`;
    },
  };
}

function listenersOf(type: string, { local, remote }: Audiences): string {
  const subscribed = `SELECT listener FROM outbox_subscriptions
    WHERE COALESCE(groupName, listener) IN (?) AND (types IS NULL OR ? MEMBER OF (types))`;
  return [
    ...local.map((name) => bind('SELECT ? AS listener', [name])),
    ...(remote.length > 0 ? [bind(subscribed, [remote, type])] : []),
  ].join(' UNION ALL ');
}
