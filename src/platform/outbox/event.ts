import type { z } from 'zod';
import type { Row } from '../database/table.js';
import { outboxDeliveries, outboxEvents } from '../tables.js';

export interface EventType<Type extends string = string, Data = unknown> {
  type: Type;
  schema: z.ZodType<Data>;
}

/** Stored events are parsed with `schema` when read, so a field that is added later must be optional or have a default. */
export function defineEvent<const Type extends string, Data>(
  type: Type,
  schema: z.ZodType<Data>,
): EventType<Type, Data> {
  return { type, schema };
}

export interface OrderRef {
  orderNo: string;
  reference: string | null;
}

/**
 * What an event is about. Events of one subject form a stream, and each listener gets them in order.
 * A stream that is not an order's is named `kind:id`, such as `seller:acme`.
 * Publish only while holding that subject's row lock: that is what makes `sequence` rise in commit order.
 */
export type Subject = OrderRef | { stream: string; orderNo?: string | null };

/** An event as listeners get it. Given a union of event types, `type` tells the shape of `data`. */
export type Envelope<E extends EventType = EventType> =
  E extends EventType<infer Type, infer Data>
    ? {
        id: string;
        type: Type;
        occurredAt: Date;
        orderNo: string | null;
        reference: string | null;
        /** The order's number, or for an event about no order, the id in its stream's name. */
        subjectId: string;
        sequence: number;
        data: Data;
      }
    : never;

/** An event as it comes from MySQL, with the stream of its delivery. */
export const storedEventColumns = {
  ...outboxEvents.pick('id', 'type', 'occurredAt', 'orderNo', 'reference', 'sequence', 'data'),
  ...outboxDeliveries.pick('stream'),
};
export type StoredEvent = Row<typeof storedEventColumns>;

export class UnreadableEvent extends Error {}

/** Throws `UnreadableEvent`, whose message names the fields at fault and never their values. */
export function readEvent(types: EventType[], { stream, ...stored }: StoredEvent): Envelope {
  const parsed = types.find(({ type }) => type === stored.type)?.schema.safeParse(stored.data);
  if (!parsed) throw new UnreadableEvent(`This listener does not know the event type ${stored.type}`);
  if (!parsed.success) {
    const faults = parsed.error.issues.map(({ path, message }) => `${['data', ...path].join('.')}: ${message}`);
    throw new UnreadableEvent(`The stored event does not fit the schema of ${stored.type}. ${faults.join('; ')}`);
  }
  return { ...stored, subjectId: stored.orderNo ?? stream.slice(stream.indexOf(':') + 1), data: parsed.data };
}
