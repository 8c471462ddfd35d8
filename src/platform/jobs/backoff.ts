export const MAX_BACKOFF_MS = 3_600_000;

/** The wait after the given number of failures: the base, then 6 times longer each time, up to an hour. */
export function backoffMs(baseMs: number, failures: number): number {
  return Math.min(baseMs * 6 ** Math.max(failures - 1, 0), MAX_BACKOFF_MS);
}
