import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { DAY_MS } from '../../platform/seoul.js';
import { graceUntil } from './grace.js';

const day = (days: number) => new Date(days * DAY_MS);

it('gives points their grace until their first expiry, and no loop of paying and refunding gets past that', () => {
  const rounds = fc.array(fc.record({ idle: fc.nat(20), held: fc.nat(60) }), { maxLength: 40 });
  fc.assert(
    fc.property(fc.nat(90), fc.integer({ min: 1, max: 60 }), rounds, (life, grace, loop) => {
      let [today, expiresAt, originExpiresAt]: [number, Date, Date | null] = [0, day(life), null];
      for (const { idle, held } of loop) {
        const spentAt = day(today + idle);
        if (spentAt >= expiresAt) return;
        today += idle + held;

        const until = graceUntil({ expiresAt, originExpiresAt, spentAt }, day(today), grace);
        if (until) [expiresAt, originExpiresAt] = [until, day(life)];

        if (spentAt < day(life)) expect(+expiresAt).toBeGreaterThanOrEqual(+day(today + grace));
        expect(+expiresAt).toBeLessThanOrEqual(+day(life + 60 + grace));
      }
    }),
    { seed: 20_261_229, numRuns: 300 },
  );
});

it('gives none when the grace is 0 days', () => {
  expect(graceUntil({ expiresAt: day(1), originExpiresAt: null, spentAt: day(0) }, day(2), 0)).toBeNull();
});
