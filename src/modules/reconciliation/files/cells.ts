import { clip } from '../../../platform/errors.js';

/** Says what is wrong with a cell. Its reader adds where. */
export class BadCell extends Error {
  constructor(text: string, problem: string) {
    super(text === '' ? 'the cell is empty' : `${JSON.stringify(clip(text, 60))} ${problem}`);
  }
}

/** Drops what a spreadsheet or a paste leaves around a value: spaces, invisible marks, and the `="…"` or `'` of forced text. */
export function tidy(cell = ''): string {
  const text = cell.replace(/\p{Cf}/gu, '').trim();
  return /^="(.*)"$/.exec(text)?.[1] ?? text.replace(/^'/, '');
}

/** Full-width digits, no-break spaces and typographic dashes become their plain forms. */
function plain(text: string): string {
  return text.normalize('NFKC').replace(/[\u2010-\u2015\u2212]/g, '-');
}

const MAX_ID_LENGTH = 200;

export function parseId(text: string): string {
  if (/^\d(\.\d+)?e\+\d+$/i.test(text)) {
    throw new BadCell(text, 'is an id that a spreadsheet has rounded. Export again, and keep the column as text');
  }
  if (text === '' || text.length > MAX_ID_LENGTH || /[\p{Cc}\p{Cs}\uFFFD]|^#[A-Z/0]+[!?A]$/u.test(text)) {
    throw new BadCell(text, `is not an id of up to ${MAX_ID_LENGTH} visible characters`);
  }
  return text;
}

// CP949 has the won sign where ASCII has the backslash.
const CURRENCY = /^([-+(]?)\s*(?:₩|\\|KRW)\s*|\s*(?:원|₩|KRW)(\)?)$/gi;
const SIGNED = /^(?:\((?<bracketed>.+)\)|(?<trailing>.+)-|[-△]\s*(?<leading>.+)|\+?(?<positive>.+))$/;
/** `17.000` is left out: it is 17 to one reader and 17,000 to another. */
const WHOLE_WON = [
  /^(\d+)(?:[.,]00?|\.0{4,})?$/,
  /^([1-9]\d{0,2}(?:,\d{3})+)(?:\.0+)?$/,
  /^([1-9]\d{0,2}(?:[ '’]\d{3})+)(?:[.,]00?)?$/,
  /^([1-9]\d{0,2}(?:\.\d{3})+),00?$/,
];
const MAX_DIGITS = 13;

export function parseAmount(text: string): number {
  const { bracketed, trailing, leading, positive } = SIGNED.exec(plain(text).replace(CURRENCY, '$1$2'))?.groups ?? {};
  const magnitude = bracketed ?? trailing ?? leading ?? positive ?? '';
  for (const form of WHOLE_WON) {
    const digits = form.exec(withoutExponent(magnitude))?.[1]?.replace(/\D/g, '');
    if (digits === undefined) continue;
    if (digits.length > MAX_DIGITS) throw new BadCell(text, 'is too large for an amount');
    return positive === undefined ? 0 - Number(digits) : Number(digits);
  }
  throw new BadCell(text, 'is not a whole number of won. Write it like 17000, -17,000 or 17,000원');
}

/** `1.7000E+04` shows every digit of 17000. `1.7E+04` may have been rounded, so it is left to be refused. */
function withoutExponent(text: string): string {
  const [, fraction = '', exponent] = /^\d\.(\d+)e\+(\d+)$/i.exec(text) ?? [];
  return fraction.length >= Number(exponent) ? String(Number(text)) : text;
}

const YEAR_FIRST = /^(\d{4})\s*[-./년]\s*(\d{1,2})\s*[-./월]\s*(\d{1,2})(?!\d)\s*[.일]?\s*(?:\(\p{L}+\))?(.*)$/u;
const YEAR_LAST = /^(\d{1,2})([-./])(\d{1,2})\2(\d{4})(?!\d)(.*)$/;
const COMPACT_DATE = /^(\d{4})(\d\d)(\d\d)(.*)$/;
const CLOCK =
  /^(?<before>오전|오후|AM|PM)? ?(?<hour>\d{1,2})(?::|시 ?)(?<minute>\d\d?)분? ?(?::?(?<second>\d\d?)(?:[.,](?<fraction>\d+))?초?)? ?(?<after>AM|PM)? ?(?<zone>.*)$/;
const COMPACT_CLOCK = /^(?<hour>\d\d)(?<minute>\d\d)(?<second>\d\d)(?:\.(?<fraction>\d+))? ?(?<zone>.*)$/;
const OFFSET = /^(?:UTC|GMT)?([-+])(0?\d|1[0-4])(?::?([0-5]\d))?$/;

const SEOUL_OFFSET_MINUTES = 9 * 60;
const ZONES = new Map([
  ['', SEOUL_OFFSET_MINUTES],
  ['KST', SEOUL_OFFSET_MINUTES],
  ['Z', 0],
  ['UTC', 0],
  ['GMT', 0],
]);

const EXCEL_EPOCH = Date.UTC(1899, 11, 30);
const EXCEL_EPOCH_1904 = Date.UTC(1904, 0, 1);

/** A time without a zone is a time in Seoul, and a date alone is the start of that day. */
export function parseTime(text: string, epoch1904 = false): Date {
  const time = /^\d{5}([.,]\d+)?$/.test(text) ? fromSerial(text, epoch1904) : fromWriting(text);
  if (!(time >= Date.UTC(2000, 0, 1) && time < Date.UTC(2100, 0, 1))) {
    throw new BadCell(text, 'is not a date and time. Write it like 2026-12-24 15:04:05');
  }
  return new Date(time);
}

/** Adds a time of day that has a column of its own to the start of its day. */
export function parseTimeOfDay(text: string, dayStart: Date): Date {
  // A spreadsheet keeps a time as a fraction of a day, and strips the leading zeros of 090501.
  const sinceMidnight = /^0\.\d+$/.test(text)
    ? wholeSeconds(Number(text))
    : readClock(plain(text).replace(/^\d{1,5}$/, (digits) => digits.padStart(6, '0'))) + SEOUL_OFFSET_MINUTES * 60_000;
  if (text === '' || Number.isNaN(sinceMidnight)) throw new BadCell(text, 'is not a time. Write it like 15:04:05');
  return new Date(dayStart.getTime() + sinceMidnight);
}

/** A binary fraction of a day can fall just short of its second, and so of midnight. */
function wholeSeconds(days: number): number {
  return Math.round(days * 86_400) * 1000;
}

function fromSerial(text: string, epoch1904: boolean): number {
  const epoch = epoch1904 ? EXCEL_EPOCH_1904 : EXCEL_EPOCH;
  return epoch + wholeSeconds(Number(text.replace(',', '.'))) - SEOUL_OFFSET_MINUTES * 60_000;
}

/** NaN for what is no time. */
function fromWriting(text: string): number {
  const [year, month, day, rest = ''] = splitDate(text);
  const midnight = new Date(Date.UTC(Number(year), Number(month) - 1, Number(day)));
  if (midnight.getUTCMonth() !== Number(month) - 1) return NaN;
  return midnight.getTime() + readClock(rest.replace(/^[T,\s]+/i, '') || '00:00');
}

function splitDate(text: string): (string | undefined)[] {
  const written = plain(text).replace(/\s+/g, ' ');
  const yearFirst = YEAR_FIRST.exec(written) ?? COMPACT_DATE.exec(written);
  if (yearFirst) return yearFirst.slice(1);
  const [, first, , second, year, rest] = YEAR_LAST.exec(written) ?? [];
  if (Number(first) <= 12 && Number(second) <= 12 && Number(first) !== Number(second)) {
    throw new BadCell(text, 'could have the day or the month first. Write the year first, like 2026-12-24');
  }
  return Number(first) > 12 ? [year, second, first, rest] : [year, first, second, rest];
}

/** Milliseconds from midnight UTC of the date that the clock belongs to, or NaN. */
function readClock(text: string): number {
  const upper = text.toUpperCase();
  const parts = (CLOCK.exec(upper) ?? COMPACT_CLOCK.exec(upper))?.groups;
  if (!parts) return NaN;
  const half = parts.before ?? parts.after;
  const [shown, minute, second] = [Number(parts.hour), Number(parts.minute), Number(parts.second ?? 0)];
  if (shown > (half ? 12 : 23) || minute > 59 || second > 59) return NaN;
  const hour = half ? (shown % 12) + (half === '오후' || half === 'PM' ? 12 : 0) : shown;
  const milliseconds = Number((parts.fraction ?? '').padEnd(3, '0').slice(0, 3));
  return ((hour * 60 + minute - offsetMinutes(parts.zone ?? '')) * 60 + second) * 1000 + milliseconds;
}

function offsetMinutes(zone: string): number {
  const [, sign, hours, minutes = 0] = OFFSET.exec(zone) ?? [];
  return ZONES.get(zone) ?? (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}
