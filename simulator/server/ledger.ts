import { BOOKED_EVENTS, entryFor, type BookedEvent, type Entry } from '../../src/modules/ledger/rules.js';
import type { Store } from '../storage/store.js';
import { events } from './outbox.js';

const BOOKED = BOOKED_EVENTS.map(({ type }) => type);

/** What the ledger's own rules post for the events that have been committed. */
export function postedEntries(store: Store): Entry[] {
  return store.rows(events, { type: { in: BOOKED } }).map((event) => entryFor(event as unknown as BookedEvent));
}
