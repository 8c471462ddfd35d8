import { randomUUID } from 'node:crypto';
import { CompactEncrypt, compactDecrypt } from 'jose';
import type { Clock } from '../../../../platform/clock.js';
import { seoulDateTime } from '../../../../platform/seoul.js';
import type { Encryption } from '../gateway-client.js';

/** Toss's payout API takes and gives bodies as compact JWE, under the security key from its console. */
export function tossEncryption(securityKey: string, clock: Clock): Encryption {
  const key = Buffer.from(securityKey, 'hex');
  return {
    headers: { 'content-type': 'text/plain', 'tosspayments-api-security-mode': 'ENCRYPTION' },

    seal(json) {
      // Toss wants `iat` as a time with an offset, where the standard has a number.
      const header = { alg: 'dir', enc: 'A256GCM', iat: `${seoulDateTime(clock.now())}+09:00`, nonce: randomUUID() };
      return new CompactEncrypt(Buffer.from(json)).setProtectedHeader(header).encrypt(key);
    },

    async open(text) {
      // Lookups and some errors come as plain JSON.
      if (text.trimStart().startsWith('{')) return text;
      const algorithms = { keyManagementAlgorithms: ['dir'], contentEncryptionAlgorithms: ['A256GCM'] };
      return Buffer.from((await compactDecrypt(text.trim(), key, algorithms)).plaintext).toString();
    },
  };
}
