/** Compact JWE with `dir` and `A256GCM`. It does not use the adapter's library, so that each checks the other. */
import { createCipheriv, createDecipheriv, hash, randomBytes, randomUUID } from 'node:crypto';
import { z } from 'zod';
import { seoulDateTime } from '../../platform/seoul.js';
import type { Credentials } from '../state/identity.js';
import type { Processor } from '../state/processor.js';
import { GatewayError, PlainText, type WireRequest } from '../wire/protocol.js';

const jweHeader = z.object({
  alg: z.literal('dir'),
  enc: z.literal('A256GCM'),
  iat: z.iso.datetime({ offset: true }),
  nonce: z.uuid(),
});

/** It follows from the secret key, so a state file need not hold it. */
export function securityKeyOf({ tossSecretKey }: Credentials): string {
  return hash('sha256', `payouts:${tossSecretKey}`);
}

const keyOf = ({ credentials }: Processor): Buffer => Buffer.from(securityKeyOf(credentials), 'hex');
const bytes = (part: string): Buffer => Buffer.from(part, 'base64url');

export function decrypt(processor: Processor, { headers, body }: WireRequest): unknown {
  try {
    z.literal('ENCRYPTION').parse(headers['tosspayments-api-security-mode']);
    const [header = '', , iv = '', ciphertext = '', tag = ''] = z.string().parse(body).split('.');
    jweHeader.parse(JSON.parse(bytes(header).toString()));
    const decipher = createDecipheriv('aes-256-gcm', keyOf(processor), bytes(iv), { authTagLength: 16 });
    decipher.setAAD(Buffer.from(header)).setAuthTag(bytes(tag));
    return JSON.parse(Buffer.concat([decipher.update(bytes(ciphertext)), decipher.final()]).toString());
  } catch {
    throw new GatewayError('INVALID_ENCRYPTION', 'The body is not a JWE under the security key.');
  }
}

export function encrypt(processor: Processor, body: object): PlainText {
  const iat = `${seoulDateTime(new Date(processor.now()))}+09:00`;
  const header = Buffer.from(JSON.stringify({ alg: 'dir', enc: 'A256GCM', iat, nonce: randomUUID() })).toString(
    'base64url',
  );
  const iv = randomBytes(12);
  const cipher = createCipheriv('aes-256-gcm', keyOf(processor), iv).setAAD(Buffer.from(header));
  const ciphertext = Buffer.concat([cipher.update(JSON.stringify(body)), cipher.final()]);
  return new PlainText(
    [header, '', ...[iv, ciphertext, cipher.getAuthTag()].map((part) => part.toString('base64url'))].join('.'),
  );
}
