/** A subscription's days and periods. Every date is a day in Seoul. */
import { DateTime } from 'luxon';
import { addDays, DAY_MS, nextSeoulHour, seoulDate, seoulDay } from '../../../platform/seoul.js';
import type { Terms } from '../tables.js';

/** A card's text message at night wakes the buyer, and many issuers do their maintenance around midnight. */
const CHARGING_HOURS = { from: 9, until: 21 };
const HOUR_MS = 3_600_000;

const UNITS = { WEEK: 'weeks', MONTH: 'months', YEAR: 'years' } as const;

export type Cycle = Pick<Terms, 'interval' | 'intervalCount'>;

/** Both days are included. */
export interface Span {
  periodStart: string;
  periodEnd: string;
}

export function isSameCycle(a: Cycle, b: Cycle): boolean {
  return a.interval === b.interval && a.intervalCount === b.intervalCount;
}

/**
 * The period that holds `day`. Each is counted from the anchor and never from the one before, so neither a short month
 * nor a late payment moves the billing day.
 */
export function periodAround(day: string, anchor: string, { interval, intervalCount }: Cycle): Span {
  const unit = UNITS[interval];
  const first = DateTime.fromISO(anchor, { zone: 'utc' });
  const startOf = (index: number): string => first.plus({ [unit]: index * intervalCount }).toFormat('yyyy-MM-dd');
  const index = Math.floor(DateTime.fromISO(day, { zone: 'utc' }).diff(first, unit)[unit] / intervalCount);
  return { periodStart: startOf(index), periodEnd: addDays(startOf(index + 1), -1) };
}

/** None if it ends before it starts. */
export function daysIn({ periodStart, periodEnd }: Span): number {
  return Math.max((Date.parse(periodEnd) - Date.parse(periodStart)) / DAY_MS + 1, 0);
}

export function laterOf<T extends string | Date>(a: T, b: T): T {
  return a > b ? a : b;
}

export function morningOf(day: string): Date {
  return new Date(seoulDay(day).from.getTime() + CHARGING_HOURS.from * HOUR_MS);
}

/** The instant itself if it lies in the charging hours, or else when they next begin. */
export function byDay(instant: Date): Date {
  const hour = (instant.getTime() - seoulDay(seoulDate(instant)).from.getTime()) / HOUR_MS;
  const isDay = hour >= CHARGING_HOURS.from && hour < CHARGING_HOURS.until;
  return isDay ? instant : nextSeoulHour(instant, CHARGING_HOURS.from);
}
