import * as holidays from '@hyunbinseo/holidays-kr/all';
import { addDays } from '../../platform/seoul.js';

/** For each year, as `y2026`, its holidays by their dates. */
const HOLIDAYS: Record<string, object | undefined> = holidays;

export interface BusinessDay {
  date: string;
  /** False for a year whose holidays the installed library does not have. Only weekends were skipped then. */
  holidaysKnown: boolean;
}

/** The day on which Korean banks open for the `count`th time after `from`. */
export function businessDaysAfter(from: string, count: number): BusinessDay {
  const found = { date: from, holidaysKnown: true };
  for (let left = count; left > 0;) {
    found.date = addDays(found.date, 1);
    const weekend = new Date(found.date).getUTCDay() % 6 === 0;
    const ofYear = HOLIDAYS[`y${found.date.slice(0, 4)}`];
    if (!ofYear) found.holidaysKnown = false;
    if (!weekend && !(ofYear && found.date in ofYear)) left--;
  }
  return found;
}
