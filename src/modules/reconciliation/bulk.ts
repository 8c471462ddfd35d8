import type { WorkOptions } from '../../platform/database/database.js';

/** For statements that work through thousands of rows, or all of a run's. */
export const BULK: WorkOptions = { timeoutMs: 120_000 };
