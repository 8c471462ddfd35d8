export const DAY_MS = 86_400_000;

// Korea has kept UTC+9 all year since 1988.
const OFFSET_MS = 9 * 3_600_000;

/** From `from` up to, but not including, `until`. */
export interface Period {
  from: Date;
  until: Date;
}

/** Seoul dates, both included. An end that is left out is open. */
export interface Days {
  from?: string | undefined;
  to?: string | undefined;
}

/** The time on a clock in Seoul, as `YYYY-MM-DDTHH:mm:ss`. */
export function seoulDateTime(instant: Date): string {
  return new Date(instant.getTime() + OFFSET_MS).toISOString().slice(0, 19);
}

export function seoulDate(instant: Date): string {
  return seoulDateTime(instant).slice(0, 10);
}

export function seoulDay(date: string): Period {
  const from = new Date(`${date}T00:00:00+09:00`);
  return { from, until: new Date(from.getTime() + DAY_MS) };
}

export function periodOf({ from = '1970-01-02', to = '9000-12-31' }: Days): Period {
  return { from: seoulDay(from).from, until: seoulDay(to).until };
}

/** The last date of a month that is given as `YYYY-MM`. */
export function endOfMonth(month: string): string {
  return addDays(`${addDays(`${month}-01`, 31).slice(0, 7)}-01`, -1);
}

export function addDays(date: string, days: number): string {
  return seoulDate(new Date(seoulDay(date).from.getTime() + days * DAY_MS));
}

/** The first moment after `instant` at which a clock in Seoul shows that full hour. */
export function nextSeoulHour(instant: Date, hour: number): Date {
  const today = seoulDay(seoulDate(instant)).from.getTime() + hour * 3_600_000;
  return new Date(today > instant.getTime() ? today : today + DAY_MS);
}

/** Both ends included. */
export function datesBetween(from: string, to: string): string[] {
  const count = (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
  return Array.from({ length: Math.max(count, 0) }, (_, index) => addDays(from, index));
}
