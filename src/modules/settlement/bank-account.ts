import { z } from 'zod';
import { bankName, lastDigitsOf, withoutSeparators } from '../../platform/banks.js';
import type { Cipher } from '../../platform/cipher.js';
import { Refusal } from '../../platform/errors.js';
import { toOneLine, type bankAccount } from '../../platform/schemas.js';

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
export type MaskedAccount = z.output<typeof maskedAccountView>;

type BankAccount = z.output<typeof bankAccount>;

export function sealAccount(cipher: Cipher, { bank, number, holder }: BankAccount): StoredAccount {
  return { bank, holder, sealedNumber: cipher.seal(number), lastDigits: lastDigitsOf(number) };
}

export function maskAccount({ bank, holder, lastDigits }: Omit<StoredAccount, 'sealedNumber'>): MaskedAccount {
  return { bank, number: `****${lastDigits}`, holder };
}

/** Another spelling of the bank, or other dashes in the number, is still the same account. */
export function isSameAccount(cipher: Cipher, stored: StoredAccount, given: BankAccount): boolean {
  const identity = ({ bank, number, holder }: BankAccount): string =>
    [bankName(bank), withoutSeparators(number), toOneLine(holder).normalize()].join('\n');
  try {
    return identity({ ...stored, number: cipher.open(stored.sealedNumber) }) === identity(given);
  } catch (error) {
    // The key that sealed it is gone. The account must stay replaceable, and nothing shows that it is the same.
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** Banks abbreviate "corporation" in several ways, and show a sole proprietor as `홍길동(보성다원)`. */
export function isSameHolder(atBank: string, given: string): boolean {
  const plain = (name: string): string =>
    name
      .normalize('NFKC')
      .replace(/주식회사|유한회사|\([주유]\)|\s/g, '')
      .toUpperCase();
  return [plain(atBank), ...plain(atBank).split(/[()]/)].some((name) => name !== '' && name === plain(given));
}

/** The account as a transfer file shows it. A bank's code would lose its leading zero in Excel, so its name is used. */
export function openAccount(cipher: Cipher, { bank, holder, sealedNumber }: StoredAccount): BankAccount {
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
