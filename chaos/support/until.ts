import { setTimeout as sleep } from 'node:timers/promises';

/** Waits until `probe` gives something truthy. The limit only ends a test that would hang. */
export async function until<T>(what: string, probe: () => T | Promise<T>, limitMs = 90_000): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + limitMs; Date.now() < deadline; await sleep(50)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`Gave up waiting until ${what}`);
}
