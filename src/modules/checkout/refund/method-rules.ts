/** How each way of paying limits the way back. */
import type { Failure } from '../../../platform/outside-call.js';
import { nextSeoulHour, seoulDate, seoulDateTime } from '../../../platform/seoul.js';
import { balanceOf, type Payment } from '../../payment/index.js';

/** Inside the hours in which every bank and provider that we know of takes a transfer, on any day of the week. */
const BANK_HOURS = { from: 7, until: 23 };

export const ON_PHONE_BILL: Failure = {
  code: 'PHONE_REFUND_TOO_LATE',
  message:
    'A carrier cancels a phone payment only within its month. Give a refundAccount, if your contract with the gateway covers later refunds by bank transfer.',
};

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

/** Why a part is forbidden, in words that say what to do. */
export function onlyInFull(rules: Payment['refundRules'] | undefined): Failure {
  const message = rules?.gatewayEscrow
    ? "The gateway's own escrow returns this payment only in full. Register the shipment in the gateway's console, and ask again once the purchase is confirmed there."
    : 'The gateway returns this payment only in full.';
  return { code: 'PARTIAL_REFUND_NOT_ALLOWED', message };
}
