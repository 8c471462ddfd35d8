/** How each way of paying limits the way back. */
import { nextSeoulHour, seoulDate, seoulDateTime } from '../../../platform/seoul.js';
import { balanceOf, type Payment } from '../../payment/index.js';

/** Inside the hours in which every bank and provider that we know of takes a transfer, on any day of the week. */
const BANK_HOURS = { from: 7, until: 23 };

export function isInBankHours(instant: Date): boolean {
  const hour = Number(seoulDateTime(instant).slice(11, 13));
  return hour >= BANK_HOURS.from && hour < BANK_HOURS.until;
}

export function nextBankOpening(now: Date): Date {
  return nextSeoulHour(now, BANK_HOURS.from);
}

/** A carrier cancels a phone payment only until the month ends, when it goes on the buyer's bill. */
export function isOnPhoneBill({ method, approvedAt }: Payment, now: Date): boolean {
  return method === 'MOBILE' && approvedAt !== null && seoulDate(approvedAt).slice(0, 7) !== seoulDate(now).slice(0, 7);
}

export function goesBackByTransfer(payment: Payment, now: Date): boolean {
  return payment.method === 'VIRTUAL_ACCOUNT' || isOnPhoneBill(payment, now);
}

/** Whether the gateway has said that it returns the payment only in full, and `amount` is less. */
export function isForbiddenPart(payment: Payment, rules: Payment['refundRules'] | undefined, amount: number): boolean {
  return rules?.partlyCancelable === false && amount < balanceOf(payment);
}
