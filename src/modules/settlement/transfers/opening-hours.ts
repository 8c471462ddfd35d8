import { addDays, seoulDate, seoulDateTime } from '../../../platform/seoul.js';
import type { PayoutTerms } from '../../payment/index.js';
import { businessDaysAfter } from '../business-days.js';

/** When the service next takes transfers, or null if it does now. */
export function nextOpening(now: Date, { hours }: PayoutTerms): Date | null {
  const [today, time] = [seoulDate(now), seoulDateTime(now).slice(11, 16)];
  const { date } = businessDaysAfter(time < hours.until ? addDays(today, -1) : today, 1);
  return date === today && time >= hours.from ? null : new Date(`${date}T${hours.from}:00+09:00`);
}
