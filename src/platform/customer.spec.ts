import { describe, expect, it } from '@jest/globals';
import { spellContact } from './customer.js';

describe('the spelling of a contact', () => {
  it.each([
    ['01012345678', ['010-1234-5678', '010 1234 5678', '(010) 1234.5678', '010–1234–5678', '01012345678']],
    ['01012345678', ['+82 10-1234-5678', '+82 (0)10 1234 5678', '821012345678', '0082-10-1234-5678']],
    ['021234567', ['02-123-4567', '+82-2-123-4567']],
    ['14155550100', ['+1 (415) 555-0100']],
    ['hana.kim@example.com', ['Hana.Kim@Example.COM']],
    [null, ['cart-01012345678', '1234', '--------', 'hana@']],
  ])('is %p for %p', (spelled, ways) => {
    expect(ways.map(spellContact)).toEqual(ways.map(() => spelled));
  });
});
