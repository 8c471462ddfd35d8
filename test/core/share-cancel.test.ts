import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { shareCancel } from '../../src/modules/checkout/refund/share-cancel.js';
import { payment } from './given.js';

const LOST = { outsideAmount: 10_000, awaitedAmount: 10_000 };
const shares = (fields: object, amount: number, chargeback?: true) =>
  Object.values(shareCancel(payment('DONE', fields), [], { amount, reason: '', chargeback }));

// A payment of 30,000 won. The shares are: awaited, disputed, refunded, overpaid.
it.each([
  ['nothing else', {}, 7000, undefined, [0, 0, 7000, 0]],
  ['nothing else', {}, 7000, true, [0, 7000, 0, 0]],
  ['a dispute of 10,000', { disputedAmount: 10_000 }, 10_000, undefined, [0, 10_000, 0, 0]],
  ['a dispute of 10,000', { disputedAmount: 10_000 }, 7000, undefined, [0, 0, 7000, 0]],
  ['a dispute of 10,000', { disputedAmount: 10_000 }, 30_000, undefined, [0, 10_000, 20_000, 0]],
  ['a loss of 10,000', LOST, 10_000, undefined, [10_000, 0, 0, 0]],
  ['a loss of 10,000', LOST, 7000, undefined, [0, 0, 7000, 0]],
  ['a loss of 10,000', LOST, 7000, true, [7000, 0, 0, 0]],
  ['a loss of 10,000', LOST, 30_000, undefined, [10_000, 0, 20_000, 0]],
  ['a transfer of 10,000', { outsideAmount: 10_000 }, 30_000, undefined, [0, 0, 20_000, 10_000]],
])('after %s (%j), a cancel of %d (chargeback: %s) is shared as %j', (_, fields, amount, chargeback, expected) => {
  expect(shares(fields, amount, chargeback)).toEqual(expected);
});

it('shares all of a cancel, and calls overpaid only what the buyer has got beyond the charge', () => {
  const part = fc.integer({ min: 0, max: 10_000 });
  const cancels = fc.tuple(fc.integer({ min: 1, max: 30_000 }), fc.constantFrom(true, undefined));
  const property = fc.property(part, part, part, cancels, (byBank, lost, disputedAmount, [amount, chargeback]) => {
    const fields = { outsideAmount: byBank + lost, awaitedAmount: lost, disputedAmount };
    const [awaited, disputed, refunded, overpaid] = shares(fields, amount, chargeback);

    expect(Math.min(awaited, disputed, refunded, overpaid)).toBeGreaterThanOrEqual(0);
    expect(awaited + disputed + refunded + overpaid).toBe(amount);
    expect(awaited).toBeLessThanOrEqual(lost);
    expect(overpaid).toBe(Math.max(amount + byBank - 30_000, 0));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
