import { expect, it } from '@jest/globals';
import { redactFields, redactText } from './redact.js';

it.each([
  ['국민 110-123-456789로 환불', '국민 [redacted]로 환불'],
  ['900101-1234567', '[redacted]'],
  ['call 010 1234 5678 first', 'call [redacted] first'],
  ['leaked tbo_Ab3-x_9', 'leaked [redacted]'],
  ['30,000 won on 2026-12-24', '30,000 won on 2026-12-24'],
  ['order 01KD1234567890123ABCDEFGHJ', 'order 01KD1234567890123ABCDEFGHJ'],
])('turns %s into %s', (text, expected) => {
  expect(redactText(text, 200)).toBe(expected);
});

it('keeps only the fields that are known to be safe, at any depth', () => {
  const body = {
    amount: 4000,
    buyerId: '3141592653589',
    pasword: 'correct horse',
    refundAccount: { number: '110-123-456789' },
    condition: { kind: 'AMOUNT', secret: 'x', condition: { kind: 'deep' } },
  };
  expect(redactFields(body)).toEqual({
    amount: 4000,
    buyerId: '3141592653589',
    condition: { kind: 'AMOUNT', condition: {} },
  });
});
