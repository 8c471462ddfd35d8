import type { z } from 'zod';

export interface EventType<Type extends string = string, Data = unknown> {
  type: Type;
  schema: z.ZodType<Data>;
}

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
        sequence: number;
        data: Data;
      }
    : never;
