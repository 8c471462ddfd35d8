import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import type { INestApplicationContext } from '@nestjs/common';
import { SystemClock, type Clock } from '../platform/clock.js';
import { StartupError } from '../platform/errors.js';
import type { Settings } from '../platform/settings.js';
import { loadSettings } from '../settings.js';
import { ShiftedClock } from './demo/clock.js';
import { DemoHome } from './demo/home.js';
import { forgetEarlierDemo, hasSourcedDemo, isMadeByDemo } from './demo/sourced.js';

let clock: Clock = new SystemClock();

/** Fills `process.env`. The running demo wins over the environment, and the environment over `.env`. */
export function loadEnvironment(command: string, options: { demo?: boolean }): void {
  if (command === 'demo') forgetEarlierDemo();
  if (existsSync('.env')) process.loadEnvFile('.env');
  const home = new DemoHome();
  const namesDemo = isMadeByDemo('DATABASE_URL') || (hasSourcedDemo() && home.isRunningOn(process.env.DATABASE_URL));
  const worksOnDatabase = command !== 'demo' && command !== 'sandbox';
  if (!options.demo && !(namesDemo && worksOnDatabase)) return;

  Object.assign(process.env, home.runningSettings());
  const leadMs = home.clockLeadMs();
  if (command === 'serve' && leadMs > 0)
    throw new StartupError("The demo's clock has been moved, and a server's cannot be. Give it another DATABASE_URL.");
  clock = new ShiftedClock(leadMs);
}

/** The system's, unless the command works on the demo. */
export function commandClock(): Clock {
  return clock;
}

/** Settings for a command that serves no requests: it needs no store key, and logs must not mix with its output. */
export function commandSettings(): Settings {
  return loadSettings({
    ...process.env,
    STORE_API_KEY: process.env.STORE_API_KEY || randomBytes(32).toString('hex'),
    LOG_LEVEL: process.env.LOG_LEVEL === 'debug' ? 'debug' : 'silent',
  });
}

/** Runs a one-off command's work against the configured database. */
export async function withConfiguredApp<T>(work: (app: INestApplicationContext) => Promise<T>): Promise<T> {
  const settings = commandSettings();
  const { withApp } = await import('../app.js');
  return withApp(settings, work, clock);
}
