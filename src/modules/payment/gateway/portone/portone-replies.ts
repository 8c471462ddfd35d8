import type { z } from 'zod';

/** The SDK stands for each case that it does not know yet by a symbol, which no reply holds. */
type OnWire<Value> = Value extends { readonly status: symbol } | { readonly type: symbol }
  ? never
  : Value extends string
    ? string
    : Value extends object
      ? { [Key in keyof Value]: OnWire<Value[Key]> }
      : Value;

type KeysOf<Value> = Value extends unknown ? keyof Value : never;
type MemberOf<Value, Key> = Value extends unknown ? (Key extends keyof Value ? Value[Key] : never) : never;

/** The names, at any depth, that `Read` has and no case of `Reply` does. */
type Strays<Read, Reply> = Read extends (infer Item)[]
  ? Strays<Item, MemberOf<Reply, number>>
  : Read extends object
    ? { [Key in keyof Read]-?: Key extends KeysOf<Reply> ? Strays<Read[Key], MemberOf<Reply, Key>> : Key }[keyof Read]
    : never;

type Verdict<Read, Reply> = [Strays<Read, Reply>] extends [never]
  ? [Reply] extends [Read]
    ? unknown
    : { refusesSomeReply: Exclude<Reply, Read> }
  : { notInReply: Strays<Read, Reply> };

/**
 * Returns the schema as it is. It compiles only if the schema takes every reply that PortOne's SDK describes, and reads
 * no member that the SDK lacks, so a misspelt or withdrawn one cannot pass for absent.
 */
export function readerOf<Reply>(): <Schema extends z.ZodType>(
  schema: Schema & Verdict<z.input<Schema>, OnWire<Reply>>,
) => Schema {
  return (schema) => schema;
}
