import { expect, it } from '@jest/globals';
import { businessDaysAfter } from './business-days.js';

it.each([
  ['2026-09-23', '2026-09-29', true, 'Chuseok and a weekend'],
  ['2026-12-24', '2026-12-29', true, 'Christmas and a weekend'],
  ['2027-02-05', '2027-02-11', true, 'Seollal and its substitute day'],
  ['2099-12-31', '2100-01-04', false, 'only a weekend, past the last known year'],
])('two business days after %s is %s (holidays known: %s), skipping %s', (from, date, holidaysKnown) => {
  expect(businessDaysAfter(from, 2)).toEqual({ date, holidaysKnown });
});
