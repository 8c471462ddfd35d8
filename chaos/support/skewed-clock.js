// Preloaded into the server and the sandbox. Their clock runs ahead by the milliseconds in CHAOS_SKEW_FILE, so that a
// test can skip a lease, an hour of backoff or a gateway's approval window. Timers and timeouts stay real.
import { readFileSync } from 'node:fs';
import { SystemClock } from '../../dist/platform/clock.js';

const REREAD_MS = 5;
let skewMs = 0;
let readAt = 0;

SystemClock.prototype.now = () => {
  const now = Date.now();
  if (now - readAt >= REREAD_MS) [skewMs, readAt] = [Number(readFileSync(process.env.CHAOS_SKEW_FILE, 'utf8')), now];
  return new Date(now + skewMs);
};
