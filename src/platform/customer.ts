import { z } from 'zod';
import { oneLine } from './schemas.js';

/** The digits of a phone number. A Korean one begins with 0, whether or not it was written with +82. */
export function phoneDigits(phone: string): string {
  return phone.replace(/\D/g, '').replace(/^(?:00)?820?(?=\d{8,10}$)/, '0');
}

const phone = z
  .string()
  .max(30)
  .refine(
    (value) => /^[\d\p{Pd} ().+/]+$/u.test(value) && /^\d{8,15}$/.test(phoneDigits(value)),
    'must be a phone number of 8 to 15 digits',
  );

const email = z.email('must be an email address').max(254);

/** No message quotes a value, because a refusal is stored under the request's idempotency key. */
export const customerRequest = z.strictObject({
  name: oneLine(100).optional(),
  email: email.optional(),
  phone: phone.optional().describe('Punctuated in any way, with or without +82.'),
});
export type Customer = z.output<typeof customerRequest>;

/** The one spelling under which a phone number or an email address is indexed. Null for text that is neither. */
export function spellContact(written: string): string | null {
  if (phone.safeParse(written).success) return phoneDigits(written);
  return email.safeParse(written).success ? written.toLowerCase() : null;
}
