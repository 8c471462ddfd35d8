/**
 * Buyers' stored value: points and the prepaid wallet, on one mechanism.
 *
 * - An account's balance is the sum of its lots. The lot that expires soonest is spent first, an expired one never,
 *   and value that comes back returns to the lot it came from, unless refunded points are due a grace.
 * - A top-up under fraud review is in a frozen lot, which can be refunded and not spent.
 * - Every change holds the buyer's account rows in MySQL. The Redis lock only makes callers queue outside of it.
 * - Value that is taken back after it was spent becomes debt, and every later credit repays debt first.
 * - An account's history adds up to its balance plus what is reserved, less its debt. Each operation enters it once.
 */
export { BuyerLock } from './buyer-lock.js';
export {
  buyersWithAccounts,
  endOfAccountsPage,
  frozenTopUps,
  hasHeldValue,
  holdingsOf,
  type Holding,
} from './holdings.js';
export { PointModule } from './point.module.js';
export { pointSchema } from './schema.js';
export { StoredValue, type Shortfall, type Claim } from './stored-value.js';
