import { addDays, endOfMonth } from '../../platform/seoul.js';
import { businessDaysAfter, type BusinessDay } from './business-days.js';
import type { PayoutCycle } from './vocabulary.js';

const BUSINESS_DAYS_TO_PAYOUT = 2;

function endOfCycle(cycle: PayoutCycle, date: string): string {
  const month = date.slice(0, 7);
  switch (cycle) {
    case 'DAILY':
      return date;
    case 'WEEKLY':
      return addDays(date, (7 - new Date(date).getUTCDay()) % 7);
    case 'SEMI_MONTHLY':
      return date <= `${month}-15` ? `${month}-15` : endOfMonth(month);
    case 'MONTHLY':
      return endOfMonth(month);
  }
}

/** All the statements of one cycle fall due on the same day, and so become one transfer. */
export function payoutDateFor(cycle: PayoutCycle, periodEnd: string): BusinessDay {
  return businessDaysAfter(endOfCycle(cycle, periodEnd), BUSINESS_DAYS_TO_PAYOUT);
}
