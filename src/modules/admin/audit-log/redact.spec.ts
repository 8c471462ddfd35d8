import { expect, it } from '@jest/globals';
import { redactFields, redactReference, redactText } from './redact.js';

it.each([
  ['국민 110-123-456789로 환불', '국민 [redacted]로 환불'],
  ['900101-1234567', '[redacted]'],
  ['call 010 1234 5678 first', 'call [redacted] first'],
  ['leaked tbo_Ab3-x_9', 'leaked [redacted]'],
  ['pasted live_sk_Ab3x9 here', 'pasted [redacted] here'],
  ['이체번호 1234567890123', '이체번호 1234567890123'],
  ['Bank ref. no: 1234-5678-9012', 'Bank ref. no: 1234-5678-9012'],
  ['국민 20261231000123, 계좌 110123456789', '국민 20261231000123, 계좌 [redacted]'],
  ['계좌번호 20261231000123', '계좌번호 [redacted]'],
  ['refund 110123456789', 'refund [redacted]'],
  ['110123456789', '[redacted]'],
  ['30,000 won on 2026-12-24', '30,000 won on 2026-12-24'],
  ['order 01KD1234567890123ABCDEFGHJ', 'order 01KD1234567890123ABCDEFGHJ'],
])('turns %s into %s', (text, expected) => {
  expect(redactText(text, 200)).toBe(expected);
});

it.each([
  ['1234567890123', '1234567890123'],
  ['110-123-456789', '[redacted]'],
  ['국민 110123456789', '국민 [redacted]'],
  ['01012345678', '[redacted]'],
  ['9001011234567', '[redacted]'],
  ['4111111111111111', '[redacted]'],
])("turns %s into %s where the bank's reference was asked for", (text, expected) => {
  expect(redactReference(text, 200)).toBe(expected);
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
