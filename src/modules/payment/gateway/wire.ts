import { z } from 'zod';

export const replyWon = z.int().min(0);

/** A time without an offset is Seoul's, never the zone that this server happens to run in. */
export const instant = z.iso
  .datetime({ offset: true, local: true })
  .transform((text) => new Date(/(Z|[+-]\d\d:\d\d)$/.test(text) ? text : `${text}+09:00`));

/** Text that is only shown. Whatever is wrong with it, the payment that it belongs to must still be read. */
export const shownText = z.string().min(1).max(60).nullish().catch(null);

/** The same for an address, which becomes a link. */
export const shownUrl = z
  .url({ protocol: /^https?$/ })
  .max(2000)
  .nullish()
  .catch(null);

/** An id from a webhook, which anyone can send. It goes on into a query, a path and a log line. */
export function hintedId(maxLength: number): z.ZodString {
  return z
    .string()
    .max(maxLength)
    .regex(/^(?!\.+$)[\x21-\x7e]+$/);
}

/** Undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The trip through a Buffer replaces a lone surrogate, on which `encodeURIComponent` would throw. */
export function pathSegment(id: string): string {
  return encodeURIComponent(Buffer.from(id).toString());
}

/**
 * What a word in a reply means to us, or undefined for one that the gateway has added since. The table is typed by the
 * words that we know of, so a new one does not compile until every table gives it a meaning.
 */
export function meaningOf<Word extends string, Meaning>(
  table: Record<Word, Meaning>,
  word: string,
): Meaning | undefined {
  return Object.hasOwn(table, word) ? table[word as Word] : undefined;
}
