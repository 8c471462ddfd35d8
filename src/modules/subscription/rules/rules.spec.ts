import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { MAX_WON } from '../../../platform/money.js';
import { addDays } from '../../../platform/seoul.js';
import { byDay, daysIn, periodAround, type Cycle } from './calendar.js';
import { refundFor, upgradePrice } from './proration.js';

const SEEDED = { seed: 20_270_131, numRuns: 300 };
const MONTHLY: Cycle = { interval: 'MONTH', intervalCount: 1 };

function starts(anchor: string, cycle: Cycle, count: number): string[] {
  let day = anchor;
  return Array.from({ length: count }, () => {
    const { periodStart, periodEnd } = periodAround(day, anchor, cycle);
    day = addDays(periodEnd, 1);
    return periodStart;
  });
}

describe('the calendar', () => {
  it('comes back to the 31st after a short month', () => {
    expect(starts('2027-01-31', MONTHLY, 14).filter((_, index) => [1, 2, 3, 13].includes(index))).toEqual([
      '2027-02-28',
      '2027-03-31',
      '2027-04-30',
      '2028-02-29',
    ]);
  });

  it('comes back to 29 February in a leap year', () => {
    expect(starts('2028-02-29', { interval: 'YEAR', intervalCount: 1 }, 5).slice(1)).toEqual([
      '2029-02-28',
      '2030-02-28',
      '2031-02-28',
      '2032-02-29',
    ]);
  });

  it('bills 29 February for the period that begins on it', () => {
    expect(periodAround('2028-02-29', '2028-01-30', MONTHLY)).toEqual({
      periodStart: '2028-02-29',
      periodEnd: '2028-03-29',
    });
  });

  it('puts every day in one period, with no gap or overlap before it', () => {
    const cycles = fc.record({
      interval: fc.constantFrom('WEEK', 'MONTH', 'YEAR'),
      intervalCount: fc.integer({ min: 1, max: 3 }),
    });
    // Anchors at a month's end are the hard ones, so most are drawn there.
    const anchors = fc
      .tuple(fc.integer({ min: 1, max: 12 }), fc.nat(4))
      .map(([month, back]) => addDays(`2028-${String(month).padStart(2, '0')}-01`, -back));
    fc.assert(
      fc.property(anchors, fc.nat(3000), cycles, (anchor, offset, cycle) => {
        const day = addDays(anchor, offset);
        const period = periodAround(day, anchor, cycle);
        expect(period.periodStart <= day && day <= period.periodEnd).toBe(true);
        expect(periodAround(period.periodStart, anchor, cycle)).toEqual(period);
        expect(periodAround(period.periodEnd, anchor, cycle)).toEqual(period);
        expect(periodAround(addDays(period.periodEnd, 1), anchor, cycle).periodStart).toBe(
          addDays(period.periodEnd, 1),
        );
      }),
      SEEDED,
    );
  });

  it('counts both ends of a span, and none of one that has passed', () => {
    expect(daysIn({ periodStart: '2028-02-01', periodEnd: '2028-02-29' })).toBe(29);
    expect(daysIn({ periodStart: '2028-03-05', periodEnd: '2028-02-29' })).toBe(0);
  });

  it.each([
    ['08:59', '2027-03-01T09:00'],
    ['09:00', '2027-03-01T09:00'],
    ['20:59', '2027-03-01T20:59'],
    ['21:00', '2027-03-02T09:00'],
  ])('lets a charge that is due at %s in Seoul be made at %s', (time, expected) => {
    expect(byDay(new Date(`2027-03-01T${time}+09:00`))).toEqual(new Date(`${expected}+09:00`));
  });
});

describe('proration', () => {
  const amounts = fc.oneof(
    fc.nat(1000),
    fc.maxSafeNat().map((n) => n % (MAX_WON + 1)),
  );
  const days = fc.integer({ min: 1, max: 1096 });

  it('refunds the unused part, rounded up by less than a won', () => {
    fc.assert(
      fc.property(amounts, days, days, (amount, a, b) => {
        const [unused, all] = [Math.min(a, b), Math.max(a, b)];
        const over = BigInt(refundFor(unused, { amount, days: all })) * BigInt(all) - BigInt(amount) * BigInt(unused);
        expect(over >= 0n && over < BigInt(all)).toBe(true);
      }),
      SEEDED,
    );
  });

  it('charges, over any run of upgrades, what the days cost at their prices, and at most a won less for each', () => {
    const upgrades = fc.array(fc.record({ rise: fc.integer({ min: 1, max: 1e6 }), wait: fc.nat(7) }), { maxLength: 4 });
    fc.assert(
      fc.property(fc.integer({ min: 100, max: 1e6 }), upgrades, (first, steps) => {
        const paid = [{ amount: first, days: 31 }];
        let [price, left, fair] = [first, 31, first];
        for (const { rise, wait } of steps) {
          [price, left] = [price + rise, left - wait];
          fair += (rise * left) / 31;
          paid.push({ amount: upgradePrice(left, { amount: price, days: 31 }, paid), days: left });
        }
        const short = fair - paid.reduce((total, { amount }) => total + amount, 0);
        expect(short).toBeGreaterThan(-1e-6);
        expect(short).toBeLessThanOrEqual(steps.length);
      }),
      SEEDED,
    );
  });
});
