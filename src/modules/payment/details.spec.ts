import { describe, expect, it } from '@jest/globals';
import { mergeDetails, NO_DETAILS } from './details.js';

const card = { issuer: '신한', number: '4330****', installmentMonths: 3, approvalNo: '12345678' };
const whole = { card, easyPay: { provider: '토스페이' }, receiptUrl: 'https://receipts.example/1' };

describe("a payment's details", () => {
  it('gain what comes later, and lose nothing that a later reply leaves out', () => {
    const blank = { issuer: null, number: null, installmentMonths: 0, approvalNo: null };

    expect(mergeDetails({ ...NO_DETAILS, card: blank }, whole)).toEqual(whole);
    expect(mergeDetails(whole, NO_DETAILS)).toEqual(whole);
    expect(mergeDetails(whole, { ...NO_DETAILS, card: blank })).toEqual(whole);
  });

  it.each(['javascript:alert(1)', 'data:text/html,x', '//receipts.example', ''])('never link to %p', (receiptUrl) => {
    expect(mergeDetails(null, { ...NO_DETAILS, receiptUrl })).toEqual(NO_DETAILS);
  });
});
