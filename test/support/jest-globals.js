// What `@jest/globals` means under runner.js.

// The sandbox has its own `Error`, `String` and `Date`, so its `expect` would not know ours.
export { expect } from 'expect';

export let afterAll, afterEach, beforeAll, beforeEach, describe, it, jest, test;

/** Takes over those of the test file that is about to load. */
export function adopt(globals) {
  ({ afterAll, afterEach, beforeAll, beforeEach, describe, it, jest, test } = globals);
}
