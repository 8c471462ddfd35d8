import type { Customer } from '../../../../platform/customer.js';

const MAX_LENGTH = 100;

/** Toss needs none of the buyer's details, but refuses a request if one is outside its limits. So that one is left out. */
export function tossCustomer({ name, email }: Customer): Record<'customerName' | 'customerEmail', string | undefined> {
  const short = (text: string | undefined): string | undefined =>
    text && text.length <= MAX_LENGTH ? text : undefined;
  return { customerName: short(name), customerEmail: short(email) };
}
