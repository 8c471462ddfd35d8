import { isHoliday } from '@hyunbinseo/holidays-kr';
import { addDays } from '../../platform/seoul.js';

export interface BusinessDay {
  date: string;
  /** False for a year whose holidays the installed library does not have. Only weekends were skipped then. */
  holidaysKnown: boolean;
}

/** The day on which Korean banks open for the `count`th time after `from`. */
export async function businessDaysAfter(from: string, count: number): Promise<BusinessDay> {
  const found = { date: from, holidaysKnown: true };
  for (let left = count; left > 0;) {
    found.date = addDays(found.date, 1);
    const weekend = new Date(found.date).getUTCDay() % 6 === 0;
    const holiday = await isHoliday(found.date).catch((error: unknown) => {
      if (!(error instanceof RangeError)) throw error;
      found.holidaysKnown = false;
      return false;
    });
    if (!weekend && !holiday) left--;
  }
  return found;
}
