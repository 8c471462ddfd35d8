import { z } from 'zod';
import { bankName, withoutSeparators } from '../../platform/banks.js';
import type { Cipher } from '../../platform/cipher.js';
import type { bankAccount } from '../../platform/schemas.js';

/** A bank account as MySQL holds it. A view needs no key, because the digits that it shows are kept apart. */
export interface StoredAccount {
  bank: string;
  holder: string;
  sealedNumber: string;
  lastDigits: string;
}

export const maskedAccountView = z
  .object({ bank: z.string(), number: z.string().describe('Only its last digits: `****6789`.'), holder: z.string() })
  .meta({ id: 'MaskedBankAccount' });

export function sealAccount(cipher: Cipher, { bank, number, holder }: z.output<typeof bankAccount>): StoredAccount {
  const digits = withoutSeparators(number);
  const shown = Math.min(4, Math.floor(digits.length / 2));
  return { bank, holder, sealedNumber: cipher.seal(number), lastDigits: digits.slice(-shown) };
}

export function maskAccount({ bank, holder, lastDigits }: StoredAccount): z.output<typeof maskedAccountView> {
  return { bank, number: `****${lastDigits}`, holder };
}

/** The account as a transfer file shows it. A bank's code would lose its leading zero in Excel, so its name is used. */
export function openAccount(
  cipher: Cipher,
  { bank, holder, sealedNumber }: StoredAccount,
): z.output<typeof bankAccount> {
  return { bank: bankName(bank), number: withDashes(cipher.open(sealedNumber)), holder };
}

/**
 * Excel turns bare digits into a number, which drops leading zeros and shows as 1.1E+11. Dashes keep them text. The
 * seller's own dashes stay, unless the number is short enough to pass for a date.
 */
function withDashes(number: string): string {
  const digits = withoutSeparators(number);
  if (digits !== number && digits.length > 8) return number.replace(/[ -]+/g, '-');
  return digits.replace(/\d{4}(?=\d)/g, '$&-');
}
