import type { Shop } from '../shop/shop.js';
import type { Account } from './accounts.js';

/** Reports `text` as a finding unless `holds`. */
export type Expect = (holds: boolean, text: () => string) => void;

/** One rule. It may read Tongbo's tables, and shares none of its arithmetic. */
export interface Check {
  rule: string;
  /** Sets up what must hold after every commit, or after every change at a gateway. */
  watch?(shop: Shop, expect: Expect): void;
  /** What must hold when the faults have stopped and nothing more happens. */
  atRest?(shop: Shop, accounts: Account[], expect: Expect): void;
}

export function total<T>(list: readonly T[], amountOf: (item: T) => number): number {
  return list.reduce((sum, item) => sum + amountOf(item), 0);
}

export function expectEqual(expect: Expect, what: string, found: unknown, expected: unknown): void {
  expect(found === expected, () => `${what} is ${String(found)}, and should be ${String(expected)}`);
}

export function expectWithin(expect: Expect, what: string, found: number, min: number, max: number): void {
  expect(found >= min && found <= max, () => `${what} is ${found}, and should be from ${min} to ${max}`);
}
