import { DateTime, FixedOffsetZone, IANAZone, type Zone } from 'luxon';
import { DAY_MS, type Period } from '../../../platform/seoul.js';
import { BadCell, plain } from './cells.js';

export const SEOUL: Zone = FixedOffsetZone.instance(9 * 60);

const OFFSET = /(?:UTC|GMT|^|[([\s])\s*([-+])(1[0-4]|0?\d)(?::?([0-5]\d))?(?!\d)/i;
const REGION = /\b(?:Africa|America|Asia|Atlantic|Australia|Etc|Europe|Indian|Pacific|US)\/[\w/+-]+/;
const KOREAN_TIME = /(?<![a-z])(?:KST|Seoul|Korean?)(?![a-z])|한국|서울/i;
const UNIVERSAL_TIME = /(?<![a-z])(?:UTC|GMT|Z)(?![a-z])|세계\s?(?:표준)?시/i;
/** `CST` and its like stand for several zones. */
const OTHER_ZONE = /[([]\s*(?:[A-Z]{1,4}T|[^)\]]*(?:(?:Pacific|Eastern|Central|Mountain)\b|현지))[^)\]]*[)\]]/;

/** The zone that a label or a cell names, or null if it names none. */
export function zoneIn(label: string): Zone | null {
  const text = plain(label);
  const [region] = REGION.exec(text) ?? [];
  if (region === 'Asia/Seoul') return SEOUL;
  if (region && IANAZone.isValidZone(region)) return IANAZone.create(region);
  const [, sign, hours, minutes = 0] = OFFSET.exec(text) ?? [];
  if (sign) return FixedOffsetZone.instance((sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)));
  if (KOREAN_TIME.test(text)) return SEOUL;
  if (UNIVERSAL_TIME.test(text)) return FixedOffsetZone.utcInstance;
  if (region || OTHER_ZONE.test(text)) throw unknownZone(label);
  return null;
}

/** For a text that is meant to be a zone. */
export function parseZone(text: string): Zone {
  const zone = zoneIn(text);
  if (!zone) throw unknownZone(text);
  return zone;
}

function unknownZone(text: string): BadCell {
  return new BadCell(text, 'has a time zone that is not clear. Write it like UTC, +09:00 or Asia/Seoul');
}

const SERIAL = /^\d{5}([.,]\d+)?$/;
const COMPACT = /^(\d{4}[-./]?\d\d[-./]?\d\d)[T _]?(\d{4}(?:\d\d(?:\.\d+)?)?(?: ?[-+A-Z].*)?)$/i;
const CLOCK_START = /(?:(?<=\d)T|[\s,]+(?:at )?|(?<=[일)]))(?=(?:오전|오후|[AP]M)? ?\d\d?[:시])/i;
const CLOCK =
  /^(?<before>오전|오후|AM|PM)? ?(?<hour>\d\d?)(?::|시 ?)(?<minute>\d\d?)분? ?(?::?(?<second>\d\d?)(?:[.,](?<fraction>\d+))?초?)? ?(?<after>[AP]\.?M\b\.?)? ?(?<zone>.*)$/i;
const COMPACT_CLOCK = /^(?<hour>\d\d)(?<minute>\d\d)(?:(?<second>\d\d)(?:\.(?<fraction>\d+))?)? ?(?<zone>\D.*|)$/;
/** Weekdays, the endings of ordinals, and whatever stands between the parts of a date. */
const FILLER = /\(\p{L}+\)|\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|\S요일|(?<=\d)(?:st|nd|rd|th)\b|[-./,년월일]/giu;

/** Every order in which people write a date, with the year in two or four digits and the month as a number or a name. */
const DATE_FORMATS = ['yyyy', 'yy']
  .flatMap((y) => ['M', 'MMM', 'MMMM'].flatMap((m) => [`${y} ${m} d`, `d ${m} ${y}`, `${m} d ${y}`]))
  .concat('yyyyMMdd', 'yyMMdd');
const YEAR_IS_NEAR_MS = 180 * DAY_MS;

/** A time as a clock on the wall shows it, in milliseconds, and the zone of that wall if the cell names one. */
interface WallTime {
  ms: number;
  zone: Zone | null;
}

/** Reads the times of one sheet. */
export class Times {
  /** A file has few different days, and trying every format on each row would be slow. */
  private readonly days = new Map<string, number[]>();

  constructor(
    /** The days that the file is for. They tell which part of `26.12.30` is the year. */
    private readonly period: Period,
    private readonly epoch1904 = false,
  ) {}

  /** A date alone is the start of its day. `timeOfDay` is the cell of a column that holds the clock apart. */
  parse(text: string, zone: Zone = SEOUL, timeOfDay?: WallTime): Date {
    const written = SERIAL.test(text) ? this.fromSerial(text) : this.fromWriting(text);
    if (!(written.ms >= Date.UTC(2000, 0, 1) && written.ms < Date.UTC(2100, 0, 1))) {
      throw new BadCell(text, 'is not a date and time. Write it like 2026-12-24 15:04:05');
    }
    const ms = timeOfDay ? written.ms - (written.ms % DAY_MS) + timeOfDay.ms : written.ms;
    const wall = timeOfDay?.zone ?? written.zone ?? zone;
    if (wall.isUniversal) return new Date(ms - wall.offset(ms) * 60_000);
    return DateTime.fromMillis(ms, { zone: 'utc' }).setZone(wall, { keepLocalTime: true }).toJSDate();
  }

  /** Whether the text is written as a date, even one that is ambiguous. A bare number may be an amount, and is not. */
  isDate(text: string): boolean {
    return !/^[\d,]{1,7}$/.test(text) && (SERIAL.test(text) || this.readings(split(text)[0]).length > 0);
  }

  private fromSerial(text: string): WallTime {
    const epoch = this.epoch1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
    return { ms: epoch + wholeSeconds(Number(text.replace(',', '.'))), zone: null };
  }

  private fromWriting(text: string): WallTime {
    const [date, clock] = split(text);
    const [day = NaN, another] = this.readings(date);
    if (another !== undefined) {
      const [one, other] = [day, another].map((ms) => new Date(ms).toISOString().slice(0, 10));
      throw new BadCell(text, `is ambiguous: it could be ${one} or ${other}. Write the whole year first, like ${one}`);
    }
    const { ms, zone } = readClock(clock || '00:00');
    return { ms: day + ms, zone };
  }

  /** Every day that the text can mean. The period settles which part is the year, and never day against month. */
  private readings(date: string): number[] {
    if (date.length > 40 || !/\d/.test(date)) return [];
    const known = this.days.get(date);
    if (known) return known;
    const parts = date
      .replace(FILLER, ' ')
      .replace(/\bsept\b/i, 'Sep')
      .trim()
      .replace(/\s+/g, ' ');
    const all = DATE_FORMATS.map((format) => DateTime.fromFormat(parts, format, { zone: 'utc', locale: 'en-US' }))
      .filter((day) => day.isValid && day.year >= 2000 && day.year < 2100)
      .map((day) => ({ year: day.year, ms: day.toMillis() }));
    const { from, until } = this.period;
    const near = all.filter(({ ms }) => ms > +from - YEAR_IS_NEAR_MS && ms < +until + YEAR_IS_NEAR_MS);
    const likely = all.filter(({ year }) => near.length === 0 || near.some((day) => day.year === year));
    const days = [...new Set(likely.map(({ ms }) => ms))];
    this.days.set(date, days);
    return days;
  }
}

/** A time of day that has a column of its own. */
export function parseTimeOfDay(text: string): WallTime {
  // A spreadsheet keeps a time as a fraction of a day, and strips the leading zeros of 090501.
  const time = /^0\.\d+$/.test(text)
    ? { ms: wholeSeconds(Number(text)), zone: null }
    : readClock(plain(text).replace(/^\d{1,5}$/, (digits) => digits.padStart(6, '0')));
  if (Number.isNaN(time.ms)) throw new BadCell(text, 'is not a time. Write it like 15:04:05');
  return time;
}

/** A binary fraction of a day can fall just short of its second, and so of midnight. */
function wholeSeconds(days: number): number {
  return Math.round(days * 86_400) * 1000;
}

function split(text: string): [date: string, clock: string] {
  const written = plain(text).replace(/\s+/g, ' ');
  const [, date, clock] = COMPACT.exec(written) ?? [];
  if (date && clock) return [date, clock];
  const start = CLOCK_START.exec(written);
  return start ? [written.slice(0, start.index), written.slice(start.index + start[0].length)] : [written, ''];
}

/** `ms` is NaN for what is no time. */
function readClock(text: string): WallTime {
  const parts = (CLOCK.exec(text) ?? COMPACT_CLOCK.exec(text))?.groups ?? {};
  const half = parts.before ?? parts.after;
  const [shown, minute, second] = [Number(parts.hour), Number(parts.minute), Number(parts.second ?? 0)];
  if (shown > (half ? 12 : 23) || minute > 59 || second > 59) return { ms: NaN, zone: null };
  const hour = half ? (shown % 12) + (/^(오후|p)/i.test(half) ? 12 : 0) : shown;
  const milliseconds = Number((parts.fraction ?? '').padEnd(3, '0').slice(0, 3));
  return {
    ms: ((hour * 60 + minute) * 60 + second) * 1000 + milliseconds,
    zone: parts.zone ? parseZone(parts.zone) : null,
  };
}
