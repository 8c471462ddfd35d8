import { randomInt } from 'node:crypto';
import { freePort } from '../../src/cli/launcher/index.js';

/**
 * A port for something that goes away and comes back. It lies below the range that the system hands out by itself, so
 * no other program is given it meanwhile, and gets our requests.
 */
export async function steadyPort(): Promise<number> {
  for (;;) {
    const wanted = randomInt(20_000, 30_000);
    if ((await freePort(wanted)) === wanted) return wanted;
  }
}
