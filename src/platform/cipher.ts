import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Refusal } from './errors.js';
import { Settings } from './settings.js';

const IV_BYTES = 12;
const TAG_BYTES = 16;

/** Seals personal data with AES-256-GCM. The first key seals; any of them opens, so keys can rotate. */
@Injectable()
export class Cipher {
  private readonly keys: Buffer[];

  constructor(settings: Settings) {
    this.keys = settings.ENCRYPTION_KEY.map((key) => Buffer.from(key, 'base64'));
  }

  seal(plaintext: string): string {
    const [key] = this.keys;
    if (!key) {
      throw new Refusal(
        'busy',
        'ENCRYPTION_KEY_MISSING',
        "Account numbers, identity numbers and an order's `customer` cannot be stored until the server has an ENCRYPTION_KEY.",
      );
    }
    const iv = randomBytes(IV_BYTES);
    const cipher = createCipheriv('aes-256-gcm', key, iv);
    const body = Buffer.concat([cipher.update(plaintext, 'utf8'), cipher.final()]);
    return Buffer.concat([iv, cipher.getAuthTag(), body]).toString('base64');
  }

  open(sealed: string): string {
    const plaintext = this.tryOpen(sealed);
    if (plaintext !== null) return plaintext;
    throw new Refusal('busy', 'ENCRYPTION_KEY_MISSING', 'ENCRYPTION_KEY lacks the key that sealed a stored number.');
  }

  canOpen(sealed: string): boolean {
    return this.tryOpen(sealed) !== null;
  }

  /** Whether the first key sealed it. */
  isCurrent(sealed: string): boolean {
    return this.tryOpen(sealed, this.keys.slice(0, 1)) !== null;
  }

  /** Null if none of the keys sealed it. */
  tryOpen(sealed: string, keys: Buffer[] = this.keys): string | null {
    const bytes = Buffer.from(sealed, 'base64');
    for (const key of keys) {
      const decipher = createDecipheriv('aes-256-gcm', key, bytes.subarray(0, IV_BYTES), { authTagLength: TAG_BYTES });
      decipher.setAuthTag(bytes.subarray(IV_BYTES, IV_BYTES + TAG_BYTES));
      try {
        return Buffer.concat([decipher.update(bytes.subarray(IV_BYTES + TAG_BYTES)), decipher.final()]).toString();
      } catch {
        // Sealed under another key.
      }
    }
    return null;
  }
}
