import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { splitParts, totalOf } from './parts.js';

it('empties one lot before it touches the next', () => {
  const parts = [
    { lotId: 'a', amount: 300 },
    { lotId: 'b', amount: 500 },
    { lotId: 'c', amount: 200 },
  ];

  expect(splitParts(parts, 400)).toEqual({
    taken: [parts[0], { lotId: 'b', amount: 100 }],
    left: [{ lotId: 'b', amount: 400 }, parts[2]],
  });
});

it('takes what is asked for or all there is, and neither makes nor loses a won of any lot', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 5000 })), fc.nat(30_000), (amounts, wanted) => {
      const parts = amounts.map((amount, index) => ({ lotId: String(index), amount }));
      const { taken, left } = splitParts(parts, wanted);

      expect(totalOf(taken)).toBe(Math.min(wanted, totalOf(parts)));
      for (const { lotId, amount } of parts) {
        expect(totalOf([...taken, ...left].filter((part) => part.lotId === lotId))).toBe(amount);
      }
    }),
    { seed: 8 },
  );
});
