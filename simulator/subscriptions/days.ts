/** Days in Seoul, as numbers counted from 1970. Tongbo's own calendar is not used. */
import { DAY, HOUR } from '../time/scheduler.js';

const SEOUL_AHEAD_MS = 9 * HOUR;

export type Cycle = { weeks: number } | { months: number };

/** Both days are included. */
export interface Span {
  first: number;
  last: number;
}

export const dayOf = (ms: number): number => Math.floor((ms + SEOUL_AHEAD_MS) / DAY);
export const midnightOf = (day: number): number => day * DAY - SEOUL_AHEAD_MS;
export const dateOf = (day: number): string => new Date(day * DAY).toISOString().slice(0, 10);
export const lengthOf = ({ first, last }: Span): number => last - first + 1;

/** Walks from the anchor, period by period. A month that is too short for the anchor's day has it on its last. */
export function periodHolding(day: number, anchor: number, cycle: Cycle): Span {
  const date = new Date(anchor * DAY);
  const startOf = (index: number): number => {
    if ('weeks' in cycle) return anchor + 7 * cycle.weeks * index;
    const [year, month] = [date.getUTCFullYear(), date.getUTCMonth() + cycle.months * index];
    return Math.min(Date.UTC(year, month, date.getUTCDate()), Date.UTC(year, month + 1, 0)) / DAY;
  };
  let index = 0;
  while (startOf(index + 1) <= day) index++;
  return { first: startOf(index), last: startOf(index + 1) - 1 };
}
