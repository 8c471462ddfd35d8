/** A few seeds, so that the simulator keeps working. `npm run simulate` runs enough of them to reach every decision. */
import { expect, it } from '@jest/globals';
import { unreached } from '../../simulator/coverage.js';
import { applyMutant, MUTANTS } from '../../simulator/mutants/mutants.js';
import { simulate } from '../../simulator/simulate.js';
import { Tally } from '../../simulator/tally.js';

it('finds nothing in the first seeds, which pay, refund and meet faults', async () => {
  const tally = new Tally();
  for (let seed = 1; seed <= 6; seed++) {
    const { findings, counts } = await simulate(seed);
    expect({ seed, findings }).toEqual({ seed, findings: [] });
    tally.add(counts);
  }

  expect(tally.payments).toBeGreaterThan(400);
  expect(tally.faults).toBeGreaterThan(100);
  const missed = unreached(tally.counts);
  expect(['payment accept', 'payment compensate', 'refund complete'].filter((name) => missed.includes(name))).toEqual(
    [],
  );
});

it('replays a seed exactly', async () => {
  const [first, again] = [await simulate(7, { traced: true }), await simulate(7, { traced: true })];

  expect(first.trace.length).toBeGreaterThan(1000);
  expect(again).toEqual(first);
});

it('counts a decision and a fault that a run never reached against it', () => {
  expect(unreached(new Tally().counts)).toEqual(
    expect.arrayContaining(['payment displace ORDER_NOT_PAYABLE', 'crash']),
  );
});

it.each(MUTANTS)('can still apply the deliberate fault %s', (name) => {
  expect(() => applyMutant(name, '.', '--check')).not.toThrow();
});
