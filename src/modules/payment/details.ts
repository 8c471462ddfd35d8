import { z } from 'zod';
import { clip } from '../../platform/errors.js';
import type { PaymentDetails } from './gateway/port.js';

export const NO_DETAILS: PaymentDetails = { card: null, easyPay: null, receiptUrl: null };

/** Pages link to it, so no other kind of address is stored, whichever gateway sends it. */
const receiptUrl = z.url({ protocol: /^https?$/ }).max(2048);

/** A gateway may report some details only later, or leave out of one reply what another had. Nothing is forgotten. */
export function mergeDetails(known: PaymentDetails | null, { card, easyPay, ...said }: PaymentDetails): PaymentDetails {
  const before = known ?? NO_DETAILS;
  const latest = (part: 'issuer' | 'number' | 'approvalNo'): string | null =>
    card?.[part] ? short(card[part]) : (before.card?.[part] ?? null);
  return {
    card: card
      ? {
          issuer: latest('issuer'),
          number: latest('number'),
          // A reply that omits the months reads as 0.
          installmentMonths: card.installmentMonths || (before.card?.installmentMonths ?? 0),
          approvalNo: latest('approvalNo'),
        }
      : before.card,
    easyPay: easyPay ? { provider: short(easyPay.provider) } : before.easyPay,
    receiptUrl: receiptUrl.safeParse(said.receiptUrl).data ?? before.receiptUrl,
  };
}

/** A charge must never fail to be booked because one of its details does not fit the index. */
function short(text: string): string {
  return clip(text, 64);
}
