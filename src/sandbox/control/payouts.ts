import { failPayout, payoutsNow } from '../state/payout-desk.js';
import type { Processor } from '../state/processor.js';
import type { Parsed } from './inputs.js';
import { ControlRefusal } from './refusal.js';

export function setSellerStatus({ book }: Processor, { accountNumber, status }: Parsed<'setSellerStatus'>): void {
  const sellers = [...book.paidOut.sellers.values()].filter(({ account }) => account.accountNumber === accountNumber);
  if (sellers.length === 0) throw new ControlRefusal(`No seller has the account ${accountNumber}.`, 404);
  for (const seller of sellers) book.write({ seller: { ...seller, status } });
}

export function failPayoutByRef(processor: Processor, { refPayoutId }: Parsed<'failPayout'>): void {
  const payout = payoutsNow(processor).findLast((one) => one.refPayoutId === refPayoutId);
  if (!payout) throw new ControlRefusal(`There is no payout ${refPayoutId}.`, 404);
  failPayout(processor, payout);
}
