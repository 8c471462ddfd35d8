import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { seoulDateTime, seoulDay } from '../../../platform/seoul.js';
import { BadCell, parseAmount, parseId } from './cells.js';
import { Times } from './times.js';

const parseTime = (text: string): Date => new Times(seoulDay('2026-12-30')).parse(text);
const seeded = { seed: 20_261_226 };

describe('an amount', () => {
  it('reads the same however it is written', () => {
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 10_000_000_000 }), (won) => {
        const grouped = won.toLocaleString('en-US');
        const positive = [
          `${won}`,
          grouped,
          `${grouped}원`,
          `₩${grouped}`,
          `${won}.0`,
          `+${won}`,
          `${grouped} KRW`,
          won.toExponential(12),
        ];
        const negative = [`-${won}`, `-${grouped}원`, `(${grouped})`, `△${grouped}`, `−${won}`, `-₩${grouped}`];
        expect(new Set(positive.map(parseAmount))).toEqual(new Set([won]));
        expect(new Set(negative.map(parseAmount))).toEqual(new Set([-won]));
      }),
      seeded,
    );
  });

  it.each(['', '17.000', '1,7000', '17000.5', '1.7E+04', '17 won', '--1', '1'.repeat(14)])('%j is refused', (text) => {
    expect(() => parseAmount(text)).toThrow(BadCell);
  });
});

describe('a time', () => {
  it('reads the same however it is written, and is in Seoul unless it says otherwise', () => {
    fc.assert(
      fc.property(fc.integer({ min: 1_600_000_000, max: 2_000_000_000 }), (seconds) => {
        const instant = new Date(seconds * 1000);
        const [date, clock] = seoulDateTime(instant).split('T');
        const serial = (seconds + 9 * 3600) / 86_400 + 25_569;
        const forms = [
          instant.toISOString(),
          `${date}T${clock}+09:00`,
          `${date} ${clock}`,
          `${date.replaceAll('-', '.')} ${clock}`,
          `${date.replaceAll('-', '/')} ${clock}`,
          (date + clock).replace(/\D/g, ''),
          serial.toFixed(8),
        ];
        expect(forms.map((form) => parseTime(form))).toEqual(forms.map(() => instant));
      }),
      seeded,
    );
  });

  it('is read as Korean Excel shows it', () => {
    expect(parseTime('2026. 12. 24. 오후 3:04:05').toISOString()).toBe('2026-12-24T06:04:05.000Z');
  });

  it.each([
    ['31 Jan 2024', '2024-01-31T00:00:00'],
    ['Wednesday, December 30th, 2026 6:36 pm', '2026-12-30T18:36:00'],
    ['30-Dec-26', '2026-12-30T00:00:00'],
    ['26.12.30 06:36', '2026-12-30T06:36:00'],
    ['12/30/26 6:36', '2026-12-30T06:36:00'],
    ['2026년 12월 30일(수) 6시 36분', '2026-12-30T06:36:00'],
    ['Wed, 30 Dec 2026 06:36:48 GMT', '2026-12-30T15:36:48'],
    ['2026-12-30 06:36 America/New_York', '2026-12-30T20:36:00'],
  ])('%j is %s in Seoul', (text, time) => {
    expect(seoulDateTime(parseTime(text))).toBe(time);
  });

  it.each(['01/02/2026', '11/12/26', '20.01.21'])('%j is called ambiguous', (text) => {
    expect(() => parseTime(text)).toThrow('ambiguous');
  });

  it.each(['', '2026-12-30 06:36 CST', '2026-02-30', '2026-12-24 25:00', 'yesterday'])('%j is refused', (text) => {
    expect(() => parseTime(text)).toThrow(BadCell);
  });
});

it('an id that a spreadsheet has rounded is refused', () => {
  expect(() => parseId('1.23457E+19')).toThrow('rounded');
});

it('any text is read or refused, and nothing else', () => {
  const nearMisses = fc.string({ unit: fc.constantFrom(...'0123456789-./,: ()원년월일TZ+'), maxLength: 25 });
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: 'binary' }), nearMisses), (text) => {
      for (const parse of [parseAmount, (cell: string) => parseTime(cell).getTime()]) {
        try {
          expect(Number.isSafeInteger(parse(text))).toBe(true);
        } catch (error) {
          expect(error).toBeInstanceOf(BadCell);
        }
      }
    }),
    { ...seeded, numRuns: 1000 },
  );
});
