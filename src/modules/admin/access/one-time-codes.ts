import { hash } from 'node:crypto';
import { Secret, TOTP } from 'otpauth';

const RECOVERY_CODES = 10;

/** 160 bits in base32, as RFC 4226 recommends. */
export function newTotpSecret(): string {
  return new Secret({ size: 20 }).base32;
}

/** What the QR code holds. The defaults (SHA-1, six digits, 30 seconds) are the ones that every app understands. */
export function totpUri(secret: string, issuer: string, name: string): string {
  // A colon separates the issuer from the name, and apps split at the first one.
  return new TOTP({ secret, issuer: issuer.replaceAll(':', ' '), label: name }).toString();
}

/** Apps and printed codes show groups, and a Korean keyboard may type full-width digits. */
function normalized(typed: string): string {
  return typed.normalize('NFKC').replace(/[\s-]/g, '').toUpperCase();
}

export function looksLikeTotp(typed: string): boolean {
  return /^\d{6}$/.test(normalized(typed));
}

/** The 30-second step that the code belongs to, or null. A phone's clock may be one step off either way. */
export function stepOf(typed: string, secret: string, now: Date): number | null {
  if (!looksLikeTotp(typed)) return null;
  const totp = new TOTP({ secret });
  const timestamp = now.getTime();
  const offset = totp.validate({ token: normalized(typed), timestamp, window: 1 });
  return offset === null ? null : totp.counter({ timestamp }) + offset;
}

/** Each is 80 random bits, written like `K7QD-2MXA-PL4R-WZ6B`. */
export function newRecoveryCodes(): string[] {
  return Array.from({ length: RECOVERY_CODES }, () => new Secret({ size: 10 }).base32.replace(/.{4}(?!$)/g, '$&-'));
}

/** 80 bits are too many to search, so a fast hash is enough. It needs no key, and so outlives a lost `ENCRYPTION_KEY`. */
export function recoveryDigest(operatorId: string, typed: string): string {
  // Base32 has no 0 and no 1, so whoever types one has misread a letter.
  const code = normalized(typed).replaceAll('0', 'O').replaceAll('1', 'I');
  return hash('sha256', `${operatorId}:${code}`, 'base64url');
}
