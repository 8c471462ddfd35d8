import { z } from 'zod';

/** Text from a user. MySQL's JSON columns refuse half of a surrogate pair, and gateways refuse NUL. */
export function text(maxLength: number, { mayBeEmpty = false } = {}): z.ZodString {
  return z
    .string()
    .min(mayBeEmpty ? 0 : 1)
    .max(maxLength)
    .refine((value) => !/[\0\p{Cs}]/u.test(value), 'must be well-formed text without NUL');
}

/** Line breaks, control characters, and the marks that make text read in another direction. */
const CONTROLS = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]+/gu;
const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}\u2800]/u;

/** The text on one line and without control characters. It is empty if nothing of it can be seen. */
export function toOneLine(value: string): string {
  const line = value.replace(CONTROLS, ' ').trim();
  return VISIBLE.test(line) ? line : '';
}

/** A name that people and banks will read. */
export function oneLine(maxLength: number): z.ZodString {
  return text(maxLength)
    .refine((value) => toOneLine(value) !== '', 'must not be blank')
    .refine((value) => value.search(CONTROLS) < 0, 'must not hold line breaks or control characters');
}

/** A page of the shop's, to which a browser is sent. */
export const shopUrl = text(2048).pipe(z.url({ protocol: /^https?$/, error: 'must be an http(s) URL' }));

export const instant = z.iso
  .datetime({ offset: true })
  .refine((value) => value >= '1971' && value < '9000', 'must lie between the years 1971 and 8999');

export const calendarDate = z.iso
  .date()
  .refine((value) => value >= '1971' && value < '9000', 'must lie between the years 1971 and 8999');

export const daysQuery = z
  .strictObject({
    from: calendarDate.optional().describe('The first day, in Seoul.'),
    to: calendarDate.optional().describe('The last day, which is included.'),
  })
  .refine(({ from, to }) => !from || !to || from <= to, { path: ['to'], message: 'must not lie before `from`' });

export const buyerId = z.string().regex(/^[\x21-\x7e]{1,128}$/, 'must be 1 to 128 visible ASCII characters');

export const bankAccount = z
  .strictObject({
    bank: oneLine(40),
    number: z.string().regex(/^[0-9][0-9 -]{2,28}[0-9]$/, 'must be 4 to 30 digits, dashes or spaces'),
    holder: oneLine(60),
  })
  .meta({ id: 'BankAccount' });

export const refundAccountInput = bankAccount
  .extend({
    phone: z
      .string()
      .regex(/^\d(?:[ -]?\d){7,14}$/, 'must be 8 to 15 digits, with or without dashes or spaces between them')
      .optional()
      .describe("The holder's, which some gateways need. By default the phone of the order's customer."),
  })
  .meta({ id: 'RefundAccount' });

/** A secret link to a page, for somebody who has no account here. */
export const linkView = z.object({ url: z.url(), expiresAt: z.iso.datetime() });
export type LinkView = z.output<typeof linkView>;

export const pageQuery = z.strictObject({
  limit: z.coerce.number().int().min(1).max(100).default(50),
  cursor: text(200).optional(),
});
export type PageQuery = z.output<typeof pageQuery>;

export interface Page<T> {
  data: T[];
  nextCursor: string | null;
}

const ITEMS = new WeakMap<z.ZodType, z.ZodType>();

export function pageOf<T>(item: z.ZodType<T>): z.ZodType<Page<T>> {
  const page = z.object({ data: z.array(item), nextCursor: z.string().nullable() });
  ITEMS.set(page, item);
  return page;
}

/** What `pageOf` was given, if it made this schema. */
export function itemOf(page: z.ZodType): z.ZodType | undefined {
  return ITEMS.get(page);
}

/** Makes a page from a query that asked for `limit + 1` rows: the extra row tells that there are more. */
export function toPage<Row, View>(
  rows: Row[],
  limit: number,
  cursorOf: (row: Row) => string,
  view: (row: Row) => View,
): Page<View> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { data: rows.slice(0, limit).map(view), nextCursor: last === undefined ? null : cursorOf(last) };
}

/** A cursor that sorts after every id, for the first page of a newest-first list. */
export const NEWEST = '~';

/** Every item of a list, read a page at a time. */
export async function* everyItem<T>(readPage: (cursor?: string) => Promise<Page<T>>): AsyncGenerator<T> {
  for (let page = await readPage(); ; page = await readPage(page.nextCursor)) {
    yield* page.data;
    if (page.nextCursor === null) return;
  }
}
